"""Choosing the documents and units of a build."""

import os
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from klinrek.base import register, reviews
from klinrek.base.cache import code_version
from klinrek.base.documents import read_document, read_manifest
from klinrek.base.editions import Editions, edition_of
from klinrek.base.hashes import FileHashes
from klinrek.base.layout import Base
from klinrek.base.units import hash_of, read_units
from klinrek.files import digest
from klinrek.model.approvals import Review, State, state_of
from klinrek.model.changes import Change
from klinrek.model.documents import Source
from klinrek.model.headings import section_number
from klinrek.model.patients import patient_fault
from klinrek.model.units import Audience, Doc, Unit
from klinrek.publication.volumes import Gap, Shown, Volume
from klinrek.russian.drugs import DrugNames, medicine_in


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
    reviews_hash: str
    fingerprint: str
    """Changes whenever anything in the loaded volumes, or the code that renders them, could."""

    def load(self, audience: Audience) -> Volume:
        document, units = read_document(self.base, self.name), read_units(self.base, self.name)
        doc = units[0].doc if units else document.doc
        shown, gaps = self._choose(units, audience)
        if audience == "patient":
            if doc.page and not shown:  # even the title of a clinic's page may be for doctors only
                doc, gaps = Doc(), []
            return Volume(self.name, audience, self.draft, doc, document.age_group, shown, gaps)
        return replace(
            Volume(self.name, audience, self.draft, doc, document.age_group, shown, gaps),
            developers=document.developers,
            references=document.references,
            source=self.source,
            newer_edition=self.newer_edition,
            previous_edition=str(edition_of(self.previous)) if self.previous else None,
            changes=self._changes(self.previous, units, shown) if self.previous else [],
        )

    def _choose(self, units: list[Unit], audience: Audience) -> tuple[list[Shown], list[Gap]]:
        shown: list[Shown] = []
        gaps: list[Gap] = []
        verdicts, drugs = self._verdicts(self.name), register.drug_names(self.base)
        for unit in units:
            if audience == "patient" and unit.type != "patient_info":
                continue
            state = self._state(unit, verdicts)
            if state == "rejected":
                continue
            withheld = audience == "patient" and _is_withheld(unit, drugs)
            if withheld or not self._admits(state):
                _widen(gaps, shown[-1].unit.id if shown else None, unit, withheld)
            else:
                shown.append(Shown(unit.model_copy(update={"remarks": []}), state, verdicts.get(unit.id)))
        return shown, gaps

    def _changes(self, previous: str, units: list[Unit], shown: list[Shown]) -> list[Change]:
        """Found among all units, or an unreviewed one would pass for removed; told only where both sides may show."""
        from klinrek.publication.changes import changes_between

        old, verdicts = read_units(self.base, previous), self._verdicts(previous)
        visible = {each.unit.id: each.unit for each in shown}
        visible |= {u.id: u.model_copy(update={"remarks": []}) for u in old if self._admits(self._state(u, verdicts))}
        return [
            replace(change, old=change.old and visible[change.old.id], new=change.new and visible[change.new.id])
            for change in changes_between(old, units)
            if all(unit.id in visible for unit in (change.old, change.new) if unit)
        ]

    def _admits(self, state: State) -> bool:
        return state == "approved" or (self.draft and state != "rejected")

    def _state(self, unit: Unit, verdicts: dict[str, Review]) -> State:
        review = verdicts.get(unit.id)
        return state_of(review, hash_of(self.base, unit) if review else "")

    def _verdicts(self, name: str) -> dict[str, Review]:
        return _reviews(self.base, self.reviews_hash).of(name)


@lru_cache(maxsize=1)
def _reviews(base: Base, _file_hash: str) -> reviews.Reviews:
    """One file holds every document's verdicts, so a process reads it once for each state that it is in."""
    return reviews.Reviews(base)


def _is_withheld(unit: Unit, drugs: DrugNames) -> bool:
    """A page's title stands above its passages, and no approval covers it."""
    in_title = unit.doc.page and medicine_in(unit.doc.title or "", drugs)
    return bool("patient" not in unit.audience or patient_fault(unit, drugs) or in_title)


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
        return [name, hashes.of(base.units_file(name)), verdicts, _pictures(base.images / name, hashes)]

    found = []
    for name in editions.shown(draft):
        source, previous, newer = sources.get(name), editions.previous(name), editions.newer(name)
        present = [(base.sources / file.file).is_file() for file in source.files] if source else []
        stored = [hashes.of(base.document_file(name)), contents(name), previous and contents(previous)]
        fingerprint = digest(common, stored, source and source.model_dump(), present, newer)
        found.append(
            Entry(base, name, draft, source, previous, str(newer) if newer else None, reviews_hash, fingerprint)
        )
    hashes.save()
    return found


def _pictures(folder: Path, hashes: FileHashes) -> list[tuple[str, str]]:
    files = sorted(file.name for file in os.scandir(folder) if file.is_file()) if folder.is_dir() else []
    return [(name, hashes.of(folder / name)) for name in files]
