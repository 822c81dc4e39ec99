"""Lists of diagnostic criteria, a criterion to a unit. Each repeats the lead-in, which says how many are needed."""

import re
from itertools import takewhile

from klinrek.parse.section import Part, Section, line_of
from klinrek.parse.wording import ends_with_colon, opens_in_lower_case
from klinrek.read.blocks import Block
from klinrek.read.markers import is_number

_ANNOUNCES = re.compile(
    r"диагностическ\w+ критери|критери\w+ (?:\w+ ){0,2}диагно|диагноз\w* [^.]{0,120}(?:критери|на основании)",
    re.IGNORECASE,
)
_LETTER = re.compile(r"([A-HА-Ж]\d?)[.)]\s+")
_LONGEST_LEAD_IN = 400


def criteria(section: Section) -> None:
    if section.part not in (Part.OVERVIEW, Part.CARE):
        return
    for index in section.free():
        block = section.blocks[index]
        leads = block.kind == "heading" or (block.is_text and ends_with_colon(block))
        if leads and section.is_free(index) and len(block.text) < _LONGEST_LEAD_IN and _ANNOUNCES.search(block.text):
            _emit_list(section, index)


def _emit_list(section: Section, lead: int) -> None:
    blocks = section.blocks
    listed = takewhile(lambda at: section.is_free(at) and _is_listed(blocks[at]), range(lead + 1, len(blocks)))
    groups: list[list[int]] = []
    for index in listed:
        if groups and _style(blocks[index]) != _style(blocks[groups[0][0]]):
            groups[-1].append(index)
        else:
            groups.append([index])
    if len(groups) < 2 or not _style(blocks[groups[0][0]]):
        return
    lead_in = [] if blocks[lead].kind == "heading" else [lead]
    for group in groups:
        text = section.text_of(lead_in + group)
        section.emit("criteria", lead_in + group, "criteria", text, position=group[0], label=_label(blocks[group[0]]))


def _is_listed(block: Block) -> bool:
    return block.is_text and bool(_style(block) or opens_in_lower_case(block.text))


def _style(block: Block) -> str:
    """What the criteria of one list have in common."""
    if _LETTER.match(block.text):
        return "letter"
    return re.sub(r"\d+", "1", re.sub(r"[a-zа-я](?=\))", "а", block.marker))


def _label(block: Block) -> str | None:
    letter = _LETTER.match(line_of(block))
    return letter[1] if letter else block.marker.rstrip(".)") if is_number(block.marker) else None
