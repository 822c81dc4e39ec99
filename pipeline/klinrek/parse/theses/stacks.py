"""Several grade lines under one thesis, each with a label such as «Для детей:»."""

from klinrek.parse.theses.starts import CITATION_ONLY, is_label
from klinrek.parse.theses.thesis import Flow, Thesis
from klinrek.parse.wording import advises, comment_opening

_SHORT_LABEL_WORDS = 4


def stacks_on(flow: Flow, thesis: Thesis, between: list[int]) -> bool:
    """Whether the next grade line, with `between` before it, also belongs to `thesis`."""
    if len(between) != 1:
        return not between
    block = flow.blocks[between[0]]
    short_label = block.text.endswith(":") and len(block.text.split()) <= _SHORT_LABEL_WORDS
    return bool(comment_opening(block)) or short_label or (is_label(block) and _labels_lead(flow, thesis))


def add_grade(flow: Flow, thesis: Thesis, index: int, between: list[int]) -> None:
    if between and comment_opening(flow.blocks[between[0]]):
        thesis.comment += between
    elif between:
        if thesis.grade_blocks[0] in flow.grades and _labels_lead(flow, thesis):
            thesis.grade_blocks.insert(0, thesis.own.pop())
        thesis.labels[index] = between[0]
        thesis.grade_blocks += between
    thesis.grade_blocks.append(index)
    for after in flow.running(index + 1, min(index + 2, len(flow.blocks))):
        if CITATION_ONLY.fullmatch(flow.blocks[after].text):
            thesis.own.append(after)
        elif not _labels_lead(flow, thesis) and _trails(flow, after):
            thesis.labels[index] = after
            thesis.grade_blocks.append(after)


def read_grades(flow: Flow, thesis: Thesis) -> None:
    first, *_ = thesis.grade_blocks
    labels = thesis.labels if first in flow.grades else thesis.labels | {first + 1: first}
    for index in filter(flow.grades.__contains__, thesis.grade_blocks):
        grade = flow.grades[index]
        if index in labels:
            if thesis.grades and thesis.grades[-1] == grade:
                thesis.grades.pop()  # The same grade, in its short and its long form.
            grade = grade.model_copy(update={"applies_to": flow.blocks[labels[index]].text.strip(" :;,.–-")})
        thesis.grades.append(grade)


def _labels_lead(flow: Flow, thesis: Thesis) -> bool:
    first = thesis.grade_blocks[0]
    ends_in_label = len(thesis.own) > 1 and thesis.own[-1] == first - 1 and is_label(flow.blocks[first - 1])
    return first not in flow.grades or ends_in_label


def _trails(flow: Flow, index: int) -> bool:
    """A label after its grade is in lower case, on the grade's line or in its type."""
    block, grade = flow.blocks[index], flow.blocks[index - 1]
    same_line = not block.boxes or block.boxes[0] == grade.boxes[-1]
    if comment_opening(block) or block.text[0].isupper() or block.text.endswith(":"):
        return False
    if is_label(block):
        return same_line or (block.kind == "paragraph" and block.bold > 0.7)
    return bool(block.boxes) and same_line and len(block.text) < 80 and not advises(block.text) and block.text[0] == "("
