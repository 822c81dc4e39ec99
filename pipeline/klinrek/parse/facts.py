"""What is read from a unit's own text: references, drugs, doses, and who may see it."""

from klinrek.model.patients import patient_fault
from klinrek.model.units import Unit
from klinrek.russian.amounts import find_doses
from klinrek.russian.citations import cited_numbers
from klinrek.russian.drugs import DrugNames


def text_facts(body: str, drugs: DrugNames) -> dict[str, object]:
    """The fields of a unit that follow from its text and comment."""
    mentions = drugs.find(body)
    return {
        "refs": cited_numbers(body),
        "drugs": list(dict.fromkeys(mention.name for mention in mentions)),
        "off_label": list(dict.fromkeys(mention.name for mention in mentions if mention.off_label)),
        "zhnvlp": list(dict.fromkeys(mention.name for mention in mentions if mention.zhnvlp)),
        "contains_dose": bool(find_doses(body)),
    }


def with_audience(unit: Unit, drugs: DrugNames) -> Unit:
    """Open a passage of patient information to patients, or record why it is withheld."""
    if unit.type != "patient_info":
        return unit
    unmarked = unit.model_copy(update={"drugs": [], "off_label": [], "zhnvlp": [], "contains_dose": False})
    reason = unit.withheld or patient_fault(unmarked, drugs) or patient_fault(unit, drugs)
    return unit.model_copy(update={"withheld": reason, "audience": ["doctor"] if reason else ["doctor", "patient"]})
