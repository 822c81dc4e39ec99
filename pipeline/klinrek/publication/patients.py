"""What a document as a whole, and not a unit by itself, keeps from patients."""

from klinrek.model.headings import heading_number
from klinrek.model.patients import patient_fault
from klinrek.model.units import Doc, Unit
from klinrek.russian.drugs import DrugNames, medicine_in


class PatientFilter:
    def __init__(self, name: str, doc: Doc, age_group: str | None, units: list[Unit], drugs: DrugNames) -> None:
        self._name, self._drugs = name, drugs
        self._doctors_images = {unit.image for unit in units if "patient" not in unit.audience}
        self.is_closed = bool(why_closed(doc, age_group, drugs))

    def withholds(self, unit: Unit) -> bool:
        borrowed = unit.image and (unit.image in self._doctors_images or not unit.image.startswith(f"{self._name}/"))
        return bool(self.is_closed or "patient" not in unit.audience or borrowed or patient_fault(unit, self._drugs))


def why_closed(doc: Doc, age_group: str | None, drugs: DrugNames) -> str | None:
    """A document's title and codes stand above its passages, and no approval covers them."""
    facts = filter(None, (doc.title, doc.page, age_group, *doc.icd10))
    return next(filter(None, (medicine_in(fact, drugs) for fact in facts)), None)


def needs_approval(unit: Unit) -> bool:
    """Even in a draft: no rule can read a picture, or tell that retyped text is no longer for doctors."""
    retyped = not parsed_for_patients(unit) if unit.origin else _stands_in_a_numbered_section(unit)
    return bool(unit.image or retyped)


def _stands_in_a_numbered_section(unit: Unit) -> bool:
    """All that tells where a person's own unit, or half of a split one, came from."""
    return not unit.doc.page and any((heading_number(top) or "")[:1].isdigit() for top in unit.path[:1])


def parsed_for_patients(unit: Unit) -> bool:
    return bool(unit.origin and any(rule.startswith("patient") for rule in unit.origin.rules))
