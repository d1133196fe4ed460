"""What is printed between an event's rounds. It draws no piece, and so is quick."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from kitgen import markup
from kitgen.kit.output_folder import kit_folder, replacing
from kitgen.night.event.against_odds import GameReport, game_report
from kitgen.night.event.from_plan import event_of
from kitgen.night.event.model import played_out
from kitgen.night.event.pages import EventPages
from kitgen.night.event.printed_cards import last_printed, outdated_cards
from kitgen.night.event.state import EventState, read_state
from kitgen.night.own_look import OwnPages, own_context
from kitgen.night.plan_file import read_plan
from kitgen.night.tables import NightTable, tables_of
from kitgen.problems import KitError, Location, Problem, in_file_order, raise_if_errors
from kitgen.rendering.themes import load_theme
from kitgen.rules.odds_results import Summary
from kitgen.sheets.print_options import PrintOptions
from kitgen.words import Words


class RoundPrint(NamedTuple):
    """What was printed, and the event as it stands."""

    title: str
    state: EventState
    file: Path
    pages: int
    new_cards: Sequence[str]
    warnings: Sequence[Problem]


def build_round(
    path: Path,
    output: Path,
    printing: PrintOptions,
    assets: Sequence[Path] = (),
    budget: int | None = None,
) -> RoundPrint:
    """Writes the next round's pages, or the final's. Raises KitError, having written nothing."""
    plan, own, problems = read_plan(path, assets)
    words, folders = Words(own.scenario.phrases), own.scenario.folders
    tables = tables_of(plan, folders, budget, problems)
    event = event_of(plan, tables, folders, words, problems)
    games = dict.fromkeys(table.game for table in tables)
    context = own_context(own, (load_theme(game.project.scenario)[0] for game in games))
    raise_if_errors([*problems, *context.diagnostics.problems])
    if not (event and event.roster):
        message = "This plan has no players. Add them, as in 'roster: [Ada, Ben, Cy, Di]'."
        raise KitError(Problem("bad-value", message, plan.at))
    state = read_state(path, event, words, problems, must_pair=True)

    pack, done = kit_folder(output, path.stem), len(state.played)
    new_cards, notes = outdated_cards(state, last_printed(pack, done + 1))
    pages = EventPages(state, OwnPages(context, printing))
    sections = [pages.seating(each) for each in state.to_come[:1]]
    sections += [pages.standings()] if state.played else []
    if new_cards:
        # With Swiss pairings, the seating says all that a new chart could.
        sections += [*([] if event.is_swiss else pages.wall_chart()), pages.cards(new_cards)]
    if not state.to_come:
        reports = list(_reports(state, tables, words, problems))
        if any(report.groups for report in reports):
            sections.append(pages.against_odds(reports, shared_deals=plan.sealed == "same"))
    document = pages.document(sections)
    raise_if_errors(problems := [*problems, *document.problems])

    state.save(words)  # First, so that no seating is printed that isn't on record.
    name, title = f"round-{done + 1}" if state.to_come else "final", markup.plain(plan.title)
    with replacing(pack / name) as staged:
        staged.notes.update(notes)
        if document.pdf:
            from kitgen.writers.pdf_join import join_pdfs

            pdf = join_pdfs([document.pdf], title=title, bookmarks=document.bookmarks)
            staged.path(f"{name}.pdf").write_bytes(pdf)
        else:
            staged.write_text(f"{name}.html", document.html)
    file = staged.folder / next(iter(staged.names))
    if document.advice:
        problems.append(Problem("no-pango", document.advice, Location(str(file)), "warning"))
    warnings = (*in_file_order(problems), *staged.warnings)
    return RoundPrint(title, state, file, document.pages, new_cards, warnings)


def _reports(
    state: EventState, tables: Sequence[NightTable], words: Words, problems: list[Problem]
) -> Iterator[GameReport]:
    """A report on each game that was played."""
    from kitgen.rules.summary import summarise

    matches = played_out(state.played)
    firsts = {table.game: table for table in reversed(state.event.tables)}
    for table in sorted(firsts.values()):
        if own := [match for match in matches if match.game == table.game]:
            project = tables[table.number - 1].game.project
            try:
                summary = summarise(project.playable(), budget=project.options.budget)
            except KitError as error:  # The prizes needn't wait for it.
                first = error.problems[0]
                message = f"{first.message} So '{table.game}' has no odds beside its results."
                problems.append(Problem(first.code, message, first.at, "warning"))
                summary = Summary(rounds=0)
            yield game_report(table, own, summary, words)
