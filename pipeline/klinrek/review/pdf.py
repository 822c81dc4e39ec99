"""The source PDF as an editor needs it: a page's picture, its text, and where its lines and numbers stand.

The text is PDFium's own and owes nothing to the parser, which it is there to check.
"""

import io
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2

from klinrek.base.documents import read_manifest
from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.model.units import Box
from klinrek.read.pdf.page import Frame
from klinrek.read.pdf.reader import open_pdf
from klinrek.review.faults import NUMBER

# PDFium may be entered by one thread at a time, even for different files.
_PDFIUM = threading.RLock()
_PICTURE_SIDE = 1900
# PDFium writes a hyphen at the end of a line as \x02 or \ufffe, with no line break after it.
LINE = re.compile(r"[^\s\x02\ufffe](?:[^\r\n\x02\ufffe]*[^\s\x02\ufffe])?")
_HIGHLIGHT = (255, 196, 0, 60), (220, 90, 0, 255)


class Printed(NamedTuple):
    text: str
    box: Box


class Layer(NamedTuple):
    width: float
    height: float
    lines: list[Printed]
    numbers: list[Printed]


class SourcePdf:
    """Safe to share between threads. The file is open only during a call, so it can be replaced at any time."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def texts(self) -> list[str]:
        """Of each page."""
        with self._opened() as pdf:
            return [self._text(pdf, index) for index in range(len(pdf))]

    def layer(self, number: int) -> Layer:
        with self._page(number) as page, closing(page.get_textpage()) as textpage:
            frame = Frame(page.get_bbox(), page.get_rotation())
            text = textpage.get_text_range()
            lines, numbers = (
                [Printed(found[0], Box(number, *_place(textpage, frame, found))) for found in pattern.finditer(text)]
                for pattern in (LINE, NUMBER)
            )
            width, height = page.get_size()
            return Layer(width, height, lines, numbers)

    def picture(self, number: int, boxes: Sequence[Box] = (), kind: str = "JPEG") -> bytes:
        from PIL import ImageDraw

        with self._page(number) as page:
            scale = _PICTURE_SIDE / max(page.get_size())
            with closing(page.render(scale=scale)) as bitmap:
                image = bitmap.to_pil().convert("RGB")
        draw = ImageDraw.Draw(image, "RGBA")
        for box in (box for box in boxes if box.page == number):
            (x0, x1), (top, bottom) = sorted((box.x0, box.x1)), sorted((box.top, box.bottom))
            draw.rectangle([side * scale for side in (x0 - 2, top - 2, x1 + 2, bottom + 2)], *_HIGHLIGHT, width=3)
        image.save(content := io.BytesIO(), kind, quality=85)
        return content.getvalue()

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        with _PDFIUM, open_pdf(self.path) as pdf:
            yield pdf

    @contextmanager
    def _page(self, number: int) -> Iterator[Any]:
        with self._opened() as pdf:
            if not 1 <= number <= len(pdf):
                raise KlinrekError(f"{self.path}: there is no page {number}")
            with closing(pdf[number - 1]) as page:
                yield page

    @staticmethod
    def _text(pdf: Any, index: int) -> str:
        with closing(pdf[index]) as page, closing(page.get_textpage()) as textpage:
            return str(textpage.get_text_range())


def _place(textpage: Any, frame: Frame, found: re.Match[str]) -> list[float]:
    """The sides of the box around the first and last glyph."""
    index_of = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex
    ends = [max(index_of(textpage, index), 0) for index in (found.start(), found.end() - 1)]
    x0, top, x1, bottom = zip(*(frame.rectangle(*textpage.get_charbox(end, loose=True)) for end in ends), strict=True)
    return [round(side, 1) for side in (min(x0), min(top), max(x1), max(bottom))]


def pdf_path(base: Base, name: str) -> Path | None:
    source = read_manifest(base).get(name)
    path = base.sources / source.pdf.file if source and source.pdf else None
    return path if path and path.is_file() else None
