"""A whole scenario file."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from itertools import islice
from typing import Annotated

from kitgen.scenario.allowed_folders import Folders
from kitgen.scenario.model.aids import AnyAid
from kitgen.scenario.model.appearance import CoverPage, FrontPage, ReferenceFiles, ThemeChoice
from kitgen.scenario.model.cards_and_tokens import CardSet, Counter, Deck, Markers, Pile, Unit
from kitgen.scenario.model.components import AnyComponent
from kitgen.scenario.model.dials import Dial
from kitgen.scenario.model.layouts import Layout
from kitgen.scenario.model.maps import AnyMap
from kitgen.scenario.model.record import OnlyIf, Record, Rule, no_entries, record
from kitgen.scenario.model.rule_sections import (
    Ending,
    Param,
    Phase,
    PlayingSide,
    Question,
    Requirement,
    Routine,
    Table,
    Track,
    Var,
    Variant,
)
from kitgen.scenario.model.rulebook import Rulebook
from kitgen.scenario.model.steps import Step, Steps, walk
from kitgen.scenario.model.values import (
    NO_FILE,
    NO_ICON,
    NO_SPAN,
    NO_TEXT,
    ONE,
    Amount,
    FileName,
    Icon,
    Id,
    Span,
    Text,
    Verbatim,
)

FORMAT = 1
OTHER = "other"  # Before a dot, the opponent.


@record
class Ruling(Record):
    """An answer to something that the rules leave open."""

    question: Annotated[Text, "What was unclear."]
    answer: Annotated[Text, "The ruling."]
    only_if: OnlyIf = ONE


@record
class Scenario(Record):
    """A tabletop scenario: its rules and its pieces."""

    format: Annotated[int, "The version of this format: 1."]
    title: Annotated[Text, "The scenario's name."]
    version: Annotated[Text, "Which draft this is, for the cover and each sheet."] = NO_TEXT
    language: Annotated[Verbatim, "The two-letter code of its language, such as fr."] = Verbatim()
    game: Annotated[Text, "The game that it is for."] = NO_TEXT
    players: Annotated[Span, "How many can play, such as 2-4."] = NO_SPAN
    pieces_for: Annotated[Amount, "How many players the pieces are enough for."] = Amount()
    icon: Annotated[Icon, "Its emblem, on the cover and on backs."] = NO_ICON
    story: Annotated[Text, "The story, for the cover."] = NO_TEXT
    needs: Annotated[tuple[Text, ...], "What to bring."] = ()
    credit: Annotated[Text, "Who made it, and any notice."] = NO_TEXT
    rounds: Annotated[Amount, "The last round that there can be."] = Amount()

    params: Annotated[Mapping[Id, Param], "Numbers chosen before play."] = no_entries()
    variants: Annotated[Mapping[Id, Variant], "Options chosen before play."] = no_entries()
    requires: Annotated[tuple[Requirement, ...], "What a setting must satisfy."] = ()
    sides: Annotated[Mapping[Id, PlayingSide], "Who plays, in turn order."] = no_entries()
    vars: Annotated[Mapping[Id, Var], "Numbers that the rules remember."] = no_entries()
    tracks: Annotated[Mapping[Id, Track], "Printed number tracks."] = no_entries()
    asks: Annotated[Mapping[Id, Question], "What players or the host game decide."] = no_entries()
    decks: Annotated[Mapping[Id, Deck], "Decks of cards."] = no_entries()
    markers: Annotated[Mapping[Id, Markers], "Face-down markers."] = no_entries()
    piles: Annotated[Mapping[Id, Pile], "Hands and other piles that are dealt to."] = no_entries()
    tables: Annotated[Mapping[Id, Table], "Dice tables."] = no_entries()
    dials: Annotated[Mapping[Id, Dial], "Event dials."] = no_entries()
    routines: Annotated[Mapping[Id, Routine], "Steps used in several places."] = no_entries()
    setup: Annotated[Steps, "The steps before round 1."] = ()
    round: Annotated[tuple[Phase, ...], "The phases of each round."] = ()
    finally_: Annotated[Steps, "The steps after the last round."] = ()
    endings: Annotated[Mapping[Id, Ending], "The ways that the game can end."] = no_entries()

    rules: Annotated[tuple[Rule, ...], "Standing rules."] = ()
    rulings: Annotated[tuple[Ruling, ...], "Answers to open questions."] = ()
    odds_leave_out: Annotated[tuple[Rule, ...], "What the odds don't count, for their page."] = ()
    counters: Annotated[Mapping[Id, Counter], "Face-up tokens and standees."] = no_entries()
    units: Annotated[Mapping[Id, Unit], "Stat, behaviour and briefing cards."] = no_entries()
    components: Annotated[Mapping[Id, AnyComponent], "Mats, sheets, tiles, boards and dice."] = (
        no_entries()
    )
    maps: Annotated[Mapping[Id, AnyMap], "Tables, grids and tiles."] = no_entries()
    aids: Annotated[Mapping[Id, AnyAid], "Rulers, templates, slips and signs."] = no_entries()

    theme: Annotated[ThemeChoice, "Colours and fonts."] = ThemeChoice()
    layouts: Annotated[Mapping[Id, Layout | FileName], "Your own card faces."] = no_entries()
    cover: Annotated[CoverPage | None, "A picture or a layout for the cover."] = None
    front_pages: Annotated[tuple[FrontPage, ...], "Which of these pages to print."] = (
        "cover",
        "reference",
        "odds",
    )
    reference: Annotated[ReferenceFiles, "Your own look for the reference."] = ReferenceFiles()
    rulebook: Annotated[Rulebook | None, "A Markdown file to set as a rulebook."] = None
    words: Annotated[FileName, "A file that replaces kitgen's own printed words."] = NO_FILE

    # The file's stem or the folder's name, which names the output folder.
    name: str = field(default="", compare=False)
    folders: Folders = field(default=Folders(), compare=False)
    # What the `words` file holds, by `section.key`.
    phrases: Mapping[str, Text] = no_entries()
    # The ids, such as `events` or `events.joker`, of what a fault in the file left out or left
    # incomplete. That fault has been reported, so checks pass over them.
    unread: frozenset[str] = frozenset()

    @property
    def card_sets(self) -> dict[Id, CardSet]:
        """Decks and markers together."""
        return {**self.decks, **self.markers}

    def card_set_of(self, name: str) -> CardSet | None:
        """The deck or markers of this name, or those that the pile of this name is of."""
        pile = self.piles.get(Id(name))
        name = Id(pile.of if pile else name)
        deck = self.decks.get(name) or self.markers.get(name)
        if not deck and not pile and (unsided := self.unsided(name)) != name:
            return None if "." in unsided else self.card_set_of(unsided)
        return deck

    def has_parts(self, name: str) -> bool:
        """Whether it names something whose cards, rows or effects follow it after a dot."""
        sections = self.decks, self.markers, self.piles, self.tables, self.dials
        owners = name, *(f"{side}.{name}" for side in islice(self.sides, 1))
        return any(Id(owner) in section for section in sections for owner in owners)

    def side_and_name(self, name: str) -> tuple[str, str]:
        """The side or `other` that a name starts with, if any, and the rest of it."""
        side, dot, rest = name.partition(".")
        if (
            dot
            and self.sides
            and (side in self.sides or side == OTHER)
            and not self.has_parts(side)
        ):
            return side, rest
        return "", name

    def unsided(self, name: str) -> str:
        return self.side_and_name(name)[1]

    def owner_and_part(self, name: str) -> tuple[str, str]:
        """`red.orders` and `storm`, for `red.orders.storm`. The part may be empty."""
        side, rest = self.side_and_name(name)
        owner, _, part = rest.partition(".")
        return f"{side}.{owner}" if side else owner, part

    def all_steps(self) -> Iterator[Step]:
        """Every step in the file, however deep."""
        yield from walk(self.setup + self.finally_)
        for phase in self.round:
            yield from walk(phase.do)
        for routine in self.routines.values():
            yield from walk(routine.do)
        for pile in self.card_sets.values():
            yield from walk(step for card in pile.contents for step in card.do)
        for table in self.tables.values():
            yield from walk(step for row in table.rows for step in row.do)
