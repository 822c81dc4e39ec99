"""The rule on what a patient may see."""

from klinrek.model.units import Unit
from klinrek.russian.drugs import DrugNames, medicine_in


def patient_fault(unit: Unit, drugs: DrugNames) -> str | None:
    """Why this unit must not reach a patient, or None when it may."""
    if unit.type != "patient_info":
        return f"only patient_info may be shown to patients, and this is {unit.type}"
    if unit.withheld:
        return f"it is marked as withheld ({unit.withheld})"
    if unit.drugs or unit.off_label or unit.zhnvlp or unit.dose or unit.contains_dose:
        return "it is marked as naming a drug or a dose"
    return next(filter(None, (medicine_in(text, drugs) for text in _readable(unit))), None)


def _readable(unit: Unit) -> list[str]:
    """Every piece of text in the unit, wherever an edit may have put it."""
    texts = [unit.body, *unit.path, unit.term, unit.label, unit.title, unit.grade_printed]
    # The rows are read together, for only the header tells grams of food from a dose.
    texts.append("\n".join(" ".join(row) for row in unit.rows))
    texts += [grade.applies_to for grade in unit.grades]
    texts += [text for item in unit.items for text in (item.text, *(option.text for option in item.options))]
    texts += [band.label for band in unit.bands]
    texts += [text for step in unit.steps for text in (step.text, *(branch.label for branch in step.branches))]
    texts += [text for correction in unit.corrections for text in (correction.original, correction.note)]
    return [text for text in texts if text]
