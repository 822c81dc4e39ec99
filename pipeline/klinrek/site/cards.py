"""What the pages that span documents need to know of each one."""

from dataclasses import dataclass

from klinrek.publication.volumes import Volume
from klinrek.site.wording import edition_of, title_of


@dataclass(frozen=True)
class Card:
    name: str
    title: str
    edition: str | None
    is_clinic: bool
    icd10: list[str]
    age_group: str | None
    approved: str | None
    revise_by: str | None
    newer_edition: str | None
    has_gaps: bool

    @classmethod
    def of(cls, volume: Volume) -> "Card":
        doc = volume.doc
        return cls(
            name=volume.name,
            title=title_of(doc, volume.name),
            edition=edition_of(doc),
            is_clinic=bool(doc.page),
            icd10=doc.icd10,
            age_group=volume.age_group,
            approved=doc.approved,
            revise_by=doc.revise_by,
            newer_edition=volume.newer_edition,
            has_gaps=bool(volume.gaps),
        )
