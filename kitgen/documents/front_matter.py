"""A kit's front matter: the cover, quick reference and odds that come before its sheets."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from importlib import import_module

from kitgen import processes
from kitgen.documents.build_document import MOST_CUSTOM_PAGES, PendingDocument, join_documents
from kitgen.documents.custom.html_and_css import CustomFile
from kitgen.documents.custom.template_variables import variables
from kitgen.documents.document import Document, Section
from kitgen.documents.grid_rows import with_grid
from kitgen.documents.html_renderer import CustomStyle, HtmlRenderer, has_icons
from kitgen.documents.kit_description import KitDescription
from kitgen.documents.sections.cover import cover_of
from kitgen.documents.sections.cover_fitting import cover_section
from kitgen.documents.sections.odds_page import odds_section
from kitgen.documents.sections.quick_reference import reference_boxes
from kitgen.documents.titled_boxes import TitledBox
from kitgen.problems import Location, Problem
from kitgen.rules.wording.step_lists import vague_steps
from kitgen.scenario.model.values import FileName
from kitgen.submit import Submit, run_here

MOST_CUSTOM_SECONDS = 20  # With a scenario's own HTML or CSS.
_MOST_COVERS = 4

Maker = Callable[[KitDescription], Document]


def make_front_matter(kit: KitDescription) -> Document:
    return _within_limits(_front_matter, kit)


def begin_front_matter(kit: KitDescription, submit: Submit) -> Maker:
    """Start on the sections behind the cover. Finish once the pieces and sheets are known."""
    if kit.custom_at:
        return lambda whole: make_front_matter(replace(whole, summary=kit.summary))
    return KitSections(kit).begin(submit)


def make_reference(kit: KitDescription) -> Document:
    """The quick reference alone."""
    return _within_limits(_reference, kit)


class KitSections:
    """The sections of one kit, each made when it is first asked for."""

    def __init__(self, kit: KitDescription) -> None:
        self._kit, self._scenario = kit, kit.edition.scenario
        self._faults: list[Problem] = []  # In the scenario's own HTML and CSS.
        html = self._scenario.reference.html
        self.at = html.at if html else Location(self._scenario.at.file)
        self.renderer = HtmlRenderer(
            kit.theme, kit.words, kit.paper, kit.ink, kit.margin, self._custom_style()
        )

    @property
    def needs_reference(self) -> bool:
        """False if it is left out, or would do no more than name the cards."""
        if "reference" not in self._scenario.front_pages:
            return False
        says_more = not all(box.only_names_cards for box in self._boxes)
        return says_more or bool(self._scenario.reference.html)

    @cached_property
    def reference(self) -> Section:
        scenario, title = self._scenario, self._kit.words("reference.title")
        if name := scenario.reference.html:
            values = variables(self._kit.edition, self._boxes, self.renderer)
            html = self._custom_file(name).as_html(values)
            return Section(title, f'<div class="part own">{html}</div>')
        # Copyfitting knows only kitgen's own style sheet.
        fitter = self.renderer.copyfitter
        boxes = [with_grid(box, self._kit.theme.body) for box in self._boxes]
        fit = None if self.renderer.custom else fitter.columns(boxes, scenario.title)
        context = {"title": scenario.title, "emblem": scenario.icon, "boxes": boxes}
        return self.renderer.section(title, "columns.html", {**context, "kind": "reference"}, fit)

    @cached_property
    def behind_cover(self) -> list[Section]:
        reference = [self.reference] if self.needs_reference else []
        wanted = self._scenario.front_pages
        section = odds_section(self._kit, self.renderer) if "odds" in wanted else None
        odds = [section] if section else []
        # Odds on the cover's back leave the reference a sheet of its own.
        back_is_free = "cover" in wanted and not self._scenario.cover
        duplex = self._kit.plan.backs == "duplex"
        return odds + reference if duplex and back_is_free else reference + odds

    def cover(self, kit: KitDescription, document_pages: int) -> Section:
        """The cover, of a `kit` with its pieces and sheets. `document_pages` is 0 for HTML."""
        credit = kit.credit_icons or any(has_icons(each.html) for each in self.behind_cover)
        return cover_section(cover_of(kit, document_pages), self.renderer, credit_icons=credit)

    def _covers(self, kit: KitDescription, document_pages: int) -> list[Section]:
        """kitgen's own says how to print the kit, so it stays, behind the scenario's."""
        usual = self.cover(kit, document_pages)
        if not (page := kit.cover_page):
            return [usual]
        own = self.renderer.section(usual.title, "cover_page.html", {"page": page})
        return [replace(own, diagrams=(page,)), replace(usual, title=kit.words("cover.parts"))]

    def begin(self, submit: Submit) -> Maker:
        """Submit the sections behind the cover, and give the function that adds the cover."""
        behind = self.behind_cover
        inside = [PendingDocument(behind, self.renderer, submit)] if behind else []

        def finish(kit: KitDescription) -> Document:
            if "cover" not in self._scenario.front_pages:
                return self.document(*inside) if inside else Document(html="")
            # The cover gives page numbers, so it is made again if they turn out otherwise.
            pages = 1 + bool(kit.cover_page) + sum(section.pages or 1 for section in behind)
            for _ in range(_MOST_COVERS):
                cover = PendingDocument(self._covers(kit, pages), self.renderer, submit)
                import_module("kitgen.writers.pdf_join")  # Slow, so done while the engine is busy.
                if pages == (pages := sum(part.pages for part in (*inside, cover))):
                    break
            return self.document(cover, *inside)

        return finish

    def document(self, *parts: PendingDocument) -> Document:
        document = join_documents(self._scenario.title, parts, self._scenario, self.at)
        return replace(document, problems=(*self.problems(), *document.problems))

    def problems(self) -> list[Problem]:
        """Those of the sections that have been made."""
        return [*self._faults, *vague_steps(self._kit.edition)]

    @cached_property
    def _boxes(self) -> list[TitledBox]:
        return reference_boxes(self._kit.edition, self._kit.words, self._kit.symbols)

    def _custom_style(self) -> CustomStyle | None:
        if not (at := self._kit.custom_at):
            return None
        if not (name := self._scenario.reference.css):
            return CustomStyle(at)
        file = self._custom_file(name)
        return CustomStyle(at, file.as_css(), file.file)

    def _custom_file(self, name: FileName) -> CustomFile:
        return CustomFile(name, self._scenario.folders, self._faults, self._kit.ink)


def _within_limits(make: Maker, kit: KitDescription) -> Document:
    """Makes a document; in a limited process if it has a stranger's CSS, which may never end."""
    if not (at := kit.custom_at):
        return make(kit)
    try:
        return processes.run_limited(partial(make, kit), MOST_CUSTOM_SECONDS)[0]
    except processes.Unfinished:
        message = (
            f"With your own HTML and CSS, the reference couldn't be set within {MOST_CUSTOM_PAGES} "
            f"pages, {MOST_CUSTOM_SECONDS} seconds and {processes.MOST_BYTES // 10**9} GB. "
            "Look for a huge size, count or picture, or take parts out to find the cause."
        )
        return Document(html="", problems=(Problem("too-big", message, at),))


def _reference(kit: KitDescription) -> Document:
    sections = KitSections(kit)
    return sections.document(PendingDocument([sections.reference], sections.renderer))


def _front_matter(kit: KitDescription) -> Document:
    return KitSections(kit).begin(run_here)(kit)
