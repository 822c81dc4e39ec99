"""A thesis with its sub-list, grade and comment."""

import re
from typing import Any

from klinrek.model.units import Remark
from klinrek.parse.round_citations import closing_citation
from klinrek.parse.section import Part, Section, line_of
from klinrek.parse.theses.finder import find_theses
from klinrek.parse.theses.thesis import Thesis
from klinrek.parse.wording import comment_opening, is_against


def recommendations(section: Section) -> None:
    if section.part in (Part.METHOD, Part.ABBREVIATIONS, Part.TERMS):
        return
    for thesis in find_theses(section):
        if thesis.grades or section.part is Part.CARE:
            _emit(section, thesis)


def _emit(section: Section, thesis: Thesis) -> None:
    text = _text(section, thesis)
    section.emit(
        "sub_item" if thesis.lead_in else "graded_thesis" if thesis.grades else "ungraded_thesis",
        (thesis.lead_in.blocks if thesis.lead_in else []) + thesis.own + thesis.grade_blocks + thesis.comment,
        "recommendation",
        text,
        position=thesis.own[0],
        comment=_comment(section, thesis.comment),
        direction="against" if is_against(text) else "for",
        **_grade_fields(section, thesis),
        **_round_references(text),
    )


def _text(section: Section, thesis: Thesis) -> str:
    shared = thesis.lead_in.blocks if thesis.lead_in else []
    first, *rest = (section.blocks[index] for index in shared + thesis.own)
    lines = [first.text, *map(line_of, rest)]
    if thesis.lead_in:
        lines[len(shared) - 1] = lines[len(shared) - 1][: thesis.lead_in.cut]
    return re.sub(r"\n(?=\[\d)", " ", "\n".join(lines))


def _comment(section: Section, indexes: list[int]) -> str | None:
    blocks = [section.blocks[index] for index in indexes]
    lines = [block.text[comment_opening(block) :] if comment_opening(block) else line_of(block) for block in blocks]
    return "\n".join(filter(None, lines)) or None


def _grade_fields(section: Section, thesis: Thesis) -> dict[str, Any]:
    printed = " ".join(section.blocks[index].text for index in thesis.grade_blocks) or None
    if len(thesis.grades) == 1 and not thesis.grades[0].applies_to:
        return {"uur": thesis.grades[0].uur, "udd": thesis.grades[0].udd, "grade_printed": printed}
    unclear = not all(grade.applies_to for grade in thesis.grades) and thesis.grades
    remark = Remark(code="unlabelled_grades", detail="several grades, and the source does not say what each is for")
    return {"grades": thesis.grades, "grade_printed": printed, "remarks": [remark] if unclear else []}


def _round_references(text: str) -> dict[str, Any]:
    return {"refs": refs} if (refs := closing_citation(text)) else {}
