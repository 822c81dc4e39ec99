"""A table whose cells hold whole graded recommendations is only their layout."""

from collections.abc import Iterator

from klinrek.parse.grades import find_grades
from klinrek.parse.recut import recut
from klinrek.parse.section import Part, Section
from klinrek.parse.tables.sheet import Sheet
from klinrek.parse.wording import recommends
from klinrek.read.blocks import Block, Run
from klinrek.read.markers import split_marker


def unfold_graded_tables(section: Section) -> None:
    if section.part not in (Part.QUALITY, Part.METHOD):
        section.blocks = [
            piece
            for block in section.blocks
            for piece in (recut(list(_paragraphs(Sheet(block)))) if _holds_theses(block) else [block])
        ]


def _holds_theses(block: Block) -> bool:
    if not block.table or not recommends(block.text):
        return False
    rows = [" ".join(" ".join(row).split()) for row in block.table.rows]
    graded = [at for at, row in enumerate(rows) if find_grades(row)]
    advised = [at for at in graded if any(map(recommends, rows[max(at - 1, 0) : at + 1]))]
    return len(advised) > len(graded) / 2


def _paragraphs(sheet: Sheet) -> Iterator[Block]:
    for row, cells in enumerate(sheet.rows):
        runs = [Run(0, box=box) for box in sheet.boxes([row])]
        for text in (text for cell in cells for text in cell.split("\n") if any(char.isalpha() for char in text)):
            marker, end = split_marker(text)
            yield Block("item" if marker else "paragraph", text[end:], runs, marker=marker, ocr=sheet.block.ocr)
