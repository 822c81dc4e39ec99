"""Parsing a whole document."""

import hashlib
from dataclasses import dataclass, field

from klinrek.model.units import Doc, Origin, Remark, Unit
from klinrek.parse import PARSER_VERSION
from klinrek.parse.facts import text_facts, with_audience
from klinrek.parse.outline import outline
from klinrek.parse.recut import recut
from klinrek.parse.references import read_references
from klinrek.parse.round_citations import cites_in_round_brackets, round_citations
from klinrek.parse.rules import RULES
from klinrek.parse.section import Draft, Part, Section
from klinrek.parse.subheadings import mark_subheadings
from klinrek.read.blocks import Reading, enclosing
from klinrek.russian.drugs import DrugNames

_DROPPED = (Part.FRONT, Part.CONTENTS, Part.TEAM, Part.REFERENCES)


@dataclass
class Parsed:
    """The units carry the document's name as their id until the base mints theirs."""

    units: list[Unit] = field(default_factory=list)
    images: dict[str, bytes] = field(default_factory=dict)
    references: dict[int, str] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)


def parse_document(reading: Reading, name: str, doc: Doc, drugs: DrugNames) -> Parsed:
    blocks = recut(reading.blocks)
    drugs = drugs.learning_from(block.text for block in blocks)
    sections, templated = outline(blocks, drugs)
    parsed = Parsed(remarks=list(reading.remarks))
    if not templated:
        parsed.remarks.append(Remark(code="off_template", detail="it does not follow the Ministry's template"))
    parsed.references = read_references([b for s in sections if s.part is Part.REFERENCES for b in s.blocks])
    kept = [section for section in sections if section.part not in _DROPPED]
    for section in kept:
        mark_subheadings(section)
        for rule in RULES:
            rule(section)
    _keep_bare_headings(kept)
    for section in kept:
        for draft in sorted(section.drafts, key=lambda draft: draft.position):
            parsed.units.append(make_unit(draft, name, doc, drugs, parsed.images))
    if cites_in_round_brackets([block for section in kept if section.part is Part.CARE for block in section.blocks]):
        parsed.units = [_citing_in_round_brackets(unit) for unit in parsed.units]
    return parsed


def _citing_in_round_brackets(unit: Unit) -> Unit:
    """In a table or a scale, a number in brackets is more often a value; in an endnote it is a journal's issue."""
    running = unit.type in ("recommendation", "prose", "definition") and not unit.text.startswith("[")
    return unit.model_copy(update={"refs": round_citations(unit.body) if running else []})


def _keep_bare_headings(sections: list[Section]) -> None:
    """A heading with nothing under it would be in no unit's path, and it may say something («Не применяется»)."""
    for section, following in zip(sections, [*sections[1:], None], strict=False):
        used = {heading for draft in section.drafts for heading in draft.path}
        for index in section.free():
            if (block := section.blocks[index]).kind == "heading" and block.text not in used:
                section.emit("bare_heading", [index], "prose", block.text)
        has_subsections = following and following.path[: len(section.path)] == section.path
        if (
            section.heading
            and not section.drafts
            and not has_subsections
            and section.part in (Part.OVERVIEW, Part.CARE)
        ):
            fields = {"type": "prose", "text": section.heading.text}
            section.drafts.append(Draft(0, "bare_heading", section.path, enclosing(section.heading.boxes), fields))


def make_unit(draft: Draft, name: str, doc: Doc, drugs: DrugNames, images: dict[str, bytes]) -> Unit:
    """The unit of a draft. Its picture, if it has one, is added to `images`."""
    fields = text_facts(f"{draft.fields['text']}\n{draft.fields.get('comment') or ''}", drugs) | draft.fields
    if draft.image:
        suffix = "png" if draft.image.startswith(b"\x89PNG") else "jpg"
        image = fields["image"] = f"{name}/{hashlib.sha256(draft.image).hexdigest()[:16]}.{suffix}"
        images[image] = draft.image
    place = {"path": draft.path, "pages": sorted({box.page for box in draft.boxes}), "boxes": draft.boxes}
    origin = Origin(parser=PARSER_VERSION, rules=[draft.rule], ocr=draft.ocr)
    unit = Unit.model_validate({"id": name, "doc": doc, "audience": ["doctor"], "origin": origin, **place, **fields})
    return with_audience(unit, drugs)
