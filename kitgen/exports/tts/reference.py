"""The quick reference and the rulebook, as PDFs that lie on the table."""

from kitgen.documents.front_matter import KitSections, make_reference
from kitgen.documents.html_renderer import has_icons
from kitgen.documents.kit_description import A4
from kitgen.exports.tts.assets import Assets
from kitgen.exports.tts.table_objects import TableObject, state_of
from kitgen.kit.describe import describe_kit
from kitgen.pieces.catalogue import DrawnKit
from kitgen.problems import Location, Problem, raise_if_errors
from kitgen.sheets.print_options import PrintOptions

_SCALE = 2


def reference_of(drawn: DrawnKit, assets: Assets) -> tuple[list[TableObject], list[Problem]]:
    """The object, if the scenario has rules to show, and any warnings. Raises KitError."""
    contents = describe_kit(drawn, PrintOptions())
    if not KitSections(contents).needs_reference:
        return [], []
    reference = make_reference(contents)
    problems = [*drawn.problems, *reference.problems]
    raise_if_errors(problems)
    drawn.context.diagnostics.uses_icons |= has_icons(reference.html)
    if reference.pdf is None:
        assets.staged.write_text("reference.html", reference.html)
        message = f"The quick reference is in this file, and not on the table. {reference.advice}"
        at = Location(str(assets.staged.folder / "reference.html"))
        return [], [*problems, Problem("no-pango", message, at, "warning")]
    url = assets.add("reference", "pdf", reference.pdf)
    return [_on_table(drawn.context.words("reference.title"), url)], problems


def rulebook_of(
    drawn: DrawnKit, assets: Assets, budget: int | None
) -> tuple[list[TableObject], list[Problem]]:
    """As `reference_of`."""
    if not drawn.context.edition.scenario.rulebook:
        return [], []
    from kitgen.kit.rulebook import make_rulebook

    rulebook = make_rulebook(drawn, PrintOptions(), budget)
    raise_if_errors(rulebook.problems)
    if html := rulebook.files.get("rulebook.html"):
        assets.staged.path("rulebook.html").write_bytes(html)
        return [], [*rulebook.problems]
    url = assets.add("rulebook", "pdf", rulebook.files["rulebook.pdf"])
    return [_on_table(drawn.context.words("rulebook.title"), url)], [*rulebook.problems]


def _on_table(title: str, url: str) -> TableObject:
    state = state_of("Custom_PDF", title)
    state["CustomPDF"] = {"PDFUrl": url, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
    return TableObject(state, *A4, _SCALE)
