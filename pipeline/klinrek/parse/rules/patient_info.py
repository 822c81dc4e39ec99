"""Passages of Приложение В."""

from klinrek.parse.rules.prose import passages
from klinrek.parse.section import Part, Section


def patient_info(section: Section) -> None:
    if section.part is Part.PATIENT:
        for passage in passages(section, enough=1):
            section.emit("patient_info", passage, "patient_info", section.text_of(passage))
