"""Running the rules over documents. Their findings are warnings, which an editor closes by judging the unit."""

import datetime
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from klinrek.base.documents import read_document, read_manifest
from klinrek.base.layout import Base
from klinrek.base.register import drug_names
from klinrek.base.units import scan_units
from klinrek.errors import KlinrekError
from klinrek.files import digest
from klinrek.model.units import Unit
from klinrek.parallel import in_parallel
from klinrek.review import memo
from klinrek.review.conflicts import open_conflicts
from klinrek.review.findings import Finding, Note


def doubts(base: Base, names: list[str], run: memo.Runner = in_parallel) -> dict[str, list[Finding]]:
    """Every warning of each document, whether or not its unit has been judged."""
    hashes, manifest = memo.file_hashes(base), read_manifest(base)
    pdfs = {name: base.sources / pdf.file for name in names if name in manifest and (pdf := manifest[name].pdf)}
    jobs = []
    for name in names:
        sha256 = hashes.of(pdfs[name]) if name in pdfs else None
        key = digest(memo.document_key(base, name, hashes), sha256, datetime.date.today().year)
        jobs.append((name, key, pdfs[name] if sha256 else None, sha256))
    hashes.save()
    known = {name: memo.load(base, f"doubts/{name}").get(key) for name, key, _, _ in jobs}
    due = [job for job in jobs if known[job[0]] is None]
    known.update(run(partial(_examine, base), due, "Reading for findings"))
    return {name: [*_conflicts(base, name), *(Finding(**each) for each in known[name])] for name in names}


def _examine(base: Base, job: tuple[str, str, Path | None, str | None]) -> tuple[str, list[dict[str, Any]]]:
    from klinrek.review.rules import DOCUMENT_RULES, UNIT_RULES
    from klinrek.review.rules.context import Context

    name, key, pdf, sha256 = job
    file = base.shown(base.units_file(name))
    units = [(line, unit) for line, unit in scan_units(base, name) if isinstance(unit, Unit)]
    texts = page_texts(base, pdf, sha256) if pdf and sha256 else []
    year = datetime.date.today().year
    context = Context(read_document(base, name), [unit for _, unit in units], drug_names(base), texts, year)
    found = [Finding.of("warning", note, file) for rule in DOCUMENT_RULES for note in rule(context)]
    for line, unit in units:
        notes = dict.fromkeys(note for rule in UNIT_RULES for note in rule(unit, context))
        found += [Finding.of("warning", note, file, line, unit) for note in notes]
    result = [asdict(finding) for finding in found]
    memo.keep(base, f"doubts/{name}", {key: result})
    return name, result


def page_texts(base: Base, pdf: Path, sha256: str) -> list[str]:
    """Kept, because every edit has its document examined again. A PDF that cannot be read has no pages."""
    from klinrek.review.pdf import SourcePdf

    texts: list[str] | None = memo.load(base, f"pages/{pdf.stem}").get(sha256)
    if texts is None:
        try:
            texts = SourcePdf(pdf).texts()
        except KlinrekError:
            return []
        memo.keep(base, f"pages/{pdf.stem}", {sha256: texts})
    return texts


def _conflicts(base: Base, name: str) -> Iterator[Finding]:
    conflicts = open_conflicts(base, name)
    for line, unit in scan_units(base, name) if conflicts else ():
        if isinstance(unit, Unit) and unit.id in conflicts:
            reason = f"the parser now reads this differently; see `klinrek review settle {unit.id}`"
            note = Note("conflict", reason, "Новый разбор расходится с вашей версией.")
            yield Finding.of("warning", note, base.shown(base.units_file(name)), line, unit)
