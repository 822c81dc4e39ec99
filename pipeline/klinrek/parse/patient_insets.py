"""Tables and pictures in Приложение В."""

from dataclasses import replace
from itertools import groupby

from klinrek.parse.patient_doubts import doubt_about
from klinrek.parse.section import Section
from klinrek.parse.tables.sheet import Sheet
from klinrek.parse.wording import is_caption
from klinrek.read.blocks import Table
from klinrek.russian.drugs import medicine_in

UNCHECKED_PICTURE = "a picture cannot be checked for drugs"


def patient_inset(section: Section, index: int) -> None:
    block, captions = section.blocks[index], _caption_of(section, index)
    indexes, title = [*captions, index], section.text_of(captions) or None
    if not block.table:
        text = "\n".join(filter(None, [title, block.text]))
        section.emit(
            "patient_picture", indexes, "patient_info", text, image=block.image, title=title, withheld=UNCHECKED_PICTURE
        )
        return
    for table in _parts(replace(block.table, header_rows=Sheet(block).header_rows), section):
        section.emit(
            "patient_table",
            indexes,
            "patient_info",
            "\n".join(filter(None, [title, table.text])),
            boxes=[box for row in table.row_boxes for box in row] or None,
            title=title,
            rows=table.rows,
            spans=table.spans,
            header_rows=table.header_rows,
        )


def _caption_of(section: Section, index: int) -> list[int]:
    """A caption, or else a lead-in."""
    sides = [at for at in (index - 1, index + 1) if section.is_free(at) and section.blocks[at].is_text]
    captions = [
        at for at in sides if is_caption(section.blocks[at]) and (at < index or not section.blocks[index].table)
    ]
    return captions[:1] or [at for at in sides if at < index and section.blocks[at].text.endswith(":")]


def _is_unfit(text: str, section: Section) -> bool:
    return bool(medicine_in(text, section.drugs) or doubt_about(text, section))


def _parts(table: Table, section: Section) -> list[Table]:
    """The rows to withhold apart from the others, each part under the header, if every row stands alone."""
    top = table.header_rows
    body = table.rows[top:]
    independent = all(row[0] and any(row[1:]) for row in body) and all(
        span.row + span.rows <= top for span in table.spans
    )
    if not top or not independent:
        return [table]
    runs = groupby(range(top, len(table.rows)), lambda row: _is_unfit(" | ".join(table.rows[row]), section))
    return [
        Table(
            [*table.rows[:top], *(table.rows[row] for row in rows)],
            table.spans,
            top,
            [table.row_boxes[row] for row in rows if table.row_boxes],
        )
        for rows in (list(run) for _, run in runs)
    ] or [table]
