"""The facts on a guideline's title page."""

import re
from dataclasses import dataclass, field

from klinrek.model.documents import Edition
from klinrek.read.blocks import Reading


@dataclass
class TitleFacts:
    edition: Edition | None = None
    title: str | None = None
    approved: str | None = None
    revise_by: str | None = None
    icd10: list[str] = field(default_factory=list)
    age_group: str | None = None
    developers: list[str] = field(default_factory=list)


def title_facts(reading: Reading) -> TitleFacts:
    approved = re.search(r"Год утверждения\D{0,40}(20\d\d)", reading.cover)
    revise_by = re.search(r"не позднее\D{0,10}(20\d\d)", reading.cover)
    return TitleFacts(approved=approved[1] if approved else None, revise_by=revise_by[1] if revise_by else None)
