"""Findings about a source: small rules, the weightiest first. A rule yields what it sees, or nothing."""

from collections.abc import Callable, Iterator

from klinrek.model.units import Unit
from klinrek.review.findings import Note
from klinrek.review.rules import checklist, doses, fidelity, typos
from klinrek.review.rules.context import Context

UNIT_RULES: list[Callable[[Unit, Context], Iterator[Note]]] = [
    doses.implausible_dose,
    doses.above_own_maximum,
    doses.unlike_other_doses,
    fidelity.number_not_on_page,
    fidelity.stale_fields,
    fidelity.remarks,
    fidelity.scale_key,
    checklist.addresses_doctors,
    checklist.weak_evidence,
    checklist.missing_grade,
    checklist.missing_reference,
    checklist.reference_beyond_list,
    checklist.off_label_without_dose,
    checklist.repeated_section,
    typos.ocr_damage,
    typos.read_by_ocr,
    typos.misspelt_word,
    typos.wrong_word,
    typos.doubled_word,
]

DOCUMENT_RULES: list[Callable[[Context], Iterator[Note]]] = [
    fidelity.document_remarks,
    checklist.closed_to_patients,
    checklist.overdue_revision,
    checklist.few_references,
    checklist.short_reference_list,
]
