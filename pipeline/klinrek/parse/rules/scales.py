"""A scale or questionnaire, with its items and key as data when they can be read for certain."""

from typing import Any

from klinrek.model.units import Item, Remark
from klinrek.parse.scales.reading import irregular, read_scale
from klinrek.parse.scales.segments import Segment, flatten_headings, segments
from klinrek.parse.section import Part, Section
from klinrek.parse.tables.captions import caption_above, figure_caption
from klinrek.parse.tables.sheet import Sheet

_UNREADABLE = Remark(code="scale_unreadable", detail="its points could not be read for certain, so it has no items")


def scales(section: Section) -> None:
    if section.part in (Part.METHOD, Part.QUALITY):
        return
    for segment in segments(section):
        blocks = [section.blocks[index] for index in segment.indexes]
        items, bands = read_scale([block for block in blocks if block.kind != "figure"])
        if segment.declared or (len(items) > 1 and (bands or any("балл" in block.text.lower() for block in blocks))):
            flatten_headings(section, segment)
            _emit(section, segment, items, bands=bands)


def _emit(section: Section, segment: Segment, items: list[Item], **fields: Any) -> None:
    """Pictures stay units of their own, and so do the tables of a scale that has no items."""
    blocks = section.blocks
    kinds = ("paragraph", "item", "table") if items else ("paragraph", "item")
    apart = [index for index in segment.indexes if blocks[index].kind not in (*kinds, "heading")]
    captions = {
        at for index in apart for at in (figure_caption if blocks[index].image else caption_above)(section, index)
    }
    indexes = [index for index in segment.indexes if blocks[index].kind in kinds and index not in captions]
    if not indexes:
        return
    if sheet := next((Sheet(blocks[index]) for index in indexes if blocks[index].table), None):
        fields |= {"rows": sheet.rows, "spans": sheet.table.spans, "header_rows": sheet.header_rows}
    for item in items:
        item.text = item.text or segment.title
    remarks = (
        [Remark(code="scale_points_repeat", detail=item.text) for item in irregular(items)] if items else [_UNREADABLE]
    )
    title = segment.title or None
    section.emit(
        "scale", indexes, "scale", section.text_of(indexes), title=title, items=items, remarks=remarks, **fields
    )
