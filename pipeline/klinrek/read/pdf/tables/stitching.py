"""Joining the parts of a table that page breaks cut, rows cut in two included."""

import re
from dataclasses import replace

from rapidfuzz.fuzz import ratio

from klinrek.read.pdf.tables.cells import Cell, Grid, hangs, tracks

_VALUE = re.compile(r"[-+–−<>≤≥]?\s?\d[\d\s.,%–-]*|[ABCАВС]\s?\d?|да\s?/\s?нет|да|нет", re.IGNORECASE)
_SAME_EDGE = 0.04


def continues(upper: Grid, lower: Grid) -> bool:
    """Whether a grid at the top of a page goes on from the one that ends the page before."""
    slack = 0.25 if upper.width == lower.width else 0.08
    if abs(lower.rect.width / upper.rect.width - 1) > slack:
        return False
    if _has_bold_header(upper) and _has_bold_header(lower) and lower.height > 1 and not _repeated_rows(upper, lower):
        return False
    above, below = _inner_edges(upper), _inner_edges(lower)
    few, many = sorted((above, below), key=len)
    return upper.width == lower.width or all(any(abs(a - b) < _SAME_EDGE for b in many) for a in few)


def _has_bold_header(grid: Grid) -> bool:
    cells = [cell for cell in grid.row(0) if cell.lines]
    return (
        len(cells) > 1
        and all(line.bold > 0.9 for cell in cells for line in cell.lines)
        and cells[-1].printed[0].isupper()
    )


def _inner_edges(grid: Grid) -> set[float]:
    return {_across(cell, grid)[0] for cell in grid.cells if cell.column}


def _across(cell: Cell, grid: Grid) -> tuple[float, float]:
    return (cell.rect.x0 - grid.rect.x0) / grid.rect.width, (cell.rect.x1 - grid.rect.x0) / grid.rect.width


def append(table: Grid, part: Grid) -> list[int]:
    """Add a part's cells to `table`. Returns the row of `table` that each of the part's rows became, or -1."""
    _drop_empty_end(table)
    if table.width != part.width:
        _share_columns(table, part)
    repeated = _repeated_rows(table, part)
    cells = [replace(cell, row=max(cell.row, repeated)) for cell in part.cells if cell.row_end > repeated]
    first = sorted((cell for cell in cells if cell.row == repeated), key=lambda cell: cell.column)
    last = {(cell.column, cell.column_end): cell for cell in table.row(table.height - 1)}
    pairs = [(last[key], cell) for cell in first if (key := (cell.column, cell.column_end)) in last]
    joined = _joined_cells(pairs, table, part) if len(pairs) == len(first) else 0
    shift = table.height - repeated - (0 < joined == len(first))
    for above, below in pairs[:joined]:
        above.lines, above.row_end, above.open_below = (
            above.lines + below.lines,
            below.row_end + shift,
            below.open_below,
        )
    taken = {id(below) for _, below in pairs[:joined]}
    table.cells += [replace(c, row=c.row + shift, row_end=c.row_end + shift) for c in cells if id(c) not in taken]
    return [row + shift if row >= repeated else -1 for row in range(part.height)]


def _drop_empty_end(table: Grid) -> None:
    """The page may end in the mere top of a row whose text is all on the next."""
    last = table.height - 1
    if last and not any(cell.lines for cell in table.cells if cell.row == last):
        table.cells = [cell for cell in table.cells if cell.row < last]
        for cell in table.cells:
            if cell.row_end > last:
                cell.row_end, cell.open_below = last, True


def _share_columns(table: Grid, part: Grid) -> None:
    """One of them lacks a rule that the other has, so columns are matched by their place."""
    placed = [(cell, _across(cell, grid)) for grid in (table, part) for cell in grid.cells]
    inset = [(start + (end - start) / 8, end - (end - start) / 8) for _, (start, end) in placed]
    columns = tracks(
        [(min(a, start + 0.02), max(b, end - 0.02)) for (a, b), (_, (start, end)) in zip(inset, placed, strict=True)]
    )
    for (cell, _), (column, column_end) in zip(placed, columns, strict=True):
        cell.column, cell.column_end = column, column_end


def _repeated_rows(table: Grid, part: Grid) -> int:
    count = 0
    while count < min(table.height, part.height, 4):
        above, below = ("".join(c.printed for c in grid.row(count)).replace(" ", "") for grid in (table, part))
        same_digits = re.findall(r"\d", above) == re.findall(r"\d", below)
        if not above or not same_digits or ratio(above, below) < (93 if count == 0 else 100):
            break
        count += 1
    return count


def _joined_cells(pairs: list[tuple[Cell, Cell]], table: Grid, part: Grid) -> int:
    """How many cells from the left go on from those above: none in a new row, all in a cut one, some in a sub-row."""
    if not pairs:
        return 0
    goes_on = [not below.lines or _goes_on(above, below, table, part) for above, below in pairs]
    both = [(above.printed, below.printed) for above, below in pairs]
    fresh = [bool(_VALUE.fullmatch(a) and _VALUE.fullmatch(b)) for a, b in both]
    # The rule under the last row stops short of a cell that is merged down across the break.
    goes_on[0] |= pairs[0][0].open_below and not pairs[-1][0].open_below
    if both[0][1] and not both[0][0]:
        # A number set low in its cell may be on the second page alone, but a header or a subheading has none either.
        goes_on[0] = any(going and a and b for going, (a, b) in zip(goes_on, both, strict=True))
    if not goes_on[0]:
        return len(pairs) if not any(fresh) and _is_cut_despite_its_start(pairs) else 0
    lead = goes_on.index(False) if False in goes_on else len(pairs)
    if any(fresh):
        return min(lead, fresh.index(True))
    whole = all(b or not a for a, b in both[lead:]) and not any(hangs(a) for a, _ in both[lead:])
    merges_down = any(c.row_end - c.row > 1 and c.row and not c.column for c in (*table.cells, *part.cells))
    return lead if whole and merges_down and not all(above.open_below for above, _ in pairs) else len(pairs)


def _is_cut_despite_its_start(pairs: list[tuple[Cell, Cell]]) -> bool:
    """The first cell starts like a new row, but a second drug in the same cell would too."""
    if len(pairs) == 1:
        return pairs[0][0].open_below
    emptied = any(above.lines and not below.lines for above, below in pairs[1:])
    broken = any(hangs(above.printed) and not above.printed.endswith(")") for above, below in pairs[1:] if below.lines)
    numbered = pairs[0][1].printed[0].isdigit()
    return not numbered and (broken or (emptied and all(above.open_below for above, _ in pairs)))


def _goes_on(above: Cell, below: Cell, table: Grid, part: Grid) -> bool:
    if not above.lines or hangs(above.printed):
        return True
    if below.printed[0] in "([*":
        return True
    if not below.printed[0].islower():
        return False
    column = [c.printed for c in (*table.cells, *part.cells) if c.column == below.column and c.row and c.lines]
    return not above.printed[0].islower() and sum(text[0].islower() for text in column) <= len(column) / 2
