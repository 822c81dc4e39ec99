"""A document's title, years and codes, from wherever they are known best."""

import re
from dataclasses import replace

from klinrek.base.given import Given
from klinrek.model.documents import Document, Edition
from klinrek.model.units import Doc
from klinrek.parse.title_page import TitleFacts
from klinrek.read.ministry import MinistryDocument
from klinrek.sources.catalogue import icd10_codes


def ministry_facts(document: MinistryDocument) -> TitleFacts:
    fields = document.fields
    approved, revise_by = (re.search(r"\b(?:19|20)\d\d\b", fields.get(name, "")) for name in ("year", "year_end"))
    return TitleFacts(
        edition=document.edition,
        title=fields.get("title"),
        approved=approved[0] if approved else None,
        revise_by=revise_by[0] if revise_by else None,
        icd10=icd10_codes(fields.get("mkb", "")),
        age_group=fields.get("age"),
    )


def stored_facts(document: Document) -> TitleFacts:
    doc = document.doc
    facts = TitleFacts(title=doc.title, approved=doc.approved, revise_by=doc.revise_by, icd10=doc.icd10)
    return replace(facts, age_group=document.age_group, developers=document.developers)


def described(document: Document, edition: Edition | None, own: TitleFacts, given: Given, exact: bool) -> Document:
    """The catalogue is cleaner than a title page, but may be about a later edition: it yields to `exact` facts."""
    first, second = (own, given.listed) if exact else (given.listed, own)
    doc = Doc(
        kr_id=edition.code if edition else None,
        version=edition.version if edition else None,
        title=given.title or first.title or second.title,
        approved=own.approved,
        revise_by=own.revise_by,
        icd10=first.icd10 or second.icd10,
    )
    about = {"age_group": first.age_group or second.age_group, "developers": first.developers or second.developers}
    return document.model_copy(update={"doc": doc, **about})


def with_edits(doc: Doc, before: Doc, edited: Doc) -> Doc:
    """`doc` with whatever a person changed in the units since `add` last wrote `before`."""
    return doc.model_copy(update={name: value for name, value in edited if value and value != getattr(before, name)})


def missing_facts(doc: Doc) -> list[str]:
    if doc.page:
        return [] if doc.title else ["no title: give the page a first heading, or `title` in its front matter"]
    wanted = {
        "Ministry id (give --id)" if doc.kr_id is None else "edition number (give --id)": doc.version,
        "title (give --title or --catalogue)": doc.title,
        "ICD-10 codes (give --catalogue)": doc.icd10,
        "year of approval": doc.approved,
    }
    missing = [fact for fact, value in wanted.items() if not value]
    return [f"not found, and left empty: {', '.join(missing)}"] if missing else []
