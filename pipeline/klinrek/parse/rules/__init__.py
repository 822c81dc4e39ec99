"""The rules, in order. Each claims blocks of a section that earlier rules left free; `prose` takes the rest."""

from collections.abc import Callable

from klinrek.parse.rules.abbreviations import abbreviations
from klinrek.parse.rules.patient_info import patient_info
from klinrek.parse.rules.prose import prose
from klinrek.parse.rules.recommendations import recommendations
from klinrek.parse.section import Section

RULES: tuple[Callable[[Section], None], ...] = (
    abbreviations,
    patient_info,
    recommendations,
    prose,
)
