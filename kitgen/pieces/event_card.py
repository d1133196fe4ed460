"""A dial's event card: its rules on the front, and its story on the back."""

from collections.abc import Iterator

from kitgen import markup
from kitgen.drawing.piece import Piece
from kitgen.pieces.effects import effect_marks
from kitgen.pieces.faces import SMALLEST_CARD, Faces, card_mark, default_back, measured
from kitgen.pieces.layouts.fields import Emblem, Fields, Item
from kitgen.pieces.rule_lists import rule_items, titled
from kitgen.pieces.studio import Studio
from kitgen.scenario.model.cards import Side
from kitgen.scenario.model.dials import Dial


def draw_event_card(dial: Dial, studio: Studio) -> Iterator[Piece]:
    size = measured(dial.card_size, SMALLEST_CARD, studio)
    faces = Faces(dial, size, (), studio)
    title = markup.plain(dial.title)
    studio.begin(f"the event card of '{title}'", studio.place(dial.card_size))
    fields: Fields = {
        "piece.id": "card",
        "piece.subtitle": studio.words("cards.event"),
        "piece.rules": tuple(_rules(dial, studio)),
    }
    yield Piece(
        component=dial.id,
        id="card",
        kind="card",
        title=title,
        label=title,
        width=size[0],
        height=size[1],
        front=faces.draw(Side(title=dial.title, icon=dial.icon), "event_card", fields),
        back=faces.card_back(default_back(Side(text=dial.story), dial, studio)),
        mark=card_mark(size),
        at=dial.at,
    )


def _rules(dial: Dial, studio: Studio) -> Iterator[Item]:
    yield from rule_items(dial.rules, studio.words, icon="check-mark")
    if dial.text:
        yield Item(text=dial.text, icon="hourglass")
    marks = effect_marks(dial, studio)
    for effect in dial.effects:
        mark = marks[effect.id]
        text = titled(effect.title, effect.text, studio.words)
        yield Item(text=text, icon=Emblem(repr(mark), mark.draw))
    if dial.victory:
        yield Item(text=dial.victory, icon="trophy-cup")
