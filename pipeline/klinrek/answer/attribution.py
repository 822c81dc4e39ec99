"""The lines that code, and never a model, adds to an answer: sources, marks and notices."""

import datetime
import re
import textwrap
from collections.abc import Sequence

from klinrek.answer.settings import Texts
from klinrek.index.format import HeldBack, IndexedDocument, IndexedUnit
from klinrek.model.documents import is_ministrys
from klinrek.model.headings import heading_number, section_number
from klinrek.model.labels import levels_of, page_ranges
from klinrek.model.off_label import off_label_text
from klinrek.model.units import Grade, Unit

_LONGEST_HEADING = 100
_MOST_PAGE_RANGES = 12
_AMOUNT = re.compile(r"\d\s*(?:мг|мкг|мл)\b")


def source_lines(found: IndexedUnit, texts: Texts, site: str | None) -> str:
    unit, doc = found.unit, found.document.doc
    template = texts.clinic_source if doc.page else texts.source if is_ministrys(doc) else texts.other_source
    link = f"{site.rstrip('/')}/{found.address}" if site else found.address
    details = [doc.approved and f"{doc.approved} г.", _section(unit), *map(_grade, unit.all_grades), _pages(unit.pages)]
    filled = template.format(title=_title(found.document), details=", ".join(filter(None, details)), link=link)
    lines = [filled.replace(", . ", ". ")]
    if unit.off_label:
        lines.append(texts.off_label.format(drugs=off_label_text(unit)))
    for correction in unit.corrections:
        lines.append(texts.correction.format(note=correction.note.rstrip(". ") + ".", original=correction.original))
    return "\n".join(lines)


def notices(cited: Sequence[IndexedUnit], meant: IndexedDocument | None, texts: Texts) -> list[str]:
    """On the documents that are cited, and on the one that the question was about."""
    documents = {found.document.name: found.document for found in cited} | ({meant.name: meant} if meant else {})
    lines = []
    for name, document in documents.items():
        title, revise_by = _title(document), document.doc.revise_by
        sections = {section_number(found.unit.path) for found in cited if found.document.name == name}
        if held := [part for part in document.held_back if not sections or _is_within(part.section, sections)]:
            template = texts.section_held_back if sections else texts.document_held_back
            lines.append(template.format(title=title, where=_where(held)))
        if sections and revise_by and int(revise_by) < datetime.date.today().year:
            lines.append(texts.overdue.format(title=title, year=revise_by))
        if document.newer_edition:
            lines.append(texts.newer_edition.format(title=title, edition=document.newer_edition))
    return lines


def _title(document: IndexedDocument) -> str:
    return document.doc.title or document.name


def _section(unit: Unit) -> str | None:
    """From the deepest numbered heading down, for the population is often named only in a subheading."""
    start = max((at for at, heading in enumerate(unit.path) if heading_number(heading)), default=0)
    # An amount may reach the reader only inside a quotation, where it is checked.
    headings = [heading for heading in unit.path[start:] if heading != unit.doc.title and not _AMOUNT.search(heading)]
    shown = " › ".join(textwrap.shorten(heading, _LONGEST_HEADING, placeholder="…") for heading in headings)
    return f"раздел «{shown}»" if shown else None


def _grade(grade: Grade) -> str:
    levels = levels_of(grade)
    return f"{levels} ({grade.applies_to})" if grade.applies_to else levels


def _pages(pages: Sequence[int]) -> str | None:
    ranges = page_ranges(pages).split(", ")
    if len(ranges) > _MOST_PAGE_RANGES:
        ranges = [f"{min(pages)}–{max(pages)}"]
    return f"с. {', '.join(ranges)}" if pages else None


def _is_within(held: str | None, sections: set[str | None]) -> bool:
    return any(f"{held}.".startswith(f"{section}.") for section in sections)


def _where(held: list[HeldBack]) -> str:
    pages = _pages([page for part in held for page in part.pages])
    return f"PDF, {pages}" if pages else "оригинал"
