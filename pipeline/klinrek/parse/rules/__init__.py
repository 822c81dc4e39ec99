"""The rules, in order. Each claims blocks of a section that earlier rules left free; `prose` takes the rest.

The first four reshape the blocks, and must come before any is claimed.
"""

from collections.abc import Callable

from klinrek.parse.rules.abbreviations import abbreviations
from klinrek.parse.rules.criteria import criteria
from klinrek.parse.rules.definitions import definitions
from klinrek.parse.rules.figures import figures
from klinrek.parse.rules.graded_tables import unfold_graded_tables
from klinrek.parse.rules.patient_info import patient_info
from klinrek.parse.rules.prose import prose
from klinrek.parse.rules.quality import quality_criteria
from klinrek.parse.rules.recommendations import recommendations
from klinrek.parse.rules.scales import scales
from klinrek.parse.rules.small_print import endnotes, legends
from klinrek.parse.rules.tables import tables
from klinrek.parse.section import Section
from klinrek.parse.tables.captions import join_captions
from klinrek.parse.tables.notes import split_notes

RULES: tuple[Callable[[Section], None], ...] = (
    unfold_graded_tables,
    join_captions,
    split_notes,
    endnotes,
    abbreviations,
    definitions,
    patient_info,
    quality_criteria,
    recommendations,
    criteria,
    scales,
    figures,
    tables,
    legends,
    prose,
)
