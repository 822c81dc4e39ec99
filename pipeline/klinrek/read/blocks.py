"""Blocks: what every reader makes of its source, and all that the parser sees."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from klinrek.model.units import Box, Remark, Span

Kind = Literal["heading", "paragraph", "item", "table", "figure"]


class Run(NamedTuple):
    """A stretch of a block's text, from `start` to the next run: a printed line, or a styled span of HTML."""

    start: int
    bold: float = 0.0
    """The share of its letters that are bold; likewise `italic`."""
    italic: float = 0.0
    box: Box | None = None


@dataclass
class Table:
    """A full grid. A line break in a cell separates its paragraphs."""

    rows: list[list[str]]
    spans: list[Span] = field(default_factory=list)
    header_rows: int = 0
    row_boxes: list[list[Box]] = field(default_factory=list)
    """For each row, a box on each page that it lies on. Empty when the source has no pages."""

    @property
    def text(self) -> str:
        return "\n".join(" | ".join(filter(None, row)) for row in self.rows if any(row))


@dataclass(eq=False)
class Block:
    kind: Kind
    text: str
    """Clean and on one line, without its bullet. For a table, every cell; for a figure, the words in it."""
    runs: list[Run] = field(default_factory=list)
    marker: str = ""
    """An item's bullet or number as printed; a drawn bullet is «•» or «◦»."""
    level: int = 0
    """The depth of a heading or an item where the source states it, from 1. A PDF does not."""
    indent: float = 0.0
    """Of the first line from the left margin, in points."""
    size: float = 1.0
    """Relative to the document's body text."""
    centred: bool = False
    underlined: bool = False
    footnote: bool = False
    table: Table | None = None
    image: bytes | None = None
    """PNG or JPEG."""
    ocr: bool = False

    @property
    def is_text(self) -> bool:
        return self.kind in ("paragraph", "item")

    @property
    def bold(self) -> float:
        return sum(run.bold * length for run, length in self._lengths()) / max(len(self.text), 1)

    @property
    def italic(self) -> float:
        return sum(run.italic * length for run, length in self._lengths()) / max(len(self.text), 1)

    @property
    def boxes(self) -> list[Box]:
        return [run.box for run in self.runs if run.box]

    @property
    def pages(self) -> list[int]:
        return sorted({box.page for box in self.boxes})

    def part(self, start: int, end: int | None = None) -> "Block":
        """A stretch of the text as a block of its own. Only the first part keeps the bullet."""
        stretch = self.text[start:end]
        start += len(stretch) - len(stretch.lstrip())
        text = stretch.strip()
        runs = [
            run._replace(start=max(run.start - start, 0))
            for run, length in self._lengths()
            if run.start < start + len(text) and run.start + length > start
        ]
        if start == 0:
            return replace(self, text=text, runs=runs)
        return replace(self, kind="paragraph", text=text, runs=runs, marker="", level=0, centred=False)

    def joined(self, following: "Block") -> "Block":
        shift = len(self.text) + 1
        runs = self.runs + [run._replace(start=run.start + shift) for run in following.runs]
        return replace(self, text=f"{self.text} {following.text}", runs=runs, ocr=self.ocr or following.ocr)

    def _lengths(self) -> list[tuple[Run, int]]:
        ends = [run.start for run in self.runs[1:]] + [len(self.text)]
        return [(run, end - run.start) for run, end in zip(self.runs, ends, strict=False)]


@dataclass
class Reading:
    blocks: list[Block]
    page_count: int = 0
    cover: str = ""
    """The title page's text, a printed line a line."""
    remarks: list[Remark] = field(default_factory=list)
    """What the editor should know about the reading, such as a page that needs OCR."""


def enclosing(boxes: list[Box]) -> list[Box]:
    """One box a page around all of `boxes`, to the nearest point."""
    by_page: dict[int, list[Box]] = {}
    for box in boxes:
        by_page.setdefault(box.page, []).append(box)
    merged = []
    for page, found in sorted(by_page.items()):
        _, x0, top, x1, bottom = zip(*found, strict=True)
        merged.append(Box(page, round(min(x0)), round(min(top)), round(max(x1)), round(max(bottom))))
    return merged
