"""A table's part on one page, and the whole table that its parts make."""

from bisect import bisect_left
from dataclasses import dataclass

from klinrek.model.units import Box, Span
from klinrek.read.blocks import Block, Table, enclosing
from klinrek.read.pdf.tables.cells import Grid, cell_text
from klinrek.read.pdf.tables.stitching import append
from klinrek.russian.spelling import Spelling

_MOST_HEADER_ROWS = 3


@dataclass(eq=False, kw_only=True)
class TablePart(Block):
    """It stands among the blocks only until the tables are stitched."""

    grid: Grid


def whole_table(parts: list[TablePart], spelling: Spelling) -> Block:
    first, *rest = parts
    grid = first.grid
    boxes = dict(enumerate([box] for box in _row_boxes(first)))
    for part in rest:
        own = _row_boxes(part)
        for row, box in zip(append(grid, part.grid), own, strict=True):
            boxes.setdefault(row, []).append(box)
    # A row or column in which no text starts is only spacing.
    rows = sorted({cell.row for cell in grid.cells if cell.lines})
    columns = sorted({cell.column for cell in grid.cells if cell.lines})
    table = Table([[""] * len(columns) for _ in rows], row_boxes=[enclosing(boxes.get(row, [])) for row in rows])
    for cell in sorted(grid.cells, key=lambda cell: (cell.row, cell.column)):
        top, bottom = bisect_left(rows, cell.row), bisect_left(rows, cell.row_end)
        left, right = bisect_left(columns, cell.column), bisect_left(columns, cell.column_end)
        if cell.lines:
            table.rows[top][left] = "\n".join(filter(None, (table.rows[top][left], cell_text(cell, spelling))))
        if (bottom - top) * (right - left) > 1:
            table.spans.append(Span(top, left, bottom - top, right - left))
    table.header_rows = _bold_rows(grid, rows)
    runs = [run for part in parts for run in part.runs]
    return Block("table", table.text, runs, table=table, ocr=any(part.ocr for part in parts))


def _row_boxes(part: TablePart) -> list[Box]:
    page, x0, _, x1, _ = part.boxes[0]
    rows = [[cell.rect for cell in part.grid.row(index)] for index in range(part.grid.height)]
    return [Box(page, x0, max(r.top for r in rects), x1, min(r.bottom for r in rects)) for rects in rows]


def _bold_rows(grid: Grid, rows: list[int]) -> int:
    """The bold rows at the top, without a band across the table that ends them."""
    count = 0
    for index, row in enumerate(rows[: min(_MOST_HEADER_ROWS + 1, len(rows) - 1)]):
        cells = [cell for cell in grid.row(row) if cell.lines]
        if not all(cell.lines[0].bold > 0.5 for cell in cells):
            break
        if len(cells) > 1:
            count = index + 1
        elif count:
            break
    return count if count <= _MOST_HEADER_ROWS else 1
