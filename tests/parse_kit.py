"""Blocks from plain text, and PDFs from lines, for parser tests."""

import re
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from klinrek.model.units import Box
from klinrek.parse.document import parse_document
from klinrek.read.blocks import Block, Reading, Run
from klinrek.read.markers import split_marker
from klinrek.russian.drugs import DrugNames
from needs import missing
from samples import DOC

OPENING = "!b 1. Краткая информация\nЛунная лихорадка выдумана.\n!b 2. Диагностика\nНе нужна.\n!b 3. Лечение\n"


def blocks_of(text):
    """A block a line. `!b ` makes it bold and `!i ` italic; leading spaces indent it."""
    blocks = []
    for number, line in enumerate(text.strip("\n").split("\n")):
        indent, style, content = re.fullmatch(r"( *)(?:!([bi]) )?(.*)", line).groups()
        marker, start = split_marker(content)
        run = Run(0, style == "b", style == "i", Box(1, 0, number * 20, 400, number * 20 + 12))
        blocks.append(Block("item" if marker else "paragraph", content[start:], [run], marker, indent=len(indent) * 10))
    return blocks


def parsed(text):
    return parse_document(Reading(blocks_of(text)), "kr9001_1", DOC, DrugNames())


def treatment_units(text):
    return [unit for unit in parsed(OPENING + text).units if unit.path[0] == "3. Лечение"]


def write_pdf(path, pages):
    """`pages` are lists of (x, y from the top, text) with an optional style: "b", "i" or a font size."""
    for name, file in (("regular", "Regular"), ("b", "Bold"), ("i", "Italic")):
        font = next(Path("/usr/share/fonts").rglob(f"LiberationSerif-{file}.ttf"), None)
        pdfmetrics.registerFont(TTFont(name, font or missing("the Liberation fonts")))
    canvas = Canvas(str(path), pagesize=(595, 842))
    for page in pages:
        for x, y, text, *style in page:
            if text == "drawn bullet":
                canvas.circle(x, 842 - y + 4, 2, fill=1, stroke=0)
                continue
            face, size = ("regular", *style) if style and style[0] not in ("b", "i") else (*(style or ["regular"]), 12)
            canvas.setFont(face, size)
            canvas.drawString(x, 842 - y, text)
        canvas.showPage()
    canvas.save()
    return path
