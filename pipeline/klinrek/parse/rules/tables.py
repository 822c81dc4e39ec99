"""Tables: a unit for each drug's dose, and the other rows in pieces that can be read and quoted alone."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from klinrek.model.units import UnitType
from klinrek.parse.section import Section
from klinrek.parse.tables.captions import caption_above, caption_text
from klinrek.parse.tables.doses import DoseRow, dose_rows
from klinrek.parse.tables.notes import bears_on, notes_below
from klinrek.parse.tables.regimen_lists import row_for_each_item
from klinrek.parse.tables.sheet import Sheet, one_line
from klinrek.russian.drugs import Mention

_WHOLE_WORDS = 260
_PIECE_WORDS = 170
_LONGEST_SHARED_NOTE = 450
_LONGEST_NOTE_ON_DOSE = 1000


def tables(section: Section) -> None:
    for index in section.free():
        if section.blocks[index].table:
            _Cutter(section, index).run()


class _Cutter:
    def __init__(self, section: Section, index: int) -> None:
        self._section, self._index = section, index
        self._sheet = Sheet(section.blocks[index])
        self._caption, self._notes = caption_above(section, index), notes_below(section, index)
        self._title = caption_text(section, self._caption)

    def run(self) -> None:
        for sheet in self._sheet.under_own_headers():
            self._sheet = sheet
            self._cut()

    def _cut(self) -> None:
        sheet = self._sheet
        doses = dose_rows(sheet, self._section.drugs, self._title)
        if sheet.width == 1 and "\n– " in sheet.block.text:
            listed = row_for_each_item(sheet)
            if len(found := dose_rows(listed, self._section.drugs, self._title)) > len(listed.rows) / 2:
                sheet = self._sheet = listed
                doses = found
        dosed = {row for dose in doses for row in dose.rows}
        # A subheading goes into the text of the dose rows below it.
        dosed |= {band for dose in doses if (band := sheet.band_above(dose.rows[0])) is not None}
        for is_dosed, group in groupby(sheet.body, key=dosed.__contains__):
            rows = list(group)
            for dose in (dose for dose in doses if is_dosed and rows[0] <= dose.rows[0] <= rows[-1]):
                self._emit_dose(dose)
            for piece in () if is_dosed else _pieces(sheet, rows):
                self._emit_piece(piece)
        if not sheet.body:
            self._emit_piece([])

    def _emit_piece(self, rows: list[int]) -> None:
        sheet = self._sheet
        band = sheet.band_above(rows[0]) if rows and not sheet.band(rows[0]) else None
        table = sheet.excerpt([*range(sheet.header_rows), *([] if band is None else [band]), *rows])
        last = not rows or rows[-1] == len(sheet.rows) - 1
        notes = self._notes if last else self._notes_on(f"{self._title} {table.text}")
        text = "\n".join(filter(None, (self._title, table.text, self._section.text_of(notes))))
        fields = {"rows": table.rows, "spans": table.spans, "header_rows": table.header_rows}
        self._emit("table", text, rows, notes, fields)

    def _emit_dose(self, dose: DoseRow) -> None:
        sheet = self._sheet
        above = [*range(sheet.header_rows), sheet.band_above(dose.rows[0])]
        bands = [sheet.band(row) for row in above if row is not None]
        text = "\n".join(filter(None, (self._title, *bands, *_named_cells(sheet, dose))))
        notes = self._notes_on(text, _LONGEST_NOTE_ON_DOSE)
        others = self._section.drugs.find(dose.dose)
        # «#» before a dose or a route, and not before another drug, marks the row's own drug.
        marked = "#" in dose.dose and not any(other.off_label for other in others)
        fields = {
            "comment": self._section.text_of(notes) or None,
            "dose": dose.dose,
            "contains_dose": True,
            "drugs": _names([*dose.drugs, *others]),
            "off_label": _names([drug for drug in dose.drugs if drug.off_label or marked]),
            "zhnvlp": _names([drug for drug in dose.drugs if drug.zhnvlp]),
        }
        self._emit("dose_row", text, dose.rows, notes, fields)

    def _notes_on(self, text: str, longest: int = _LONGEST_SHARED_NOTE) -> list[int]:
        notes = [(at, self._section.blocks[at].text) for at in self._notes]
        return [at for at, note in notes if len(note) < longest and bears_on(note, text)]

    def _emit(self, kind: UnitType, text: str, rows: list[int], notes: list[int], fields: dict[str, Any]) -> None:
        """The caption, the header and each note are in the boxes of the first unit that has them."""
        section, sheet = self._section, self._sheet
        above = range(rows[0] if rows else len(sheet.rows)) if section.is_free(self._index) else ()
        boxes = sheet.boxes([*above, *rows])
        boxes += [box for at in self._caption + notes if section.is_free(at) for box in section.blocks[at].boxes]
        section.emit(
            kind, [*self._caption, self._index, *notes], kind, text, boxes=boxes, title=self._title or None, **fields
        )


def _names(mentions: list[Mention]) -> list[str]:
    return list(dict.fromkeys(mention.name for mention in mentions))


def _named_cells(sheet: Sheet, dose: DoseRow) -> Iterator[str]:
    """Each cell after its column's header: first what the sub-rows share, a line each, then a line for each sub-row."""
    shared = [at for at in range(sheet.width) if len({sheet.origin(row, at) for row in dose.rows}) == 1]
    own = [at for at in range(sheet.width) if at not in shared]
    yield from _named(sheet, dose.rows[0], shared, dose.cells)
    for row in dose.rows:
        yield "; ".join(one_line(part).rstrip(";") for part in _named(sheet, row, own, dose.cells))


def _named(sheet: Sheet, row: int, columns: list[int], instead: dict[int, str]) -> Iterator[str]:
    for (_, start), group in groupby(columns, key=lambda at: sheet.origin(row, at)):
        header = " / ".join(filter(None, dict.fromkeys(sheet.headers[at] for at in group)))
        text = instead.get(start, sheet.cell(row, start))
        if any(char.isalnum() for char in text):
            yield f"{header.rstrip(':')}: {text}" if header else text


def _pieces(sheet: Sheet, rows: list[int]) -> Iterator[list[int]]:
    """A long table is cut at its subheadings where it can be, and inside a merged cell only when it must."""
    lengths = {row: sum(len(cell.split()) for cell in sheet.rows[row]) for row in rows}
    left = sum(lengths.values())
    piece: list[int] = []
    words = 0
    for row in rows:
        merged = any(sheet.origin(row, at)[0] < row for at in range(sheet.width))
        enough = _PIECE_WORDS / 3 if sheet.band(row) else _WHOLE_WORDS if merged else _PIECE_WORDS
        full = words + (0 if sheet.band(row) else lengths[row] / 2) > enough and words + left > _WHOLE_WORDS
        if piece and full and not sheet.band(piece[-1]):
            yield piece
            piece, words = [], 0
        piece.append(row)
        words, left = words + lengths[row], left - lengths[row]
    yield piece
