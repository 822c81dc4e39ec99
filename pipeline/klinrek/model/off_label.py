"""What a unit's off-label mark may claim. A guideline's `#` can stand on a drug, or only on its dose or route."""

import re

from klinrek.model.units import Unit
from klinrek.russian.printed_names import printed_name
from klinrek.russian.words import fold

IN_PART = "в части, отмеченной знаком #"


def off_label_text(unit: Unit) -> str:
    """The drugs, each with a reservation unless the `#` is on its name wherever it is named."""
    return ", ".join(printed_name(drug) + f" ({IN_PART})" * is_marked_in_part(drug, unit) for drug in unit.off_label)


def is_marked_in_part(drug: str, unit: Unit) -> bool:
    """A text with no `#` has its mark from an editor, about the drug as a whole."""
    text, name = fold(unit.body), fold(drug)
    word = name.strip().partition(" ")[0]
    stem = re.escape(word[: max(len(word) - 2, 4)])
    marks = re.findall(rf"(#[ \[]?)?(?<!\w){stem}", text)
    return "#" in text and not (marks and all(marks))
