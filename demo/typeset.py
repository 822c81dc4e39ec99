"""A guideline's source text as a PDF in the Ministry's template. Equal text, fonts and libraries give equal bytes.

The text is the title page's facts in YAML, a line `===`, and then a paragraph a line:

    # Section    ## 1.1 Subsection    ### Unnumbered subheading
    - item       -- sub-item          <b>bold</b>
    | cell | cell                     a table row; `^` merges a cell with the one above
    @grade B 2   @picture NAME   @flowchart NAME
"""

import io
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml
from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY, TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily, stringWidth
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Image, PageBreak, Paragraph, SimpleDocTemplate, Spacer, Table
from reportlab.platypus.tableofcontents import TableOfContents

from demo.pictures import FONT, PICTURES, flowchart
from klinrek.errors import KlinrekError

NOTICE = "Учебный образец. Заболевание и препараты вымышлены"
_WIDTH = 455
_BOLD = f"{FONT}Bold"

_PLAIN = ParagraphStyle("plain", fontName=FONT, fontSize=12, leading=18, bulletFontName=FONT, bulletFontSize=12)
_BODY = ParagraphStyle("body", _PLAIN, alignment=TA_JUSTIFY, firstLineIndent=35, spaceAfter=4)
_ITEM = ParagraphStyle("item", _BODY, firstLineIndent=0, leftIndent=35, bulletIndent=17)
_SUB_ITEM = ParagraphStyle("sub-item", _ITEM, leftIndent=60, bulletIndent=42)
_CELL = ParagraphStyle("cell", _PLAIN, fontSize=11, leading=14)
_CENTRED = ParagraphStyle("centred", _PLAIN, alignment=TA_CENTER, fontSize=14, leading=20)
_TITLE = ParagraphStyle("title", _CENTRED, fontName=_BOLD, fontSize=22, leading=30, spaceBefore=12, spaceAfter=40)
_SECTION = ParagraphStyle("section", _CENTRED, fontName=_BOLD, spaceBefore=18, spaceAfter=8, keepWithNext=True)
_SUBSECTION = ParagraphStyle("subsection", _BODY, fontName=_BOLD, spaceBefore=10, keepWithNext=True)
_SUBHEADING = ParagraphStyle("subheading", _SUBSECTION, spaceBefore=6)
_CONTENTS = ParagraphStyle("contents", _CELL, fontSize=10, leading=12, rightIndent=24)
_LISTED = (_SECTION, _SUBSECTION)


class _Guideline(SimpleDocTemplate):
    def afterFlowable(self, flowable: Flowable) -> None:
        if isinstance(flowable, Paragraph) and flowable.style in _LISTED:
            self.notify("TOCEntry", (_LISTED.index(flowable.style), flowable.getPlainText(), self.page))


def typeset(source: Path) -> bytes:
    _load_fonts()
    head, body = source.read_text("utf-8").split("\n===\n")
    facts = yaml.safe_load(head)
    pdf = io.BytesIO()
    margins = {"leftMargin": 79, "rightMargin": A4[0] - 79 - _WIDTH - 12, "topMargin": 57, "bottomMargin": 57}
    about = {"title": facts["title"], "subject": NOTICE, "author": facts["developer"], "lang": "ru"}
    document = _Guideline(pdf, pagesize=A4, invariant=True, initialFontName=FONT, **margins, **about)
    document.multiBuild([*_title_page(facts), *_contents(), *_body(body)], onLaterPages=_header_and_number)
    return pdf.getvalue()


def _load_fonts() -> None:
    faces = {FONT: "Regular", _BOLD: "Bold", f"{FONT}Italic": "Italic", f"{FONT}BoldItalic": "BoldItalic"}
    try:
        for name, face in faces.items():
            registerFont(TTFont(name, f"LiberationSerif-{face}.ttf"))
    except TTFError:
        raise KlinrekError("typesetting needs the Liberation Serif fonts (fonts-liberation on Debian)") from None
    registerFontFamily(FONT, *faces)


def _header_and_number(canvas: Canvas, document: _Guideline) -> None:
    canvas.setFont(FONT, 10)
    canvas.drawCentredString(A4[0] / 2, A4[1] - 35, NOTICE)
    canvas.drawCentredString(A4[0] / 2, 30, str(document.page))


def _title_page(facts: dict[str, Any]) -> list[Flowable]:
    icd10 = "Кодирование по Международной статистической классификации болезней и проблем, связанных со здоровьем:"
    lines = {
        icd10: facts["icd10"],
        "Год утверждения (частота пересмотра):": facts["approved"],
        "Пересмотр не позднее:": facts["revise_by"],
        "ID:": facts["id"],
        "Возрастная категория:": facts["age_group"],
    }
    label = ParagraphStyle("label", _PLAIN, alignment=TA_RIGHT)
    rows = [[Paragraph(name, label), Paragraph(f"<b>{value}</b>", _PLAIN)] for name, value in lines.items()]
    return [
        Paragraph(NOTICE, _CENTRED),
        Spacer(0, 130),
        Paragraph("Клинические рекомендации", _CENTRED),
        Paragraph(facts["title"], _TITLE),
        Table(rows, [_WIDTH * 0.6, _WIDTH * 0.4], style=[("FONT", (0, 0), (-1, -1), FONT)]),
        Spacer(0, 30),
        Paragraph("Разработчик клинической рекомендации:", _PLAIN),
        Paragraph(facts["developer"], _ITEM, bulletText="•"),
        PageBreak(),
    ]


def _contents() -> list[Flowable]:
    levels = [_CONTENTS, ParagraphStyle("contents 2", _CONTENTS, leftIndent=14)]
    heading = Paragraph("Оглавление", ParagraphStyle("unlisted", _SECTION, keepWithNext=False))
    return [heading, TableOfContents(levelStyles=levels, dotsMinLevel=0), PageBreak()]


def _body(text: str) -> Iterator[Flowable]:
    for in_table, run in groupby(filter(None, text.splitlines()), lambda line: line.startswith("|")):
        lines = list(run)
        yield from [_table(lines)] if in_table else map(_paragraph, lines)


def _paragraph(line: str) -> Flowable:
    match line.split(" ", 1):
        case ["#" | "##" | "###" as level, text]:
            return Paragraph(text, (_SECTION, _SUBSECTION, _SUBHEADING)[len(level) - 1])
        case ["-", text]:
            return Paragraph(text, _ITEM, bulletText="•")
        case ["--", text]:
            return Paragraph(text, _SUB_ITEM, bulletText="–")
        case ["@grade", grade]:
            uur, udd = grade.split()
            printed = f"Уровень убедительности рекомендаций {uur} (уровень достоверности доказательств – {udd})"
            return Paragraph(f"<b>{printed}</b>", _ITEM)
        case ["Комментарии:", text]:
            return Paragraph(f"<b>Комментарии:</b> <i>{text}</i>", _ITEM)
        case ["@picture", name]:
            return Image(PICTURES[name](), 400, 240, kind="proportional")
        case ["@flowchart", name]:
            return flowchart(name)
    return Paragraph(line, _BODY)


def _table(lines: list[str]) -> Table:
    header, *rows = [[cell.strip() for cell in line.split("|")[1:]] for line in lines]
    columns = zip(header, *rows, strict=True)
    widths = [max(stringWidth(cell, _BOLD, _CELL.fontSize) for cell in column) + 24 for column in columns]
    widths[widths.index(max(widths))] += _WIDTH - sum(widths)
    return _grid([[f"<b>{cell}</b>" for cell in header], *rows], widths)


def _grid(rows: list[list[str]], widths: list[float]) -> Table:
    whole = ((0, 0), (-1, -1))
    style = [("GRID", *whole, 0.5, "black"), ("VALIGN", *whole, "TOP"), ("FONT", *whole, FONT)]
    for column, cells in enumerate(zip(*rows, strict=True)):
        starts = [row for row, cell in enumerate(cells) if cell != "^"]
        for start, end in zip(starts, [*starts[1:], len(cells)], strict=True):
            if end - start > 1:
                style.append(("SPAN", (column, start), (column, end - 1)))
    cells = [[Paragraph(cell, _CELL) if cell != "^" else "" for cell in row] for row in rows]
    return Table(cells, widths, style=style, repeatRows=1, spaceBefore=6, spaceAfter=10)
