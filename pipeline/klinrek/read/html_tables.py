"""The cells of an HTML table as a full grid."""

from itertools import product, takewhile
from typing import NamedTuple

from klinrek.model.units import Span
from klinrek.read.blocks import Block, Table
from klinrek.read.markers import is_number

_WIDEST_SPAN = 100


class Cell(NamedTuple):
    blocks: list[Block]
    header: bool
    rows: int
    columns: int


def make_table(rows: list[list[Cell]]) -> Table:
    placed = _place(rows)
    # Word makes a column of every ragged cell edge; only those where some text starts are real.
    columns = sorted({span.column for span, text in placed if text})
    position = {column: index for index, column in enumerate(columns)}
    table = Table([[""] * len(columns) for _ in rows], header_rows=_header_rows(rows))
    for span, text in placed:
        covered = [position[at] for at in range(span.column, span.column + span.columns) if at in position]
        if text:
            table.rows[span.row][covered[0]] = text
            if span.rows > 1 or len(covered) > 1:
                table.spans.append(Span(span.row, covered[0], span.rows, len(covered)))
    return table


def _place(rows: list[list[Cell]]) -> list[tuple[Span, str]]:
    taken: set[tuple[int, int]] = set()
    placed = []
    for row, cells in enumerate(rows):
        column = 0
        for cell in cells:
            while (row, column) in taken:
                column += 1
            span = Span(row, column, min(cell.rows, len(rows) - row), min(cell.columns, _WIDEST_SPAN))
            taken.update(product(range(row, row + span.rows), range(column, column + span.columns)))
            placed.append((span, "\n".join(_line(block) for block in cell.blocks if block.kind != "figure")))
    return placed


def _line(block: Block) -> str:
    return f"{block.marker if is_number(block.marker) else '–'} {block.text}" if block.marker else block.text


def _header_rows(rows: list[list[Cell]]) -> int:
    """The rows marked as a header, or else a first row in bold with the rows that its cells reach down into."""
    marked = sum(1 for _ in takewhile(lambda row: row and all(cell.header for cell in row), rows))
    first = [block for cell in rows[0] for block in cell.blocks if block.text]
    if not marked and first and all(block.bold > 0.7 for block in first):
        marked = max(cell.rows for cell in rows[0])
    return marked if marked < len(rows) else 0
