"""A table with its merged cells filled in and its header told from its body."""

import re
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from klinrek.model.units import Box, Span
from klinrek.read.blocks import Block, Table

YES_NO = re.compile(r"\W*да\W{0,3}нет\W*", re.IGNORECASE)
_HEADER_WORD = re.compile(
    r"№|N\b|п/п|препарат|лекарств|доз[аыи]|балл|критери|показател|наименован|назван|параметр|признак|характерист"
    r"|описан|вопрос|коммент|примечан|значен|расшифров|интерпрет|категори|стади[яи]$|степень$|класс$|фактор"
    r"|пункт$|симптомы?$|ответы?$|схем[аы]$|МНН|антибиотики?$|возраст$|рекомендаци[ия]$",
    re.IGNORECASE,
)
_FIGURES = re.compile(r"[-+–−<>≤≥]?\s?\d[\d\s.,%–-]*")
_AMOUNT = re.compile(r"\d\s?(?:мг|мкг|мл|г|МЕ|ЕД)\b(?!/(?:мин|д?л))")
_DOSE_TITLE = re.compile(r"\bдоз", re.IGNORECASE)
_TITLE_WITH_UNIT = re.compile(
    r"(?:\w+ая )?(?:доз[аы]|дозировка)(?:\D{0,30}\b(?:мк?г|мл|г|МЕ|ЕД)\b(?:\D|м2){0,20})?", re.IGNORECASE
)
_SENTENCE = re.compile(r".{40}[.;]$")
_LONGEST_HEADER = 140


def one_line(text: str) -> str:
    return " ".join(text.split())


def _origins(table: Table) -> dict[tuple[int, int], tuple[int, int]]:
    return {
        (row, column): (span.row, span.column)
        for span in table.spans
        for row in range(span.row, span.row + span.rows)
        for column in range(span.column, span.column + span.columns)
    }


def _squared(table: Table) -> Table:
    """Rules that shift between rows make thin false columns. Every row still has the same number of cells."""
    origins = _origins(table)
    starts = [
        [at for at in range(len(cells)) if origins.get((row, at), (row, at))[1] == at]
        for row, cells in enumerate(table.rows)
    ]
    counts = {len(columns) for columns in starts} - {1}
    if len(counts) != 1 or (width := counts.pop()) == len(table.rows[0]):
        return table
    rows = [
        [cells[at] for at in own] + [""] * (width - len(own)) for cells, own in zip(table.rows, starts, strict=True)
    ]
    spans = [
        Span(span.row, starts[span.row].index(span.column), span.rows, width - len(starts[span.row]) + 1)
        for span in table.spans
    ]
    return replace(table, rows=rows, spans=[span for span in spans if span.rows * span.columns > 1])


class Sheet:
    def __init__(self, block: Block) -> None:
        assert block.table
        self.block, self.table = block, _squared(block.table)
        self.rows = self.table.rows
        self.width = max(map(len, self.rows), default=0)
        self._origins = _origins(self.table)

    def origin(self, row: int, column: int) -> tuple[int, int]:
        """Where the cell that covers a place starts."""
        return self._origins.get((row, column), (row, column))

    def cell(self, row: int, column: int) -> str:
        row, column = self.origin(row, column)
        return self.rows[row][column]

    def is_merged(self, row: int) -> bool:
        return any(span.row == row and span.columns > 1 for span in self.table.spans)

    def band(self, row: int) -> str:
        """The text of a row that is a subheading across the table, or ""."""
        filled = {self.origin(row, column) for column in range(self.width) if self.cell(row, column)}
        if len(filled) != 1 or self.width == 1:
            return ""
        top, left = filled.pop()
        across = self.origin(row, self.width - 1) == (top, left) and left < self.width - 1
        return one_line(self.rows[top][left]) if top == row and (left == 0 or across) else ""

    @cached_property
    def header_rows(self) -> int:
        """As the source marks it, or as the first row reads. A cell merged downwards takes more rows in."""
        first = 1 if len(self.rows) > 2 and self.band(0) else 0
        count = self.table.header_rows or (first + 1 if self._reads_as_header(first) else 0)
        count = max([count, *(span.row + span.rows for span in self.table.spans if span.row < count)])
        count += 0 < count < len(self.rows) - 1 and self._divides_header(count)
        return count if count < len(self.rows) else min(self.table.header_rows, 1)

    @property
    def body(self) -> range:
        return range(self.header_rows, len(self.rows))

    @cached_property
    def records(self) -> list[int]:
        """The rows of the body that are not subheadings."""
        return [row for row in self.body if not self.band(row) and any(self.rows[row])]

    @cached_property
    def headers(self) -> list[str]:
        """What stands above each column."""
        rows = [row for row in range(self.header_rows) if not self.band(row)]
        parts = ([self._header_at(row, column, rows) for row in rows] for column in range(self.width))
        return [", ".join(dict.fromkeys(filter(None, texts))) for texts in parts]

    def _header_at(self, row: int, column: int, rows: list[int]) -> str:
        """An empty place in an upper row of the header is under the title to its left."""
        while row != rows[-1] and column > 1 and not self.cell(row, column):
            column -= 1
        return one_line(self.cell(row, column))

    def column(self, column: int) -> list[str]:
        """The texts that start in a column of the body."""
        return [self.rows[row][column] for row in self.records if self.rows[row][column]]

    def band_above(self, row: int) -> int | None:
        return next((above for above in reversed(range(self.header_rows, row)) if self.band(above)), None)

    def boxes(self, rows: list[int]) -> list[Box]:
        return (
            [box for row in rows for box in self.table.row_boxes[row]] if self.table.row_boxes else self.block.boxes[:]
        )

    def excerpt(self, rows: list[int]) -> Table:
        """Some rows as a table of their own. A merged cell that starts above them is repeated."""
        cells = [list(self.rows[row]) for row in rows]
        spans = []
        for span in self.table.spans:
            covered = [at for at, row in enumerate(rows) if span.row <= row < span.row + span.rows]
            if covered:
                cells[covered[0]][span.column] = self.rows[span.row][span.column]
            if len(covered) * span.columns > 1:
                spans.append(Span(covered[0], span.column, len(covered), span.columns))
        return Table(cells, spans, sum(row < self.header_rows for row in rows))

    def part(self, rows: range) -> "Sheet":
        return Sheet(replace(self.block, table=self.excerpt(list(rows))))

    def under_own_headers(self) -> list["Sheet"]:
        """A row that heads the doses anew, perhaps with another unit, starts a table of its own."""
        dosed = [at for at, header in enumerate(self.headers) if _DOSE_TITLE.search(header)]
        starts = [row for row in self.records[1:] if any(self._heads_doses(row, at) for at in dosed)]
        if not starts or starts[-1] == len(self.rows) - 1:
            return [self]
        parts = []
        for start, end in pairwise([0, *starts, len(self.rows)]):
            table = self.excerpt(list(range(start, end)))
            table.header_rows, table.row_boxes = table.header_rows or 1, self.table.row_boxes[start:end]
            parts.append(Sheet(replace(self.block, text=table.text, table=table)))
        return parts

    def _heads_doses(self, row: int, column: int) -> bool:
        return bool(_TITLE_WITH_UNIT.fullmatch(one_line(self.rows[row][column])))

    def _divides_header(self, row: int) -> bool:
        """«Взрослые | Дети» under one «Доза», with nothing in the first column."""
        cells = self.rows[row]
        under_one = (at for at in range(2, self.width) if cells[at - 1] and cells[at] and not self.rows[row - 1][at])
        titles = all(len(cell) < 40 and not (_AMOUNT.search(cell) or _FIGURES.fullmatch(cell)) for cell in cells)
        return not cells[0] and titles and any(under_one)

    def _reads_as_header(self, row: int) -> bool:
        cells = [one_line(cell) for cell in self.rows[row] if cell] if row + 1 < len(self.rows) else []
        if not cells or self.width == 1 or any(len(cell) > _LONGEST_HEADER for cell in cells):
            return False
        if _FIGURES.fullmatch(cells[0]) or any(map(_AMOUNT.search, cells)) or _SENTENCE.search(cells[-1]):
            return False
        named = any(_HEADER_WORD.match(word) for cell in cells for word in cell.split()[:2])
        # Points or grades head several columns, so a lone figure is the row's own value.
        if sum(bool(_FIGURES.fullmatch(cell)) for cell in cells) == 1:
            return False
        if any(_FIGURES.fullmatch(cell) or YES_NO.fullmatch(cell) for cell in cells):
            return named and len(cells[0]) < 20 and len(cells) > 2
        figures_below = any(_FIGURES.fullmatch(cell) for cell in self.rows[row + 1][1:]) or (
            self.rows[row + 1][0] == "0" and bool(self.rows[row][0])
        )
        return named or figures_below or (len(cells) > 2 and max(map(len, cells)) < _LONGEST_HEADER / 2)
