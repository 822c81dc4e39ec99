"""Choosing the documents and units of a build."""

from dataclasses import dataclass, replace

from klinrek.base import register
from klinrek.base.cache import code_version, hash_or_none
from klinrek.base.documents import read_document, read_manifest
from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import hash_of, read_units
from klinrek.files import digest, sha256_of
from klinrek.model.approvals import Review, state_of
from klinrek.model.documents import Source
from klinrek.model.headings import section_number
from klinrek.model.patients import patient_fault
from klinrek.model.units import Audience, Unit
from klinrek.publication.volumes import Gap, Shown, Volume


@dataclass(frozen=True)
class Entry:
    """A cheap handle on a document of a build, to be passed to a worker that loads it."""

    base: Base
    name: str
    draft: bool
    reviews: dict[str, Review]
    source: Source | None
    fingerprint: str
    """Changes whenever anything in the loaded volumes, or the code that renders them, could."""

    def load(self, audience: Audience) -> Volume:
        document, units = read_document(self.base, self.name), read_units(self.base, self.name)
        doc = units[0].doc if units else document.doc
        volume = Volume(self.name, audience, self.draft, doc, document.age_group, *self._choose(units, audience))
        if audience == "patient":
            return volume
        return replace(volume, developers=document.developers, references=document.references, source=self.source)

    def _choose(self, units: list[Unit], audience: Audience) -> tuple[list[Shown], list[Gap]]:
        shown: list[Shown] = []
        gaps: list[Gap] = []
        drugs = register.drug_names(self.base)
        for unit in units:
            if audience == "patient" and unit.type != "patient_info":
                continue
            review = self.reviews.get(unit.id)
            state = state_of(review, hash_of(self.base, unit) if review else "")
            if state == "rejected":
                continue
            withheld = audience == "patient" and bool("patient" not in unit.audience or patient_fault(unit, drugs))
            if withheld or not (self.draft or state == "approved"):
                _widen(gaps, shown[-1].unit.id if shown else None, unit, withheld)
            else:
                shown.append(Shown(unit.model_copy(update={"remarks": []}), state, review))
        return shown, gaps


def _widen(gaps: list[Gap], after: str | None, unit: Unit, withheld: bool) -> None:
    gap = Gap(after, section_number(unit.path), unit.pages, 1, withheld)
    if gaps and (gaps[-1].after, gaps[-1].section, gaps[-1].withheld) == (after, gap.section, withheld):
        last = gaps.pop()
        gap = replace(gap, pages=sorted({*last.pages, *unit.pages}), count=last.count + 1)
    gaps.append(gap)


def entries(base: Base, draft: bool) -> list[Entry]:
    reviews, sources = Reviews(base), read_manifest(base)
    common = (code_version(), draft, hash_or_none(base.config / register.FILE))
    found = []
    for name in base.names():
        source = sources.get(name)
        files = [base.units_file(name), base.document_file(name), *sorted((base.images / name).glob("*"))]
        present = [(base.sources / file.file).is_file() for file in source.files] if source else []
        stored = [sha256_of(path) for path in files if path.is_file()]
        fingerprint = digest(common, name, stored, reviews.fingerprint(name), source, present)
        found.append(Entry(base, name, draft, reviews.of(name), source, fingerprint))
    return found
