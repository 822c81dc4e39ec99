"""Tables and figures: the parts of a page that are not running text."""

import re
from contextlib import closing
from itertools import pairwise
from typing import Any

from klinrek.model.units import Box
from klinrek.read.blocks import Block, Run
from klinrek.read.pdf.bullets import dots, with_bullet
from klinrek.read.pdf.figures import drawn_figures, drop_decorations, labels, scanned_figures, words_in
from klinrek.read.pdf.page import Line, Page, Rect, Word
from klinrek.read.pdf.pictures import picture_of
from klinrek.read.pdf.scans import is_scan, read_scan
from klinrek.read.pdf.tables.borderless import CAPTION, borderless_grids, column_gaps
from klinrek.read.pdf.tables.cells import Grid
from klinrek.read.pdf.tables.parts import TablePart, whole_table
from klinrek.read.pdf.tables.ruled import ruled_grids
from klinrek.read.pdf.tables.stitching import continues
from klinrek.russian.spelling import Spelling

_ANNOUNCES = re.compile(r"Табл|Рис[у.]|Схема|Алгоритм|Приложение [БГ]|Критерии (?:оценки )?качества|№")
_CONTINUED = re.compile(
    r"(?:продолжение|окончание) табл\S*\s*\S{0,8}|табл\S*\s*\S{1,8}\s*\(?(?:продолжение|окончание)\)?\.?", re.I
)
_PAGE_NUMBER = re.compile(r"\d{1,3}")
_SLIVER = 14
_BLANK_BAND = 90
_CAPTION_LINES = 3


def cut_insets(pdf: Any, pages: list[Page], spelling: Spelling) -> None:
    """Move each table and figure out of `Page.lines` into `Page.insets`."""
    drop_decorations(pages)
    unfinished: Grid | None = None
    for page in pages:
        _drop_strays(page)
        grids, figures = _find(pdf, page, unfinished)
        _cut_tables(page, grids)
        # The title page's stamps and emblems are no figures.
        if figures and (page.number > 1 or len(pages) < 3):
            _cut_figures(pdf, page, figures, spelling)
        _cut_tables(page, borderless_grids(page.number, page.lines, _rules(page)))
        unfinished = grids[-1] if grids and not _lines_between(page, grids[-1].rect.bottom, page.height) else None


def _drop_strays(page: Page) -> None:
    """A page break that cuts a line of a table leaves stray glyphs of it just off the other page."""
    ends = [word for line in page.lines[:2] + page.lines[-2:] for word in line.words]
    _take(page, [word for word in ends if not 0 < word.centre[1] <= page.height])


def _rules(page: Page) -> list[Rect]:
    return [rule for shape in page.shapes for rule in shape.rules]


def _find(pdf: Any, page: Page, unfinished: Grid | None) -> tuple[list[Grid], list[Rect]]:
    """The page's ruled tables, and the places of its figures."""
    words = [word for line in page.lines for word in line.words]
    scan = None
    if is_scan(page):
        if not (unfinished or _may_have_insets(page)):
            return [], []
        with closing(pdf[page.number - 1]) as drawn:
            scan = read_scan(drawn, page)
    grids = ruled_grids(page.number, scan.rules if scan else _rules(page), words, scan.slope if scan else 0)
    tables = [grid for grid in grids if _is_table(grid, page, unfinished)]
    pictured = [grid for grid in tables if _reads_badly(grid, bool(scan))]
    places = [grid.rect for grid in tables]
    figures = scanned_figures(page, places, scan.marks) if scan else drawn_figures(page, places)
    # A box of a flowchart may be ruled like a table.
    tables = [g for g in tables if g not in pictured and not any(box.holds(*g.rect.centre) for box in figures)]
    return tables, figures + [grid.rect for grid in pictured]


def _may_have_insets(page: Page) -> bool:
    """Looking at a scan is slow, so a page of plain running text is spared."""
    lines = page.lines
    baselines = [0.1 * page.height, *(line.baseline for line in lines), 0.85 * page.height]
    return (
        any(below - above > _BLANK_BAND for above, below in pairwise(baselines))
        or any(_ANNOUNCES.match(line.text) for line in lines)
        or sum(any(start > line.x0 + 25 for start, _ in column_gaps(line)) for line in lines) >= 2
        or sum(line.x1 - line.x0 < 0.55 * page.width for line in lines) > 0.5 * len(lines)
    )


def _lines_between(page: Page, top: float, bottom: float) -> list[Line]:
    lines = [line for line in page.lines if top < line.baseline - line.size / 3 < bottom]
    return [line for line in lines if not _PAGE_NUMBER.fullmatch(line.text)]


def _is_table(grid: Grid, page: Page, unfinished: Grid | None) -> bool:
    """Not a frame round running text, the axes of a chart or the boxes of a flowchart."""
    if not grid.words:
        return False
    inside = [] if is_scan(page) else [shape for shape in page.shapes if grid.rect.holds(*shape.rect.centre)]
    if sum(shape.rect.area for shape in inside if shape.kind == "image") > 0.3 * grid.rect.area:
        return False
    if sum(shape.slanted and max(shape.rect.width, shape.rect.height) > 16 for shape in inside) > 2:
        return False
    above = _lines_between(page, 0, grid.rect.top)
    captioned = any(CAPTION.match(line.text) for line in above[-_CAPTION_LINES:]) and grid.rect.width > page.width / 2
    if captioned or (unfinished and not above and continues(unfinished, grid)):
        return True
    filled = sum(bool(cell.lines) for cell in grid.cells)
    last = not _lines_between(page, grid.rect.bottom, page.height)
    if grid.width == 1:
        return filled > 2 or (filled == 2 and last)
    # On a scan, boxes of a flowchart that touch look like a lone row.
    return filled > 1 and (grid.height > 1 or last or not above or not is_scan(page))


def _reads_badly(grid: Grid, scanned: bool) -> bool:
    """A table set sideways is better shown as a picture, and so is a scan whose noise was taken for rules."""
    slivers = sum(cell.rect.width < _SLIVER for cell in grid.cells)
    sideways = sum(word.upright for word in grid.words) < 0.3 * len(grid.words)
    return sideways or (scanned and slivers > 0.1 * len(grid.cells))


def _place(page: Page, rect: Rect) -> list[Run]:
    return [Run(0, box=Box(page.number, *rect))]


def _take(page: Page, words: list[Word]) -> None:
    if not (taken := set(map(id, words))):
        return
    kept = ((line, [word for word in line.words if id(word) not in taken]) for line in page.lines)
    page.lines = [line if len(left) == len(line.words) else Line(page.number, left) for line, left in kept if left]


def _cut_tables(page: Page, grids: list[Grid]) -> None:
    drawn = dots(page.shapes) if grids else []
    for grid in grids:
        _take(page, grid.words)
        for cell in grid.cells if drawn else ():
            inside = [dot for dot in drawn if cell.rect.holds(*dot.rect.centre)]
            cell.lines = [with_bullet(line, inside) for line in cell.lines]
        page.insets.append(TablePart("table", "", _place(page, grid.rect), ocr=page.ocr, grid=grid))


def _cut_figures(pdf: Any, page: Page, figures: list[Rect], spelling: Spelling) -> None:
    with closing(pdf[page.number - 1]) as drawn:
        for box in figures:
            if image := picture_of(drawn, box):
                words = words_in(box, page)
                _take(page, words)
                text = "\n".join(map(spelling.paragraph, labels(words)))
                page.insets.append(Block("figure", text, _place(page, box), image=image, ocr=page.ocr))


def stitch_tables(blocks: list[Block], spelling: Spelling) -> list[Block]:
    """Join the parts of a table that page breaks cut. Footnotes between them follow the table."""
    groups: list[list[TablePart] | Block] = []
    parts: list[TablePart] = []
    for block in blocks:
        if not isinstance(block, TablePart):
            if parts and (_CONTINUED.fullmatch(block.text) or _PAGE_NUMBER.fullmatch(block.text)):
                continue
            parts = parts if parts and _is_footnote(block, parts[-1]) else []
            groups.append(block)
        elif parts and block.pages[0] == parts[-1].pages[0] + 1 and continues(parts[-1].grid, block.grid):
            parts.append(block)
        else:
            groups.append(parts := [block])
    return [whole_table(group, spelling) if isinstance(group, list) else group for group in groups]


def _is_footnote(block: Block, part: TablePart) -> bool:
    """One that goes on from the page before has no mark."""
    runs_on = block.is_text and block.size < 0.92 and block.text[0].islower() and block.pages == part.pages
    return block.footnote or runs_on
