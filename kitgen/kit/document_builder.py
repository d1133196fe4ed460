"""Makes a kit's front matter and rulebook, and puts its sheets behind them."""

from contextlib import suppress
from dataclasses import replace

from kitgen.documents.front_matter import Maker, begin_front_matter
from kitgen.kit.describe import describe_kit, describe_rules
from kitgen.kit.print_job import PrintJob, sheets_of, title_of
from kitgen.pieces.catalogue import DrawnKit, render_context
from kitgen.problems import KitError, Problem, errors_in
from kitgen.rules.edition import Edition
from kitgen.rules.summary import summarise
from kitgen.sheets.print_options import PrintOptions
from kitgen.submit import Submit


class DocumentBuilder:
    """Makes the front matter in two steps, so that the first can run beside other work."""

    def __init__(self, printing: PrintOptions, budget: int | None, submit: Submit) -> None:
        self._printing, self._budget, self._submit = printing, budget, submit
        self._finish: Maker | None = None

    def begin(self, edition: Edition) -> None:
        """Have the reference and the odds set while the pieces are being drawn."""
        with suppress(KitError):  # The proof meets the same fault, and tells of it.
            self._finish = self._begun(edition)

    def job(self, drawn: DrawnKit) -> PrintJob:
        """The cover tells of the sheets, and their page numbers follow from its length."""
        edition, printing = drawn.context.edition, self._printing
        finish = self._finish or self._begun(edition, with_odds=not drawn.is_draft)
        kit = describe_kit(drawn, printing, sheets_of(drawn, printing))
        in_cover: list[Problem] = []
        if edition.scenario.cover and "cover" in edition.scenario.front_pages:
            from kitgen.kit.cover_page import with_cover_page

            kit, found = with_cover_page(kit, drawn.context)
            # A check has told of the warnings, but this paper's size may bring a new error.
            in_cover = [] if drawn.is_draft else list(errors_in(found))
        if edition.scenario.rulebook:
            from kitgen.kit.rulebook import make_rulebook

            rulebook = make_rulebook(drawn, printing, self._budget, self._submit)
            booklet = rulebook.behind(finish(rulebook.listed_in(kit)), printing)
        else:
            booklet = finish(kit)
        booklet = replace(booklet, problems=(*booklet.problems, *in_cover))
        return PrintJob(
            title_of(drawn), printing, sheets_of(drawn, printing, booklet.pages + 1), booklet
        )

    def _begun(self, edition: Edition, *, with_odds: bool = True) -> Maker:
        with_odds = with_odds and "odds" in edition.scenario.front_pages
        summary = summarise(edition, budget=self._budget) if with_odds else None
        inside = describe_rules(render_context(edition), self._printing, summary)
        return begin_front_matter(inside, self._submit)
