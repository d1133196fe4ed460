"""A scenario as it is played and printed: each side has its own copy of what is `per_side`."""

from dataclasses import replace
from typing import Any

from kitgen.rules.per_side_names import PER_SIDE_SECTIONS, own_name
from kitgen.rules.wording.possessives import belonging_to
from kitgen.scenario.model.cards_and_tokens import Counter, Deck, Face, Pile, Side, Unit
from kitgen.scenario.model.record import Named, Pictured
from kitgen.scenario.model.rule_sections import PlayingSide, Question
from kitgen.scenario.model.scenario import Scenario
from kitgen.scenario.model.values import Colour, Id, Name, Text
from kitgen.words import Words

# Every theme has these. There is one for each side that there can be.
COLOURS = ("red", "blue", "green", "orange", "purple", "brown", "cyan", "grey")


def with_side_copies(written: Scenario) -> Scenario:
    words, sides = Words(written.phrases), _coloured(written)
    sections: dict[str, Any] = {}
    for section in (*PER_SIDE_SECTIONS, "counters", "units"):
        entries = sections[section] = {}
        for entry in getattr(written, section).values():
            copies = [_copy(entry, side, words) for side in sides] if entry.per_side else [entry]
            entries |= {copy.id: copy for copy in copies}
    played = replace(written, **sections)
    return replace(
        played,
        piles={name: _of_own_deck(pile, played) for name, pile in played.piles.items()},
        asks={name: _for_own_good(ask, played) for name, ask in played.asks.items()},
    )


def is_for_side(aim: str, scenario: Scenario) -> bool:
    """Whether a `best_for` is the word `side`, and not something that the scenario so names."""
    winners = (ending.winner for ending in scenario.endings.values())
    scores = map(scenario.unsided, (*scenario.tracks, *scenario.vars))
    return aim == "side" and aim not in (*winners, *scores)


def _coloured(scenario: Scenario) -> list[PlayingSide]:
    """A side with no colour has the one that it is named for, or else one that is free."""
    sides = list(scenario.sides.values())[: len(COLOURS)]
    chosen = [side.colour or (side.id if side.id in COLOURS else "") for side in sides]
    free = (colour for colour in COLOURS if colour not in chosen)
    return [
        side if side.colour else replace(side, colour=Colour(colour or next(free), side.at))
        for side, colour in zip(sides, chosen, strict=True)
    ]


def _copy(entry: Named, side: PlayingSide, words: Words) -> Named:
    def titled(title: Text) -> Text:
        return Text(belonging_to(side.title, title, words), title.at)

    def marked(face: Side) -> Any:
        """Tokens are small, so the side's name is all that is added to one with no title."""
        title = words("sides.on_token", side=side.title, title=face.title) if face.title else ""
        return replace(face, title=Text(title or side.title, face.title.at))

    own = replace(entry, id=Id(f"{side.id}.{entry.id}", entry.id.at), title=titled(entry.title))
    if isinstance(own, Pictured):
        own = replace(own, colour=side.colour)
    match own:
        case Question(text=text) if text:
            asked = words("sides.question", side=side.title, question=text)
            return replace(own, text=Text(asked, text.at))
        case Deck(back=back):
            title = titled(back.title) if back.title else own.title
            return replace(own, back=replace(back, title=title, colour=side.colour))
        case Counter(back=back):
            faces: tuple[Face, ...] = tuple(map(marked, own.faces))
            title = marked(Side(title=entry.title)).title
            back = marked(back) if back and back.title else back
            return replace(own, title=title, faces=faces, back=back)
        case Unit(back=Side() as back) if back.title:
            return replace(own, back=replace(back, title=titled(back.title)))
    return own


def _of_own_deck(pile: Pile, played: Scenario) -> Pile:
    side, _ = played.side_and_name(pile.id)
    return replace(pile, of=Name(own_name(pile.of, side, played), pile.of.at))


def _for_own_good(ask: Question, played: Scenario) -> Question:
    side, _ = played.side_and_name(ask.id)
    if not (side and ask.best_for):
        return ask
    if is_for_side(ask.best_for, played):
        return replace(ask, best_for=Text(played.sides[Id(side)].title, ask.best_for.at))
    return replace(ask, best_for=Text(own_name(ask.best_for, side, played), ask.best_for.at))
