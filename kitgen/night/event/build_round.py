"""What is printed between an event's rounds. It draws no piece, and so is quick."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from kitgen import markup
from kitgen.documents.document import Section
from kitgen.kit.output_folder import kit_folder, replacing
from kitgen.night.event.against_odds import GameReport, game_report
from kitgen.night.event.from_plan import event_of
from kitgen.night.event.pages import EventPages
from kitgen.night.event.printed_cards import last_printed, outdated_cards
from kitgen.night.event.state import EventState, read_state
from kitgen.night.own_look import own_context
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
    """Raises KitError, having written nothing, if the plan or the results have an error."""
    plan, own, problems = read_plan(path, assets)
    words, folders = Words(own.scenario.phrases), own.scenario.folders
    tables = tables_of(plan, folders, budget, problems)
    event = event_of(plan, tables, folders, words, problems)
    themes = [
        load_theme(game.project.scenario)[0] for game in dict.fromkeys(t.game for t in tables)
    ]
    context = own_context(own, themes)
    raise_if_errors([*problems, *context.diagnostics.problems])
    if not (event and event.roster):
        message = "This plan has no players. Add them, as in 'roster: [Ada, Ben, Cy, Di]'."
        raise KitError(Problem("bad-value", message, plan.at))
    state = read_state(path, event, words, problems, must_pair=True)

    pack, done = kit_folder(output, path.stem), len(state.played)
    new_cards, notes = outdated_cards(state, last_printed(pack, done + 1))
    pages = EventPages(state, context, printing)
    sections = [pages.seating(each) for each in state.to_come[:1]]
    sections += [pages.standings()] if state.played else []
    if new_cards:
        # With Swiss pairings, the seating says all that a new chart could.
        sections += [*([] if event.is_swiss else pages.wall_chart()), pages.cards(new_cards)]
    if not state.to_come:
        reports = list(_reports(state, tables, words, problems))
        sections += _odds_section(pages, reports, shared_deals=plan.sealed == "same")
    document = pages.document(sections)
    raise_if_errors(problems := [*problems, *document.problems])

    state.save(words)  # First, so that no seating is printed that isn't on record.
    name, title = f"round-{done + 1}" if state.to_come else "final", markup.plain(plan.title)
    with replacing(pack / name) as staged:
        staged.notes.update(notes)
        if document.pdf:
            from kitgen.writers.pdf_join import join_pdfs

            join_pdfs([document.pdf], pdf := BytesIO(), title=title, bookmarks=document.bookmarks)
            staged.path(f"{name}.pdf").write_bytes(pdf.getvalue())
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
    """A game that was given up, with a bye at its table, says nothing of the scenario."""
    from kitgen.rules.summary import summarise

    matches = [
        match
        for round_ in state.played
        for match in round_.matches
        if match.is_finished and all(seat.result != "bye" for seat in match.seats)
    ]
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


def _odds_section(
    pages: EventPages, reports: Sequence[GameReport], *, shared_deals: bool
) -> list[Section]:
    if not any(report.groups for report in reports):
        return []
    label = pages.context.words("event.against_odds")
    return [pages.section(label, "night_odds.html", reports=reports, shared_deals=shared_deals)]
