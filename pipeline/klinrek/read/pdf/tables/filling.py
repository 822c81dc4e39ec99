"""Giving each cell its words."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import pairwise, takewhile

from klinrek.read.pdf.lines import make_lines
from klinrek.read.pdf.page import Rect, Word
from klinrek.read.pdf.tables.cells import Cell, Grid, tracks

_SEAM = re.compile(r"(?<=[^\W\d]|\))(?=\d)|(?<=[а-я\d.)])(?=[А-Я])")
# Text that overflows the last row still belongs to the table.
_OVERFLOW = 4


def grid_of(page: int, rects: list[Rect], words: list[Word], slope: float = 0.0) -> Grid:
    """Cells with their words. A word between cells goes to the nearest, so that none is lost."""
    rows = tracks([(rect.top + 1, rect.bottom - 1) for rect in rects])
    columns = tracks([(rect.x0 + 1, rect.x1 - 1) for rect in rects])
    box = Rect.around(rects)
    reach = box._replace(bottom=box.bottom + _OVERFLOW)
    taken = [word for word in words if reach.holds(*_levelled(word, slope))]
    held: list[list[Word]] = [[] for _ in rects]
    # OCR reads a rule as a bar.
    for word in (word for word in taken if word.text != "|"):
        at = _nearest(rects, *_levelled(word, slope))
        for piece in _cut_at(word, rects[at]) if not slope else [word]:
            held[at if piece is word else _nearest(rects, *piece.centre)].append(piece)
    if not slope:
        _return_overflows(rects, held)
        _return_spills(rects, held)
    cells = [
        Cell(*row, *column, rect, make_lines(page, list(map(copy, inside))))
        for rect, row, column, inside in zip(rects, rows, columns, held, strict=True)
    ]
    return Grid(cells, box, taken)


def _levelled(word: Word, slope: float) -> tuple[float, float]:
    x, y = word.centre
    return x + slope * y, y - slope * x


def _nearest(rects: list[Rect], x: float, y: float) -> int:
    for index, (x0, top, x1, bottom) in enumerate(rects):
        if top <= y <= bottom and x0 <= x <= x1:
            return index
    distances = [max(x0 - x, x - x1, top - y, y - bottom) for x0, top, x1, bottom in rects]
    return distances.index(min(distances))


def _cut_at(word: Word, cell: Rect) -> Iterator[Word]:
    """Cells with no padding make one word of the end of one and the start of the next."""
    for edge in (cell.x0, cell.x1):
        if word.x0 + 3 < edge < word.x1 - 3:
            place = len(word.text) * (edge - word.x0) / (word.x1 - word.x0)
            if seam := next((seam.start() for seam in _SEAM.finditer(word.text) if abs(seam.start() - place) < 1), 0):
                yield replace(word, text=word.text[:seam], x1=edge)
                yield replace(word, text=word.text[seam:], x0=edge)
                return
    yield word


def _return_overflows(rects: list[Rect], held: list[list[Word]]) -> None:
    """Lines that a row of fixed height hides lie over the rows below, but are drawn before the row's next cell."""
    drawn = sorted(((word, at) for at, words in enumerate(held) for word in words), key=lambda pair: pair[0].order)
    for start, ((last, home), (first, below)) in enumerate(pairwise(drawn), 1):
        rect = rects[home]
        if rects[below].top < rect.bottom - 2 or not 0 < first.baseline - last.baseline < 2.2 * last.size:
            continue
        hidden = list(takewhile(partial(_is_under, rect), drawn[start:]))
        for following, beside in drawn[start + len(hidden) :][:1] if hidden else ():
            same_row = abs(rects[beside].top - rect.top) < 2 and rects[beside].x0 > rect.x0
            # OCR may draw a table column by column; then the cell below has no words of its own to come.
            if same_row and any(word.order > following.order for word in held[below]):
                for word, at in hidden:
                    held[at] = [other for other in held[at] if other is not word]
                    held[home].append(word)


def _is_under(rect: Rect, placed: tuple[Word, int]) -> bool:
    x, y = placed[0].centre
    return rect.x0 < x < rect.x1 and y > rect.bottom


def _return_spills(rects: list[Rect], held: list[list[Word]]) -> None:
    """In the last column, a hidden line is told only by lying over the first line of the cell below."""
    for rect, words in zip(rects, held, strict=True):
        first = [word for word in words if word.baseline < rect.top + 1.6 * word.size]
        if (
            sum(
                a.x1 - b.x0 > 3 and abs(a.baseline - b.baseline) < a.size * 0.7 and a.x0 <= b.x0
                for a, b in pairwise(first)
            )
            < 2
        ):
            continue
        above = held[_nearest(rects, rect.centre[0], rect.top - 3)]
        baselines = {round(word.baseline, 1) for word in first}
        if above and above is not words and len(baselines) > 1:
            expected = max(word.baseline for word in above) + 1.15 * above[-1].size
            hidden = min(baselines, key=lambda baseline: abs(baseline - expected))
            above += [word for word in first if round(word.baseline, 1) == hidden]
            words[:] = [word for word in words if round(word.baseline, 1) != hidden]
