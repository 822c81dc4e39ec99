"""Several grade lines under one thesis, each with a label such as «Для детей:»."""

import re

from klinrek.parse.theses.starts import CITATION_ONLY
from klinrek.parse.theses.thesis import Flow, Thesis
from klinrek.parse.wording import advises, comment_opening

_LABEL = re.compile(r"[(–-]?\s?(?:[Дд]ля|[Уу]|[Пп]ри|[Вв] отношении)\s[^\[\d]{2}[^\[]{0,110}")


def stacks_on(flow: Flow, thesis: Thesis, between: list[int]) -> bool:
    """Whether the next grade line, with `between` before it, also belongs to `thesis`."""
    if not between:
        return True
    return len(between) == 1 and between[0] == thesis.end and _is_label(flow, between[0]) and _labels_lead(flow, thesis)


def add_grade(flow: Flow, thesis: Thesis, index: int, label: list[int]) -> None:
    if label and thesis.grade_blocks[0] in flow.grades:
        thesis.grade_blocks.insert(0, thesis.own.pop())
    thesis.grade_blocks += [*label, index]
    after = flow.running(index + 1, min(index + 2, len(flow.blocks)))
    if after and CITATION_ONLY.fullmatch(flow.blocks[after[0]].text):
        thesis.own += after
    elif after and not _labels_lead(flow, thesis) and _trails(flow, after[0]):
        thesis.grade_blocks += after


def read_grades(flow: Flow, thesis: Thesis) -> None:
    side = 1 if thesis.grade_blocks[0] in flow.grades else -1
    for index in filter(flow.grades.__contains__, thesis.grade_blocks):
        labelled = index + side in thesis.grade_blocks and index + side not in flow.grades
        label = flow.blocks[index + side].text.strip(" :;,.–-") if labelled else None
        thesis.grades.append(flow.grades[index].model_copy(update={"applies_to": label}))


def _is_label(flow: Flow, index: int) -> bool:
    text = flow.blocks[index].text
    return flow.blocks[index].is_text and bool(_LABEL.fullmatch(text)) and not advises(text)


def _labels_lead(flow: Flow, thesis: Thesis) -> bool:
    first = thesis.grade_blocks[0]
    return first not in flow.grades or (
        len(thesis.own) > 1 and thesis.own[-1] == first - 1 and _is_label(flow, first - 1)
    )


def _trails(flow: Flow, index: int) -> bool:
    """A label after its grade is in lower case, on the grade's line or in its type."""
    block, grade = flow.blocks[index], flow.blocks[index - 1]
    same_line = not block.boxes or block.boxes[0] == grade.boxes[-1]
    if comment_opening(block) or block.text[0].isupper() or block.text.endswith(":"):
        return False
    if _is_label(flow, index):
        return same_line or (block.kind == "paragraph" and block.bold > 0.7)
    return bool(block.boxes) and same_line and len(block.text) < 80 and not advises(block.text) and block.text[0] == "("
