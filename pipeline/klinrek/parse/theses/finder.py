"""All the theses of a section, with their grades and comments."""

import re
from itertools import takewhile

from klinrek.parse.section import Section
from klinrek.parse.theses.stacks import add_grade, read_grades, stacks_on
from klinrek.parse.theses.starts import thesis_start
from klinrek.parse.theses.sub_items import shared_lead_in
from klinrek.parse.theses.thesis import ITALIC, Flow, Thesis
from klinrek.parse.wording import comment_opening, ends_with_colon, opens_in_lower_case, recommends

_OPENS_WITH_THE_VERB = re.compile(r"(?:Не р|Р)екоменд(?:уется|уются|ован)")


def find_theses(section: Section) -> list[Thesis]:
    flow = Flow(section)
    graded = _graded(flow)
    theses = sorted(graded + _ungraded(flow, graded), key=lambda thesis: thesis.own[0])
    stops = [thesis.own[0] for thesis in theses[1:]] + [len(flow.blocks)]
    for thesis, stop in zip(theses, stops, strict=False):
        thesis.comment += _comment(flow, thesis.end, stop)
    return theses


def _graded(flow: Flow) -> list[Thesis]:
    theses: list[Thesis] = []
    for index in flow.grades:
        previous = theses[-1] if theses else None
        between = flow.running(previous.end if previous else 0, index)
        if previous and stacks_on(flow, previous, between):
            add_grade(flow, previous, index, between)
        elif between:
            theses.append(_thesis_in(flow, between, previous))
            add_grade(flow, theses[-1], index, [])
    for thesis in theses:
        read_grades(flow, thesis)
    return theses


def _thesis_in(flow: Flow, between: list[int], previous: Thesis | None) -> Thesis:
    headings = [at for at, index in enumerate(between[:-1]) if flow.blocks[index].kind == "heading"]
    if headings:
        between, previous = between[headings[-1] + 1 :], None
    own = between[thesis_start(flow, [flow.blocks[index] for index in between]) :]
    comment_at = next((at for at, index in enumerate(own) if at and comment_opening(flow.blocks[index])), len(own))
    lead_in = shared_lead_in(flow, own[:comment_at], previous) if previous else None
    return Thesis(own[:comment_at], lead_in, comment=own[comment_at:])


def _ungraded(flow: Flow, graded: list[Thesis]) -> list[Thesis]:
    """Blocks that look like this section's theses and say «рекомендуется», but have no grade."""
    taken = {index for thesis in graded for index in range(thesis.own[0], thesis.end)}
    theses: list[Thesis] = []
    in_comment = False
    for index in flow.running(0, len(flow.blocks)):
        block = flow.blocks[index]
        if index in taken or block.kind == "heading" or comment_opening(block):
            in_comment = index not in taken and block.kind != "heading"
        elif theses and theses[-1].end == index and _is_listed_under(flow, theses[-1], index):
            theses[-1].own.append(index)
        elif _is_ungraded(flow, index, in_comment):
            theses.append(Thesis([index]))
            in_comment = False
    return theses


def _is_ungraded(flow: Flow, index: int, in_comment: bool) -> bool:
    block = flow.blocks[index]
    if not recommends(block.text) or block.italic > ITALIC or opens_in_lower_case(block.text):
        return False
    if not block.marker:
        return not in_comment and bool(_OPENS_WITH_THE_VERB.match(block.text))
    siblings = takewhile(lambda above: above.marker == block.marker, reversed(flow.blocks[:index]))
    before_list = index - 1 - len(list(siblings))
    in_comments_list = in_comment and before_list >= 0 and ends_with_colon(flow.blocks[before_list])
    return flow.has_thesis_bullet(block) and not in_comments_list


def _is_listed_under(flow: Flow, thesis: Thesis, index: int) -> bool:
    block = flow.blocks[index]
    if opens_in_lower_case(block.text):
        return True
    return (
        ends_with_colon(flow.blocks[thesis.own[0]])
        and block.kind == "item"
        and not (flow.has_thesis_bullet(block) and recommends(block.text))
    )


def _comment(flow: Flow, start: int, stop: int) -> list[int]:
    """From the word «Комментарии», or from italics right under the grade, to a subheading or the next thesis."""
    indexes = list(takewhile(lambda index: flow.blocks[index].kind != "heading", flow.running(start, stop)))
    if indexes and indexes[0] == start and flow.blocks[start].italic > ITALIC:
        return indexes
    return indexes[
        next((at for at, index in enumerate(indexes[:4]) if comment_opening(flow.blocks[index])), len(indexes)) :
    ]
