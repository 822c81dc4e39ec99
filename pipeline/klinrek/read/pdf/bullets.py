"""Bullets that are drawn, and so are not in the text layer."""

from klinrek.read.pdf.page import Line, Shape, Word

_LARGEST = 10


def dots(shapes: list[Shape]) -> list[Shape]:
    return [shape for shape in shapes if 1.5 < shape.bottom - shape.top < _LARGEST and _is_round(shape)]


def _is_round(shape: Shape) -> bool:
    return abs((shape.x1 - shape.x0) - (shape.bottom - shape.top)) < 1.5


def drawn_bullet(line: Line, shapes: list[Shape]) -> str:
    for shape in dots(shapes):
        level = line.baseline - line.size < shape.top and shape.bottom < line.baseline + 2
        if level and shape.bottom - shape.top < 0.65 * line.size and 0 < line.x0 - shape.x1 < 2.5 * line.size:
            return "•" if shape.filled or shape.kind == "image" else "◦"
    return ""


def with_bullet(line: Line, shapes: list[Shape]) -> Line:
    """The line with its drawn bullet typed before it."""
    if not (bullet := drawn_bullet(line, shapes)):
        return line
    return Line(line.page, [Word(bullet, line.x0 - line.size, line.x0 - 1, line.baseline, line.size), *line.words])
