"""Tables whose columns only white space sets apart."""

import re
from itertools import pairwise

from klinrek.read.markers import split_marker
from klinrek.read.pdf.page import Line, Rect
from klinrek.read.pdf.tables.cells import Grid, hangs
from klinrek.read.pdf.tables.filling import grid_of

Gap = tuple[float, float]

# In units of the font size.
_COLUMN_GAP = 1.3
_NARROWEST_GUTTER = 0.7
_LINE_GAP = 3.2
CAPTION = re.compile(r"Табл(?:ица|\.)\s*(?:№\s*)?[ПА-Г]{0,3}\s?\d")
_LEADERS = re.compile(r"(?:\.\s?){4,}|…{2,}")
_FIGURE = re.compile(r"[-+–<>≤≥]?\s?\d.{0,24}|да\s?/\s?нет", re.IGNORECASE)


def column_gaps(line: Line) -> list[Gap]:
    """Spaces much wider than the line's others; justified text stretches all of them alike."""
    gaps = [(a.x1, b.x0) for a, b in pairwise(line.words)]
    narrowest = min((end - start for start, end in gaps), default=0)
    least = _COLUMN_GAP * line.size
    if narrowest < 2.5 * line.size:
        least = max(least, 2 * narrowest)
    return [(start, end) for start, end in gaps if end - start > least]


def borderless_grids(page: int, lines: list[Line], rules: list[Rect]) -> list[Grid]:
    grids, start = [], 0
    while start < len(lines):
        count, gutters = _aligned(lines[start:])
        run = lines[start : start + count]
        captioned = any(CAPTION.match(line.text) for line in lines[max(start - 3, 0) : start])
        grid = _grid(page, run, gutters, rules) if count >= 3 else None
        if grid and _is_table(grid, captioned):
            grids.append(grid)
        start += count if count >= 3 else 1
    return grids


def _aligned(lines: list[Line]) -> tuple[int, list[Gap]]:
    """How many lines from the first keep its gaps clear, and the gutters that remain."""
    gutters, count = column_gaps(lines[0]), 1
    bulleted = (
        len(gutters) == 1 and gutters[0][0] == lines[0].words[0].x1 and not _says_something(lines[0].words[0].text)
    )
    if not gutters or bulleted:
        return 0, []
    for index, (above, line) in enumerate(pairwise(lines), 2):
        narrowed = [_clear_part(gutter, line) for gutter in gutters]
        crossed = any(end - start < _NARROWEST_GUTTER * line.size for start, end in narrowed)
        if crossed or line.baseline - above.baseline > _LINE_GAP * line.size or CAPTION.match(line.text):
            break
        gutters = narrowed
        # A line in the first column alone ends the table only if it is a wrapped cell.
        if line.x1 > gutters[0][1] or (count == index - 1 and line.text[0].islower()):
            count = index
    return count, gutters


def _clear_part(gutter: Gap, line: Line) -> Gap:
    inside = [word for word in line.words if word.x1 > gutter[0] and word.x0 < gutter[1]]
    edges = [gutter[0], *(edge for word in inside for edge in (word.x0, word.x1)), gutter[1]]
    return max(zip(edges[::2], edges[1::2], strict=True), key=lambda gap: gap[1] - gap[0])


def _grid(page: int, lines: list[Line], gutters: list[Gap], rules: list[Rect]) -> Grid:
    words = [word for line in lines for word in line.words]
    box = Rect.around(words)
    xs = [box.x0 - 6, *((start + end) / 2 for start, end in gutters), box.x1 + 6]
    level = [rule.top for rule in rules if rule.height < rule.width and box.top < rule.top < box.bottom]
    ruled = [any(a.baseline + 1 < y < b.baseline - b.size / 2 for y in level) for a, b in pairwise(lines)]
    ys = [box.top]
    for (above, line), rule in zip(pairwise(lines), ruled, strict=True):
        if rule or (sum(ruled) < 2 and _starts_row(above, line, xs[1])):
            ys.append((above.baseline + line.baseline) / 2 - 0.3 * line.size)
    rows = pairwise([*ys, box.bottom])
    return grid_of(page, [Rect(x0, top, x1, bottom) for top, bottom in rows for x0, x1 in pairwise(xs)], words)


def _starts_row(above: Line, line: Line, first_edge: float) -> bool:
    if line.x0 > first_edge:
        return False
    first_above = " ".join(word.text for word in above.words if word.x0 < first_edge)
    others = [word for word in line.words if word.x0 > first_edge]
    if hangs(first_above) or line.text[0] in "([":
        return False
    return not line.text[0].islower() or (bool(others) and not others[0].text[0].islower())


def _is_table(grid: Grid, captioned: bool) -> bool:
    """Lists, forms and the contents are aligned too, so a table needs a caption, three columns or figures."""
    rows = [[cell.printed for cell in grid.row(index)] for index in range(grid.height)]
    if any(_LEADERS.search(cell) for row in rows for cell in row):
        return False
    # Bullets, dashes and item numbers make no column.
    columns = [column for column in zip(*rows, strict=True) if sum(map(_says_something, column)) >= len(rows) / 2]
    full = [row for row in zip(*columns, strict=True) if all(row)]
    if len(columns) < 2 or len(full) < max(3 - captioned, len(rows) / 2):
        return False
    figures = sum(bool(_FIGURE.fullmatch(row[-1])) for row in full) >= 0.7 * len(full)
    pages = all(row[-1].isdigit() for row in full) and int(full[-1][-1]) > 5 and _rises([int(r[-1]) for r in full])
    return captioned or ((len(columns) >= 3 or figures) and not pages)


def _says_something(cell: str) -> bool:
    return any(char.isalnum() for char in cell) and split_marker(f"{cell} x")[1] <= len(cell)


def _rises(numbers: list[int]) -> bool:
    return numbers == sorted(numbers)
