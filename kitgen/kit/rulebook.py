"""Checks a kit's rulebook, and makes it: for the kit's own PDF, for the screen and to fold."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from kitgen.documents.document import Document
from kitgen.documents.kit_description import KitDescription, SheetRun
from kitgen.documents.rulebook.compose import RulebookHtml, compose
from kitgen.documents.rulebook.page_format import Formats, PageFormat, formats_of
from kitgen.documents.rulebook.typeset import as_html, typeset
from kitgen.kit.describe import describe_rules
from kitgen.kit.rulebook_parts import DrawnParts
from kitgen.pieces.catalogue import DrawnKit
from kitgen.problems import KitError, Problem
from kitgen.sheets.print_options import PrintOptions
from kitgen.submit import Submit, run_here
from kitgen.writers.pdf_booklet import SheetSide, booklet_order, imposed, with_outline
from kitgen.writers.pdf_join import join_pdfs


@dataclass(frozen=True)
class MadeRulebook:
    """A rulebook's own files, by name, and its pages on the kit's paper."""

    files: dict[str, bytes] = field(default_factory=dict)
    problems: Sequence[Problem] = ()
    pdf: bytes = b""
    run: SheetRun | None = None
    bookmarks: tuple[tuple[int, str], ...] = ()

    def listed_in(self, kit: KitDescription) -> KitDescription:
        """The kit, whose cover then says which pages are the rulebook."""
        runs = (self.run, *kit.plan.runs) if self.run else kit.plan.runs
        return replace(kit, plan=replace(kit.plan, runs=runs))

    def behind(self, front: Document, printing: PrintOptions) -> Document:
        """The front matter, and then the rulebook from a sheet of its own."""
        front = replace(
            front, files=tuple(self.files.items()), problems=(*front.problems, *self.problems)
        )
        if not self.run:
            return front
        padded = front.pages % 2 if printing.backs == "duplex" else 0
        parts, start = [front.pdf, self.pdf] if front.pdf else [self.pdf], front.pages + padded
        pdf = join_pdfs(parts, blanks=[front.pages] * padded)
        marks = (*front.bookmarks, *((start + page, name) for page, name in self.bookmarks))
        return replace(front, pdf=pdf, pages=start + self.run.pages, bookmarks=marks)


def check_rulebook(
    drawn: DrawnKit, printing: PrintOptions, budget: int | None, *, with_odds: bool
) -> Sequence[Problem]:
    try:
        page = _formats(drawn, printing).printed
        return _composed(drawn, printing, page, budget, with_odds).problems
    except KitError as error:
        return error.problems


def make_rulebook(
    drawn: DrawnKit, printing: PrintOptions, budget: int | None, submit: Submit = run_here
) -> MadeRulebook:
    try:
        return _made(drawn, printing, budget, submit)
    except KitError as error:
        return MadeRulebook(problems=error.problems)


def _made(
    drawn: DrawnKit, printing: PrintOptions, budget: int | None, submit: Submit
) -> MadeRulebook:
    scenario, words = drawn.context.edition.scenario, drawn.context.words
    formats = _formats(drawn, printing)
    footer = words("draft.footer", title=scenario.title) if drawn.is_draft else scenario.title
    book = _composed(drawn, printing, formats.printed, budget, not drawn.is_draft)
    if not (printed := typeset(book, footer, submit)):
        return MadeRulebook({"rulebook.html": as_html(book).encode()}, book.problems)
    screen = printed
    if formats.screen != formats.printed:
        other = _composed(drawn, printing, formats.screen, budget, not drawn.is_draft)
        screen = typeset(other, footer, submit) or printed
    files = {"rulebook.pdf": with_outline(screen.pdf, book.title, screen.outline)}

    duplex, each = printing.backs == "duplex", 1 + formats.two_up
    pages: list[int | None] = [*range(printed.pages)]
    pages += [None] * (-len(pages) % (each * (1 + duplex)))
    sides: list[SheetSide] = [pages[n : n + each] for n in range(0, len(pages), each)]
    kind = "rulebook.printed"
    if scenario.rulebook and scenario.rulebook.booklet:
        folded = booklet_order(printed.pages)
        pdf = _on_sheets(printed.pdf, folded, book, printing, two_sided=True)
        files["rulebook-booklet.pdf"] = join_pdfs([pdf], title=book.title, duplex=printing.flip)
        sides, kind = (folded, "rulebook.folded") if duplex else (sides, kind)
    pdf = _on_sheets(printed.pdf, sides, book, printing, two_sided=duplex)
    run = SheetRun("paper", len(sides), duplex, kind)
    return MadeRulebook(files, book.problems, pdf, run, ((0, words("rulebook.title")),))


def _on_sheets(
    pdf: bytes,
    sides: list[SheetSide],
    book: RulebookHtml,
    printing: PrintOptions,
    *,
    two_sided: bool,
) -> bytes:
    sides = [side[::-1] for side in sides] if book.renderer.right_to_left else sides
    # Flipped on its long edge, a sheet that is read sideways would come up on its head.
    turn = two_sided and len(sides[0]) > 1 and printing.flip == "long"
    return imposed(pdf, sides, printing.paper[1:], turn_backs=turn)


def _formats(drawn: DrawnKit, printing: PrintOptions) -> Formats:
    rulebook = drawn.context.edition.scenario.rulebook
    assert rulebook
    return formats_of(rulebook, printing.paper[1:], printing.margin)


def _composed(
    drawn: DrawnKit, printing: PrintOptions, page: PageFormat, budget: int | None, with_odds: bool
) -> RulebookHtml:
    kit = describe_rules(drawn.context, printing)
    return compose(kit, DrawnParts(drawn), page, budget, with_odds=with_odds)
