"""A unit's rows as the cells of an HTML table."""

import re
from typing import NamedTuple

from klinrek.model.units import Unit

_WORD = re.compile(r"\w+")


class Cell(NamedTuple):
    text: str
    rows: int
    columns: int


class Table(NamedTuple):
    head: list[list[Cell]]
    body: list[list[Cell]]
    before: str
    after: str
    """The lines of the unit's text that the cells do not hold, such as a caption and notes."""


def table_of(unit: Unit) -> Table:
    cells = _cells(unit)
    return Table(cells[: unit.header_rows], cells[unit.header_rows :], *_text_around(unit))


def _cells(unit: Unit) -> list[list[Cell]]:
    """A span that would hide a cell's text, or reach from the header into the body, is not applied."""
    grid: dict[tuple[int, int], Cell] = {
        (row, column): Cell(text, 1, 1) for row, texts in enumerate(unit.rows) for column, text in enumerate(texts)
    }
    for top, left, height, width in unit.spans:
        bottom = min(top + height, unit.header_rows if top < unit.header_rows else len(unit.rows))
        right = min(left + width, max(map(len, unit.rows)))
        covered = [(row, column) for row in range(top, bottom) for column in range(left, right)][1:]
        if (top, left) in grid and covered and all(grid.get(place) == ("", 1, 1) for place in covered):
            grid[top, left] = Cell(grid[top, left].text, bottom - top, right - left)
            for place in covered:
                del grid[place]
    rows: list[list[Cell]] = [[] for _ in unit.rows]
    for (row, _), cell in grid.items():
        rows[row].append(cell)
    return rows


def words_in(text: str) -> set[str]:
    return set(_WORD.findall(text))


def _text_around(unit: Unit) -> tuple[str, str]:
    in_cells = words_in(" ".join(text for row in unit.rows for text in row))
    before: list[str] = []
    after: list[str] = []
    side = before
    for line in unit.text.splitlines():
        if not words_in(line) <= in_cells:
            side.append(line)
        elif line.strip():
            side = after
    return "\n".join(before), "\n".join(after)
