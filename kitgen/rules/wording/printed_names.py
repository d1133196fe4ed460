"""What players call the things in a scenario."""

from functools import cached_property

from kitgen import limits, markup
from kitgen.frozen import frozen_value
from kitgen.problems import KitError
from kitgen.rules.deck_setup import arranged_decks, decks_with_discards, stack_of
from kitgen.rules.edition import Edition
from kitgen.rules.expressions import Node, Variable, parse
from kitgen.rules.per_side_names import per_side_names
from kitgen.rules.wording.clauses import Clause
from kitgen.rules.wording.constant_folding import ConstantFolder
from kitgen.rules.wording.possessives import possessed, without_article
from kitgen.rules.wording.steps_to_word import in_setup
from kitgen.rules.wording.var_visibility import VarVisibility
from kitgen.scenario.model.cards_and_tokens import Card
from kitgen.scenario.model.rule_sections import Question
from kitgen.scenario.model.scenario import OTHER, Scenario
from kitgen.scenario.model.steps import Add, Ask, Note, Remove, Set, Step
from kitgen.scenario.model.values import Id
from kitgen.words import Words


class NoWording(Exception):
    """There are no words for it: it has a fault that the checks report."""


@frozen_value
class PrintedNames:
    """The printed name of each thing. It raises NoWording for one that the scenario lacks."""

    edition: Edition
    words: Words
    visibility: VarVisibility

    @property
    def scenario(self) -> Scenario:
        return self.edition.scenario

    @cached_property
    def folder(self) -> ConstantFolder:
        ends: dict[str, tuple[int, int]] = {"round": (0, self.edition.rounds or limits.NUMBER)}
        for name, track in self.scenario.tracks.items():
            ends[name] = self.edition.ends(track.values)
        # A `max` can bring an answer below its values.
        asks = (step for step in self.scenario.all_steps() if isinstance(step, Ask))
        capped = {self.scenario.unsided(step.ask) for step in asks if step.max}
        for name, question in self.scenario.asks.items():
            low, high = self.edition.ends(question.values)
            ends[name] = -limits.NUMBER if name in capped else min(low, 0), max(high, 0)
        for name, dial in self.scenario.dials.items():
            ends[name] = 1, dial.slots
            ends |= {f"{name}.{effect.id}": (0, 1) for effect in dial.effects}
        for var, appearance in self.visibility.appearances.items():
            ends[var] = 0, limits.NUMBER if appearance.counts else 1
        for own in self._per_side & ends.keys():
            ends |= {f"{side}.{own}": ends[own] for side in (*self.scenario.sides, OTHER)}
        # A draft may be printed with values that run backwards. They settle nothing.
        ends = {name: (low, high) for name, (low, high) in ends.items() if low <= high}
        return ConstantFolder({**self.edition.constants, **self.visibility.unchanged}, ends)

    @cached_property
    def setup_steps(self) -> frozenset[int]:
        """The `id` of each step that may be played in set-up."""
        return frozenset(map(id, in_setup(self.scenario)))

    def folded(self, formula: str) -> Node:
        try:
            return self.folder.value(parse(formula))
        except KitError:
            return Variable("")

    @cached_property
    def _per_side(self) -> set[str]:
        return set(per_side_names(self.scenario))

    def is_per_side(self, name: str) -> bool:
        return self.scenario.unsided(name) in self._per_side

    def whose(self, name: str, shown: str) -> str:
        """The words for something `per_side`, as yours, your opponent's or a named side's."""
        return possessed(self.scenario.side_and_name(name)[0], shown, self.scenario, self.words)

    def for_each_side(self, name: str, clause: Clause) -> Clause:
        """A set-up instruction about this thing, for every side if each has its own."""
        if not self.is_per_side(name):
            return clause
        return Clause(self.words("sides.for_each", action=clause.text))

    def owner(self, card: str) -> str:
        return self.scenario.owner_and_part(card)[0]

    def ask(self, name: str) -> Question | None:
        return self.scenario.asks.get(Id(self.scenario.unsided(name)))

    def is_pile(self, name: str) -> bool:
        return self.scenario.unsided(name) in self.scenario.piles

    def title(self, name: str) -> str:
        """In bold, the title of an entry, or of the card, face or effect `owner.id`."""
        if (name := self.scenario.unsided(name)) not in self._titles:
            raise NoWording
        return markup.bold(self._titles[name])

    def pile(self, name: str) -> str:
        """A deck, a bag, markers that lie face down, or a pile such as a hand."""
        if self.is_per_side(name):
            title = markup.bold(self._possessable(name))
            is_named = self.is_pile(name) or self._says(name, "steps.deck_words")
            return self.whose(name, title if is_named else self.words("sides.deck", name=title))
        if name in self.scenario.piles:
            return self._the(self._titles[name], self.title(name))
        if (markers := self.scenario.markers.get(Id(name))) and markers.kind == "bag":
            return self._with_noun(name, "bag")
        if markers:
            return self.words("steps.face_down", markers=self.markers(name))
        return self._with_noun(name, "deck")

    def discards(self, name: str) -> str:
        """A deck's drawn cards. The deck is named if there is another."""
        if markers := self.scenario.markers.get(Id(name)):
            key = "steps.discards_bag" if markers.kind == "bag" else "steps.discards_markers"
            return self.words(key, markers=self.markers(name), deck=self.pile(name))
        has_others = len(self.scenario.decks) > 1 or self.is_per_side(name)
        key = "steps.discards_of" if has_others else "steps.discards"
        return self.words(key, deck=self.pile(name))

    @cached_property
    def ordered_decks(self) -> set[str]:
        """Those that are stacked or have cards put on one end, so that the top card matters."""
        decks = self.scenario.card_sets.items()
        stacked = {name for name, deck in decks if stack_of(deck, self.edition.number)}
        return {*stacked, *arranged_decks(self.scenario)}

    @cached_property
    def decks_with_discards(self) -> set[str]:
        return decks_with_discards(self.scenario)

    @cached_property
    def own_removals(self) -> set[int]:
        """The `id` of each `remove` that is sure to take the very card that it is printed on."""
        own: dict[int, bool] = {}
        for name, deck in self.scenario.card_sets.items():
            for card in deck.contents:
                is_drawn = True
                for step in card.do:
                    is_own = isinstance(step, Remove) and step.remove == f"{name}.{card.id}"
                    # By an alias, one step may be on several cards.
                    own[id(step)] = is_own and is_drawn and id(step) not in own
                    is_drawn = is_drawn and type(step) in (Step, Set, Add, Note)
        return {step for step, is_own in own.items() if is_own}

    def markers(self, name: str) -> str:
        return self._with_noun(name, "markers")

    def dial(self, name: str) -> str:
        return self._with_noun(name, "dial")

    def is_untold(self, name: str) -> bool:
        """Whether it is a var whose value players are given no way to know."""
        name = self.scenario.unsided(name)
        var, known = self.scenario.vars.get(Id(name)), self.visibility
        is_told = name in known.tallies or name in known.appearances
        return bool(var and not var.has_own_title and not is_told)

    def track_or_var(self, name: str) -> str:
        if self.is_per_side(name):
            title = self._possessable(name)
            is_var = self.scenario.unsided(name) in self.scenario.vars
            return self.whose(name, markup.bold(title) if is_var else title)
        if var := self.scenario.vars.get(Id(name)):
            return markup.bold(var.title)
        if name not in self.scenario.tracks:
            raise NoWording
        return self._the(self._titles[name], self._titles[name])

    def question(self, question: Question) -> str:
        return (question.text or question.title).rstrip(".")

    def labels(self, question: Question) -> dict[int, str]:
        """Words for its answers. A plain question that takes 0 or 1 is answered no or yes."""
        if not question.labels and self.is_yes_or_no(question):
            return {1: self.words("steps.yes"), 0: self.words("steps.no")}
        return dict(question.labels)

    def is_yes_or_no(self, question: Question) -> bool:
        labels = {value: label.casefold() for value, label in question.labels.items()}
        plain = labels in ({}, {0: self.words("steps.no"), 1: self.words("steps.yes")})
        return plain and self.edition.ends(question.values) == (0, 1) and is_asked(question.text)

    def recorded_by(self, name: str) -> str:
        return self.words.listed(
            map(markup.bold, self.visibility.appearances[name].titles), "common.or"
        )

    def _possessable(self, name: str) -> str:
        name = Id(self.scenario.unsided(name))
        var = self.scenario.vars.get(name)
        if not var and name not in self._titles:
            raise NoWording
        return without_article(var.title if var else self._titles[name], self.words)

    def _called(self, card: Card) -> str:
        return card.title or self.words("odds.quoted", text=card.text or card.id)

    def _says(self, name: str, key: str) -> bool:
        """Whether an entry's title already has one of the words of a phrase."""
        title = markup.plain(self.title(name)).casefold().split()
        return not set(title).isdisjoint(self.words(key).split())

    def _with_noun(self, name: str, noun: str) -> str:
        if name not in self._titles:
            raise NoWording
        title = self.title(name)
        if self._says(name, f"steps.{noun}_words"):
            return self._the(self._titles[name], title)
        if self._needs_no_article(self._titles[name]):
            return title
        return self.words(f"steps.the_{noun}", name=title)

    def _the(self, title: str, shown: str) -> str:
        return shown if self._needs_no_article(title) else self.words("steps.the", name=shown)

    def _needs_no_article(self, title: str) -> bool:
        first = next(iter(title.casefold().split()), "")
        signs = self.words("steps.needs_no_article").split()
        return any(first == sign if sign.isalpha() else first.endswith(sign) for sign in signs)

    @cached_property
    def _titles(self) -> dict[str, str]:
        scenario = self.scenario
        sections = scenario.card_sets, scenario.tables, scenario.dials, scenario.tracks
        titles: dict[str, str] = {
            name: entry.title
            for section in (*sections, scenario.piles, scenario.routines, scenario.endings)
            for name, entry in section.items()
        }
        for name in (*scenario.card_sets, *scenario.piles):
            cards = deck.contents if (deck := scenario.card_set_of(name)) else ()
            titles |= {f"{name}.{card.id}": self._called(card) for card in cards}
        for name, dial in scenario.dials.items():
            titles |= {f"{name}.{effect.id}": effect.title for effect in dial.effects}
        return titles


def is_asked(text: str) -> bool:
    """Whether the text is a direct question."""
    return markup.plain(text).rstrip().endswith(("?", "？", "؟"))
