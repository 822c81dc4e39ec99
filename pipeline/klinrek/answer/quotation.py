"""The default answer: a unit in its own words."""

from klinrek.model.units import Unit


def quotation(unit: Unit) -> str:
    """Whole and as printed, because a cut could drop the condition on which a dose depends."""
    text = f"{unit.term} — {unit.text}" if unit.type == "abbreviation" else unit.text
    lines = [_heading(unit), f"«{text}»", unit.comment and f"Комментарий: «{unit.comment}»"]
    return "\n".join(filter(None, lines))


def _heading(unit: Unit) -> str | None:
    """A patient's list of foods does not itself say whether they are allowed or forbidden: its heading does."""
    heading = unit.path[-1] if unit.type == "patient_info" and unit.path else None
    return None if heading in (None, unit.doc.title) or (len(unit.path) == 1 and not unit.doc.page) else heading
