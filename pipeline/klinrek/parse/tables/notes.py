"""The notes under a table or a figure, and the rows that each bears on."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from klinrek.parse.grades import read_grade
from klinrek.parse.section import Section
from klinrek.parse.wording import comment_opening, is_caption, is_note, recommends
from klinrek.read.blocks import Block

_MARK = re.compile(r"[⁰¹²³⁴-⁹]+|\*+|#")
_LEVEL_MARK = re.compile(r"\d{1,2}(?=\s?[^\W\d]|\s[-–—]\s\D)")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LABEL = re.compile(r"Примечани[ея]\W?\s*")
_SHORT_NAMES = re.compile(r"\S{2,12}\s[-–—]\s[^,;]+[,;] \S{2,12}\s[-–—]\s")
_SMALL = 0.93


def split_notes(section: Section) -> None:
    """Give each numbered note under a table a block of its own, with its mark raised as it is in the table."""
    blocks: list[Block] = []
    marks: set[str] = set()
    for block in section.blocks:
        if block.table:
            marks = set(_MARK.findall(" ".join(near.text for near in (*blocks[-1:], block))))
        elif marks and block.kind == "paragraph" and (is_note(block) or _raised_mark(block.text, 0, marks)):
            first, *rest = _notes_in(block, marks)
            blocks += [blocks.pop().joined(first) if _LABEL.fullmatch(blocks[-1].text) else first, *rest]
            continue
        else:
            marks = set()
        blocks.append(block)
    section.blocks = blocks


def _raised_mark(text: str, start: int, marks: set[str]) -> str:
    found = _LEVEL_MARK.match(text, start)
    raised = found[0].translate(_RAISED) if found else ""
    return raised if raised in marks else ""


def _notes_in(block: Block, marks: set[str]) -> Iterator[Block]:
    """A line that opens with a digit starts a note only after the end of another, for it may be a wrapped dose."""
    starts = [
        run.start
        for run in block.runs
        if run.start
        and block.text.endswith(("; ", ". "), 0, run.start)
        and _raised_mark(block.text, run.start, marks)
        and not re.match(r"\d+\s", block.text[run.start :])
    ]
    for start, end in pairwise([0, *starts, len(block.text)]):
        note = block.part(start, end)
        mark = _raised_mark(note.text, 0, marks)
        yield replace(note, text=mark + note.text[len(mark) :])


def notes_below(section: Section, index: int) -> list[int]:
    notes: list[int] = []
    while section.is_free(index := index + 1):
        block = section.blocks[index]
        if not block.is_text or block.footnote or is_caption(block) or read_grade(block.text) or comment_opening(block):
            break
        announced = _LABEL.fullmatch(section.blocks[index - 1].text)
        marked = block.kind == "paragraph" and any(
            each.match(block.text) for each in (_MARK, _LEVEL_MARK, _SHORT_NAMES)
        )
        if not (is_note(block) or announced or ((marked or block.size < _SMALL) and not recommends(block.text))):
            break
        notes.append(index)
    return notes


def bears_on(note: str, text: str) -> bool:
    """A note with a mark bears on the rows that have the mark, and any other on all."""
    label = _LABEL.match(note)
    mark = _MARK.match(note, label.end() if label else 0)
    if not mark:
        return not _LEVEL_MARK.match(note)
    marks = {mark[0], *re.findall(r"(?<=[\s;.])[⁰¹²³⁴-⁹]+|(?<=\s)\*+(?=\s)", note)}
    # «¹⁻⁴» names the notes between its ends too.
    return not marks.isdisjoint(_MARK.findall(text)) or ("⁻" in text and mark[0][0] not in "*#")
