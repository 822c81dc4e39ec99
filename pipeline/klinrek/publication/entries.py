"""Choosing the documents and units of a build."""

import json
import re
from dataclasses import dataclass, replace
from functools import lru_cache

from klinrek.base import register, reviews
from klinrek.base.cache import code_version
from klinrek.base.documents import read_document, read_manifest
from klinrek.base.editions import Editions, edition_of
from klinrek.base.hashes import FileHashes
from klinrek.base.layout import Base
from klinrek.base.units import read_units, unit_state
from klinrek.errors import KlinrekError
from klinrek.files import digest, sha256_of
from klinrek.model.approvals import Review, State
from klinrek.model.changes import Change
from klinrek.model.documents import Source
from klinrek.model.headings import section_number
from klinrek.model.units import Audience, Doc, Unit
from klinrek.publication.patients import PatientFilter, needs_approval
from klinrek.publication.volumes import Gap, Shown, Volume

_IMAGE = re.compile(rb'"image"\s*:\s*("[^"]+")')


@dataclass(frozen=True)
class Entry:
    """A cheap handle on a document of a build, to be passed to a worker that loads it."""

    base: Base
    name: str
    draft: bool
    source: Source | None
    previous: str | None
    """The name of the edition before it, if the base has one."""
    newer_edition: str | None
    units_hash: str
    reviews_hash: str
    fingerprint: str
    """Changes whenever anything in the loaded volumes, or the code that renders them, could."""

    def load(self, audience: Audience) -> Volume:
        document, units = read_document(self.base, self.name), read_units(self.base, self.name)
        if sha256_of(self.base.units_file(self.name)) != self.units_hash:  # or it would be cached under the old key
            raise KlinrekError(f"{self.base.units_file(self.name)}: it was saved during the build; build again")
        doc = units[0].doc if units else document.doc
        if audience == "patient":
            return self._for_patients(doc, document.age_group, units)
        shown, gaps = self._choose(units)
        return replace(
            Volume(self.name, audience, self.draft, doc, document.age_group, shown, gaps),
            developers=document.developers,
            references=document.references,
            source=self.source,
            newer_edition=self.newer_edition,
            previous_edition=str(edition_of(self.previous)) if self.previous else None,
            changes=self._changes(self.previous, units, shown) if self.previous else [],
        )

    def _for_patients(self, doc: Doc, age_group: str | None, units: list[Unit]) -> Volume:
        patients = PatientFilter(self.name, doc, age_group, units, register.drug_names(self.base))
        passages = [unit.model_copy(update={"doc": doc}) for unit in units if unit.type == "patient_info"]
        shown, gaps = self._choose(passages, patients)
        if patients.is_closed or (doc.page and not shown):  # even the title of a clinic's page may be for doctors only
            doc, age_group, gaps = Doc(), None, []
        return Volume(self.name, "patient", self.draft, doc, age_group, shown, gaps)

    def _choose(self, units: list[Unit], patients: PatientFilter | None = None) -> tuple[list[Shown], list[Gap]]:
        shown: list[Shown] = []
        gaps: list[Gap] = []
        verdicts = self._verdicts(self.name)
        for unit in units:
            state = unit_state(self.base, unit, verdicts)
            if state == "rejected":
                continue
            withheld = bool(patients and patients.withholds(unit))
            admitted = state == "approved" if patients and needs_approval(unit) else self._admits(state)
            if withheld or not admitted:
                _widen(gaps, shown[-1].unit.id if shown else None, unit, withheld)
            else:
                shown.append(Shown(unit.model_copy(update={"remarks": []}), state, verdicts.get(unit.id)))
        return shown, gaps

    def _changes(self, previous: str, units: list[Unit], shown: list[Shown]) -> list[Change]:
        """Found among all units, or an unreviewed one would pass for removed; told only where both sides may show."""
        from klinrek.publication.changes import changes_between

        old, verdicts = read_units(self.base, previous), self._verdicts(previous)
        visible = {each.unit.id: each.unit for each in shown}
        admitted = [unit for unit in old if self._admits(unit_state(self.base, unit, verdicts))]
        visible |= {unit.id: unit.model_copy(update={"remarks": []}) for unit in admitted}
        return [
            replace(change, old=change.old and visible[change.old.id], new=change.new and visible[change.new.id])
            for change in changes_between(old, units)
            if all(unit.id in visible for unit in (change.old, change.new) if unit)
        ]

    def _admits(self, state: State) -> bool:
        return state == "approved" or (self.draft and state != "rejected")

    def _verdicts(self, name: str) -> dict[str, Review]:
        return _reviews(self.base, self.reviews_hash).of(name)


@lru_cache(maxsize=1)
def _reviews(base: Base, _file_hash: str) -> reviews.Reviews:
    """One file holds every document's verdicts, so a process reads it once for each state that it is in."""
    return reviews.Reviews(base)


def _widen(gaps: list[Gap], after: str | None, unit: Unit, withheld: bool) -> None:
    gap = Gap(after, section_number(unit.path), unit.pages, 1, withheld)
    if gaps and (gaps[-1].after, gaps[-1].section, gaps[-1].withheld) == (after, gap.section, withheld):
        last = gaps.pop()
        gap = replace(gap, pages=sorted({*last.pages, *unit.pages}), count=last.count + 1)
    gaps.append(gap)


def entries(base: Base, draft: bool) -> list[Entry]:
    """Reads no file that is as it was at the last call."""
    editions, sources, hashes = Editions(base), read_manifest(base), FileHashes(base, "build")
    reviews_hash = hashes.of(base.kb / reviews.FILE)
    common = (code_version(), draft, hashes.of(base.config / register.FILE))

    def contents(name: str) -> list[object]:
        verdicts = hashes.remembered(name, reviews_hash, lambda: _reviews(base, reviews_hash).fingerprint(name))
        return [name, hashes.of(base.units_file(name)), verdicts, _pictures(base, name, hashes)]

    found = []
    for name in editions.shown(draft):
        source, previous, newer = sources.get(name), editions.previous(name), editions.newer(name)
        present = [(base.sources / file.file).is_file() for file in source.files] if source else []
        stored = [hashes.of(base.document_file(name)), contents(name), previous and contents(previous)]
        fingerprint = digest(common, stored, source and source.model_dump(), present, newer)
        states = (hashes.of(base.units_file(name)), reviews_hash, fingerprint)
        found.append(Entry(base, name, draft, source, previous, str(newer) if newer else None, *states))
    hashes.save()
    return found


def _pictures(base: Base, name: str, hashes: FileHashes) -> list[str]:
    """The hashes of the images that a document's units name, in whichever folder those are."""
    path = base.units_file(name)

    def named() -> str:
        return " ".join(map(json.loads, _IMAGE.findall(path.read_bytes())))

    return [hashes.of(base.images / image) for image in hashes.remembered(path.name, hashes.of(path), named).split()]
