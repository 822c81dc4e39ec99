"""Neighbouring dose rows as the table that they came from.

A dose row's text is the table's title, any subheading, and then a line `Header: cell` for each cell. The headers that
most rows have become columns again. Every other line stays whole and in its order, so nothing is lost or moved.
"""

from collections import Counter
from typing import NamedTuple

from klinrek.model.units import Unit
from klinrek.site.tables import words_in

_LONGEST_HEADER = 120


class DoseRow(NamedTuple):
    subheading: str
    cells: list[str]
    rest: str
    """Lines that fit no column, such as sub-rows for different ages."""


def dose_grid(units: list[Unit]) -> tuple[list[str], list[DoseRow]]:
    """The headers of the columns, and a row for each unit."""
    texts = [_lines(unit) for unit in units]
    counts = Counter(header for lines in texts for header in dict.fromkeys(_single_headers(lines)))
    fullest = max(texts, key=lambda lines: sum(counts[header] for header in _single_headers(lines)))
    columns = [header for header in _single_headers(fullest) if counts[header] > len(units) / 2]
    return columns, [_row(unit, lines, columns) for unit, lines in zip(units, texts, strict=True)]


def _lines(unit: Unit) -> list[str]:
    return [line for line in unit.text.removeprefix(f"{unit.title}\n").splitlines() if line.strip()]


def _header(line: str) -> str | None:
    header, colon, _ = line.partition(": ")
    return header if colon and len(header) <= _LONGEST_HEADER else None


def _single_headers(lines: list[str]) -> list[str]:
    """A header that comes twice in a row opens its sub-rows, which are not columns."""
    headers = [header for header in map(_header, lines) if header]
    return [header for header in headers if headers.count(header) == 1]


def _row(unit: Unit, lines: list[str], columns: list[str]) -> DoseRow:
    own = set(_single_headers(lines))
    above: list[str] = []
    cells: list[list[str]] = [[] for _ in columns]
    rest: list[str] = []
    column = -1
    for line in lines:
        header = _header(line)
        if rest or (header and (header not in own or any(f"; {each}: " in line for each in columns))):
            rest.append(line)
        elif header in columns[column + 1 :]:
            column = columns.index(header)
            cells[column].append(line.partition(": ")[2])
        elif header in columns:
            rest.append(line)
        else:
            (cells[column] if column >= 0 else above).append(line)
    if column < 0:
        above, rest = [], above + rest
    if not words_in(unit.dose or "") <= words_in(unit.text):
        rest.append(f"Доза: {unit.dose}")
    return DoseRow("\n".join(above), ["\n".join(cell) for cell in cells], "\n".join(rest))
