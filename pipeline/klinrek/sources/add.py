"""`klinrek add`: copy, hash, parse and store."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from klinrek.base.documents import read_document, read_manifest, write_document, write_manifest
from klinrek.base.layout import Base
from klinrek.base.register import drug_names
from klinrek.base.reparse import merge_parse
from klinrek.base.reviews import Reviews
from klinrek.base.units import read_units, write_units
from klinrek.errors import KlinrekError
from klinrek.files import sha256_of, write_file
from klinrek.model.documents import Document, Edition, Source, SourceFile
from klinrek.model.ids import slug
from klinrek.model.units import Doc
from klinrek.parallel import in_parallel
from klinrek.parse.document import PARSER_VERSION, Parsed, parse_document
from klinrek.parse.pages import parse_page
from klinrek.parse.title_page import title_facts
from klinrek.read.markdown import read_markdown
from klinrek.read.pdf.reader import read_pdf
from klinrek.sources.catalogue import Listing, read_catalogue
from klinrek.sources.naming import PAGES_FOLDER, page_name, page_path, pages_root


@dataclass(frozen=True)
class Options:
    catalogue: Path | None = None
    edition: str | None = None
    title: str | None = None
    force: bool = False
    ocr: bool = True


@dataclass
class Outcome:
    message: str
    failed: bool = False
    warnings: list[str] = field(default_factory=list)
    stored: tuple[str, Source, list[str]] | None = None


@dataclass(frozen=True)
class _Job:
    base: Base
    path: Path
    options: Options
    catalogue: dict[int, Listing]
    folder: Path


def add_sources(base: Base, sources: Sequence[str], options: Options) -> Iterator[Outcome]:
    paths = {
        file: path if path.is_dir() else path.parent
        for path in (Path(source).resolve() for source in sources)
        for file in (sorted([*path.rglob("*.pdf"), *path.rglob("*.md")]) if path.is_dir() else [path])
    }
    catalogue = read_catalogue(options.catalogue) if options.catalogue else {}
    with base.locked():
        manifest, reviews = read_manifest(base), Reviews(base)
        known = set() if options.force else {source.text.sha256 for source in manifest.values()}
        jobs = [_Job(base, path, options, catalogue, paths[path]) for path in paths if sha256_of(path) not in known]
        jobs.sort(key=lambda job: -job.path.stat().st_size)
        for outcome in in_parallel(_add_one, jobs, "Parsing"):
            if outcome.stored:
                name, manifest[name], unit_ids = outcome.stored
                reviews.open_slots(name, unit_ids)
                write_manifest(base, manifest)
            yield outcome
        reviews.save()


def _add_one(job: _Job) -> Outcome:
    base, path = job.base, job.path
    if path.suffix == ".md":
        root = pages_root(path, job.folder, base.root / PAGES_FOLDER, base.names())
        page = read_markdown(path, root)
        doc = Doc(title=job.options.title or page.title, page=page_path(path, root))
        name = page_name(page_path(path, root))
        return _store(base, path, name, doc, parse_page(page.reading, name, doc, page.audience, drug_names(base)))
    try:
        reading = read_pdf(path, ocr=job.options.ocr)
    except KlinrekError as error:
        return Outcome(str(error), failed=True)
    facts = title_facts(reading)
    in_name = re.match(r"(?:kr|кр)?\d+(?:_\d+)?", path.stem, re.IGNORECASE)
    edition = Edition.parse(job.options.edition or (in_name[0] if in_name else "")) or facts.edition
    name = edition.name if edition else f"doc-{slug(path.stem)}"
    listing = job.catalogue.get(edition.code) if edition else None
    doc = Doc(
        kr_id=edition.code if edition else None,
        version=edition.version if edition else None,
        title=job.options.title or (listing.title if listing else facts.title),
        approved=facts.approved,
        revise_by=facts.revise_by,
        icd10=listing.icd10 if listing else facts.icd10,
    )
    parsed = parse_document(reading, name, doc, drug_names(base))
    return _store(base, path, name, doc, parsed, listing.age_group if listing else facts.age_group, reading.page_count)


def _store(
    base: Base, path: Path, name: str, doc: Doc, parsed: Parsed, age_group: str | None = None, page_count: int = 0
) -> Outcome:
    for image, content in parsed.images.items():
        write_file(base.images / image, content)
    stored = read_units(base, name) if base.units_file(name).exists() else []
    merged = merge_parse(base, name, parsed.units, stored, read_document(base, name).minted)
    file = SourceFile(file=f"{name}{path.suffix.lower()}", sha256=sha256_of(path), size=path.stat().st_size)
    write_file(base.sources / file.file, path.read_bytes())
    write_units(base, name, merged.units)
    document = Document(
        doc=doc,
        age_group=age_group,
        page_count=page_count,
        parser=PARSER_VERSION,
        remarks=parsed.remarks,
        references=parsed.references,
        minted=merged.minted,
    )
    write_document(base, name, document)
    warnings = [*(remark.detail for remark in parsed.remarks), *merged.conflicts]
    unit_ids = [unit.id for unit in merged.units]
    return Outcome(f"{name}: {len(unit_ids)} units", False, warnings, (name, Source(text=file), unit_ids))
