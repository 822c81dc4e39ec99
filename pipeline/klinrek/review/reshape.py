"""What an edit does to a unit. Nothing here touches a file; a part that needs an id gets `NEW_ID`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rapidfuzz.fuzz import partial_ratio

from klinrek.errors import KlinrekError
from klinrek.files import validated
from klinrek.model.units import Span, Step, Unit, UnitType
from klinrek.parse.facts import text_facts, with_audience
from klinrek.parse.wording import is_against
from klinrek.read.blocks import Table, enclosing
from klinrek.review.findings import Refusal
from klinrek.review.scale_correction import corrected_scale
from klinrek.russian.drugs import DrugNames

NEW_ID = "new"
WITHHELD_BY_EDITOR = "withheld by an editor"
_FIXED = ("id", "doc", "origin")
_GRADE_FIELDS = ("uur", "udd", "grades", "grade_printed")
_OWN_FIELDS: dict[str, tuple[UnitType, ...]] = {
    **dict.fromkeys(_GRADE_FIELDS, ("recommendation", "quality_criterion")),
    **dict.fromkeys(("items", "bands"), ("scale",)),
    "direction": ("recommendation",),
    "term": ("abbreviation", "definition"),
    "dose": ("dose_row",),
    "steps": ("algorithm",),
    "withheld": ("patient_info",),
}


def changed(unit: Unit, fields: Mapping[str, Any], drugs: DrugNames) -> Unit:
    """The unit with these fields set. What follows from them is updated, unless `fields` changes that too."""
    for name in _FIXED:
        if name in fields:
            raise KlinrekError(f"{unit.id}: {name}: cannot be edited")
    old = unit.model_dump(mode="json")
    given = {name: value for name, value in fields.items() if name not in old or value != old[name]}
    cleared = _foreign_fields(given["type"]) if "type" in given else {}
    new = validated(Unit, old | cleared | given, unit.id)
    for follow in (_text_from_rows, _text_from_dose, _text_from_steps, _spans, _pages_and_boxes):
        new = new.model_copy(update=_without(follow(unit, new), given))
    new = new.model_copy(update=_without(_facts(unit, new, drugs), given))
    if new.type == "recommendation" and "direction" not in given and _turned(unit, new):
        new.direction = "against" if is_against(new.text) else "for"
    return _with_readers(new, given, drugs)


def _without(fields: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in given}


def _foreign_fields(kind: object) -> dict[str, Any]:
    return {name: empty_value(name) for name, kinds in _OWN_FIELDS.items() if kind not in kinds}


def empty_value(name: str) -> Any:
    """None for a field that must be given, which validation then refuses."""
    field = Unit.model_fields[name]
    return None if field.is_required() else field.get_default(call_default_factory=True)


def _turned(old: Unit, new: Unit) -> bool:
    return old.type != new.type or is_against(old.text) != is_against(new.text)


def _text_from_rows(old: Unit, new: Unit) -> dict[str, Any]:
    before = Table(old.rows).text
    return {"text": new.text.replace(before, Table(new.rows).text, 1)} if before and new.rows else {}


def _text_from_dose(old: Unit, new: Unit) -> dict[str, Any]:
    if old.dose and new.dose and new.text.count(old.dose) == 1:
        return {"text": new.text.replace(old.dose, new.dose)}
    return {}


def _text_from_steps(old: Unit, new: Unit) -> dict[str, Any]:
    """Steps go into the text, which search reads, in place of the loose words of the picture."""
    if not new.steps or old.steps == new.steps:
        return {}
    lines, earlier = _step_lines(new.steps), _step_lines(old.steps)
    said = set(re.findall(r"\w+", " ".join(lines).lower()))
    caption, *rest = [line for line in new.text.split("\n") if line not in earlier] or [""]
    notes = [line for line in rest if not set(re.findall(r"\w+", line.lower())) <= said]
    return {"text": "\n".join(filter(None, [caption, *lines, *notes]))}


def _spans(old: Unit, new: Unit) -> dict[str, Any]:
    """A merged cell that no longer fits the rows would hide the text under it."""

    def fits(span: Span) -> bool:
        rows = new.rows[span.row : span.row + span.rows]
        cells = [cell for row in rows for cell in row[span.column : span.column + span.columns]]
        return len(cells) == span.rows * span.columns and not any(cells[1:])

    return {"spans": list(filter(fits, new.spans))} if old.rows != new.rows else {}


def _pages_and_boxes(old: Unit, new: Unit) -> dict[str, Any]:
    return {"boxes": [box for box in new.boxes if box.page in new.pages]} if old.pages != new.pages else {}


def _facts(old: Unit, new: Unit, drugs: DrugNames) -> dict[str, Any]:
    """Apply only the difference that the edit makes, so that what a person set by hand stays."""
    before: dict[str, Any] = text_facts(old.body, drugs)
    after: dict[str, Any] = text_facts(new.body, drugs)
    facts: dict[str, Any] = {}
    for name in (name for name in after if before[name] != after[name]):
        if isinstance(after[name], list):
            kept = [each for each in getattr(new, name) if each in after[name] or each not in before[name]]
            merged = list(dict.fromkeys(kept + [each for each in after[name] if each not in before[name]]))
            facts[name] = sorted(merged) if name == "refs" else merged
        else:
            facts[name] = after[name]
    return facts


def _with_readers(unit: Unit, given: Mapping[str, Any], drugs: DrugNames) -> Unit:
    if unit.type != "patient_info":
        return unit if "audience" in given else unit.model_copy(update={"audience": ["doctor"]})
    if "audience" in given:
        reason = None if "patient" in unit.audience else unit.withheld or WITHHELD_BY_EDITOR
        return unit.model_copy(update={"withheld": reason})
    return with_audience(unit, drugs) if "type" in given or "withheld" in given else unit


def corrected(unit: Unit, original: str, wording: str, note: str, drugs: DrugNames) -> Unit:
    """Replace the author's `original` with `wording`; readers see the original and the note."""
    whole = re.compile(rf"(?<!\w)(?<!\d[.,]){re.escape(original)}(?!\w|[.,]\d)")
    if not original.strip() or (count := len(whole.findall(unit.body))) == 0:
        raise Refusal(f"{unit.id}: «{original}» is not in the text", f"В тексте нет «{original}».")
    if count > 1:
        raise Refusal(
            f"{unit.id}: «{original}» is in the text {count} times; quote more of it",
            f"«{original}» встречается несколько раз. Выделите больше слов.",
        )

    def mended(text: str) -> str:
        return whole.sub(lambda _: wording, text)

    fields: dict[str, Any] = {
        name: mended(text) for name in ("text", "comment", "dose") if (text := getattr(unit, name))
    }
    fields["rows"] = [[mended(cell) for cell in row] for row in unit.rows]
    fields |= corrected_scale(unit, original, wording, mended)
    fields["corrections"] = [*(each.model_dump() for each in unit.corrections), {"original": original, "note": note}]
    return changed(unit, fields, drugs)


def _step_lines(steps: Sequence[Step]) -> list[str]:
    texts = {step.id: " ".join(step.text.split()) for step in steps}
    lines = []
    for step in steps:
        ways = [f"{branch.label} → {texts.get(branch.to, branch.to)}".strip() for branch in step.branches]
        lines.append(f"{texts[step.id]} ({'; '.join(ways)})" if ways else texts[step.id])
    return lines


def halves(unit: Unit, at: int, drugs: DrugNames) -> list[Unit]:
    """Cut `unit.body` at an offset. The grade stays with the first part: on the wrong thesis it would mislead."""
    if unit.rows or unit.items or unit.steps:
        raise Refusal(
            f"{unit.id}: a table, scale or algorithm cannot be split; edit it and add a unit",
            "Таблицу, шкалу и алгоритм разделить нельзя. Исправьте эту единицу и добавьте новую.",
        )
    head, tail = unit.body[:at].strip(), unit.body[at:].strip()
    if at <= 0 or not head or not tail:
        raise Refusal(f"{unit.id}: one of the parts would be empty", "Одна из частей осталась бы пустой.")
    in_text = at < len(unit.text)
    first = {"text": head, "comment": None} if in_text else {"comment": head[len(unit.text) :].strip() or None}
    second = {"text": unit.text[at:].strip(), "comment": unit.comment} if in_text else {"text": tail}
    goes_on = unit.type in ("criteria", "patient_info") or (unit.type == "recommendation" and in_text)
    kind = unit.type if goes_on else "prose"
    place = unit.model_dump(mode="json", include={"path", "pages", "boxes"})
    parts = [changed(unit, first, drugs), written(unit, place | {"type": kind} | second, drugs)]
    parts[0].corrections, parts[1].corrections = [], []
    for correction in unit.corrections:
        # The corrected wording is not stored, so the note goes where the text is most like the original.
        max(parts, key=lambda part: partial_ratio(correction.original, part.body)).corrections.append(correction)
    if unit.type == "patient_info" and "patient" not in unit.audience:
        # Only a medicine can be cut off; any other reason holds for both parts.
        for_medicine = unit.withheld and unit.withheld == _withheld_for(unit, None, drugs).withheld
        reason = None if for_medicine else unit.withheld or WITHHELD_BY_EDITOR
        parts = [_withheld_for(part, reason, drugs) for part in parts]
    return parts


def _withheld_for(unit: Unit, reason: str | None, drugs: DrugNames) -> Unit:
    """With no reason given, the unit's own text decides."""
    return with_audience(unit.model_copy(update={"withheld": reason}), drugs)


def joined(first: Unit, second: Unit, drugs: DrugNames) -> Unit:
    """One unit, with the first's id and type. After a comment, the second's text continues that comment."""
    _refuse_lossy_merge(first, second)
    fields: dict[str, Any] = {"rows": first.rows + second.rows}
    if first.dose and second.dose:
        fields["dose"] = f"{first.dose}\n{second.dose}"
    if first.comment or (first.all_grades and not second.all_grades):
        fields["comment"] = _continued(first.comment or "", second.body)
    else:
        fields |= {"text": _continued(first.text, second.text), "comment": second.comment}
    if second.all_grades:
        fields |= second.model_dump(mode="json", include={*_GRADE_FIELDS, "type"})
    if first.type == "patient_info" and "patient" not in second.audience:
        fields["withheld"] = first.withheld or second.withheld or WITHHELD_BY_EDITOR
    fields |= {
        "pages": sorted({*first.pages, *second.pages}),
        "boxes": enclosing(first.boxes + second.boxes),
        "replaces": list(dict.fromkeys([*first.replaces, *second.replaces, second.id])),
        "corrections": first.corrections + second.corrections,
        "remarks": first.remarks + second.remarks,
    }
    return changed(first, fields, drugs)


def _refuse_lossy_merge(first: Unit, second: Unit) -> None:
    both = f"{first.id}, {second.id}"
    if first.all_grades and second.all_grades and first.all_grades != second.all_grades:
        raise Refusal(
            f"{both}: they have different grades; merging would lose one",
            "У этих единиц разные уровни УУР и УДД: один из них пропал бы.",
        )
    if first.dose and second.dose and set(first.drugs) != set(second.drugs):
        raise Refusal(
            f"{both}: they are doses of different drugs; merging would mix them",
            "Это дозы разных препаратов: после объединения они перепутались бы.",
        )
    is_structured = first.rows or second.rows or second.items or second.bands or second.steps or second.image
    if is_structured and not (first.rows and second.rows):
        raise Refusal(
            f"{both}: a table, scale or picture cannot be merged with other text",
            "Таблицу, шкалу или рисунок нельзя объединить с другим текстом.",
        )


def _continued(text: str, more: str) -> str:
    return (" " if more[:1].islower() else "\n").join((text, more)).strip()


def written(neighbour: Unit, fields: Mapping[str, Any], drugs: DrugNames) -> Unit:
    """A person's own unit, under the headings and on the last page of `neighbour` unless `fields` says otherwise."""
    blank = Unit(
        id=NEW_ID,
        doc=neighbour.doc,
        path=neighbour.path,
        type="prose",
        text="",
        audience=["doctor"],
        pages=neighbour.pages[-1:],
    )
    return changed(blank, fields, drugs)
