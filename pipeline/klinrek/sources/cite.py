"""`klinrek cite`: a reference to a unit that can stand in any text file, and a check that it still holds."""

import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from klinrek.base.editions import Editions, edition_of
from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import documents_naming, find_unit, read_units, unit_state
from klinrek.errors import KlinrekError
from klinrek.files import read_text
from klinrek.model.headings import section_number
from klinrek.model.units import Unit
from klinrek.sources.outcome import Outcome, failure
from klinrek.sources.succession import lasting_hash

_MARK_LENGTH = 10
# Looser than what `reference` writes, so that a damaged reference is reported and not passed over.
_REFERENCE = re.compile(r"klinrek:(?P<id>[\w.-]+(?=@)|[a-z][\w-]*\.[\w.-]*\d\d)(?:@(?P<mark>\w*))?")


def reference(base: Base, unit_id: str) -> Outcome:
    name, unit = find_unit(base, unit_id)
    source = f"КР {edition}" if (edition := edition_of(name)) else None
    section = f"разд. {number}" if (number := section_number(unit.path)) else None
    pages = f"с. {'–'.join(dict.fromkeys(map(str, (unit.pages[0], unit.pages[-1]))))}" if unit.pages else None
    title = f"«{' '.join(unit.doc.title.split())}»" if unit.doc.title else None
    described = ", ".join(filter(None, (source, title, section, pages)))
    warnings = [] if unit_state(base, unit, Reviews(base).of(name)) == "approved" else ["this unit is not approved"]
    return Outcome(f"klinrek:{unit.id}@{_mark(base, unit)} {described}".strip(), False, warnings)


def check_references(base: Base, files: list[Path]) -> Iterator[Outcome]:
    checker, count = _Checker(base), 0
    for file in files:
        try:
            lines = read_text(file).split("\n")
        except (KlinrekError, OSError) as error:
            yield failure(error)
            continue
        for number, line in enumerate(lines, 1):
            for found in _REFERENCE.finditer(line):
                count += 1
                if problem := checker.problem(found["id"], found["mark"] or ""):
                    yield Outcome(f"{file}:{number}: {found['id']}: {problem.message}", problem.failed)
    yield Outcome(f"Checked {count} reference(s)")


class _Checker:
    def __init__(self, base: Base) -> None:
        self._base, self._editions, self._reviews = base, Editions(base), Reviews(base)
        self._units = cache(partial(read_units, base))

    def problem(self, unit_id: str, mark: str) -> Outcome | None:
        """A reference is held to the published edition; one that is still in draft only gives notice."""
        if len(mark) != _MARK_LENGTH:
            return failure("the reference is damaged; print it again with `klinrek cite`")
        if not (name := self._home(unit_id)):
            return failure("gone: the base has no such unit")
        editions = self._editions.of(name)
        in_force = max(name, self._editions.published(name), key=editions.index)
        if fault := self._fault(in_force, unit_id, mark):
            return failure(fault)
        if editions[-1] != in_force and (fault := self._fault(editions[-1], unit_id, mark)):
            return Outcome(f"holds for now, but once {editions[-1]} is promoted it is {fault}")
        return None

    def _home(self, unit_id: str) -> str | None:
        """The document that has the unit, or else a successor to it."""
        return next((name for name in documents_naming(self._base, unit_id) if self._heirs(name, unit_id)), None)

    def _heirs(self, name: str, unit_id: str) -> list[Unit]:
        units = self._units(name)
        return [unit for unit in units if unit.id == unit_id] or [unit for unit in units if unit_id in unit.replaces]

    def _fault(self, name: str, unit_id: str, mark: str) -> str | None:
        base, verdicts = self._base, self._reviews.of(name)
        heirs = [unit for unit in self._heirs(name, unit_id) if unit_state(base, unit, verdicts) != "rejected"]
        if not heirs:
            return f"gone: {name} does not have it, or it is rejected"
        if any(_mark(base, unit) == mark for unit in heirs):
            return None
        return f"changed: read {heirs[0].id} again, then renew the reference with `klinrek cite {heirs[0].id}`"


def _mark(base: Base, unit: Unit) -> str:
    return lasting_hash(base, unit)[-_MARK_LENGTH:]
