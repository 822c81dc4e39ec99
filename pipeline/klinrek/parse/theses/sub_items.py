"""Sub-items that have grades of their own and share one lead-in."""

import re

from klinrek.parse.theses.starts import CONNECTIVE
from klinrek.parse.theses.thesis import Flow, LeadIn, Thesis
from klinrek.parse.wording import advises, ends_with_colon, is_statement, opens_in_lower_case, recommends
from klinrek.read.blocks import Block

_SAME_INDENT = 6
_COLON = re.compile(r":(?=\s+\S)(?!\s*\d+\b\s*[,).])")


def shared_lead_in(flow: Flow, own: list[int], previous: Thesis) -> LeadIn | None:
    """The lead-in of `previous`, if the thesis made of `own` is a further sub-item under it."""
    blocks = [flow.blocks[index] for index in own if not CONNECTIVE.fullmatch(flow.blocks[index].text)]
    if not blocks or (recommends(blocks[0].text) and not opens_in_lower_case(blocks[0].text)):
        return None
    first = blocks[0]
    lead_in = previous.lead_in or _lead_in_of(flow, previous)
    if not lead_in:
        return None
    opening = flow.blocks[lead_in.blocks[0]]
    if recommends(first.text) and abs(first.indent - opening.indent) < _SAME_INDENT:
        return None
    if opens_in_lower_case(first.text) or len(blocks) < len(own):
        return lead_in
    if any(recommends(block.text) for block in blocks):
        return None
    if is_statement(first.text) and (not first.marker or _same_marker(first, opening)):
        return None
    if first.marker and _alike(first, opening):
        listed_alike = lead_in.cut is None and _alike(first, flow.blocks[previous.own[-1]])
        return lead_in if listed_alike and not advises(first.text) else None
    return lead_in if (lead_in.cut is None and first.marker) or not advises(first.text) else None


def _alike(block: Block, other: Block) -> bool:
    return _same_marker(block, other) and abs(block.indent - other.indent) < _SAME_INDENT


def _same_marker(block: Block, other: Block) -> bool:
    return re.sub(r"\d+", "1", block.marker) == re.sub(r"\d+", "1", other.marker)


def _lead_in_of(flow: Flow, thesis: Thesis) -> LeadIn | None:
    """What comes before the first sub-item. The sub-item itself must stay out, or it would get another's grade."""
    own = [index for index in thesis.own if index < thesis.grade_blocks[0]]
    colons = [at for at, index in enumerate(own[:-1]) if ends_with_colon(flow.blocks[index])]
    if colons:
        return LeadIn(own[: colons[0] + 1])
    text = flow.blocks[own[0]].text
    if colon := list(_COLON.finditer(text)):
        return LeadIn(own[:1], colon[0].end())
    if len(own) > 1:
        return LeadIn(own[:1])
    drugs = flow.section.drugs.find(text)
    return (
        LeadIn(own, len(text[: drugs[0].start].rstrip("# "))) if drugs and recommends(text[: drugs[0].start]) else None
    )
