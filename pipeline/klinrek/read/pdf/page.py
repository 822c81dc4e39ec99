"""A PDF page as the reader sees it. Coordinates are in points from the top left corner, as the page is displayed."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from klinrek.model.units import Box
from klinrek.read.blocks import Block

ASCENT, DESCENT = 0.85, 0.25


@dataclass(slots=True)
class Word:
    text: str
    x0: float
    x1: float
    baseline: float
    size: float
    bold: bool = False
    italic: bool = False
    upright: bool = True
    """False for sideways text, which comes a printed line to a word, placed at its middle."""
    order: int = 0
    """Its place among the page's glyphs as they are drawn."""

    @property
    def top(self) -> float:
        return self.baseline - ASCENT * self.size

    @property
    def bottom(self) -> float:
        return self.baseline + DESCENT * self.size

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, self.baseline - 0.3 * self.size


class Line:
    """The words on one baseline, left to right, across the whole page."""

    __slots__ = ("baseline", "bold", "italic", "page", "size", "text", "words", "x0", "x1")

    def __init__(self, page: int, words: list[Word]) -> None:
        self.page, self.words = page, words
        self.text = " ".join(word.text for word in words)
        self.x0, self.x1 = words[0].x0, words[-1].x1
        typical = max(words, key=lambda word: len(word.text))
        self.baseline, self.size = typical.baseline, typical.size
        lettered = [word for word in words if word.text[0].isalpha()] or words
        letters = sum(len(word.text) for word in lettered)
        self.bold = sum(len(word.text) for word in lettered if word.bold) / letters
        self.italic = sum(len(word.text) for word in lettered if word.italic) / letters

    @property
    def box(self) -> Box:
        return Box(self.page, self.x0, self.baseline - ASCENT * self.size, self.x1, self.baseline + DESCENT * self.size)


class Rect(NamedTuple):
    x0: float
    top: float
    x1: float
    bottom: float

    @classmethod
    def around(cls, parts: "Iterable[Rect | Shape | Word]") -> "Rect":
        x0, top, x1, bottom = zip(*((part.x0, part.top, part.x1, part.bottom) for part in parts), strict=True)
        return cls(min(x0), min(top), max(x1), max(bottom))

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Rect":
        return Rect(self.x0 - by, self.top - by, self.x1 + by, self.bottom + by)

    def within(self, other: "Rect") -> "Rect":
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def holds(self, x: float, y: float) -> bool:
        return self.x0 <= x <= self.x1 and self.top <= y <= self.bottom

    def meets(self, other: "Rect") -> bool:
        return self.x0 <= other.x1 and other.x0 <= self.x1 and self.top <= other.bottom and other.top <= self.bottom


class Shape(NamedTuple):
    """Something drawn: a rule, a frame, a bullet, a picture."""

    kind: Literal["path", "image"]
    x0: float
    top: float
    x1: float
    bottom: float
    filled: bool = False
    rules: tuple[Rect, ...] = ()
    """The level and upright lines that it shows."""
    slanted: bool = False
    """Whether it has curves or diagonals, as an arrow does."""

    @property
    def rect(self) -> Rect:
        return Rect(self.x0, self.top, self.x1, self.bottom)


@dataclass
class Page:
    number: int
    width: float
    height: float
    lines: list[Line]
    """Top to bottom."""
    shapes: list[Shape]
    insets: list[Block] = field(default_factory=list)
    """Tables and figures, whose words are no longer in `lines`."""
    ocr: bool = False
    """Whether we read it with OCR."""


class Frame:
    """Maps PDF user space to the displayed page."""

    def __init__(self, crop: tuple[float, float, float, float], rotation: int) -> None:
        left, bottom, right, top = crop
        self.matrix = {
            0: (1, 0, -left, 0, -1, top),
            90: (0, 1, -bottom, 1, 0, -left),
            180: (-1, 0, right, 0, 1, -bottom),
            270: (0, -1, top, -1, 0, right),
        }[rotation]

    def point(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self.matrix
        return a * x + b * y + c, d * x + e * y + f

    def rectangle(self, left: float, bottom: float, right: float, top: float) -> tuple[float, float, float, float]:
        (x0, y0), (x1, y1) = self.point(left, bottom), self.point(right, top)
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
