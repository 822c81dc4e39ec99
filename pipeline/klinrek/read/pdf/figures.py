"""Where a page has figures: pictures, and drawings of boxes and arrows."""

import re
from collections import Counter

from klinrek.read.pdf.page import Line, Page, Rect, Shape, Word
from klinrek.read.pdf.scans import is_page_image

_SMALLEST = Rect(0, 0, 70, 36)
_GLYPH = 16
_NEAR = 14
_OUTSIDE = re.compile(r"(?:Рисунок|Рис\.|Таблица|Схема|Приложение|Примечани)", re.IGNORECASE)


def drop_decorations(pages: list[Page]) -> None:
    """Logos and watermarks stand in one place on many pages."""
    places = Counter(place for page in pages for place in {_place(shape) for shape in page.shapes if not shape.rules})
    usual = {place for place, count in places.items() if count >= max(4, 0.6 * len(pages))}
    for page in pages if usual else ():
        page.shapes = [s for s in page.shapes if s.rules or is_page_image(s, page) or _place(s) not in usual]


def _place(shape: Shape) -> Rect:
    return Rect(*(round(side / 4) for side in shape.rect))


def drawn_figures(page: Page, tables: list[Rect]) -> list[Rect]:
    """Clusters of shapes outside the tables that are more than a frame or a shading round running text."""
    shapes = [
        shape
        for shape in page.shapes
        if not any(table.grown(6).holds(*shape.rect.centre) for table in tables) and not _decorates_text(shape, page)
    ]
    clusters = _clusters([shape.rect for shape in shapes], page)
    found = [box for box in clusters if _is_figure([s for s in shapes if box.holds(*s.rect.centre)], box, page)]
    return _with_labels(found, page)


def scanned_figures(page: Page, tables: list[Rect], marks: list[Rect]) -> list[Rect]:
    marks = [mark for mark in marks if not any(t.top - 12 < mark.centre[1] < t.bottom + 12 for t in tables)]
    found = []
    for box in _clusters(marks, page):
        inked = sum(mark.height for mark in marks if box.holds(*mark.centre))
        if _is_large(box) and inked > max(0.6 * box.height, 50) and _running_share(box, page) < 0.4:
            found.append(box)
    return _with_labels(found, page)


def words_in(box: Rect, page: Page) -> list[Word]:
    return [word for line in page.lines for word in line.words if box.holds(*word.centre)]


def _decorates_text(shape: Shape, page: Page) -> bool:
    """An underline, a bullet, or a shading or stamp that lies on running text."""
    box = shape.rect
    if shape.kind == "image" and min(box.width, box.height) > _GLYPH:
        return _running_share(box, page) > 0.5
    if shape.kind == "path" and not shape.rules and not shape.slanted and box.width > 0.6 * page.width:
        return True
    return box.height < _GLYPH and any(
        line.baseline - line.size < box.centre[1] < line.baseline + 4 and _is_running(line, page) for line in page.lines
    )


def _is_running(line: Line, page: Page) -> bool:
    """A full line of text, and not labels that stand side by side."""
    if line.x1 - line.x0 < 0.55 * page.width:
        return False
    return all(b.x0 - a.x1 < 1.6 * line.size for a, b in zip(line.words[1:], line.words[2:], strict=False))


def _running_share(box: Rect, page: Page) -> float:
    """How much of the box's height running text fills."""
    inside = [
        line
        for line in page.lines
        if box.top < line.baseline - line.size / 3 < box.bottom and line.x0 < box.centre[0] < line.x1
    ]
    return sum(1.7 * line.size for line in inside if _is_running(line, page)) / (box.height or 1)


def _clusters(rects: list[Rect], page: Page) -> list[Rect]:
    """Bands of the page; a caption or a line of running text between two shapes keeps them apart."""
    parting = [line.baseline - 3 for line in page.lines if _is_running(line, page) or _OUTSIDE.match(line.text)]
    bands: list[Rect] = []
    for rect in sorted(rects, key=lambda rect: rect.top):
        last = bands[-1] if bands else None
        if last and rect.top - last.bottom < 2 * _NEAR and not any(last.bottom < y < rect.top for y in parting):
            bands[-1] = Rect.around([last, rect])
        else:
            bands.append(rect)
    return [band.within(Rect(0, 0, page.width, page.height)) for band in bands]


def _is_large(box: Rect) -> bool:
    return box.width >= _SMALLEST.width and box.height >= _SMALLEST.height


def _is_figure(shapes: list[Shape], box: Rect, page: Page) -> bool:
    if not _is_large(box):
        return False
    if sum(shape.rect.area for shape in shapes if shape.kind == "image") > max(0.25 * box.area, _SMALLEST.area):
        return True
    # Check boxes and frames are level and upright; a drawing has arrows or curves, or lines that join its boxes.
    slanted = [s for s in shapes if (s.slanted or s.kind == "image") and max(s.rect.width, s.rect.height) > 4]
    bodies = [shape for shape in shapes if max(shape.rect.width, shape.rect.height) > 2 * _GLYPH]
    uprights = {round(r.x0 / 6) for shape in shapes for r in shape.rules if r.height > max(r.width, _GLYPH)}
    drawing = (len(slanted) >= 2 and len(bodies) >= 3) or len(uprights) >= 6 or len(slanted) > 60
    return drawing and _running_share(box, page) < 0.6


def _with_labels(boxes: list[Rect], page: Page) -> list[Rect]:
    """Each box without a caption that it overlaps, and widened to the labels beside it. No figure has a grade line."""
    found = []
    for box in boxes:
        for line in page.lines:
            if not box.top < line.baseline - line.size / 3 < box.bottom:
                continue
            if _OUTSIDE.match(line.text) and box.bottom - line.baseline < 2 * line.size:
                box = box._replace(bottom=line.baseline - line.size)
            elif _OUTSIDE.match(line.text) and line.baseline - box.top < 3 * line.size:
                box = box._replace(top=line.baseline + line.size / 3)
            elif box.width > 0.55 * page.width or line.x1 - line.x0 < 0.15 * page.width:
                box = Rect.around([box, *line.words])
        found.append(box)
    graded = [line.baseline for line in page.lines if line.text.startswith("Уровень убедительности")]
    return [box for box in found if box.height > _GLYPH and not any(box.top < y < box.bottom for y in graded)]


def labels(words: list[Word]) -> list[list[str]]:
    """A figure's words as the lines of each label, so that boxes side by side do not run together."""
    pieces: list[list[Word]] = []
    for word in words:
        last = pieces[-1][-1] if pieces else None
        if last and abs(word.baseline - last.baseline) < word.size / 2 and -2 < word.x0 - last.x1 < word.size:
            pieces[-1].append(word)
        else:
            pieces.append([word])
    found: list[tuple[Rect, list[str]]] = []
    for piece in pieces:
        box, text = Rect.around(piece), " ".join(word.text for word in piece)
        reach = box._replace(top=box.top - 0.6 * box.height)
        above = next((at for at, (last, _) in enumerate(found) if last.meets(reach)), None)
        if above is None:
            found.append((box, [text]))
        else:
            found[above] = (box, [*found[above][1], text])
    return [lines for _, lines in found]
