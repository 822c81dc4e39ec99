"""The work on one document, in a worker: read, parse, merge with what the base holds, and stage the result."""

import hashlib
import pickle
from pathlib import Path

from klinrek.base.documents import read_document, write_document
from klinrek.base.editions import edition_of
from klinrek.base.layout import Base
from klinrek.base.register import drug_names
from klinrek.base.reparse import Merged, merge_parse
from klinrek.base.units import read_units, write_units
from klinrek.errors import KlinrekError
from klinrek.files import write_file
from klinrek.model.documents import Document, Edition
from klinrek.model.units import Doc, Remark, Unit
from klinrek.parse import PARSER_VERSION
from klinrek.parse.document import Parsed, parse_document
from klinrek.parse.pages import parse_page
from klinrek.parse.title_page import TitleFacts, title_facts
from klinrek.publication.patients import parsed_for_patients
from klinrek.read.blocks import Reading
from klinrek.read.markdown import read_markdown
from klinrek.read.ministry import read_ministry
from klinrek.read.pdf.reader import read_pdf
from klinrek.sources.facts import described, ministry_facts, missing_facts, stored_facts, with_edits
from klinrek.sources.incoming import Incoming
from klinrek.sources.jobs import Job
from klinrek.sources.locate import with_pages
from klinrek.sources.remove import withdrawn_from
from klinrek.sources.staging import Staged, stage_of, staging_folder


def identify(base: Base, ocr: bool, file: Incoming) -> Edition | None:
    """The id that a file states inside itself."""
    if file.kind == "json":
        return read_ministry(file.path).edition
    reading = read_pdf(file.path, ocr=ocr)
    write_file(_kept_reading(base, file.sha256), pickle.dumps(reading))
    return title_facts(reading).edition


def ingest(job: Job) -> Staged:
    base, name = job.base, job.name
    before = read_document(base, name)
    holder = next((place for place in (base, withdrawn_from(base)) if place.units_file(name).exists()), None)
    stored = read_units(holder, name) if holder else []
    if job.parse:
        document, merged, warnings = _parse_and_merge(job, before, stored)
        units, outdated = merged.units, merged.outdated
    else:
        document = before if before.doc.page else _described(job, before, stored_facts(before))
        units, outdated, warnings = stored, [], []
    doc = with_edits(document.doc, before.doc, stored[0].doc) if stored and before.parser else document.doc
    stage = stage_of(base, name)
    _copy_sources(job, stage)
    write_units(stage, name, (unit.model_copy(update={"doc": doc}) for unit in units))
    write_document(stage, name, document)
    unused = {unit.image for unit in stored if unit.image} - {unit.image for unit in units}
    ids = [unit.id for unit in units]
    return Staged(name, job.source, job.given, ids, outdated, unused, warnings + missing_facts(doc))


def _parse_and_merge(job: Job, before: Document, stored: list[Unit]) -> tuple[Document, Merged, list[str]]:
    arrival = job.arrivals.get(job.source.text.file)
    document, parsed = _parse_page(job, arrival, before) if arrival and arrival.root else _parse_guideline(job, before)
    if not parsed.units:
        raise KlinrekError(
            "; ".join([f"{job}: no text was found in it", *(each.detail for each in parsed.remarks[:1])])
        )
    for image, content in parsed.images.items():
        write_file(job.base.images / image, content)
    merged = merge_parse(job.base, job.name, parsed.units, stored, before.minted, job.new_source)
    found = {"remarks": parsed.remarks, "references": parsed.references, "minted": merged.minted}
    document = document.model_copy(update={"parser": PARSER_VERSION, **found})
    closed = document.doc.page and not any(unit.type == "patient_info" for unit in parsed.units)
    if closed:
        merged.units = list(map(_closed_to_patients, merged.units))
    return document, merged, [*(remark.detail for remark in parsed.remarks), *merged.conflicts]


def _closed_to_patients(unit: Unit) -> Unit:
    """An edited passage outlives a new parse, but not as patients' text on a page that is no longer for them."""
    if "patient" not in unit.audience or not parsed_for_patients(unit):
        return unit
    return unit.model_copy(update={"audience": ["doctor"], "withheld": "the page is no longer for patients"})


def _parse_page(job: Job, file: Incoming, before: Document) -> tuple[Document, Parsed]:
    page = read_markdown(file.path, file.root or file.path.parent)
    doc = Doc(title=job.given.title or page.title, page=file.page)
    parsed = parse_page(page.reading, job.name, doc, page.audience, drug_names(job.base))
    return before.model_copy(update={"doc": doc}), parsed


def _parse_guideline(job: Job, before: Document) -> tuple[Document, Parsed]:
    path = job.path_of(job.source.text)
    if _is_json(job):
        found = read_ministry(path)
        reading, facts, printed = found.reading(), ministry_facts(found), _companion(job)
    else:
        reading = printed = _read_pdf(job, path, job.source.text.sha256)
        facts = title_facts(reading)
    document = _described(job, before, facts)
    parsed = parse_document(reading, job.name, document.doc, drug_names(job.base))
    parsed.remarks += _id_remarks(job, facts.edition)
    if printed and printed is not reading:
        parsed.units = with_pages(parsed.units, printed)
        parsed.remarks += _companion_remarks(parsed.units)
    return document.model_copy(update={"page_count": printed.page_count if printed else 0}), parsed


def _companion(job: Job) -> Reading | None:
    file = job.source.companion
    if file and not job.path_of(file).is_file():
        raise KlinrekError(f"{job.name}: kb/sources/{file.file} is missing; run `klinrek sources restore` first")
    return _read_pdf(job, job.path_of(file), file.sha256) if file else None


def _described(job: Job, document: Document, facts: TitleFacts) -> Document:
    return described(document, edition_of(job.name), facts, job.given, exact=_is_json(job))


def _is_json(job: Job) -> bool:
    return job.source.text.file.endswith(".json")


def _id_remarks(job: Job, stated: Edition | None) -> list[Remark]:
    edition = edition_of(job.name)
    if not stated or not edition or stated in (edition, Edition(edition.code)):
        return []
    if _is_json(job):
        raise KlinrekError(f"{job}: it holds the guideline {stated}, not {edition}")
    return [Remark(code="id_mismatch", detail=f"it is added as {edition}, but its title page says {stated}")]


def _companion_remarks(units: list[Unit]) -> list[Remark]:
    lost = sum(any(remark.code == "not_on_page" for remark in unit.remarks) for unit in units)
    detail = f"{lost} of {len(units)} units were not found in the PDF as the JSON has them"
    return [Remark(code="pdf_differs", detail=detail)] if lost else []


def _read_pdf(job: Job, path: Path, sha256: str) -> Reading:
    kept = _kept_reading(job.base, sha256)
    reading: Reading = pickle.loads(kept.read_bytes()) if kept.exists() else read_pdf(path, ocr=job.ocr)
    return reading


def _kept_reading(base: Base, sha256: str) -> Path:
    """Saves reading a file twice. The folder is emptied when `add` starts, so only this run's own is ever loaded."""
    return staging_folder(base) / f"{sha256}.reading"


def _copy_sources(job: Job, stage: Base) -> None:
    for file_name, arrival in job.arrivals.items():
        content = arrival.path.read_bytes()
        if hashlib.sha256(content).hexdigest() != arrival.sha256:
            raise KlinrekError(f"{arrival}: the file changed while it was being added; add it again")
        write_file(stage.sources / file_name, content)
