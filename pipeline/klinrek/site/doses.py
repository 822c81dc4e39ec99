"""Neighbouring dose rows as the table that they came from.

A dose row's text is the table's title, any subheading, a line `Header: cell` for each cell, and a line
`Header: cell; Header: cell` for each sub-row. The headers that most rows have become columns again. A cell can hold
line breaks and colons of its own, so a row with any line in doubt is shown as its text, without columns.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from klinrek.model.units import Unit
from klinrek.site.tables import words_in

_LONGEST_HEADER = 200
_NEXT_CELL = re.compile(rf"; (?=[^;:]{{1,{_LONGEST_HEADER}}}: )")


class DoseCell(NamedTuple):
    header: str
    text: str
    is_shared: bool
    """It holds for all the sub-rows."""


class DoseRow(NamedTuple):
    subheading: str
    cells: list[list[DoseCell]]
    """For each sub-row; a shared cell is in the first alone. Empty when the row is shown without columns."""
    rest: str
    """What stands in no column."""


@dataclass
class _Reading:
    """A row's text taken apart, before the columns are known."""

    lines: list[str]
    above: list[str]
    shared: dict[str, str] = field(default_factory=dict)
    sub_rows: list[list[tuple[str, str]]] = field(default_factory=list)
    loose: list[tuple[str, str]] = field(default_factory=list)
    """Lines that only their place ties to a cell, each after that cell's header."""

    @property
    def headers(self) -> list[str]:
        return [*self.shared, *(header for cells in self.sub_rows[:1] for header, _ in cells)]


def dose_grid(units: list[Unit]) -> tuple[list[str], list[DoseRow]]:
    """The headers of the columns, and a row for each unit."""
    readings = [_read(unit) for unit in units]
    columns = _columns(readings)
    rows = [_row(unit, reading, columns) for unit, reading in zip(units, readings, strict=True)]
    return columns if any(row.cells for row in rows) else [], rows


def _read(unit: Unit) -> _Reading:
    lines = [line for line in unit.text.removeprefix(f"{unit.title}\n").splitlines() if line.strip()]
    reading = _Reading(lines, list(takewhile(lambda line: not _header(line), lines)))
    below = lines[len(reading.above) :]
    counts = Counter(map(_header, below))
    later_lines_of_dose = (unit.dose or "").partition("\n")[2]
    current = ""
    for at, line in enumerate(below):
        header = _header(line)
        in_dose = bool(current) and f"\n{line}" in f"\n{later_lines_of_dose}"
        if in_dose or not header:
            reading.shared[current] += f"\n{line}"
            reading.loose += [] if in_dose else [(current, line)]
        elif counts[header] > 1:
            reading.sub_rows = [[_cell(part) for part in _NEXT_CELL.split(each)] for each in below[at:]]
            break
        else:
            current, reading.shared[header] = _cell(line)
    return reading


def _header(line: str) -> str:
    header, colon, _ = line.partition(": ")
    return header if colon and len(header) <= _LONGEST_HEADER else ""


def _cell(line: str) -> tuple[str, str]:
    return (header, line.partition(": ")[2]) if (header := _header(line)) else ("", line)


def _columns(readings: list[_Reading]) -> list[str]:
    """A header seen once may be a label inside a cell. Only a row without sub-rows shows the headers' order."""
    counts = Counter(header for reading in readings for header in set(reading.headers))
    repeated = {header for reading in readings for cells in reading.sub_rows[1:] for header, _ in cells}
    usual = (header for header, count in counts.items() if header and count > len(readings) / 2)
    common = {header for header in usual if counts[header] > 1 or header in repeated}
    fullest = sorted(readings, key=lambda each: (len(common - set(each.headers)), bool(each.sub_rows)))
    columns = dict.fromkeys(header for reading in fullest for header in reading.headers if header in common)
    return list(columns) if len(columns) > 1 else []


def _is_certain(reading: _Reading, columns: list[str], dose: str) -> bool:
    headers = reading.headers
    if not headers or len(set(headers)) < len(headers) or not set(headers) <= set(columns):
        return False
    if len({tuple(header for header, _ in cells) for cells in reading.sub_rows}) > 1:
        return False
    if any(f"{gap}{each}: " in text for text in reading.shared.values() for each in columns for gap in "\n "):
        return False
    return not _may_hide_a_cell(reading, columns, dose)


def _may_hide_a_cell(reading: _Reading, columns: list[str], dose: str) -> bool:
    """Text with no header may be a cell that the row seems to lack, or one whose column has no header."""
    lacking = [each for each in columns if each not in reading.headers]
    is_joined = any("; " in text for cells in reading.sub_rows for _, text in cells)
    if (lacking and (reading.loose or is_joined)) or (reading.above and columns[0] in lacking):
        return True
    opening = dose.partition("\n")[0]
    return any(
        opening in line or line in opening or reading.shared[header].partition("\n")[0] in dose
        for header, line in reading.loose
    )


def _row(unit: Unit, reading: _Reading, columns: list[str]) -> DoseRow:
    added = _dose_beyond_text(unit)
    if _is_certain(reading, columns, unit.dose or ""):
        return DoseRow("\n".join(reading.above), _cells(reading, columns), "\n".join(added))
    above = reading.above if columns and reading.headers[:1] == columns[:1] else []
    return DoseRow("\n".join(above), [], "\n".join(reading.lines[len(above) :] + added))


def _cells(reading: _Reading, columns: list[str]) -> list[list[DoseCell]]:
    first, *others = [dict(cells) for cells in reading.sub_rows] or [{}]
    top = [DoseCell(each, (reading.shared | first).get(each, ""), each not in first) for each in columns]
    return [top, *([DoseCell(each, own[each], False) for each in columns if each in own] for own in others)]


def _dose_beyond_text(unit: Unit) -> list[str]:
    """A correction is made in the text, and `dose` may still hold what was corrected."""
    return [] if unit.corrections or words_in(unit.dose or "") <= words_in(unit.text) else [f"Доза: {unit.dose}"]
