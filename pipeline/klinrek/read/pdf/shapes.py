"""What a page draws besides text."""

import ctypes
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from klinrek.read.pdf.page import Frame, Rect, Shape

THICKEST_RULE = 3.5
_LEVEL = 0.8
_WHITE = 245
_MOST_SEGMENTS = 4000
_DEEPEST_FORM = 6

Point = tuple[float, float]


def read_shapes(page: Any, frame: Frame) -> list[Shape]:
    """Pictures and visible paths, those inside form objects too."""
    a, b, c, d, e, f = frame.matrix
    width, height = page.get_size()
    sheet = Rect(0, 0, width, height)
    shapes = _Reader().shapes(_objects(page.raw), pypdfium2.PdfMatrix(a, d, b, e, c, f), 0)
    return [_clipped(s, sheet) for s in shapes if sheet.meets(s.rect) and not _frames_the_page(s, sheet)]


def reveal_lone_glyphs(page: Any) -> None:
    """Call it before the text is read. Under a scan a font may have no outlines, and PDFium then skips a glyph that
    stands alone, such as a grade in its cell, because it has no width. A stroke gives it one, in memory only.
    """
    if not any(
        pdfium.FPDFPageObj_GetType(drawn) == pdfium.FPDF_PAGEOBJ_IMAGE for drawn in _objects(page.raw, ends=True)
    ):
        return
    left, _, right, _ = sides = [ctypes.c_float() for _ in range(4)]
    for drawn in _objects(page.raw):
        measured = pdfium.FPDFPageObj_GetType(drawn) == pdfium.FPDF_PAGEOBJ_TEXT and pdfium.FPDFPageObj_GetBounds(
            drawn, *sides
        )
        if measured and right.value - left.value < 0.01:
            pdfium.FPDFTextObj_SetTextRenderMode(drawn, pdfium.FPDF_TEXTRENDERMODE_STROKE)
            pdfium.FPDFPageObj_SetStrokeWidth(drawn, 1.0)
            pdfium.FPDFPageObj_Transform(drawn, 1, 0, 0, 1, 0, 0)


def _objects(raw: Any, ends: bool = False) -> Iterator[Any]:
    """A scan is drawn first or last, so `ends` gives only those objects."""
    indexes = range(pdfium.FPDFPage_CountObjects(raw))
    return (pdfium.FPDFPage_GetObject(raw, index) for index in ([*indexes[:3], *indexes[-3:]] if ends else indexes))


def _frames_the_page(shape: Shape, sheet: Rect) -> bool:
    """A border or a background. A web page printed to PDF has one that runs through all its pages."""
    box = shape.rect
    wide = shape.kind == "path" and box.width > 0.8 * sheet.width and len(shape.rules) <= 4
    return wide and box.height > 0.9 * sheet.height


def _clipped(shape: Shape, sheet: Rect) -> Shape:
    if shape.top >= 0 and shape.bottom <= sheet.bottom:
        return shape
    return shape._replace(rules=tuple(rule.within(sheet) for rule in shape.rules if rule.meets(sheet)))


class _Reader:
    def __init__(self) -> None:
        self._floats = [ctypes.c_float() for _ in range(4)]
        self._colour = [ctypes.c_uint() for _ in range(4)]
        self._fill, self._stroke = ctypes.c_int(), ctypes.c_int()

    def shapes(self, objects: Iterator[Any], to_page: Any, depth: int) -> Iterator[Shape]:
        for drawn in objects:
            kind = pdfium.FPDFPageObj_GetType(drawn)
            if kind == pdfium.FPDF_PAGEOBJ_PATH:
                if path := self._path(drawn, to_page):
                    yield path
            elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                box = self._bounds(drawn, to_page)
                yield Shape("image", *box, rules=(box,) if _is_thin(box) else ())
            elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
                count = pdfium.FPDFFormObj_CountObjects(drawn)
                inner = (pdfium.FPDFFormObj_GetObject(drawn, index) for index in range(count))
                yield from self.shapes(inner, _matrix_of(drawn).multiply(to_page), depth + 1)

    def _bounds(self, drawn: Any, to_page: Any) -> Rect:
        pdfium.FPDFPageObj_GetBounds(drawn, *self._floats)
        left, bottom, right, top = (side.value for side in self._floats)
        if to_page.b or to_page.c:
            return Rect(*to_page.on_rect(left, bottom, right, top))
        return _between(to_page.on_point(left, bottom), to_page.on_point(right, top))

    def _path(self, drawn: Any, to_page: Any) -> Shape | None:
        pdfium.FPDFPath_GetDrawMode(drawn, self._fill, self._stroke)
        filled = bool(self._fill.value) and self._shows(pdfium.FPDFPageObj_GetFillColor, drawn)
        stroked = bool(self._stroke.value) and self._shows(pdfium.FPDFPageObj_GetStrokeColor, drawn)
        if not (filled or stroked):
            return None
        box = self._bounds(drawn, to_page)
        if _is_thin(box):
            return Shape("path", *box, filled, (box,))
        outlines = self._outlines(drawn, _matrix_of(drawn).multiply(to_page))
        sides = [_between(*ends) for outline in outlines for ends in pairwise(outline)]
        straight = [side for side in sides if min(side.width, side.height) < _LEVEL]
        # A filled path shows lines when it is made of thin bars, or is a frame with its middle cut out.
        bars = [bar for outline in outlines if _is_thin(bar := _between(*outline))]
        hollow = len(outlines) == 2 and abs(_between(*outlines[0]).width - _between(*outlines[1]).width) < 7
        return Shape("path", *box, filled, tuple(straight if stroked or hollow else bars), len(straight) < len(sides))

    def _shows(self, get_colour: Any, drawn: Any) -> bool:
        if not get_colour(drawn, *self._colour):
            return True
        red, green, blue, alpha = self._colour
        return alpha.value > 0 and min(red.value, green.value, blue.value) < _WHITE

    def _outlines(self, drawn: Any, to_page: Any) -> list[list[Point]]:
        x, y = self._floats[:2]
        outlines: list[list[Point]] = []
        for index in range(min(pdfium.FPDFPath_CountSegments(drawn), _MOST_SEGMENTS)):
            segment = pdfium.FPDFPath_GetPathSegment(drawn, index)
            pdfium.FPDFPathSegment_GetPoint(segment, x, y)
            if not outlines or pdfium.FPDFPathSegment_GetType(segment) == pdfium.FPDF_SEGMENT_MOVETO:
                outlines.append([])
            outlines[-1].append(to_page.on_point(x.value, y.value))
        return outlines


def _matrix_of(drawn: Any) -> Any:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(drawn, matrix)
    return pypdfium2.PdfMatrix.from_raw(matrix)


def _between(*points: Point) -> Rect:
    xs, ys = zip(*points, strict=True)
    return Rect(min(xs), min(ys), max(xs), max(ys))


def _is_thin(box: Rect) -> bool:
    return min(box.width, box.height) < THICKEST_RULE
