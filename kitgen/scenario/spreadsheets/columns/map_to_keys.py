"""Decides which column feeds which key. A column that feeds none is printed under its label."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from kitgen.problems import Location, Problem, bad_value, quote
from kitgen.scenario.number_parsing import span_or_none
from kitgen.scenario.spreadsheets.cell_values import DECORATIONS, KEY_FORMATS, CellReader
from kitgen.scenario.spreadsheets.columns import detect_count, detect_title
from kitgen.scenario.spreadsheets.columns.detect_designer_notes import repeats, working_kind
from kitgen.scenario.spreadsheets.columns.find_by_name import columns_named, split_names
from kitgen.scenario.spreadsheets.columns.header_synonyms import (
    EXACT,
    LOOSE,
    header_meaning,
    phrase_meaning,
)
from kitgen.scenario.spreadsheets.data_table import DataColumn, DataTable

PICTURES_TRIED = 20


class ColumnMap(NamedTuple):
    """What becomes of each of a list's columns."""

    keys: dict[str, DataColumn]
    labelled: list[DataColumn]  # In the order in which they print.
    working: dict[DataColumn, str]  # Labelled ones that are not for players, and what they hold.
    omitted: list[DataColumn]


def map_columns(
    data: DataTable,
    keys: Collection[str],
    reader: CellReader,
    problems: list[Problem],
    *,
    are_units: bool = False,
) -> ColumnMap:
    """Raises KitError if the user names a column that is not there, or a table has no results."""
    mapper = _ColumnMapper(data, reader, "result" in keys, problems)
    mapper.take_chosen(keys)
    if "result" in keys:
        mapper.take_result()
    if "count" in keys:
        mapper.take_count()
    if "back" in keys:
        mapper.take_sides()
    if "layout" in keys:
        mapper.take_layouts("layout")
    if "back" in keys:
        mapper.take_layouts("back_layout")
    mapper.take_words(keys)
    for key in KEY_FORMATS:
        if key in keys and not (are_units and key == "colour"):  # Units read their own, by name.
            mapper.take_suited(key)
    if are_units:
        mapper.take_designation()
    else:
        mapper.guess_title()
    return mapper.finish(keys)


@dataclass(eq=False, repr=False)
class _ColumnMapper:
    """Gives each key the likeliest column that no other key has taken."""

    data: DataTable
    reader: CellReader
    is_roll_table: bool
    problems: list[Problem]
    taken: dict[str, DataColumn] = field(default_factory=dict)  # By key.
    wanted: list[DataColumn] = field(default_factory=list)  # Those that the user asked to print.
    printed: list[DataColumn] = field(default_factory=list)

    def free(self) -> list[DataColumn]:
        return [column for column in self.printed if column not in self.taken.values()]

    def unprinted(self) -> list[DataColumn]:
        taken = {*self.printed, *self.taken.values()}
        return [column for column in self.data.columns if column not in taken]

    def named_like(
        self, key: str, columns: list[DataColumn] | None = None
    ) -> dict[DataColumn, int]:
        """Each with its doubt: the likeliest first, and any that are empty last."""
        # A table prints the headers that are not plain names for its keys.
        means = header_meaning if self.is_roll_table else phrase_meaning
        doubts = {
            column: found[1]
            for column in columns or self.free()
            if (found := means(column.header)) and found[0] == key
        }
        return dict(
            sorted(doubts.items(), key=lambda each: (not self.data.cells(each[0]), each[1]))
        )

    def has_words(self, column: DataColumn) -> bool:
        return detect_title.has_words(self.data.cells(column))

    def take(self, key: str, columns: Iterable[DataColumn | None]) -> None:
        """Give the key the first of these columns, unless it has one."""
        if column := next(iter(columns), None):
            self.taken.setdefault(key, column)

    def take_chosen(self, keys: Collection[str]) -> None:
        options, columns = self.reader.options, self.data.columns
        header = Location(self.data.file, self.data.header.number, 1)
        named = {key: getattr(options, key) for key in ("title", "text", "count", "layout")}
        places = {key: (name, getattr(name, "at", None)) for key, name in named.items() if name}
        wanted, omitted = split_names(options.columns, columns), split_names(options.omit, columns)
        # All at once, so that one run tells of every wrong name.
        columns_named([*places.values(), *wanted, *omitted], columns, header)
        for key, (name, at) in places.items():
            if key not in keys:
                raise bad_value(f"A table's rows have no {key}.", at or header)
            self.take(key, columns_named([(name, at)], columns, header))
        self.wanted = columns_named(wanted, columns, header)
        left_off = columns_named(omitted, columns, header)
        left_off += self.data.other_languages.difference(self.wanted)
        self.printed = [column for column in self.wanted or columns if column not in left_off]
        if not self.printed and not self.taken:
            raise bad_value("Every column is left off. Keep one.", header)

    def take_result(self) -> None:
        """In `Roll, Result`, the first has the numbers and the second says what happens."""
        named = list(self.named_like("result", self.free() + self.unprinted()))
        spans = [c for c in named + self.free()[:1] if any(map(span_or_none, self.data.cells(c)))]
        self.take("result", spans + named)
        if "result" not in self.taken:
            message = (
                "No column has the results of the roll. Add one headed Result, with 1-3 or 4+."
            )
            raise bad_value(message, self.data.at(self.data.columns[0]))

    def take_count(self) -> None:
        """A count is not printed, so it counts even if it is left off."""
        options = self.reader.options
        for columns in self.free(), self.unprinted():
            if "count" not in self.taken:
                found = detect_count.find_count(self.data, columns, options, self.problems)
                self.take("count", [found])

    def take_sides(self) -> None:
        """An answer is a back only beside a question, and a front is one only beside a back."""
        fronts = self.named_like("front", self.data.columns)
        is_named = "title" in self.taken or self.named_like("title")
        for key in "back", "back_title", "back_picture":
            for column, doubt in self.named_like(key).items():
                cells = self.data.cells(column)
                # Beside a name, `Front: 3` and `Back: 1` are stats, such as a tank's armour.
                is_stat = not detect_title.has_words(cells) and (is_named or not fronts)
                if cells and not is_stat and (not doubt or doubt in fronts.values()):
                    self.take(key, [column])
        if not any(key.startswith("back") for key in self.taken):
            return
        for front in list(self.named_like("front"))[:1]:
            if front.holds_pictures or self.suits("picture", front):
                self.take("picture", [front])
            elif not is_named and detect_title.are_short(self.data.cells(front)):
                self.take("title", [front])
            elif not self.named_like("text"):
                self.take("text", [front])

    def take_layouts(self, key: str) -> None:
        """In lists made for other programs, `Layout: split` names none of ours, and is a value."""
        for column in self.named_like(key, self.free() + self.unprinted()):
            cells, at = set(self.data.cells(column)), self.data.at(column)
            if 0 < len(cells) <= 3 * sum(bool(self.reader.layout_named(c, at)) for c in cells):
                self.take(key, [column])

    def take_words(self, keys: Collection[str]) -> None:
        for key in "title", "text":
            doubts = self.named_like(key)
            # `Success text` and `Failure text` need their labels.
            loose = [column for column, doubt in doubts.items() if doubt == LOOSE]
            likely = [
                column
                for column, doubt in doubts.items()
                if (doubt <= 1 or self.is_roll_table or self._is_for_players(column))
                and (column not in loose or (key == "text" and len(loose) == 1))
            ]
            if key == "text":  # Words beat numbers, and `Main Text` beats `Description`.
                worded = filter(self.has_words, likely)
                likely = sorted(worded, key=lambda c: doubts[c] not in (0, EXACT)) + likely
            self.take(key, likely)
        if "flavour" in keys:
            doubts = self.named_like("flavour")
            self.take("flavour", [c for c in doubts if self._is_flavour(c, sure=not doubts[c])])

    def _is_for_players(self, column: DataColumn) -> bool:
        """Whether it has words, which are no working notes."""
        cells = self.data.cells(column)
        return detect_title.has_words(cells) and not working_kind(column.header, cells)

    def _is_flavour(self, column: DataColumn, *, sure: bool) -> bool:
        """`Flavour: 3` and `Flavour: Sweet` are stats."""
        cells = self.data.cells(column)
        phrases = [cell for cell in cells if " " in cell or not cell.isalnum() or _is_wide(cell)]
        return detect_title.has_words(cells) and (sure or len(phrases) > len(cells) / 2)

    def take_suited(self, key: str) -> None:
        named = self.named_like(key, self.free() + self.unprinted() if key == "id" else None)
        if key != "picture":
            self.take(key, [column for column in named if self.suits(key, column)])
            return
        free = [*named, *self.free()]
        self.take(key, [column for column in free if column.holds_pictures])
        self.take(key, [c for c in named if self.suits(key, c) or self._finds_pictures(c)])
        if key not in self.taken:
            self.take(key, [c for c in free if self.suits(key, c) and self._finds_pictures(c)])

    def _finds_pictures(self, column: DataColumn) -> bool:
        """Whether at least half of its first cells name pictures that are there."""
        cells = self.data.cells(column)[:PICTURES_TRIED]
        found = [cell for cell in cells if self.reader.has_picture(cell, self.data.at(column))]
        return bool(found) and len(found) >= len(cells) / 2

    def suits(self, key: str, column: DataColumn) -> bool:
        """Whether its cells suit the key. If only a few don't, they are likely mistakes."""
        wanted = KEY_FORMATS[key][1]
        rows = self.data.filled(column)
        odd = [row for row in rows if not self.reader.suits(key, row.cells[column.position])]
        if key in DECORATIONS:
            return bool(rows) and len(odd) <= len(rows) / 2
        if key == "id" and not odd:
            first = {row.cells[column.position]: row for row in reversed(rows)}
            odd = [row for row in rows if first[row.cells[column.position]] is not row]
            wanted = "the only one with that id"
        elif key == "id" and detect_title.are_codes(self.data.cells(column)):
            return False  # Such as C01 or d01: no mistake, and printed like any other value.
        if odd and len(odd) <= len(rows) / 2:
            message = (
                f"{quote(odd[0].cells[column.position])} is not {wanted}, so the column "
                f"{quote(column.label)} is printed as text. Mend it to use the column as the {key}."
            )
            self.problems.append(self.data.warning(message, column, odd[0]))
        return bool(rows) and not odd

    def take_designation(self) -> None:
        """A wargame's units need no names, so none are guessed."""
        from kitgen.scenario.unit_columns import unit_column

        self.take("title", [c for c in self.free() if unit_column(c.header) == "designation"])

    def guess_title(self) -> None:
        ids = self.taken.get("id")
        has_names = ids and (self.is_roll_table or not detect_title.are_codes(self.data.cells(ids)))
        if "title" in self.taken or has_names:
            return
        if self.is_roll_table:
            self._guess_row_title()
        elif "back" not in self.taken or self.taken.keys().isdisjoint(("text", "picture")):
            self._guess_card_title()

    def _guess_row_title(self) -> None:
        for column in [c for c in self.free() if self.has_words(c)][:1]:
            self.take("text" if max(map(len, self.data.cells(column))) > 40 else "title", [column])

    def _guess_card_title(self) -> None:
        worded = {c: self.data.cells(c) for c in self.free() if self._is_for_players(c)}
        text = self.taken.get("text")
        rows = len({tuple(row.cells) for row in self.data.rows})
        named = {column: worded[column] for column in self.named_like("title") if column in worded}
        # Option 1 is no more the title than Option 2 is.
        stems = Counter(column.label.rstrip("0123456789") for column in self.data.columns)
        alone = {c: cells for c, cells in worded.items() if stems[c.label.rstrip("0123456789")] < 2}
        texts = self.data.cells(text) if text else []
        for among in named, alone if text else worded:
            self.take("title", [detect_title.likeliest_title(among, texts, rows)])
        if "title" not in self.taken and "id" not in self.taken:
            if not text:
                self.take("text", worded)
            elif not self.reader.options.text and detect_title.are_names(texts):
                self.taken["title"] = self.taken.pop("text")
        title, how = self.taken.get("title"), self.reader.options.how_to_name("title")
        if title and title not in named:
            message = (
                f"No column is headed Title or Name, so {quote(title.label)} gives the titles. "
                f"Say which with {how}; or, if this row is not the header, add one."
            )
            self.problems.append(self.data.warning(message, title))
        elif not title and worded and "id" not in self.taken and not self.wanted:
            message = (
                f"No column is headed Title or Name, so there are no titles. Name one with {how}."
            )
            self.problems.append(self.data.warning(message, self.data.columns[0]))

    def finish(self, keys: Collection[str]) -> ColumnMap:
        labelled = [column for column in self.free() if column.header or self.data.cells(column)]
        for column in [column for column in labelled if column.holds_pictures]:
            labelled.remove(column)
            message = (
                f"The pictures in {quote(column.label)} are left off. "
                "Only a layout of your own can show them."
            )
            self.problems.append(self.data.warning(message, column))
        if "count" in keys and "count" not in self.taken:
            among = labelled + self.unprinted() if self.wanted else labelled
            self.problems += detect_count.possible_counts(self.data, among, self.reader.options)
        unasked = (c for c in labelled if c not in self.wanted and self.data.cells(c))
        working = {column: kind for column in unasked if (kind := self._working_kind(column))}
        return ColumnMap(self.taken, labelled, working, self.unprinted())

    def _working_kind(self, column: DataColumn) -> str | None:
        for key in "title", "text":
            if (main := self.taken.get(key)) and repeats(
                (row.cells[column.position], row.cells[main.position]) for row in self.data.rows
            ):
                return f"a copy of the {key}"
        return working_kind(column.header, self.data.cells(column))


def _is_wide(cell: str) -> bool:
    """Whether it is several words of a script that has no spaces."""
    return len(cell) > 4 and cell[0] >= "\u2e80"
