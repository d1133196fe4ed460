"""What the cover says."""

from collections.abc import Iterator
from dataclasses import dataclass

from kitgen import markup
from kitgen.documents.kit_description import KitDescription, PartsEntry, SheetPlan, SheetRun
from kitgen.documents.titled_boxes import BoxRow, TitledBox, notes, run_in
from kitgen.rules.edition import Edition
from kitgen.rules.wording import word_number, word_range, word_span
from kitgen.words import Words, english


@dataclass(frozen=True, kw_only=True)
class Cover:
    """The cover's text and boxes."""

    title: str
    game: str
    icon: str
    facts: tuple[str, ...]
    story: str
    diagrams: tuple[TitledBox, ...]
    lists: tuple[TitledBox, ...]
    credit: str

    @property
    def texts(self) -> tuple[str, ...]:
        boxes = (text for box in self.diagrams + self.lists for text in box.texts)
        return self.title, self.game, *self.facts, self.story, self.credit, *boxes


def cover_of(kit: KitDescription, document_pages: int) -> Cover:
    """What a kit's cover says. `document_pages` is 0 if the front matter is not in the PDF."""
    scenario, words = kit.edition.scenario, kit.words
    lists = {
        "bring": (
            BoxRow(kind="option", text=need)
            for need in (*scenario.needs, *_supplied(kit.edition, words))
        ),
        "parts": parts_rows(kit.parts, words),
        "printing": printing_rows(kit.plan, document_pages, words),
        "assembly": assembly_rows(kit.parts, kit.plan, words),
    }
    boxes = (TitledBox(kind=k, title=words(f"cover.{k}"), rows=tuple(lists[k])) for k in lists)
    diagrams = tuple(
        TitledBox(
            kind="diagram",
            title=figure.title,
            rows=(BoxRow(kind="figure", figure=figure), *notes(figure.caption)),
        )
        for figure in kit.diagrams
    )
    return Cover(
        title=scenario.title,
        game=_game(scenario.game, words) if scenario.game else "",
        icon=scenario.icon,
        facts=(*_facts(kit.edition, words), *setting_of(kit.edition, words)),
        story=scenario.story,
        diagrams=diagrams,
        lists=tuple(box for box in boxes if box.rows),
        credit=scenario.credit,
    )


def setting_of(edition: Edition, words: Words) -> list[str]:
    """The variants and the numbers that were chosen for this kit."""
    scenario = edition.scenario
    chosen: list[str] = [
        variant.title
        for name, variant in scenario.variants.items()
        if name in edition.setting.variants
    ]
    return chosen + [
        words("cover.param", title=param.title, value=word_number(edition.values[name], words))
        for name, param in scenario.params.items()
        if name in dict(edition.setting.numbers)
    ]


def _supplied(edition: Edition, words: Words) -> Iterator[str]:
    """What plays, but has `print: false`."""
    scenario = edition.scenario
    for deck in scenario.card_sets.values():
        count = 0 if deck.print else sum(edition.number(card.count) for card in deck.contents)
        noun = "cards" if deck.id in scenario.decks else "tokens" if deck.is_bag else "markers"
        if count > 0:
            parts = words(f"reference.{noun}", count=count)
            yield words("cover.supplied", title=deck.title, parts=parts)
        if deck.is_bag:
            yield words("cover.bag", title=deck.title)
    for track in scenario.tracks.values():
        if not track.print:
            yield words("cover.supplied_track", title=track.title)


def _game(name: str, words: Words) -> str:
    first, _, rest = name.partition(" ")
    # "Any skirmish game" is no name, but "Most Wanted" is.
    if first in words("cover.general_games").split() and not rest.istitle():
        name = name[0].lower() + name[1:]
    return words("cover.for_game", game=name)


def _facts(edition: Edition, words: Words) -> Iterator[str]:
    if players := edition.scenario.players:
        solo = players.ranges == ((1, 1),)
        yield words("cover.players", players=word_span(players, words), count=1 if solo else 2)
    if edition.rounds:
        yield words("cover.rounds", count=edition.rounds)
    if edition.scenario.variants and not edition.setting:
        yield words("cover.standard")
    if edition.scenario.version:
        yield words("cover.version", version=edition.scenario.version)


def _by_kind(parts: tuple[PartsEntry, ...]) -> dict[str, list[PartsEntry]]:
    """In the order in which the words list the kinds."""
    known = (key.removeprefix("parts.") for key in english() if key.startswith("parts."))
    kinds: dict[str, list[PartsEntry]] = {kind: [] for kind in known}
    for part in parts:
        kinds.get(part.kind, kinds["other"]).append(part)
    return {kind: listed for kind, listed in kinds.items() if listed}


def _kind_title(kind: str, parts: list[PartsEntry], words: Words) -> str:
    return words(f"parts.{kind}", count=sum(part.count for part in parts))


def parts_rows(entries: tuple[PartsEntry, ...], words: Words) -> Iterator[BoxRow]:
    for kind, parts in _by_kind(entries).items():
        names = (
            words("cover.several", title=part.title, count=part.count)
            if part.count > 1 and len(parts) > 1
            else part.title
            for part in parts
        )
        yield BoxRow(
            kind="entry",
            lead=str(sum(part.count for part in parts)),
            title=words("cover.part_kind", title=_kind_title(kind, parts, words)),
            text=words("common.comma").join(names),
        )


def printing_rows(plan: SheetPlan, document_pages: int, words: Words) -> Iterator[BoxRow]:
    if not plan.runs:
        return
    first = plan.first_sheet_page(document_pages)
    if document_pages:
        yield _pages(1, first - 1, words("cover.booklet"), words)
    else:
        yield from notes(words("cover.booklet_apart"))
    for run in _merged(plan):
        sides = "two_sided" if run.two_sided else "one_sided"
        if plan.backs == "duplex" and not run.two_sided and run.pages > 1:
            sides = "film" if run.stock == "transparency" else "blank_backs"
        text = words(f"cover.{sides}", stock=markup.bold(words(f"cover.{run.stock}")))
        yield _pages(first, run.pages, words(run.phrase) if run.phrase else text, words)
        first += run.pages
    flip = words(f"cover.duplex_{plan.flip}") if plan.backs == "duplex" and plan.has_backs else ""
    yield BoxRow(text=" ".join(filter(None, (flip, words("cover.actual_size")))))


def _merged(plan: SheetPlan) -> list[SheetRun]:
    """Neighbouring runs that go through the printer alike, as one."""
    runs: list[SheetRun] = []
    for run in (run for run in plan.runs if run.pages):
        mixes = plan.backs == "duplex" or (runs and runs[-1].two_sided == run.two_sided)
        if runs and runs[-1].stock == run.stock and mixes and not runs[-1].phrase:
            before = runs.pop()
            run = SheetRun(run.stock, before.pages + run.pages, before.two_sided or run.two_sided)
        runs.append(run)
    return runs


def _pages(first: int, count: int, text: str, words: Words) -> BoxRow:
    span = word_range(first, first + count - 1, words)
    return BoxRow(kind="entry", lead=words("cover.pages", pages=span, count=count), text=text)


def assembly_rows(
    entries: tuple[PartsEntry, ...], plan: SheetPlan, words: Words
) -> Iterator[BoxRow]:
    kinds = _by_kind(entries)
    folded = plan.backs == "fold" and plan.has_backs
    if kinds:
        yield BoxRow(kind="point", text=words("cover.fold" if folded else "cover.cut"))
    if plan.has_joins:
        yield BoxRow(kind="point", text=words("cover.join"))
    if "marker" in kinds:
        yield BoxRow(kind="point", text=words("cover.hidden"))
    for kind, parts in kinds.items():
        if f"assembly.{kind}" in english():
            title = run_in(_kind_title(kind, parts, words), words)
            yield BoxRow(kind="point", title=title, text=words(f"assembly.{kind}"))
