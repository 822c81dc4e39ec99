"""The cells of a table as they lie on a page, and their text."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field

from klinrek.read.markers import is_dash, is_number, split_marker
from klinrek.read.pdf.page import Line, Rect, Word
from klinrek.russian.spelling import Spelling
from klinrek.russian.words import is_known

_HANGING = re.compile(
    r"(?:[,(\[«/+]|\S-|\s[–—-]|(?<![\w./])(?:[всуи]|на|по|от|до|из|за|при|для|или|не|без|со|об|через|после))$"
)
_PADDING = 12


@dataclass
class Cell:
    """It covers the grid's rows from `row` up to `row_end`, and likewise its columns."""

    row: int
    row_end: int
    column: int
    column_end: int
    rect: Rect
    lines: list[Line] = field(default_factory=list)
    open_below: bool = False
    """No rule closes it, as when a page break cuts it."""

    @property
    def printed(self) -> str:
        return " ".join(line.text for line in self.lines)


@dataclass(eq=False)
class Grid:
    cells: list[Cell]
    rect: Rect
    words: list[Word]
    """The page's words that its cells took."""

    @property
    def height(self) -> int:
        return max(cell.row_end for cell in self.cells)

    @property
    def width(self) -> int:
        return max(cell.column_end for cell in self.cells)

    def row(self, index: int) -> list[Cell]:
        """The cells that lie in a row, those merged from above too."""
        return sorted((cell for cell in self.cells if cell.row <= index < cell.row_end), key=lambda cell: cell.column)


def tracks(intervals: list[tuple[float, float]]) -> list[tuple[int, int]]:
    """The first and past-the-last track of each interval, among the fewest tracks that give every interval one.

    Rules that wander from row to row, and double borders, so add no columns.
    """
    middles: list[float] = []
    low = high = float("-inf")
    for start, end in sorted(intervals, key=lambda interval: interval[1]):
        if start < high:
            low = max(low, start)
            middles[-1] = (low + high) / 2
        else:
            low, high = start, end
            middles.append((low + high) / 2)
    return [(bisect_left(middles, start), bisect_right(middles, end)) for start, end in intervals]


def hangs(text: str) -> bool:
    """Whether the text plainly breaks off."""
    return bool(_HANGING.search(text[-8:])) or text.count("(") > text.count(")") or text.count("[") > text.count("]")


def cell_text(cell: Cell, spelling: Spelling) -> str:
    """A paragraph a line."""
    paragraphs: list[str] = []
    for index, line in enumerate(cell.lines):
        text = spelling.mend(line.text)
        above = cell.lines[index - 1]
        if index and _completes_word(above, text, cell):
            paragraphs[-1] += text
        elif index and not _starts_paragraph(paragraphs[-1], above, line, cell):
            paragraphs[-1] = spelling.join(paragraphs[-1], text)
        else:
            marker, end = split_marker(text)
            paragraphs.append(f"– {text[end:]}".strip() if marker and _is_bullet(marker) and marker != "□" else text)
    return "\n".join(paragraphs)


def _is_bullet(marker: str) -> bool:
    return not is_number(marker) and (not is_dash(marker) or marker > "\uf000")


def _room(line: Line, cell: Cell) -> float:
    return cell.rect.width - _PADDING - (line.x1 - line.x0)


def _completes_word(above: Line, text: str, cell: Cell) -> bool:
    """A word wider than its cell is broken with no hyphen."""
    if len(above.words) > 1:
        return False
    tight = _room(above, cell) <= 0.8 * above.size
    if text.startswith("*"):
        return tight and len(text.split()[0].strip("*")) == 0
    head, tail = re.search(r"[А-Яа-яё]{5,}$", above.text), re.match(r"[а-яё]+", text)
    if not head or not tail:
        return False
    first, second = head[0].lower(), tail[0]
    no_word = len(second) == 1 and second not in "авикосуя"
    whole, fragments = is_known(first + second), not (is_known(first) or is_known(second))
    if tight:
        return no_word or whole or fragments
    # The cell's margins may be wider than usual, so the words must show it themselves.
    return _room(above, cell) < 3 * above.size and (no_word or (whole and fragments))


def _wraps_in_item(above: Line, line: Line, cell: Cell) -> bool:
    """An indented item's lines are shorter than the cell, and may be set wider apart."""
    full = cell.rect.x1 - _PADDING - above.x1 < line.words[0].x1 - line.x0 + 2 * line.size
    return full and line.x0 > above.x0 - 2 and not (split_marker(line.text)[0] or line.text[0].isupper())


def _starts_paragraph(paragraph: str, above: Line, line: Line, cell: Cell) -> bool:
    marker, _ = split_marker(line.text)
    short = _room(above, cell) > line.words[0].x1 - line.x0 + line.size
    if split_marker(f"{paragraph} x")[1] > len(paragraph):
        return False
    if marker and (_is_bullet(marker) or paragraph.startswith(marker)):
        return True
    if line.text[0] in "[(,.;" or (hangs(paragraph) and not (paragraph.endswith(",") and marker)):
        return False
    if paragraph.startswith("– ") and _wraps_in_item(above, line, cell):
        return False
    ended = paragraph.endswith((";", ":")) or (paragraph.endswith((".", "**")) and not line.text[0].islower())
    apart = line.page == above.page and line.baseline - above.baseline > 2.1 * line.size
    return short or apart or (ended and (bool(marker) or line.text[0] == "#" or line.text[0].isupper()))
