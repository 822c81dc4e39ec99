"""What stops a build."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

from klinrek.base import marks
from klinrek.base.aside import read_removed
from klinrek.base.documents import read_document, read_manifest
from klinrek.base.hashes import FileHashes
from klinrek.base.layout import Base
from klinrek.base.register import drug_names
from klinrek.base.units import BadLine, hash_of, scan_units
from klinrek.files import digest, read_text
from klinrek.model.schema import schema_faults
from klinrek.model.units import Unit
from klinrek.review import memo
from klinrek.review.faults import disagreements, unit_faults
from klinrek.review.findings import Finding, Note


def source_findings(base: Base, hashes: FileHashes) -> Iterator[Finding]:
    for source in read_manifest(base).values():
        for file in source.files:
            path = base.sources / file.file
            if not (sha256 := hashes.of(path)):
                yield Finding("warning", "source_missing", "the source file is missing", base.shown(path))
            elif sha256 != file.sha256:
                yield Finding("error", "source_changed", "the file no longer matches its hash", base.shown(path))


def page_errors(base: Base) -> Iterator[Finding]:
    """A page that was changed, or closed to patients, must not go on being published as it was."""
    for name, source in read_manifest(base).items():
        added = base.sources / source.text.file
        if added.suffix == ".md" and (path := read_document(base, name).doc.page):
            page = base.pages / f"{path}.md"
            # By lines, for git may change the line ends of one and not the other.
            if page.is_file() and added.is_file() and read_text(page).splitlines() != read_text(added).splitlines():
                reason = "it has changed since it was added; run `klinrek add pages`"
                yield Finding("error", "page_changed", reason, base.shown(page))


def unit_errors(base: Base, hashes: FileHashes) -> list[Finding]:
    keys = {name: memo.document_key(base, name, hashes) for name in base.names()}
    results = memo.remembered(base, "errors", keys, partial(_examine, base, keys))
    errors = [Finding(**error) for result in results.values() for error in result["errors"]]
    # An image in another document's folder is outside this document's key.
    borrowed = [error for result in results.values() for error in result["if_missing"]]
    errors += [Finding(**error) for error in borrowed if not (base.images / error["quote"]).is_file()]
    shared = memo.remembered(base, "shared-ids", {"all": digest(keys)}, lambda _: _shared_ids(base, keys))
    return errors + [Finding(**error) for error in shared["all"]]


def _examine(base: Base, keys: dict[str, str], name: str) -> dict[str, Any]:
    scanned = list(scan_units(base, name))
    file = base.shown(base.units_file(name))
    units = [(line, unit) for line, unit in scanned if isinstance(unit, Unit)]
    memo.keep(base, f"ids/{name}", {keys[name]: _first_lines(scanned)})
    borrowed = [(line, unit) for line, unit in units if unit.image and not unit.image.startswith(f"{name}/")]
    return {
        "errors": [asdict(error) for error in document_errors(base, name, scanned)],
        "if_missing": [asdict(Finding.of("error", _missing(unit), file, line, unit)) for line, unit in borrowed],
    }


def document_errors(base: Base, name: str, scanned: list[tuple[int, Unit | BadLine]]) -> Iterator[Finding]:
    file, lines = base.shown(base.units_file(name)), read_text(base.units_file(name)).split("\n")
    drugs, minted = drug_names(base), read_document(base, name).minted
    ended = {unit_id: marks.content_in(mark) for unit_id, mark in minted.items() if marks.is_retired(mark)}
    ended |= {unit.id: hash_of(base, unit) for unit in read_removed(base, name)}
    first_lines = _first_lines(scanned)
    for line, unit in scanned:
        if isinstance(unit, BadLine):
            yield Finding("error", "schema", unit.cause, file, line, unit.unit_id, unit.field)
            continue
        content, mark = hash_of(base, unit), minted.get(unit.id, marks.BY_PERSON)
        notes = list(unit_faults(unit, drugs))
        if (first := first_lines[unit.id]) != line:
            notes.append(_duplicate(f"{file}:{first}"))
        if ended.get(unit.id, content) != content:
            reason = "this id is retired, and cannot be given to other content"
            notes.append(Note("retired_id", reason, "Этот идентификатор принадлежал другой единице.", field="id"))
        if unit.image and unit.image.startswith(f"{name}/") and not (base.images / unit.image).is_file():
            notes.append(_missing(unit))
        if marks.is_edited(unit, content, mark):
            notes += [
                Note("schema", why, why, field=field) for field, why in schema_faults(json.loads(lines[line - 1]))
            ]
            notes += disagreements(unit) if mark and marks.content_in(mark) != content else ()
        yield from (Finding.of("error", note, file, line, unit) for note in notes)


def _first_lines(scanned: list[tuple[int, Unit | BadLine]]) -> dict[str, int]:
    return {unit.id: line for line, unit in reversed(scanned) if isinstance(unit, Unit)}


def _missing(unit: Unit) -> Note:
    return Note("image_missing", f"kb/images/{unit.image} is missing", "Нет файла рисунка.", unit.image, "image")


def _duplicate(where: str) -> Note:
    return Note("duplicate_id", f"this id is used twice; first at {where}", "Идентификатор повторяется.", field="id")


def _shared_ids(base: Base, keys: dict[str, str]) -> list[dict[str, Any]]:
    places: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for name, key in keys.items():
        file = base.shown(base.units_file(name))
        ids = memo.load(base, f"ids/{name}").get(key) or _first_lines(list(scan_units(base, name)))
        for unit_id, line in ids.items():
            places[unit_id].append((file, line))
    return [
        asdict(Finding.of("error", _duplicate("{}:{}".format(*first)), file, line)) | {"unit": unit_id}
        for unit_id, (first, *others) in places.items()
        for file, line in others
    ]
