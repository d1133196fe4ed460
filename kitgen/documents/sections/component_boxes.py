"""The quick reference's boxes for tables, dials, decks, markers, tracks and counters."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from kitgen import markup
from kitgen.documents.kit_description import Illustration
from kitgen.documents.titled_boxes import (
    BoxRow,
    TitledBox,
    notes,
    points,
    rule_rows,
    run_in,
    titled,
)
from kitgen.rules.deck_setup import decks_with_discards, only_dealt
from kitgen.rules.edition import Edition
from kitgen.rules.roll_chances import row_chances
from kitgen.rules.wording import Line, word_chance, word_number, word_range, word_span
from kitgen.rules.wording.card_values import printed_values
from kitgen.rules.wording.step_lists import word_dice, word_entry
from kitgen.rules.wording.table_grid import grid_of
from kitgen.scenario.model.cards_and_tokens import Card, CardSet, Counter, Deck, Side
from kitgen.scenario.model.dials import Dial
from kitgen.scenario.model.record import Pictured
from kitgen.scenario.model.rule_sections import Table, Track
from kitgen.scenario.model.values import Id
from kitgen.words import Words

# Cards carry their own text, so a large deck's box only names those that have no steps.
# A huge deck's doesn't name them.
_MOST_CARDS_EXPLAINED = 24
_MOST_CARDS_NAMED = 150


def component_boxes(
    edition: Edition, words: Words, symbols: Mapping[str, Illustration]
) -> Iterator[TitledBox]:
    edition = edition.as_written
    scenario = edition.scenario
    yield from (_table(table, edition, words) for table in scenario.tables.values())
    for dial in scenario.dials.values():
        yield from (_dial(dial, words, symbols), _dial_rules(dial, words))
    yield from (_pile(pile, edition, words) for pile in scenario.card_sets.values())
    dice = (each for each in scenario.components.values() if each.kind == "die")
    yield from (_box("die", die, "", notes(die.text)) for die in dice if edition.number(die.count))
    tracks = tuple(_track(track, edition, words) for track in scenario.tracks.values())
    yield TitledBox(kind="tracks", title=words("reference.tracks"), rows=tracks)
    counters = (
        row for entry in scenario.counters.values() for row in _counter(entry, edition, words)
    )
    yield TitledBox(
        kind="counters", title=words("reference.counters"), rows=tuple(dict.fromkeys(counters))
    )


def _box(kind: str, entry: Pictured, aside: str, rows: Iterable[BoxRow]) -> TitledBox:
    return TitledBox(
        kind=kind,
        id=entry.id,
        title=entry.title,
        aside=aside,
        icon=entry.icon,
        colour=entry.colour,
        rows=tuple(rows),
    )


def _entry(row: BoxRow, lines: tuple[Line, ...], words: Words) -> Iterator[BoxRow]:
    """The row with its rule: as one paragraph, unless that would blur what a condition covers."""
    flat = not any(line.children for line in lines)
    flat = flat and not any(line.conditional for line in lines[:-1])
    text = " ".join(line.text for line in lines) if flat else ""
    yield replace(row, title=titled(row.title, text, words), text=text)
    if not flat:
        yield from points(lines, 1)


def _table(table: Table, edition: Edition, words: Words) -> TitledBox:
    chances = row_chances(table, edition)
    reroll = words("reference.reroll", results=word_span(table.reroll, words))
    rows = [*notes(table.text, reroll if table.reroll else "")]
    for row in table.rows:
        chance = word_chance(chances[row.id], words) if chances else ""
        lead = word_span(row.result, words)
        first = BoxRow(kind="entry", lead=lead, icon=row.icon, title=row.title, aside=chance)
        flavour = (Line(markup.italic(row.flavour)),) if row.flavour else ()
        rows += _entry(first, word_entry(row, edition, words) + flavour, words)
    box = _box("table", table, word_dice(table.dice, edition, words), rows)
    return replace(box, grid=grid_of(table, edition, words)) if table.is_grid else box


def _dial(dial: Dial, words: Words, symbols: Mapping[str, Illustration]) -> TitledBox:
    travel = "reference.dial_wraps" if dial.at_end == "wrap" else "reference.dial_stops"
    rows = [*notes(dial.text, words(travel, last=dial.slots))]
    for effect in dial.effects:
        title = words(
            "reference.effect",
            title=effect.title,
            slots=word_span(effect.slots, words),
            count=sum(slot in effect.slots for slot in range(1, dial.slots + 1)),
        )
        symbol = symbols.get(f"{dial.id}.{effect.id}")
        title = titled(title, effect.text, words)
        rows.append(BoxRow(kind="entry", figure=symbol, title=title, text=effect.text))
    return _box("dial", dial, words("reference.slots", count=dial.slots), rows)


def _dial_rules(dial: Dial, words: Words) -> TitledBox:
    """The standing rules of a dial's card, apart from its effects, as they hold on every slot."""
    rows = rule_rows(dial.rules, words)
    if dial.victory:
        rows += (BoxRow(title=run_in(words("reference.victory"), words), text=dial.victory),)
    return replace(_box("dial", dial, dial.title, rows), title=words("reference.rules"), icon="")


def _pile(pile: CardSet, edition: Edition, words: Words) -> TitledBox:
    is_deck = isinstance(pile, Deck)
    noun = "cards" if is_deck else "tokens" if pile.is_bag else "markers"
    held = [(card, count) for card in pile.contents if (count := edition.number(card.count)) > 0]
    values = printed_values(pile, words)
    rows = notes(pile.text, *_handling(pile, noun, edition, words))
    says_more = bool(rows) or any(card.do or card.aside for card, _ in held)
    if not is_deck or len(held) <= _MOST_CARDS_EXPLAINED:
        rows += tuple(_explained(held, values, edition, words))
        says_more |= any(card.text or card.id in values for card, _ in held)
    else:
        rows += notes(words("reference.many_cards") if pile.print else "")
        if aside := [(card, count) for card, count in held if card.aside]:
            title = run_in(words("reference.set_aside"), words)
            rows += (BoxRow(title=title, text=_titles(aside, words)),)
        # The host game's cards don't have the scenario's rules on them.
        ruled = {
            card.id
            for card, _ in held
            if card.do or (not pile.print and (card.text or card.id in values))
        }
        plain = [(card, count) for card, count in held if card.id not in ruled]
        if pile.order == "fixed":
            rows += (BoxRow(text=_titles(held, words)),)
        elif 0 < len(plain) <= _MOST_CARDS_NAMED:
            rows += (BoxRow(text=_titles(plain, words)),)
        rows += tuple(
            _explained([each for each in held if each[0].id in ruled], values, edition, words)
        )
    rows += (piles := tuple(_piles_of(pile, edition, words)))
    total = words(f"reference.{noun}", count=sum(count for _, count in held))
    box = _box("deck" if is_deck else "markers", pile, total, rows if held else ())
    bare = is_deck and pile.print and pile.order != "fixed" and not (says_more or piles)
    return replace(box, only_names_cards=bare)


def _handling(deck: CardSet, noun: str, edition: Edition, words: Words) -> Iterator[str]:
    """Where its cards come from and go to."""
    has_discards = deck.id in decks_with_discards(edition.scenario)
    if isinstance(deck, Deck) and deck.per_side:
        yield words("sides.has_own")
    if not deck.print:
        yield words("reference.supplied")
    if deck.order == "fixed":
        yield words("reference.fixed")
    if deck.is_bag or (has_discards and noun == "cards" and _has_cards_that_act(deck, edition)):
        yield words(f"reference.{noun}_drawn")
    if deck.when_empty == "reshuffle" and has_discards and not deck.is_bag:
        in_order = noun == "cards" and deck.order == "fixed"
        yield words(f"reference.{noun}_discards_{'fixed' if in_order else 'reshuffle'}")
    elif deck.when_empty:
        yield words(f"reference.{noun}_{deck.when_empty}")


def _has_cards_that_act(deck: CardSet, edition: Edition) -> bool:
    """If they are all only dealt and held, the scenario's own words say how they are played."""
    return not only_dealt(edition.scenario) >= {f"{deck.id}.{card.id}" for card in deck.contents}


def _piles_of(deck: CardSet, edition: Edition, words: Words) -> Iterator[BoxRow]:
    for pile in edition.scenario.piles.values():
        if Id(pile.of) == deck.id:
            text = words("reference.pile_skip" if pile.when_empty else "reference.pile")
            text = f"{words('sides.has_own')} {text}" if pile.per_side else text
            yield BoxRow(title=run_in(pile.title, words), text=text)


def _explained(
    held: list[tuple[Card, int]], values: Mapping[str, str], edition: Edition, words: Words
) -> Iterator[BoxRow]:
    """Neighbours with the same rule share a row."""
    groups: list[tuple[tuple[Line, ...], list[tuple[Card, int]]]] = []
    for card, count in held:
        aside = [Line(words("reference.aside"))] if card.aside else []
        value = (
            [Line(words("reference.value", number=values[card.id]))] if card.id in values else []
        )
        lines = (*aside, *value, *word_entry(card, edition, words))
        if not groups or not lines or groups[-1][0] != lines:
            groups.append((lines, []))
        groups[-1][1].append((card, count))
    for lines, group in groups:
        first, named = group[0][0], [(card, count) for card, count in group if card.title]
        row = BoxRow(
            kind="entry",
            lead=words("booklet.copies", count=sum(count for _, count in group)),
            icon=first.icon if all(card.icon == first.icon for card, _ in group) else "",
            title=_titles(named, words) if len(group) > 1 else first.title,
        )
        yield from _entry(row, lines, words)


def _titles(held: list[tuple[Card, int]], words: Words) -> str:
    """A card with no title is known by its text."""
    names = ((card.title or words("odds.quoted", text=card.text), count) for card, count in held)
    return words("common.comma").join(
        words("booklet.counted", title=name, count=count) if count > 1 else name
        for name, count in names
    )


def _track(track: Track, edition: Edition, words: Words) -> BoxRow:
    low, high = edition.ends(track.values)
    start = min(max(edition.number(track.start), low), high) if track.start else low
    starting = words("reference.track_start", number=word_number(start, words))
    sentences = [words("sides.has_own") if track.per_side else "", run_in(track.text, words)]
    sentences += (
        words("reference.track_label", number=word_number(number, words), label=label.rstrip("."))
        for number, label in track.labels.items()
        if low <= number <= high
    )
    sentences.append(starting)
    title = words("reference.track", title=track.title, range=word_range(low, high, words))
    return BoxRow(
        icon=track.icon, title=run_in(title, words), text=" ".join(filter(None, sentences))
    )


def _counter(counter: Counter, edition: Edition, words: Words) -> Iterator[BoxRow]:
    if edition.number(counter.count) <= 0:
        return
    sides: list[Counter | Side] = [counter]
    sides += (face for face in counter.faces if edition.number(face.count) > 0)
    for side in (*sides, counter.back):
        if side and side.text:
            yield BoxRow(
                icon=side.icon, title=run_in(side.title or counter.title, words), text=side.text
            )
