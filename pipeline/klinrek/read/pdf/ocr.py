"""Pages whose text layer is missing or garbled."""

import os
import re
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from statistics import fmean, median
from typing import Any

from klinrek.errors import KlinrekError
from klinrek.model.units import Remark
from klinrek.read.markers import BULLETS
from klinrek.read.pdf.cover import read_cover
from klinrek.read.pdf.legibility import garbled_pages, is_picture
from klinrek.read.pdf.lines import make_lines
from klinrek.read.pdf.page import Line, Page, Word
from klinrek.read.pdf.tesseract import OcrError, ReadWord, picture_of, read_lines, why_unavailable

MAX_OCR_PAGES = 500
_DPI = 250
# Shares of a document's pages. Fewer pictures than this are its title page, flowcharts and tables.
_SCANNED = 0.3
_MOST_SCANS_UNREAD = 0.5
_MOST_NOISE_UNREAD = 0.2
_SURE_OF_LINE = 40
_SAME_SIZE = 0.15
_MOST_THREADS = 8
_BULLET = re.compile(f"[{BULLETS}\uf000-\uf8ff]")

_Reading = Future[list[list[ReadWord]]]


def recover_text(path: Path, pdf: Any, pages: list[Page], ocr: bool) -> tuple[str, list[Remark]]:
    """Give unreadable pages their lines, or refuse the document. Returns the title page's text and remarks."""
    no_ocr = why_unavailable() if ocr else "--no-ocr was given"
    garbled, scans = garbled_pages(pages), [page for page in pages if is_picture(page)]
    if len(scans) <= max(_SCANNED * len(pages), 1) and len(scans) < len(pages):
        scans = []
    wanted = sorted({page.number: page for page in garbled + scans}.values(), key=lambda page: page.number)
    if not no_ocr and len(wanted) > MAX_OCR_PAGES:
        raise KlinrekError(f"{path}: {len(wanted)} pages need OCR; the limit is {MAX_OCR_PAGES}")
    unread = {page.number: no_ocr for page in wanted} if no_ocr else _read_pages(pdf, wanted)
    cause = next(iter(unread.values()), "")
    if sum(page.number in unread for page in garbled) > _MOST_NOISE_UNREAD * len(pages):
        raise KlinrekError(f"{path}: its text layer is garbled, so it needs OCR, but {cause}")
    if sum(page.number in unread for page in scans) > _MOST_SCANS_UNREAD * len(pages):
        raise KlinrekError(f"{path}: its pages are scans with no text layer, so it needs OCR, but {cause}")
    for page in garbled:
        if page.number in unread:
            page.lines = []
    if not any(page.lines for page in pages):
        raise KlinrekError(f"{path}: no text was found on its pages")
    cover, remarks = read_cover(pdf, pages, no_ocr)
    return cover, remarks + _remarks(len(wanted) - len(unread), unread)


def _remarks(read: int, unread: dict[int, str]) -> list[Remark]:
    remarks = []
    if read:
        remarks.append(
            Remark(code="ocr", detail=f"{read} of its pages were read by OCR; check every number against them")
        )
    for cause in dict.fromkeys(unread.values()):
        numbers = ", ".join(str(number) for number in unread if unread[number] == cause)
        remarks.append(
            Remark(code="page_unread", detail=f"the text of page {numbers} needs OCR and was not read: {cause}")
        )
    return remarks


def _read_pages(pdf: Any, pages: list[Page]) -> dict[int, str]:
    """Returns the pages that failed, each with its cause."""
    if not pages:
        return {}
    from tqdm import tqdm

    failed = {}
    for page, reading in tqdm(_readings(pdf, pages), "OCR", len(pages), leave=False, disable=None, delay=0.5):
        try:
            page.lines, page.ocr = _lines(page, reading.result()), True
        except OcrError as error:
            failed[page.number] = str(error)
    return failed


def _readings(pdf: Any, pages: list[Page]) -> Iterator[tuple[Page, _Reading]]:
    """PDFium draws in this thread alone, and only a page ahead of each Tesseract, to bound memory."""
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    waiting: deque[tuple[Page, _Reading]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for page in pages:
            waiting.append((page, pool.submit(read_lines, picture_of(pdf, page.number, _DPI))))
            if len(waiting) > threads:
                yield waiting.popleft()
        yield from waiting


def _lines(page: Page, read: list[list[ReadWord]]) -> list[Line]:
    rows = [[word for word, _ in line] for line in read if fmean(sure for _, sure in line) >= _SURE_OF_LINE]
    usual = median(row[0].size for row in rows) if rows else 0
    for row in rows:
        # Tesseract's sizes waver from line to line, and the reader takes a change of size for a new block.
        size = round(usual) if abs(row[0].size - usual) < _SAME_SIZE * usual else row[0].size
        for word in row:
            word.size = size
        if page.lines:
            _borrow_style(row, min(page.lines, key=lambda line: abs(line.baseline - row[0].baseline)))
    return make_lines(page.number, [word for row in rows for word in row])


def _borrow_style(row: list[Word], garbled: Line) -> None:
    """A garbled layer still knows its fonts and bullets, which Tesseract does not."""
    if abs(garbled.baseline - row[0].baseline) < garbled.size / 2:
        for word in row:
            under = min(garbled.words, key=lambda other: abs(other.x0 + other.x1 - word.x0 - word.x1))
            word.bold, word.italic, word.size, word.baseline = under.bold, under.italic, garbled.size, garbled.baseline
        bullet = garbled.words[0]
        if _BULLET.fullmatch(bullet.text) and len(row[0].text) <= 2 and abs(row[0].x0 - bullet.x0) < bullet.size / 2:
            row[0].text = "•"
