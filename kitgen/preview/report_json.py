"""A scenario's choices and problems, as the page's JSON."""

import traceback
from collections.abc import Iterable
from functools import cache

from kitgen import markup
from kitgen.kit.find_scenario import SPREADSHEETS, source_lines
from kitgen.preview.piece_gallery import Json
from kitgen.problems import NOWHERE, KitError, OptionError, Problem
from kitgen.rules.edition import Edition
from kitgen.rules.setting import Setting, allowed_values, values_under

_MOST_PROBLEMS = 100


def choices_json(edition: Edition) -> Json:
    """The params and variants. A param's `usual` is its default, or what `set_by` gives it."""
    scenario = edition.scenario
    chosen = edition.setting.variants
    usual = values_under(scenario, Setting(variants=chosen))
    set_by = {
        str(param): markup.plain(variant.title)
        for name, variant in scenario.variants.items()
        if name in chosen
        for param in variant.set
    }
    params = []
    for name, param in scenario.params.items():
        allowed = allowed_values(param, scenario)
        ends = {"min": allowed[0], "max": allowed[-1]} if allowed else {}
        about = {"title": markup.plain(param.title), "text": markup.plain(param.text)}
        params.append(
            {"id": name, "usual": usual[name], "set_by": set_by.get(name), **about, **ends}
        )
    variants = [
        {"id": name, "title": markup.plain(variant.title), "text": markup.plain(variant.text)}
        for name, variant in scenario.variants.items()
    ]
    return {
        "title": markup.plain(scenario.title),
        "params": params,
        "variants": variants,
        "has_dial": bool(scenario.dials),
    }


def problems_of(error: Exception) -> tuple[Problem, ...]:
    """Any exception, as problems for the page. The terminal gets the details of kitgen's own."""
    if isinstance(error, KitError):
        return error.problems
    if isinstance(error, OptionError):
        return (Problem("bad-value", str(error), NOWHERE),)
    traceback.print_exception(error)
    message = (
        f"kitgen itself failed ({type(error).__name__}: {error}). The terminal has the details, "
        "for a bug report. Undo your last change and save, to carry on."
    )
    return (Problem("", message, NOWHERE),)


def problems_json(problems: Iterable[Problem]) -> list[Json]:
    """The first so many problems, errors first, each with its line of source."""
    lines_of = cache(source_lines)
    return [
        {
            "severity": problem.severity,
            "code": problem.code,
            "message": problem.message,
            **problem.at._asdict(),
            "source": "".join(lines_of(problem.at.file)[problem.at.line - 1 : problem.at.line])[
                :400
            ],
            # In a spreadsheet the column counts cells, not characters.
            "caret": 0 if problem.at.file.lower().endswith(SPREADSHEETS) else problem.at.column,
            "subject": None if problem.subject_at == NOWHERE else problem.subject_at._asdict(),
            "story": problem.story,
        }
        for problem in sorted(problems, key=lambda each: each.severity)[:_MOST_PROBLEMS]
    ]
