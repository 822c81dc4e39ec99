"""The caption and the notes that belong with a table or a figure."""

import re

from klinrek.parse.grades import read_grade
from klinrek.parse.section import Section
from klinrek.parse.wording import comment_opening, is_caption, is_note, opens_in_lower_case, recommends
from klinrek.read.blocks import Block

_OF_FIGURE = re.compile(r"Рис|Схема", re.IGNORECASE)
_MARK = re.compile(r"[⁰¹²³⁴-⁹]+|\*+|#|\d{1,2}(?=\s?[^\W\d]|\s[-–—])")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SHORT_NAME = re.compile(r"\S{2,12}\s[-–—]\s[^,;]+[,;] \S{2,12}\s[-–—]\s")
_LONGEST_CAPTION = 400
_SMALL = 0.93


def caption_above(section: Section, index: int) -> list[int]:
    """«Таблица 3. …», which may have been read as up to three blocks."""
    for start in range(index - 1, index - 4, -1):
        if not section.is_free(start) or not _may_be_caption(section.blocks[start]):
            break
        if is_caption(section.blocks[start]):
            return list(range(start, index))
    return []


def figure_caption(section: Section, index: int) -> list[int]:
    """Figures are taken in order, so a caption above that is still free is not that of the figure before."""
    if above := caption_above(section, index):
        return above
    below = section.blocks[index + 1] if section.is_free(index + 1) else None
    if not below or not below.is_text or not _OF_FIGURE.match(below.text) or len(below.text) > _LONGEST_CAPTION:
        return []
    goes_on = section.is_free(index + 2) and _may_be_caption(following := section.blocks[index + 2])
    wrapped = goes_on and (len(below.text) < 14 or opens_in_lower_case(following.text)) and following.kind != "item"
    return [index + 1, index + 2] if wrapped else [index + 1]


def _may_be_caption(block: Block) -> bool:
    plain = block.kind in ("paragraph", "heading") and len(block.text) < _LONGEST_CAPTION
    return plain and not (read_grade(block.text) or comment_opening(block) or recommends(block.text))


def caption_text(section: Section, indexes: list[int]) -> str:
    return " ".join(section.blocks[index].text for index in indexes)


def notes_below(section: Section, index: int) -> list[int]:
    notes: list[int] = []
    while section.is_free(index := index + 1):
        block = section.blocks[index]
        if not block.is_text or is_caption(block) or read_grade(block.text) or comment_opening(block):
            break
        announced = bool(notes) and len(last := section.blocks[index - 1].text) < 16 and last.startswith("Примечани")
        marked = block.kind == "paragraph" and (_MARK.match(block.text) or _SHORT_NAME.match(block.text))
        small = block.size < _SMALL and not recommends(block.text)
        if block.footnote or not (is_note(block) or announced or small or (marked and not recommends(block.text))):
            break
        notes.append(index)
    return notes


def bears_on(note: str, text: str) -> bool:
    """A note with a mark bears on the rows that have the mark, and any other on all."""
    mark = _MARK.match(re.sub(r"^Примечани[ея]\W?\s*(?=[*#⁰¹²³⁴-⁹])", "", note))
    if not mark:
        return True
    marks = {mark[0].translate(_RAISED), *re.findall(r"(?<=[\s;.])[⁰¹²³⁴-⁹]+|(?<=\s)\*+(?=\s)", note)}
    return not marks.isdisjoint(re.findall(r"[⁰¹²³⁴-⁹]+|\*+|#", text)) or ("⁻" in text and mark[0][0] not in "*#")
