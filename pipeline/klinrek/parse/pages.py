"""Parsing a clinic's own page. It follows no template: its headings are its outline."""

from dataclasses import replace

from klinrek.model.units import Audience, Doc
from klinrek.parse.document import Parsed, make_unit
from klinrek.parse.recut import recut
from klinrek.parse.rules import RULES
from klinrek.parse.section import Part, Section
from klinrek.read.blocks import Block, Reading
from klinrek.russian.drugs import DrugNames, medicine_in


def parse_page(reading: Reading, name: str, doc: Doc, audience: Audience, drugs: DrugNames) -> Parsed:
    blocks = recut(reading.blocks)
    drugs = drugs.learning_from(block.text for block in blocks)
    # The title is shown above every passage, so a medicine in it withholds them all.
    in_title = medicine_in(doc.title or "", drugs)
    parsed = Parsed(remarks=list(reading.remarks))
    for section in _sections(blocks, Part.PATIENT if audience == "patient" else Part.OTHER, drugs):
        section.on_clinic_page = True
        for rule in RULES:
            rule(section)
        for draft in sorted(section.drafts, key=lambda draft: draft.position):
            if in_title and draft.fields["type"] == "patient_info":
                draft.fields["withheld"] = f"the page's title {in_title}"
            parsed.units.append(make_unit(draft, name, doc, drugs, parsed.images))
    return parsed


def _sections(blocks: list[Block], part: Part, drugs: DrugNames) -> list[Section]:
    sections = [Section(part, [], drugs)]
    above: list[Block] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.kind != "heading":
            sections[-1].blocks.append(block)
            continue
        above = [heading for heading in above if heading.level < block.level]
        if following is None or (following.kind == "heading" and following.level <= block.level):
            # With nothing under it, a heading would be in no unit's path.
            bare = replace(block, kind="paragraph", level=0)
            sections.append(Section(part, [heading.text for heading in above], drugs, blocks=[bare]))
        else:
            above.append(block)
            sections.append(Section(part, [heading.text for heading in above], drugs, block))
    return sections
