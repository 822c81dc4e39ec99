"""The criteria of quality of care, a row of their table or an entry of their list to a unit."""

import re
from dataclasses import dataclass, field
from typing import Any

from klinrek.model.units import Remark
from klinrek.parse.grades import find_grades, read_grade
from klinrek.parse.section import Part, Section
from klinrek.parse.tables.captions import caption_above, caption_text
from klinrek.parse.tables.sheet import YES_NO, Sheet, one_line
from klinrek.parse.wording import opens_in_lower_case
from klinrek.read.markers import is_number
from klinrek.russian.citations import without_citations

_NAMED = re.compile(r"критери[ий] (?:оценки )?качества", re.IGNORECASE)
_PLAIN_HEADER = re.compile(r"(?:критери[ий]|оценки|качества|оказания|медицинской|помощи|\W)*", re.IGNORECASE)
_DONE = re.compile(
    r"\b(?:выполн|провед|произвед|назнач|осуществл|оцен|определ|установл|направл|исследов|достигнут|взят|начат|собран"
    r"|рекомендов|зафиксиров|использов|отсутств)(?:[её]н|ан)?(?:[аоы]|ие|ение|ание)?\b",
    re.IGNORECASE,
)
_STRENGTH = re.compile(r"убедит|УУР|сила", re.IGNORECASE)
_CERTAINTY = re.compile(r"достовер|УДД", re.IGNORECASE)
_ANY_GRADE = re.compile(r"убедит|достовер|доказат|уров|УУР|УДД|сила", re.IGNORECASE)
_ROMAN = {"I": "1", "II": "2", "III": "3", "IV": "4", "V": "5"}
_FOREIGN = re.compile(r"[ЕE][ОO][КK]|ESC|РКО|класс", re.IGNORECASE)
_LETTER = re.compile(r"(?:УУР\W*)?([ABCАВС])\W*", re.IGNORECASE)
_DIGIT = re.compile(r"(?:УДД\W*)?([1-5З])\s?[abcабвс]?\W*")
_PAIR = re.compile(r"(?:([ABCАВС])\W{0,3}([1-5])|([1-5])\W{0,3}([ABCАВС]))\)?")
_ANSWER = re.compile(rf"{YES_NO.pattern}|\W*(?:да|нет)?\W*", re.IGNORECASE)
_CLOSING_ANSWER = re.compile(r"[\s(«–—-]*\bда\s?[/\\]\s?нет\W*$", re.IGNORECASE)
_NUMBER = re.compile(r"[\dЗз][\d.\s)•]*")
_UNFINISHED = re.compile(r"(?:[,/:]|\b(?:и|или|с|в|на|по|при|для|от|до)|\([^)]*)$")
_SWAPPED = Remark(
    code="swapped_grade_columns", detail="УУР and УДД stand in each other's columns; read by their values"
)


def quality_criteria(section: Section) -> None:
    headers: list[str] = []
    for index in section.free():
        sheet = Sheet(section.blocks[index]) if section.blocks[index].table else None
        if sheet and sheet.records and _lists_criteria(sheet, section, index):
            # A table that a page break parted from its header has the columns of the one before.
            headers = headers if not any(sheet.headers) and len(headers) == sheet.width else sheet.headers
            _from_table(section, index, sheet, headers)
    if section.part is Part.QUALITY and not any(draft.rule == "quality_row" for draft in section.drafts):
        _from_list(section)


def _text_column(sheet: Sheet) -> int:
    return max(range(sheet.width), key=lambda at: sum(len(cell) for cell in sheet.column(at) if not _values(cell)))


def _lists_criteria(sheet: Sheet, section: Section, index: int) -> bool:
    at = _text_column(sheet)
    cells = sheet.column(at)
    done = sum(bool(_DONE.search(cell)) for cell in cells) >= len(cells) / 2
    if section.part is not Part.QUALITY:
        return done and bool(_NAMED.search(sheet.headers[at] + caption_text(section, caption_above(section, index))))
    answered = any(YES_NO.fullmatch(cell) for row in sheet.records for cell in sheet.rows[row])
    graded = any(map(_STRENGTH.search, sheet.headers)) and any(map(_CERTAINTY.search, sheet.headers))
    graded |= all(sum(len(_values(cell)) for cell in sheet.rows[row][at + 1 :]) == 2 for row in sheet.records)
    return done or answered or graded or "критери" in sheet.headers[at].lower()


@dataclass
class _Criterion:
    rows: list[int]
    text: str
    band: str
    cells: dict[int, str] = field(default_factory=dict)


def _criteria(sheet: Sheet) -> list[_Criterion]:
    at = _text_column(sheet)
    found: list[_Criterion] = []
    band = ""
    for row in sheet.body:
        text = sheet.rows[row][at] or max(sheet.rows[row], key=len)
        others = {c: one_line(cell) for c in range(sheet.width) if (cell := sheet.cell(row, c)) and cell != text}
        alone = not any(sheet.rows[row][column] for column in others)
        numbered_above = bool(found) and 0 in found[-1].cells and at > 0 and not sheet.rows[row][0]
        header = (_NAMED.match(text) and len(text) < 60) or _PLAIN_HEADER.fullmatch(text)
        if found and not sheet.rows[row][at] and len(text) < 12 and (_values(text) or not sheet.band(row)):
            _add_cells(found[-1], {column: one_line(cell) for column, cell in enumerate(sheet.rows[row]) if cell})
            continue
        if not any(char.isalpha() for char in text) or (header and not sheet.band(row)):
            continue
        cut = numbered_above and not sheet.band(row) and not _DONE.match(text) and _UNFINISHED.search(found[-1].text)
        if found and (alone or numbered_above) and (cut or opens_in_lower_case(text) or text[0] in "(-–"):
            _continue(found, _Criterion([row], text, band, others), sheet.rows[found[-1].rows[0]][at])
        elif _is_band(sheet, row, text, others):
            band = one_line(" ".join(filter(None, sheet.rows[row])))
        else:
            found.append(_Criterion([row], text, band, others))
    return found


def _continue(found: list[_Criterion], row: _Criterion, lead_in: str) -> None:
    """A sub-item with a grade of its own is a criterion of its own, under the same lead-in."""
    last = found[-1]
    if any(at and _values(cell) and last.cells.get(at, cell) != cell for at, cell in row.cells.items()):
        number = {0: last.cells[0]} if 0 in last.cells else {}
        found.append(_Criterion([last.rows[0], *row.rows], f"{lead_in} {row.text}", row.band, number | row.cells))
    else:
        last.text += f" {row.text}"
        last.rows += row.rows
        _add_cells(last, row.cells)


def _add_cells(criterion: _Criterion, cells: dict[int, str]) -> None:
    """Two values in one column are both kept, and so neither is read as the grade."""
    for at, cell in cells.items():
        criterion.cells[at] = ", ".join(dict.fromkeys((criterion.cells.get(at, cell), cell)))


def _is_band(sheet: Sheet, row: int, text: str, others: dict[int, str]) -> bool:
    number = sheet.rows[row][0].rstrip(". ")
    if (
        number.isdigit()
        and len(others) == 1
        and any(below[0].startswith(f"{number}.1") for below in sheet.rows[row + 1 : row + 2])
    ):
        return not _DONE.search(text)
    if re.match(r"[\d.\s]*(?:Этап|Критери[ий])\b", text) and not re.search(r"[её]н[аоы]?\b", text):
        return all(_NUMBER.fullmatch(c) or YES_NO.fullmatch(c) for c in others.values())
    return sheet.width > 1 and not others and (bool(sheet.band(row)) or not _DONE.match(text))


def _from_table(section: Section, index: int, sheet: Sheet, headers: list[str]) -> None:
    caption = caption_above(section, index)
    above = [caption_text(section, caption), *(sheet.band(row) for row in range(sheet.header_rows))]
    if not _PLAIN_HEADER.fullmatch(header := sheet.headers[_text_column(sheet)]):
        above.append(header)
    for criterion in _criteria(sheet):
        text = re.sub(r"\n(?![-–\d])", " ", criterion.text)
        if 0 not in criterion.cells:
            text = re.sub(r"^\d{1,2}[.)]\s*(?=[А-Я])", "", text)
        cells = [
            (headers[at], cell) for at, cell in sorted(criterion.cells.items()) if at or not _NUMBER.fullmatch(cell)
        ]
        boxes = sheet.boxes(criterion.rows)
        draft = section.emit("quality_row", [*caption, index], "quality_criterion", text, boxes=boxes, **_grades(cells))
        draft.path += filter(None, (*above, criterion.band))


def _grades(cells: list[tuple[str, str]]) -> dict[str, Any]:
    """The letter is УУР and the digit УДД, whichever column holds them. Any other cell goes into the comment."""
    values: dict[str, Any] = {}
    printed, comment, swapped = [], [], False
    european = any(_FOREIGN.search(header) for header, _ in cells)
    for header, cell in cells:
        read = _values_under(header, without_citations(cell).strip(), european)
        if read:
            values |= read
            printed.append(f"{header}: {cell}" if header else cell)
            own, other = (_STRENGTH, _CERTAINTY) if "uur" in read else (_CERTAINTY, _STRENGTH)
            swapped |= len(read) == 1 and bool(other.search(header)) and not own.search(header)
        elif header or not _ANSWER.fullmatch(cell):
            comment.append(f"{header}: {cell}" if header else cell)
    remarks = [_SWAPPED] if swapped else []
    return values | {
        "grade_printed": "; ".join(printed) or None,
        "comment": "\n".join(comment) or None,
        "remarks": remarks,
    }


def _values_under(header: str, cell: str, european: bool) -> dict[str, Any]:
    """A lone letter or digit is a grade only in a column of grades, and a European class or its level is none."""
    ours = _STRENGTH.search(header) or _CERTAINTY.search(header)
    if not ours and (_FOREIGN.search(header) or (european and _LETTER.fullmatch(cell))):
        return {}
    read = _values(_ROMAN.get(cell.rstrip("abаб"), cell) if _CERTAINTY.search(header) else cell)
    return read if len(read) > 1 or not header or _ANY_GRADE.search(header) else {}


def _values(cell: str) -> dict[str, Any]:
    if letter := _LETTER.fullmatch(cell):
        return {"uur": letter[1].upper().translate(str.maketrans("АВС", "ABC"))}
    if digit := _DIGIT.fullmatch(cell):
        return {"udd": int(digit[1])} if digit[1].isdigit() else {}
    if pair := _PAIR.fullmatch(cell):
        return _values(pair[1] or pair[4]) | _values(pair[2] or pair[3])
    found = find_grades(cell)
    grade = read_grade(found[0][0] if len(found) == 1 else cell)
    return grade.model_dump(exclude_none=True) if grade else {}


def _from_list(section: Section) -> None:
    blocks = section.blocks
    texts = [index for index in section.free() if blocks[index].is_text and not read_grade(blocks[index].text)]
    numbered = [index for index in texts if is_number(blocks[index].marker)]
    entries = [index for index in texts if _DONE.match(blocks[index].text) and not blocks[index].text[0].islower()]
    if sum(bool(_DONE.search(blocks[index].text)) for index in numbered) > len(numbered) / 2:
        entries = numbered
    for index in entries if len(entries) > 1 else ():
        own = [index]
        while (after := own[-1] + 1) in texts and after not in entries and opens_in_lower_case(blocks[after].text):
            own.append(after)
        graded = [after] if section.is_free(after) and read_grade(blocks[after].text) else []
        text = _CLOSING_ANSWER.sub("", "\n".join([blocks[index].text, section.text_of(own[1:])]).strip())
        grades = _grades([("", blocks[at].text) for at in graded])
        section.emit("quality_item", own + graded, "quality_criterion", text, **grades)
