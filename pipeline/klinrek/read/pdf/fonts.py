"""Whether a font is bold or italic."""

import ctypes
import re
import struct
from typing import Any

import pypdfium2.raw as pdfium

_BOLD = re.compile(r"bold|black|heavy|demi|полужирн", re.IGNORECASE)
_ITALIC = re.compile(r"italic|oblique|курсив|-It\b", re.IGNORECASE)
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18
_NAME_BYTES = 200


class Fonts:
    """PDFium's weight is derived from stem width and is useless across producers, so names and font files decide."""

    def __init__(self) -> None:
        self._styles: dict[tuple[bytes, int], tuple[bool, bool]] = {}

    def style(self, font: Any) -> tuple[bool, bool]:
        name, size = ctypes.create_string_buffer(_NAME_BYTES), ctypes.c_size_t()
        pdfium.FPDFFont_GetBaseFontName(font, name, _NAME_BYTES)
        embedded = pdfium.FPDFFont_GetIsEmbedded(font) == 1 and pdfium.FPDFFont_GetFontData(font, None, 0, size)
        key = (name.value, size.value)
        if key not in self._styles:
            text, flags = name.value.decode(errors="replace"), max(pdfium.FPDFFont_GetFlags(font), 0)
            bits = _style_bits(font, size) if embedded else 0
            bold = bool(_BOLD.search(text) or bits & 1 or flags & _FORCE_BOLD_FLAG)
            self._styles[key] = bold, bool(_ITALIC.search(text) or bits & 2 or flags & _ITALIC_FLAG)
        return self._styles[key]


def _style_bits(font: Any, size: ctypes.c_size_t) -> int:
    """`macStyle` of a TrueType `head` table: the only evidence when a font is just named «CIDFont+F2»."""
    buffer = (ctypes.c_uint8 * size.value)()
    pdfium.FPDFFont_GetFontData(font, buffer, size.value, size)
    data = bytes(buffer)
    entry = data.find(b"head", 12, 600)
    if entry < 0:
        return 0
    (offset,) = struct.unpack_from(">I", data, entry + 8)
    return int.from_bytes(data[offset + 44 : offset + 46], "big")
