"""Makes the rows of a table to roll on, which have a title and text but no labelled values."""

import re
from collections.abc import Mapping
from typing import Any

from kitgen.problems import Location
from kitgen.scenario.model.rule_sections import Row
from kitgen.scenario.model.values import Text, Verbatim
from kitgen.scenario.spreadsheets.columns.header_synonyms import header_meaning, normalised
from kitgen.scenario.spreadsheets.columns.map_to_keys import ColumnMap
from kitgen.scenario.spreadsheets.data_table import DataColumn, DataTable
from kitgen.scenario.spreadsheets.list_options import ListOptions
from kitgen.scenario.table_cells import text_with_cells


class RollTableRows:
    """Makes each row, with the values of any other columns written into its text."""

    def __init__(
        self,
        data: DataTable,
        columns: ColumnMap,
        labels: Mapping[DataColumn, Verbatim],
        options: ListOptions,
    ) -> None:
        # The title's or the text's column, if its header is no mere name for that key.
        guessed = {
            key: column
            for key, column in columns.keys.items()
            if key in ("title", "text")
            and column.header
            and not (header_meaning(column.header) or getattr(options, key))
        }
        self._labels = {key: labels[column] for key, column in guessed.items()}
        cells, others = (
            {cell for column in some for cell in data.cells(column)}
            for some in (guessed.values(), columns.labelled)
        )
        is_figure = any(re.search("[0-9]", column.header) for column in guessed.values())
        # The guessed column is one of several alike, as in a combat results table.
        self.is_grid = bool(others) and (is_figure or "text" in guessed or bool(cells & others))
        self.is_grid |= len(columns.labelled) > 1 and columns.keys.keys().isdisjoint(
            ("title", "text")
        )
        shown = [*(guessed.values() if self.is_grid else ()), *columns.labelled]
        self.headings: tuple[Text, ...] = tuple(labels[column] for column in sorted(shown))

    def row(self, keys: dict[str, Any], rest: dict[Text, Any], at: Location) -> Row:
        for key, label in self._labels.items():
            if self.is_grid and key in keys:
                rest = {label: keys.pop(key), **rest}
        keys["own_text"] = keys.get("text", Text())
        if rest:
            keys["text"] = Verbatim(text_with_cells(keys["own_text"], rest.items()), at)
        return Row(at=at, cells=tuple(rest.get(each, Text()) for each in self.headings), **keys)

    def heading(self, title: str) -> str:
        """The header over the titles or text, unless the rows or the table's title say it."""
        labels = () if self.is_grid else self._labels.values()
        return next((one for one in labels if normalised(one) not in normalised(title)), "")
