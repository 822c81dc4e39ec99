"""Lines to paragraphs and items, across page breaks."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from klinrek.read.blocks import Block, Run
from klinrek.read.markers import BULLETS, is_dash, is_number, split_marker
from klinrek.read.pdf.bullets import drawn_bullet
from klinrek.read.pdf.page import Line, Page
from klinrek.russian.spelling import Spelling
from klinrek.russian.words import is_known

_SENTENCE_END = re.compile(r"(?:[.!?:;…][»\")*]*|\])$")
_HANGING_END = re.compile(r"(?:[,(«/+–—-]|(?<![\w.])(?:[вксоуи]|на|по|от|до|из|за|при|для|или|см\.|не|без|со|об))$")
_OPENER = re.compile(r"Приложение\s?[А-ЯA-Z]\s?[\dЗ]*(?:\.|$)|Таблица \d|Рисунок \d|\d{1,2}(?:\.\d{1,2})+\.?\s*[А-Я]")
# Headings of the template that fill a line of their own, and other starts that no sentence runs into.
_LONE_HEADING = re.compile(r"(?:список (?:сокращений|литературы)|термины и определения|оглавление)\W?$", re.IGNORECASE)
_SURE_OPENER = re.compile(
    r"Комментари[ий]\s?[:.]|(?:Не р|Р)екоменд(?:у[ею]тся|овано) |Критерии оценки качества"
    r"|Приложение\s?[А-ЯA-Z]\s?[\dЗ]*\. [А-Я][а-я]+ [а-я]|\[\d{1,3}\] [A-ZА-Я]\w+ [A-ZА-Я]"
)
_SUBSECTION = re.compile(r"\d(?:\.\d{1,2})+\.?\s*[А-Я]")
_GLUED_BULLET = re.compile(r"o([а-я]{4,})")
_MARKED_NOTE = re.compile(r"(?:\*+|#)\W{0,3}\w")
_VERY_SHORT = 0.35
_FOOTNOTE = re.compile(r"(?:\d{1,2}|[⁰¹²³⁴⁵⁶⁷⁸⁹]+|\*+|#)\s?\D")


@dataclass
class _Row:
    """A line with what its page says about it."""

    line: Line
    text: str
    marker: str
    marker_end: int
    left: float
    right: float
    underlined: bool
    ocr: bool
    ends_page_early: bool = False

    @property
    def room(self) -> float:
        return self.right - self.line.x1

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def is_short(self) -> bool:
        return self.room > _VERY_SHORT * self.width

    @property
    def indent(self) -> float:
        return self.line.x0 - self.left

    @property
    def ended(self) -> bool:
        return bool(_SENTENCE_END.search(self.text[-6:]))

    @property
    def hanging(self) -> bool:
        return bool(_HANGING_END.search(self.text[-6:]))

    @property
    def opens_sentence(self) -> bool:
        first = next((char for char in self.text[:4] if char.isalnum()), "")
        return not first.islower() and self.text[0] not in "[(,.;*"

    @property
    def content(self) -> str:
        return self.text[self.marker_end :]


def flow(pages: list[Page], spelling: Spelling) -> list[Block]:
    """The blocks of a document in reading order. A footnote follows the paragraph that the page ends in."""
    lines = [line for page in pages for line in page.lines]
    body_size = _commonest([(round(line.size * 2) / 2, len(line.text)) for line in lines], 12)
    leading = _commonest([(round(b.baseline - a.baseline), 1) for a, b in pairwise(lines) if a.page == b.page], 14)
    writer = _Paragraphs(spelling, body_size, leading)
    margins = _Margins(pages)
    for page in pages:
        rows = [_row(line, page, margins.of(page), spelling) for line in page.lines]
        if rows:
            rows[-1].ends_page_early = rows[-1].line.baseline < 0.7 * page.height
        cut = _footnotes_start(rows, page, body_size)
        insets = sorted(page.insets, key=lambda block: block.boxes[0].top)
        for row in rows[:cut]:
            while insets and insets[0].boxes[0].top < row.line.baseline - row.line.size:
                writer.add_inset(insets.pop(0))
            writer.add(row)
        for inset in insets:
            writer.add_inset(inset)
        writer.add_footnotes(rows[cut:])
    return writer.finish()


def _commonest(weighted: list[tuple[float, int]], default: float) -> float:
    counts: Counter[float] = Counter()
    for value, weight in weighted:
        counts[value] += weight
    return counts.most_common(1)[0][0] if counts else default


class _Margins:
    """A page's own margins when it has enough full lines to show them, or else those of pages of its width."""

    def __init__(self, pages: list[Page]) -> None:
        self._by_width: dict[int, list[Line]] = {}
        for page in pages:
            self._by_width.setdefault(round(page.width / 30), []).extend(self._full(page))
        self._usual = {width: self._edges(lines) for width, lines in self._by_width.items() if lines}

    def of(self, page: Page) -> tuple[float, float]:
        usual = self._usual.get(round(page.width / 30), (page.width * 0.1, page.width * 0.9))
        full = self._full(page)
        return self._edges(full) if len(full) >= 8 else usual

    @staticmethod
    def _full(page: Page) -> list[Line]:
        return [line for line in page.lines if line.x1 - line.x0 > page.width * 0.55]

    @staticmethod
    def _edges(lines: list[Line]) -> tuple[float, float]:
        lefts, rights = sorted(line.x0 for line in lines), sorted(line.x1 for line in lines)
        return lefts[len(lines) // 10], rights[len(lines) * 7 // 10]


def _row(line: Line, page: Page, margins: tuple[float, float], spelling: Spelling) -> _Row:
    text = spelling.mend(line.text)
    marker, end = split_marker(text)
    near = [shape for shape in page.shapes if -line.size < shape.top - line.baseline < 0.4 * line.size]
    if drawn := drawn_bullet(line, near):
        marker, end = drawn, (end if marker and marker in BULLETS else 0)
    elif _is_letter_bullet(line):
        marker, end = "◦", 2
    elif (glued := _GLUED_BULLET.match(line.text)) and is_known(glued[1]) and not is_known(f"о{glued[1]}"):
        marker, end = "◦", 1
    underline = sum(
        min(shape.x1, line.x1) - max(shape.x0, line.x0)
        for shape in near
        if shape.top > line.baseline - 1
        and shape.bottom - shape.top < 3
        and line.x0 - 8 < shape.x0 < shape.x1 < line.x1 + 8
    )
    return _Row(line, text, marker, end, *margins, underline > 0.7 * (line.x1 - line.x0), page.ocr)


def _is_letter_bullet(line: Line) -> bool:
    """A Cyrillic «о» is a preposition unless a tab follows it."""
    first, *rest = line.words[:3]
    if first.text != "о" or not rest:
        return False
    gap = rest[0].x0 - first.x1
    return gap > 0.7 * line.size and (len(rest) < 2 or gap > 1.5 * (rest[1].x0 - rest[0].x1))


def _footnotes_start(rows: list[_Row], page: Page, body_size: float) -> int:
    """Footnotes are small lines at the foot of a page that open with their mark, below a short rule or a gap."""
    start = len(rows)
    while start and rows[start - 1].line.size < 0.92 * body_size:
        start -= 1
    for at in range(max(start, 1), len(rows)):
        line, above = rows[at].line, rows[at - 1].line
        if line.baseline < page.height * 0.6 or not _FOOTNOTE.match(line.text) or rows[at].marker:
            continue
        ruled = any(
            above.baseline < shape.top < line.baseline
            and shape.bottom - shape.top < 3
            and 90 < shape.x1 - shape.x0 < 200
            for shape in page.shapes
        )
        below_inset = any(
            above.baseline < box.bottom < line.baseline
            for block in page.insets
            for box in block.boxes
            if box.page == page.number
        )
        if not below_inset and (
            ruled or (at == start and (line.words[0].size < 0.8 * line.size or line.size < 0.85 * body_size))
        ):
            return at
    return len(rows)


class _Paragraphs:
    def __init__(self, spelling: Spelling, body_size: float, leading: float) -> None:
        self._spelling, self._body_size, self._leading = spelling, body_size, leading
        self._blocks: list[Block] = []
        self._open: list[_Row] = []
        self._footnotes: list[Block] = []

    def add(self, row: _Row) -> None:
        if self._open and self._starts_paragraph(row):
            self._close()
        self._open.append(row)

    def add_inset(self, block: Block) -> None:
        self._close()
        self._blocks.append(block)

    def add_footnotes(self, rows: list[_Row]) -> None:
        if rows:
            self._footnotes.append(self._block(rows))
            self._footnotes[-1].footnote = True

    def finish(self) -> list[Block]:
        self._close()
        return [block for block in self._blocks if block.text or not block.is_text]

    def _close(self) -> None:
        if self._open:
            self._blocks.append(self._block(self._open))
        self._blocks += self._footnotes
        self._open, self._footnotes = [], []

    def _starts_paragraph(self, row: _Row) -> bool:
        last = self._open[-1]
        line, above = row.line, last.line
        if row.marker and not is_number(row.marker) and not is_dash(row.marker):
            return True
        if not last.content:
            return False
        if last.ended and _MARKED_NOTE.match(row.text) and line.size < 0.92 * above.size:
            return True
        gap = line.page == above.page and line.baseline - above.baseline > self._spacing() + 0.35 * line.size
        short = last.room > line.words[0].x1 - line.x0 + 1.5 * line.size
        if _LONE_HEADING.match(last.text) or (row.opens_sentence and _LONE_HEADING.match(row.text)):
            return True
        if _SURE_OPENER.match(row.text) and not last.hanging:
            return True
        if line.page != above.page and last.ends_page_early and row.opens_sentence and not last.hanging:
            gap = True
        if self._inside_brackets() and not (gap and last.ended) and not _OPENER.match(row.text):
            return bool(row.marker) and row.marker[-1] != ")" and last.ended and short
        if row.marker:
            return self._starts_item(row, apart=short or gap)
        if last.hanging or not row.opens_sentence:
            leaves_italics = last.ended and above.italic > 0.9 and line.italic < 0.1 and row.text[0].isalpha()
            return leaves_italics or (short and self._breaks_mid_sentence(row, gap))
        if short or gap or abs(line.size - above.size) > 0.15 * line.size:
            return True
        return self._restarts_after_full_line(row)

    def _breaks_mid_sentence(self, row: _Row, gap: bool) -> bool:
        """After a short line, a lower-case one starts a paragraph only in a list with no bullets."""
        last = self._open[-1]
        if row.text[0] in "[(,.;*" or (last.line.bold > 0.9 and row.line.bold > 0.9 and not last.ended):
            return False
        if last.hanging:
            return row.opens_sentence and (gap or last.is_short) and not row.text[0].isdigit()
        return last.ended or (last.is_short and row.text[0].isalpha())

    def _restarts_after_full_line(self, row: _Row) -> bool:
        last = self._open[-1]
        line, above = row.line, last.line
        shift = row.indent - last.indent
        indented = shift > 0.8 * line.size and not (len(self._open) == 1 and last.marker)
        opener = bool(_OPENER.match(row.text))
        leaves_bold = (above.bold > 0.9 and line.bold < 0.6) or (last.underlined and not row.underlined)
        enters_bold = (line.bold > 0.9 and above.bold < 0.1) or (row.underlined and not last.underlined)
        # A paragraph of one line shows itself by the next one being indented as far.
        level = len(self._open) == 1 and not last.marker and abs(shift) < 2 and row.indent > line.size
        if not last.ended:
            return (
                leaves_bold
                or (enters_bold and indented)
                or (opener and (indented or line.bold > 0.5 or row.is_short))
                or ((level or indented) and self._follows_plain_heading(row))
            )
        outdented = len(self._open) > 1 and shift < -0.8 * line.size
        restyled = leaves_bold or enters_bold or abs(line.italic - above.italic) > 0.8
        return restyled or indented or outdented or level or opener

    def _follows_plain_heading(self, row: _Row) -> bool:
        """A heading's own second line would be short, or in the heading's type."""
        heading = len(self._open) <= 2 and _SUBSECTION.match(self._open[0].text)
        return bool(heading) and row.line.bold < 0.1 and row.room < 0.15 * row.width and row.text[:2].istitle()

    def _starts_item(self, row: _Row, apart: bool) -> bool:
        """A dash or a number at the start of a line may be just where a sentence wrapped."""
        first, last = self._open[0], self._open[-1]
        sibling = (
            first.marker and abs(row.indent - first.indent) < 6 and is_number(first.marker) == is_number(row.marker)
        )
        if sibling or last.ended:
            return True
        if is_number(row.marker):
            return (apart and not last.hanging) or (row.line.bold > 0.9 and last.line.bold < 0.1)
        return apart or row.marker > "\uf000" or (last.text.endswith((",", " или")) and row.indent > row.line.size)

    def _inside_brackets(self) -> bool:
        tail = " ".join(row.text for row in self._open[-2:])[-70:]
        return tail.rfind("[") > tail.rfind("]") or tail.rfind("(") > max(map(tail.rfind, ")}!"))

    def _spacing(self) -> float:
        if len(self._open) > 1 and self._open[-1].line.page == self._open[-2].line.page:
            return max(self._open[-1].line.baseline - self._open[-2].line.baseline, self._open[-1].line.size)
        return self._leading * max(self._open[-1].line.size / self._body_size, 1)

    def _block(self, rows: list[_Row]) -> Block:
        first = rows[0]
        text, runs = "", []
        for row in rows:
            piece = row.content if row is first else row.text
            text = self._spelling.join(text, piece) if text else piece
            runs.append(Run(len(text) - len(piece), row.line.bold, row.line.italic, row.line.box))
        centred = all(abs(row.indent - row.room) < 40 for row in rows) and max(row.room for row in rows) > 40
        return Block(
            "item" if first.marker else "paragraph",
            text,
            runs,
            marker=first.marker,
            indent=first.indent,
            size=max(rows, key=lambda row: len(row.text)).line.size / self._body_size,
            centred=centred and first.indent > 15,
            underlined=all(row.underlined for row in rows),
            ocr=any(row.ocr for row in rows),
        )
