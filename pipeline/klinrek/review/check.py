"""Checking a base."""

from collections.abc import Iterator

from klinrek.base.documents import read_manifest
from klinrek.base.layout import Base
from klinrek.base.register import drug_names
from klinrek.base.units import BadLine, scan_units
from klinrek.files import sha256_of
from klinrek.model.patients import patient_fault
from klinrek.review.findings import Finding


def check(base: Base) -> list[Finding]:
    return [*_sources(base), *_units(base)]


def find_errors(base: Base) -> list[Finding]:
    """Only what stops a build."""
    return [finding for finding in check(base) if finding.level == "error"]


def _sources(base: Base) -> Iterator[Finding]:
    for source in read_manifest(base).values():
        for file in source.files:
            path = base.sources / file.file
            if not path.is_file():
                yield Finding("warning", "source_missing", "the source file is missing", base.shown(path))
            elif sha256_of(path) != file.sha256:
                yield Finding("error", "source_changed", "the file no longer matches its hash", base.shown(path))


def _units(base: Base) -> Iterator[Finding]:
    seen: set[str] = set()
    drugs = drug_names(base)
    for name in base.names():
        file = base.shown(base.units_file(name))
        for line, unit in scan_units(base, name):
            if isinstance(unit, BadLine):
                yield Finding("error", "schema", unit.cause, file, line, unit.unit_id, unit.field)
                continue
            if unit.id in seen:
                yield Finding("error", "duplicate_id", "this id is used twice", file, line, unit.id, "id")
            seen.add(unit.id)
            if "patient" in unit.audience and (fault := patient_fault(unit, drugs)):
                yield Finding("error", "patient_medicine", fault, file, line, unit.id, "audience")
