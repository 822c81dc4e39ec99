"""The default answer: a unit in its own words."""

from klinrek.model.units import Unit


def quotation(unit: Unit) -> str:
    """Whole and as printed, because a cut could drop the condition on which a dose depends."""
    text = f"{unit.term} — {unit.text}" if unit.type == "abbreviation" else unit.text
    return f"«{text}»\nКомментарий: «{unit.comment}»" if unit.comment else f"«{text}»"
