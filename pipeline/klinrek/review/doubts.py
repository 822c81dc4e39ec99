"""Running the rules over documents. Their findings are warnings, which an editor closes by judging the unit."""

import datetime
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from klinrek.base.documents import read_document, read_manifest
from klinrek.base.editions import Editions, rank
from klinrek.base.layout import Base
from klinrek.base.register import drug_names
from klinrek.base.reviews import Reviews
from klinrek.base.units import scan_units
from klinrek.errors import KlinrekError
from klinrek.files import digest
from klinrek.model.units import Unit
from klinrek.parallel import in_parallel
from klinrek.review import memo
from klinrek.review.conflicts import open_conflicts
from klinrek.review.findings import Finding, Note
from klinrek.review.history import EarlierEditions, vanished_units


def doubts(base: Base, names: list[str], run: memo.Runner = in_parallel) -> dict[str, list[Finding]]:
    """Every warning of each document, whether or not its unit has been judged."""
    hashes, manifest = memo.file_hashes(base), read_manifest(base)
    pdfs = {name: base.sources / pdf.file for name in names if name in manifest and (pdf := manifest[name].pdf)}
    sources = {name: (pdf, hashes.of(pdf)) for name, pdf in pdfs.items()}
    year = datetime.date.today().year
    editions, reviews = Editions(base), Reviews(base)
    earlier = {name: [each for each in editions.of(name) if rank(each) < rank(name)] for name in names}
    keys = {}
    for name in names:
        past = [(memo.document_key(base, each, hashes), reviews.fingerprint(each)) for each in earlier[name]]
        keys[name] = digest(memo.document_key(base, name, hashes), sources.get(name), year, past)
    hashes.save()
    found = memo.remembered(base, "doubts", keys, partial(_examine, base, sources, earlier, year), run)
    return {name: [*_conflicts(base, name), *(Finding(**each) for each in found[name])] for name in names}


def _examine(
    base: Base, sources: dict[str, tuple[Path, str]], earlier: dict[str, list[str]], year: int, name: str
) -> list[dict[str, Any]]:
    from klinrek.review.rules import DOCUMENT_RULES, UNIT_RULES
    from klinrek.review.rules.context import Context

    file = base.shown(base.units_file(name))
    scanned = list(scan_units(base, name))
    units = [(line, unit) for line, unit in scanned if isinstance(unit, Unit)]
    texts = page_texts(base, *sources[name]) if name in sources else []
    context = Context(read_document(base, name), [unit for _, unit in units], drug_names(base), texts, year)
    found = [Finding.of("warning", note, file) for rule in DOCUMENT_RULES for note in rule(context)]
    ids = [unit.id if isinstance(unit, Unit) else unit.unit_id for _, unit in scanned]
    found += [Finding.of("warning", note, file) for note in vanished_units(base, name, context.document, ids)]
    past = EarlierEditions(base, earlier[name])
    for line, unit in units:
        notes = dict.fromkeys(note for rule in UNIT_RULES for note in rule(unit, context))
        found += [Finding.of("warning", note, file, line, unit) for note in (*past.notes(unit), *notes)]
    return [asdict(finding) for finding in found]


def page_texts(base: Base, pdf: Path, sha256: str) -> list[str]:
    """Kept, because every edit has its document examined again. A PDF that cannot be read has no pages."""

    def read(_name: str) -> list[str]:
        from klinrek.review.pdf import SourcePdf

        return SourcePdf(pdf).texts()

    try:
        kept = memo.remembered(base, "pages", {pdf.stem: sha256}, read)
    except (KlinrekError, FileNotFoundError):
        return []
    return list(kept[pdf.stem])


def _conflicts(base: Base, name: str) -> Iterator[Finding]:
    conflicts = open_conflicts(base, name)
    for line, unit in scan_units(base, name) if conflicts else ():
        if isinstance(unit, Unit) and unit.id in conflicts:
            reason = f"the parser now reads this differently; see `klinrek review settle {unit.id}`"
            note = Note("conflict", reason, "Новый разбор расходится с вашей версией.")
            yield Finding.of("warning", note, base.shown(base.units_file(name)), line, unit)
