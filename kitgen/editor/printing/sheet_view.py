"""What an order would print, as far as that can be shown at once."""

from collections import Counter
from collections.abc import Iterable

from kitgen.drawing.piece import Piece
from kitgen.editor.printing.orders import Order
from kitgen.editor.session import Session
from kitgen.kit.drafts import draft_job
from kitgen.kit.project import Project
from kitgen.kit.select_pieces import names_in
from kitgen.preview.page_choices import still_offered
from kitgen.preview.piece_gallery import Json
from kitgen.preview.report_json import choices_json, problems_of
from kitgen.preview.views import unnumbered
from kitgen.problems import KitError, OptionError, Problem, in_file_order
from kitgen.sheets.backs import lost_backs
from kitgen.sheets.size_checks import size_problems


def sheet_view(session: Session, order: Order, part: int) -> tuple[Json, tuple[Problem, ...]]:
    """The sheets, or for an export the pieces, and the problems that were met on the way."""
    view: Json = {}
    with session.lock:
        try:
            project = _project(session, order)
            session.watch(project.scenario.folders.sought)
            view["notes"] = project.loaded.notes
            view["guesses"] = [session.pictures.of_png(png) for _, png in project.loaded.files]
            if not _add_choices(view, project):
                return view, ()
            problems = _add_sheets(view, session, project, order, part)
        except (KitError, OptionError) as error:
            problems = problems_of(error)
    return view, in_file_order(problems)


def _project(session: Session, order: Order) -> Project:
    """The last one, if it will do, so that a choice of paper or ink draws no piece again."""
    loaded, last = session.loaded(order.read), session.print_project
    play = still_offered(order.play, loaded.scenario)
    if not (last and last.loaded is loaded and last.options == play):
        last = session.print_project = Project(loaded, play)
    return last


def _add_choices(view: Json, project: Project) -> bool:
    """The params and variants to offer. False if those that were chosen can't be used."""
    try:
        view["kit"] = choices_json(project.edition)
    except OptionError as error:
        view["kit"] = choices_json(Project(project.loaded).edition)
        flag = "numbers" if project.options.numbers else "variants"
        view["fault"] = {"flag": flag, "message": str(error)}
    return "fault" not in view


def _add_sheets(
    view: Json, session: Session, project: Project, order: Order, part: int
) -> tuple[Problem, ...]:
    options, gallery = order.build_for(project.loaded), session.preview.gallery
    printing = options.printing
    project.use_paper(printing)
    whole = project.quick_check(draft=True)  # A piece that is left out need not fit the paper.
    known = names_in(whole.drawn.pieces)
    view["components"] = _components(whole.drawn.pieces)
    view["only"] = [name for name in options.only if name in known]
    view["usual"] = {"backs": printing.backs, "marks": printing.marks}
    view["usual"]["cuts"] = "straight" if printing.cuts_straight else "compact"
    drawn, problems = whole.chosen(view["only"], options.box_thickness)
    if order.export:
        view["pieces"] = gallery.pieces(drawn, part)
        return problems
    problems += (*lost_backs(drawn.pieces, printing), *size_problems(drawn.pieces, printing))
    job, _, _ = draft_job(unnumbered(drawn), problems, printing, None)
    view["sheets"] = gallery.sheets(job.pages, part)
    view["takes"] = {"sheets": job.sheets(), "cuts": job.cuts()._asdict()}
    view["has_documents"] = options.has_documents
    return problems


def _components(pieces: Iterable[Piece]) -> list[Json]:
    """Each, with its different pieces."""
    components: dict[str, Json] = {}
    for piece, copies in Counter(pieces).items():
        blank = {"id": piece.component, "title": piece.title, "count": 0, "pieces": {}}
        entry = components.setdefault(piece.component, blank)
        entry["count"] += copies
        entry["pieces"][f"{piece.component}.{piece.id}"] = piece.label
    return [*components.values()]
