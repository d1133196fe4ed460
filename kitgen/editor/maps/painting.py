"""Writes terrain into a map's text grid or its sheet, in the way that the rest is written."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from kitgen.editing.operations import Edit, EditError, Set
from kitgen.pieces.maps.lattice import Pair
from kitgen.pieces.maps.terrain.cells import ResolvedTerrain, words_of_row
from kitgen.scenario.model.maps import GridMap

Known = Mapping[str, ResolvedTerrain]


def painted_grid(map_: GridMap, cells: Collection[Pair], key: str, known: Known) -> str:
    """The `grid` with this terrain in these cells. A map that has none is given one."""
    lines = (map_.grid or resized_grid(map_, map_.columns, map_.rows)).split("\n")
    numbers = [number for number, line in enumerate(lines) if line.strip()]
    rows = [[word[0] for word in words_of_row(lines[n], map_.columns)] for n in numbers]
    if [*map(len, rows)] != [map_.columns] * map_.rows:
        raise EditError("This map's grid doesn't agree with its size. Choose Resize to mend it.")
    word = _word_for(key, known, (each for row in rows for each in row))
    if len(word.split()) > 1:
        raise EditError(
            f"A grid can't hold '{word}'. Under 'terrain', give it a key with no space."
        )
    changes = [(x, y) for x, y in cells if _meaning(rows[y][x], known) is not known[key]]
    for column, row in changes:
        lines[numbers[row]] = _with_word(lines[numbers[row]], column, word, map_.columns)
    return "\n".join(lines)


def painted_sheet(map_: GridMap, cells: Collection[Pair], key: str, known: Known) -> Iterator[Edit]:
    """The edits of its CSV file. Clear cells are left blank, unless the sheet marks them."""
    words = {
        (column, row): word
        for row, words in enumerate(map_.sheet_cells)
        for column, word in enumerate(words)
        if word
    }
    word = _word_for(key, known, words.values())
    if word == "." and word not in words.values() and words.keys() - {*cells}:
        word = ""
    for column, row in cells:
        if _meaning(words.get((column, row), "."), known) is not known[key]:
            yield Set((row, column), word)


def resized_grid(map_: GridMap, columns: int, rows: int) -> str:
    """The `grid` with cells cut off, or clear ones added, at the right and the foot."""
    lines = [line.rstrip() for line in map_.grid.split("\n") if line.strip()][:rows]
    gap = "" if lines and map_.columns > 1 and len(lines[-1].split()) == 1 else " "
    resized = []
    for line in lines:
        words = [*words_of_row(line, map_.columns)]
        own_gap = "" if len(words) > 1 and len(line.split()) == 1 else " "
        resized.append(line[: words[:columns][-1].end()] + f"{own_gap}." * (columns - len(words)))
    resized += [gap.join("." * columns)] * (rows - len(lines))
    return "\n".join(resized)


def cropped_sheet(cells: Sequence[Sequence[str]], columns: int, rows: int) -> Iterator[Edit]:
    for row, words in enumerate(cells):
        for column, word in enumerate(words):
            if word and (column >= columns or row >= rows):
                yield Set((row, column), "")


def _meaning(word: str, known: Known) -> ResolvedTerrain | None:
    return known.get(word) or known.get(word.casefold())


def _word_for(key: str, known: Known, written: Iterable[str]) -> str:
    """The word that the map has for it; or else a letter, unless the map is mostly in words."""
    counts = Counter(written)
    used = (word for word, _ in counts.most_common() if _meaning(word, known) is known[key])
    named = [len(word) > 1 for word in counts.elements() if word != "."]
    choose = max if 2 * sum(named) > len(named) and known[key] is not known["."] else min
    words = [word for word, each in known.items() if each is known[key]]
    return str(next(used, choose(reversed(words), key=len)))


def _with_word(line: str, column: int, word: str, columns: int) -> str:
    """Words that are padded into columns stay so, where there is room."""
    if len(word) > 1 and len(line.split()) == 1 and columns > 1:
        line = re.sub(r"(?<=\S)(?=\S)", " ", line)
    old = [*words_of_row(line, columns)][column]
    rest = line[old.end() :].lstrip(" ")
    if rest and "  " in line.strip():
        return line[: old.start()] + f"{word} ".ljust(len(line) - len(rest) - old.start()) + rest
    return line[: old.start()] + word + line[old.end() :]
