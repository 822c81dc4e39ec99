"""A table of one column that lists regimens under subheadings."""

from dataclasses import replace

from klinrek.parse.tables.sheet import Sheet
from klinrek.read.blocks import Table

_LONGEST_SUBHEADING = 120


def row_for_each_item(sheet: Sheet) -> Sheet:
    """Two columns: each item, and before it the subheading and the rest of its cell, which may qualify it."""
    rows: list[list[str]] = []
    sources: list[int] = []
    subheading = ""
    for row, (cell,) in enumerate(sheet.rows):
        lines = cell.split("\n")
        items = [line.removeprefix("– ") for line in lines if line.startswith("– ")]
        rest = [line for line in lines if not line.startswith("– ")]
        before_items = row + 1 < len(sheet.rows) and "– " in sheet.rows[row + 1][0]
        if not items and before_items and len(cell) < _LONGEST_SUBHEADING:
            subheading = cell
            continue
        about = "\n".join(filter(None, (subheading, *rest))) if items else ""
        rows += [[about, item] for item in items or [cell]]
        sources += [row] * (len(items) or 1)
        subheading = ""
    boxes = [sheet.boxes([row]) for row in sources]
    return Sheet(replace(sheet.block, table=Table(rows, row_boxes=boxes)))
