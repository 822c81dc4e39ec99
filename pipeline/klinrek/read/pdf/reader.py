"""A PDF file to blocks."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pypdfium2

from klinrek.errors import KlinrekError
from klinrek.read.blocks import Reading
from klinrek.read.pdf.clock import PAGE_CLOCK
from klinrek.read.pdf.fonts import Fonts
from klinrek.read.pdf.furniture import drop_furniture
from klinrek.read.pdf.glyphs import TextLayer
from klinrek.read.pdf.insets import cut_insets, stitch_tables
from klinrek.read.pdf.lines import make_lines
from klinrek.read.pdf.ocr import recover_text
from klinrek.read.pdf.page import Frame, Page
from klinrek.read.pdf.paragraphs import flow
from klinrek.read.pdf.shapes import read_shapes, reveal_lone_glyphs
from klinrek.russian.spelling import Spelling

MAX_PAGES = 2000


def read_pdf(path: Path, ocr: bool = True) -> Reading:
    with open_pdf(path) as pdf:
        pages = read_pages(path, pdf)
        cover, remarks = recover_text(path, pdf, pages, ocr)
        drop_furniture(pages)
        spelling = Spelling(line.text for page in pages for line in page.lines)
        cut_insets(pdf, pages, spelling)
    return Reading(stitch_tables(flow(pages, spelling), spelling), len(pages), cover, remarks)


@contextmanager
def open_pdf(path: Path) -> Iterator[Any]:
    """A pypdfium2 document. PDFium is not thread-safe."""
    try:
        with pypdfium2.PdfDocument(path) as pdf:
            yield pdf
    except pypdfium2.PdfiumError as error:
        raise KlinrekError(f"{path}: {_why_unreadable(path, error)}") from None


def _why_unreadable(path: Path, error: Any) -> str:
    if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
        return "the PDF is encrypted; save a copy without a password"
    with path.open("rb") as file:
        start = file.read(1024)
    if not start:
        return "the file is empty"
    return "the PDF is damaged or cut short" if b"%PDF" in start else "not a PDF, whatever its name says"


def read_pages(path: Path, pdf: Any) -> list[Page]:
    """The text layer and the shapes of each page, with nothing cleaned."""
    if len(pdf) > MAX_PAGES:
        raise KlinrekError(f"{path}: {len(pdf)} pages; the limit is {MAX_PAGES}")
    fonts, pages = Fonts(), []
    for number in range(1, len(pdf) + 1):
        with PAGE_CLOCK.running():
            pages.append(_read_page(pdf[number - 1], number, fonts))
    return pages


def _read_page(page: Any, number: int, fonts: Fonts) -> Page:
    try:
        frame = Frame(page.get_bbox(), page.get_rotation())
        width, height = page.get_size()
        reveal_lone_glyphs(page)
        words = TextLayer(page.get_textpage(), frame, fonts).words()
        return Page(number, width, height, make_lines(number, words), read_shapes(page, frame))
    finally:
        page.close()
