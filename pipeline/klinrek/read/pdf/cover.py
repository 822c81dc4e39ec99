"""Finding and reading the title page. It is often a scan, and it may come last."""

import re
from typing import TYPE_CHECKING, Any

from rapidfuzz.fuzz import ratio

from klinrek.model.units import Remark
from klinrek.read.pdf.legibility import is_photographed, is_picture
from klinrek.read.pdf.page import Page
from klinrek.read.pdf.tesseract import OcrError, Picture, ReadWord, picture_of, read_lines

if TYPE_CHECKING:
    from PIL.Image import Image

_LABELS = re.compile(
    r"Кодирование по|Год утвержд|Возрастная (?:груп|катег)|Разработчик|Клинические рекомендации\n", re.IGNORECASE
)
_YEAR = re.compile(r"утвержд[её]ния\D{0,30}20\d\d")
_PRINTED_LABELS = (
    "Год утверждения",
    "Возрастная группа",
    "Возрастная категория",
    "Клинические рекомендации",
    "Кодирование по",
)
_ALIKE = 74
_NOISE_WORDS = 2
_DPI = 200
# Tried in turn: how dark ink must be, as a share of the paper around it, and Tesseract's layout.
_ATTEMPTS = ((0.88, 4), (0.97, 6), (0.75, 6))
_SURE_OF_DIGITS = 55
_SURE_OF_LINE = 45


def read_cover(pdf: Any, pages: list[Page], no_ocr: str | None) -> tuple[str, list[Remark]]:
    """`no_ocr` is why OCR cannot be used, if so."""
    candidates = list({page.number: page for page in (*pages[:2], *pages[-1:])}.values())
    typed = next((page for page in candidates if _is_cover(_text_of(page))), None)
    text = _text_of(typed or pages[0])
    if typed and (_YEAR.search(text) or not is_photographed(typed) or no_ocr):
        _set_aside(typed, pages)
        return text, []
    scans = [typed] if typed else [page for page in candidates if _may_be_scanned_cover(page, pages)]
    try:
        if scans and no_ocr:
            raise OcrError(no_ocr)
        for page in scans:
            if _is_cover(read := _read_scan(pdf, page)) or page is typed:
                _set_aside(page, pages)
                return (read if _YEAR.search(read) or not typed else text), []
    except OcrError as error:
        return text, [
            Remark(code="cover_unread", detail=f"its title page seems to be a scan and was not read: {error}")
        ]
    return text, []


def _may_be_scanned_cover(page: Page, pages: list[Page]) -> bool:
    return is_picture(page) or (is_photographed(page) and (page is pages[0] or page.ocr))


def _text_of(page: Page) -> str:
    return "\n".join(_with_labels_mended(line.text) for line in page.lines)


def _with_labels_mended(line: str) -> str:
    """The template's labels are known, so «Гол утвержления» can be put right. What follows a label is left alone."""
    words = line.split()
    for label in _PRINTED_LABELS:
        length = label.count(" ") + 1
        for start in range(min(_NOISE_WORDS, len(words) - length) + 1):
            found = " ".join(words[start : start + length]).strip(":;.,„")
            if abs(len(found) - len(label)) < 3 and found[0].isupper() and ratio(found, label) >= _ALIKE:
                return line.replace(found, label, 1)
    return line


def _is_cover(text: str) -> bool:
    return len({label.lower() for label in _LABELS.findall(text)}) >= 2


def _set_aside(cover: Page, pages: list[Page]) -> None:
    """A title page at the end is no part of the last appendix."""
    if cover is pages[-1] and len(pages) > 2:
        cover.lines, cover.shapes = [], []


def _read_scan(pdf: Any, page: Page) -> str:
    picture = picture_of(pdf, page.number, _DPI, grayscale=False)
    readings = []
    for darkness, layout in _ATTEMPTS:
        lines = read_lines(Picture(_ink(picture.image, darkness), picture.scale), layout)
        readings.append("\n".join(filter(None, map(_sure_text, lines))))
        if _YEAR.search(readings[-1]):
            return readings[-1]
        if page.number > 1 and not _LABELS.search(readings[-1]):  # A flowchart, or the back of the binding.
            break
    return max(readings, key=lambda text: len(_LABELS.findall(text)))


def _ink(image: "Image", darkness: float) -> "Image":
    """The template's labels are pale grey, and blue stamps lie over them: keep the one and lose the other."""
    import numpy
    from PIL import Image, ImageFilter

    blue = image.convert("RGB").getchannel("B")
    paper = blue.reduce(16).filter(ImageFilter.MaxFilter(5)).resize(blue.size, Image.Resampling.BILINEAR)
    lightness = numpy.asarray(blue, numpy.float32) / numpy.maximum(numpy.asarray(paper), 1)
    ramp = 0.3
    return Image.fromarray((numpy.clip((lightness - darkness) / ramp + 0.7, 0, 1) * 255).astype(numpy.uint8))


def _sure_text(line: list[ReadWord]) -> str:
    """A digit that Tesseract doubts becomes «?», so that no year or code is made of it."""
    if max(confidence for _, confidence in line) < _SURE_OF_LINE:
        return "?" if any(re.search(r"\d\d", word.text) for word, _ in line) else ""
    words = (word.text if sure >= _SURE_OF_DIGITS else re.sub(r"\d", "?", word.text) for word, sure in line)
    return _with_labels_mended(" ".join(words))
