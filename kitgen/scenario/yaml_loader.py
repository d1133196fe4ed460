"""Reads a scenario, or any other of kitgen's YAML files, into the model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from kitgen import bundled
from kitgen.preparsed import preparsed
from kitgen.problems import KitError, Location, Problem, bad_value, in_file_order, quote
from kitgen.scenario.allowed_folders import SCENARIO_FILE_NAMES, Folders, kit_name
from kitgen.scenario.languages import Translator, language_code
from kitgen.scenario.load_result import LoadResult
from kitgen.scenario.model.appearance import MOST_THEME_FILES, ThemeChoice
from kitgen.scenario.model.layouts import Layout
from kitgen.scenario.model.record import Record
from kitgen.scenario.model.scenario import FORMAT, Scenario
from kitgen.scenario.model.values import FileName, Id, Text, Verbatim
from kitgen.scenario.percentile import with_hundreds
from kitgen.scenario.words_file import Sections, phrases_for, phrases_in
from kitgen.scenario.yaml_syntax.nodes import MapNode, Node, Scalar, from_tree
from kitgen.scenario.yaml_to_model.record_reader import RecordReader
from kitgen.scenario.yaml_to_model.type_specs import keys_of, spec_of

R = TypeVar("R", bound=Record)


def read_scenario(path: Path, assets: Sequence[Path] = (), language: str = "") -> LoadResult:
    """Read a scenario's file or folder. Raises KitError only when nothing can be read.

    A `language` is printed in place of the scenario's own.
    """
    from kitgen.scenario.linked_spreadsheets import ListCompleter  # A layout's file has no lists.

    file = _scenario_file(path)
    folders = Folders((file.parent, *assets))
    if file != path:  # The user named the folder, so its file may be a link that leads out of it.
        folders.find(file.name, Location(str(file)))
    reader = RecordReader(folders, language)
    scenario: Scenario | None = _read_file(file, Scenario, reader)
    if scenario is None:
        raise KitError(*in_file_order(reader.problems))
    folders = reader.folders or folders
    scenario = replace(scenario, name=kit_name(path), folders=folders)
    scenario = _in_language(scenario, language, reader)
    # What a layout extends decides how a list is read. A faulty one still lends its name.
    layouts = _layouts(scenario.layouts, folders, reader)
    scenario = replace(scenario, layouts={**scenario.layouts, **layouts})
    parts = ListCompleter(scenario, reader.problems, reader.unread, reader.translator.originals)
    scenario = parts.completed()
    scenario = replace(
        scenario,
        tables={name: with_hundreds(table) for name, table in scenario.tables.items()},
        layouts=layouts | _layouts(parts.layout_files, folders, reader),
        unread=frozenset(reader.unread - {""}),
    )
    return LoadResult(scenario, in_file_order(reader.problems), tuple(parts.notes))


def read_layout_files(
    files: Mapping[Id, FileName], folders: Folders, language: str, problems: list[Problem]
) -> dict[Id, Layout | FileName]:
    """The layouts that a bare list's rows name."""
    reader = RecordReader(language=language)
    layouts = _layouts(files, folders, reader)
    problems += reader.problems
    return layouts


def read_record(
    path: Path, kind: type[R], language: str = ""
) -> tuple[R | None, tuple[Problem, ...]]:
    """Read a YAML file as one record. The files that it names are not looked for."""
    reader = RecordReader(language=language)
    try:
        return _read_file(path, kind, reader), in_file_order(reader.problems)
    except KitError as error:
        return None, in_file_order(error.problems)


def read_phrases(file: FileName, folders: Folders, problems: list[Problem]) -> dict[str, Text]:
    """What a `words` file holds, by `section.key`; nothing if no file is named."""
    reader = RecordReader()
    sections = _read_named(file, Sections, folders, reader) if file else None
    problems += reader.problems
    return phrases_in(sections or {}, problems)


def with_own_icons(folders: Folders, theme: ThemeChoice | None, problems: list[Problem]) -> Folders:
    """The folders, with the icons of a theme and of the files that it builds on.

    They must be known before any `icon` is read. The theme's other faults are reported later.
    """
    for _ in range(MOST_THEME_FILES + 1):
        if theme and theme.icons:
            from kitgen.scenario.own_icons import find_icons

            icons = find_icons(theme, folders, problems)
            folders = replace(folders, icons={**icons, **folders.icons})
        if not (theme and theme.base.lower().endswith((".yaml", ".yml"))):
            break
        base = FileName(theme.base, theme.base.at)
        theme = _read_named(base, ThemeChoice, folders, RecordReader())
    return folders


def _scenario_file(path: Path) -> Path:
    try:
        if not path.is_dir():
            return path
        return next(path / name for name in SCENARIO_FILE_NAMES if (path / name).is_file())
    except StopIteration:
        message = "This folder has no scenario.yaml. Add one, or name the scenario's file."
        raise KitError(Problem("missing-file", message, Location(str(path)))) from None
    except OSError:
        return path  # Reading it will say what is wrong.


def _parsed(path: Path) -> tuple[Node, list[Problem], frozenset[str]]:
    is_built_in = bundled.TEMPLATES in path.parents and path.is_file()
    if is_built_in and (tree := preparsed(path.read_text("utf-8", "replace"))):
        return from_tree(tree, str(path)), [], frozenset()
    from kitgen.scenario.yaml_syntax.parse_file import parse_file

    return parse_file(path)[:3]


def _read_file(path: Path, annotation: Any, reader: RecordReader) -> Any:
    root, problems, lost = _parsed(path)
    reader.unread |= lost
    reader.problems += problems
    has_format = isinstance(annotation, type) and "format" in keys_of(annotation)
    if isinstance(root, Scalar) and root.blank and not has_format:
        root = MapNode((), root.at)
    if not isinstance(root, MapNode):
        start = "'format: 1' and 'title: ...'" if has_format else "'key: value'"
        state = "is empty" if isinstance(root, Scalar) and root.blank else "has no keys"
        message = f"The file {state}. It should have lines such as {start}."
        reader.report(Problem("bad-value", message, root.at))
        return None
    if annotation is Scenario or (has_format and keys_of(annotation)["format"].required):
        _check_format(root.get("format"), reader)
    if annotation is Scenario and reader.folders and (node := root.get("theme")):
        theme = RecordReader().read(spec_of(ThemeChoice), node, "theme")
        reader.folders = with_own_icons(reader.folders, theme, reader.problems)
    if has_format and isinstance(own := root.get("language"), Scalar) and own.text:
        _take_language(own, reader)
    before = len(reader.problems)
    value = reader.read(spec_of(annotation), root, path.name)
    # A line with bad syntax was read by a guess, which may be the cause of its other faults.
    guessed = {problem.at.line for problem in problems if problem.code == "syntax"}
    reader.problems[before:] = [p for p in reader.problems[before:] if p.at.line not in guessed]
    return value


def _in_language(scenario: Scenario, asked_for: str, reader: RecordReader) -> Scenario:
    """The scenario with its phrases. A translation gets an output folder of its own."""
    translator, own = reader.translator, scenario.language
    phrases = read_phrases(scenario.words, scenario.folders, reader.problems)
    if asked_for not in ("", own.lower() or phrases.get("booklet.language", "en")):
        scenario = replace(scenario, name=f"{scenario.name}-{asked_for}")
        reader.problems += translator.problems()
        if scenario.words.at not in translator.originals:
            phrases = {}  # They are in the scenario's own language.
    language = Verbatim(translator.language, own.at if own else scenario.at)
    phrases = phrases_for(language, phrases, reader.problems)
    return replace(scenario, language=language, phrases=phrases)


def _take_language(node: Scalar, reader: RecordReader) -> None:
    """A file's own language is read first, as it decides which of the other keys count."""
    try:
        code = language_code(node.text)
        reader.translator = Translator(reader.translator.language or code)
    except ValueError as error:
        reader.report(Problem("bad-value", str(error), node.at))


def _check_format(node: Node | None, reader: RecordReader) -> None:
    if not isinstance(node, Scalar) or not node.text.lstrip("-").isdecimal():
        return
    number = node.text.lstrip("0")
    if number and number != str(FORMAT) and number[0] != "-":
        # A newer file would seem to be full of faults, so say only this.
        message = (
            f"The file is in format {quote(number)[1:-1]}, and this kitgen reads format {FORMAT}. "
            "Upgrade kitgen."
        )
        raise bad_value(message, node.at)
    if number != str(FORMAT):
        reader.report(Problem("bad-value", f"There is no such format. Write {FORMAT}.", node.at))


def _layouts(
    layouts: Mapping[Id, Layout | FileName], folders: Folders, reader: RecordReader
) -> dict[Id, Layout | FileName]:
    read: dict[Id, Layout | FileName] = {}
    for name, given in layouts.items():
        layout = _read_named(given, Layout, folders, reader) if isinstance(given, str) else given
        if layout is None:
            reader.unread.add(name)
        else:
            read[name] = layout
    return read


def _read_named(file: FileName, annotation: Any, folders: Folders, reader: RecordReader) -> Any:
    try:
        return _read_file(folders.find_as_given(file, file.at), annotation, reader)
    except KitError as error:
        reader.problems += error.problems
        return None
