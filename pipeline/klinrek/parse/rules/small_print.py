"""Endnotes and the legend of marks, which stand among the running text but are no part of it."""

import re
from collections import Counter
from itertools import pairwise

from klinrek.parse.section import Section
from klinrek.read.blocks import Block

_ENDNOTE = re.compile(r"\[(\d{1,3})\] ?[A-ZА-ЯЁ«\"]")
_YEAR = re.compile(r"\b(?:19|20)\d\d")
_LEGEND = re.compile(
    r"\W{0,2}[*#].{0,80}(?:ЖНВЛП|жизненно.необходим|(?:не|вне )\s?зарегистрированн|off.label|офф.лейбл).{0,200}",
    re.IGNORECASE,
)
_ENDNOTES_IN_A_UNIT = 8
_LONGEST_ENDNOTE = 700
_LONGEST_SKIP = 3
_SMALL = 0.93


def endnotes(section: Section) -> None:
    """Sources listed as «[1] …», «[2] …» from some line to the end of a section. The last comment would take them."""
    if not (starts := _endnote_starts(section.blocks)):
        return
    first, offset = starts[0]
    notes: list[Block] = []
    for index, block in enumerate(section.blocks[first:], first):
        cuts = [start for at, start in starts if at == index]
        if index > first and (head := block.part(0, cuts[0] if cuts else None)).text:
            notes[-1] = notes[-1].joined(head)
        notes += [block.part(start, end) for start, end in pairwise([*cuts, len(block.text)])]
    dated = sum(bool(_YEAR.search(note.text)) for note in notes)
    plain = all(block.is_text for block in section.blocks[first:])
    if not plain or dated <= len(notes) / 2 or any(len(note.text) > _LONGEST_ENDNOTE for note in notes):
        return
    section.blocks[first:] = [section.blocks[first].part(0, offset)] if offset else []
    indexes = range(len(section.blocks), len(section.blocks) + len(notes))
    section.blocks += notes
    for start in range(0, len(notes), _ENDNOTES_IN_A_UNIT):
        own = indexes[start : start + _ENDNOTES_IN_A_UNIT]
        section.emit("endnotes", own, "prose", section.text_of(own), refs=[])


def _endnote_starts(blocks: list[Block]) -> list[tuple[int, int]]:
    """The block and the place in it of each printed line that carries on the last count from «[1]»."""
    starts: list[tuple[int, int]] = []
    last = 0
    for index, block in enumerate(blocks):
        for run in block.runs if block.is_text and "[" in block.text else ():
            number = int(found[1]) if (found := _ENDNOTE.match(block.text, run.start)) else 0
            if number == 1:
                starts, last = [], 0
            # A note may start in mid-line, and then stays with the one before.
            if number == 1 or (starts and 0 < number - last <= _LONGEST_SKIP):
                starts.append((index, run.start))
                last = number
    return starts if len(starts) > 1 else []


def legends(section: Section) -> None:
    """What `#` and `**` mean may be told under every passage. A section keeps each wording once."""
    found = {index: block for index in section.free() if (block := section.blocks[index]).is_text}
    found = {index: block for index, block in found.items() if _LEGEND.fullmatch(block.text)}
    counts = Counter(block.text for block in found.values())
    own = [index for index, block in found.items() if block.size < _SMALL or counts[block.text] > 1]
    if own:
        section.emit("legend", own, "prose", "\n".join(dict.fromkeys(found[index].text for index in own)))
