"""A page's text layer as words.

Calls into PDFium cost more than anything else in reading, so a word is measured by its first and last glyph alone.
"""

import ctypes
import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from klinrek.read.pdf.fonts import Fonts
from klinrek.read.pdf.page import Frame, Word

# PDFium writes a hyphen at the end of a line as one of these, and no line break after it.
_LINE_END_HYPHENS = "\x02\ufffe"
_TOKEN = re.compile(rf"[^\s\x00{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?|[{_LINE_END_HYPHENS}]")
_PLAIN = str.maketrans(dict.fromkeys(_LINE_END_HYPHENS + "\u00ad\u2010\u2011", "-") | dict.fromkeys("\u200b\ufeff"))
_DIGIT = re.compile(r"\d")
_WIDEST_GLYPH = 1.3
_WIDEST_LETTER_SPACING = 0.28
_STROKED = (pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE,)


def _untyped(function: Any, result: Any = ctypes.c_int) -> Callable[..., Any]:
    """The same C function without ctypes' argument checks, which take longer than the call."""
    bare = type(function)(ctypes.cast(function, ctypes.c_void_p).value)
    bare.restype, bare.argtypes = result, None
    return bare  # type: ignore[no-any-return]


_origin = _untyped(pdfium.FPDFText_GetCharOrigin)
_loose_box = _untyped(pdfium.FPDFText_GetLooseCharBox)
_is_generated = _untyped(pdfium.FPDFText_IsGenerated)
_object_at = _untyped(pdfium.FPDFText_GetTextObject, ctypes.c_void_p)
_font_of = _untyped(pdfium.FPDFTextObj_GetFont, ctypes.c_void_p)
_render_mode = _untyped(pdfium.FPDFTextObj_GetTextRenderMode)
_font_size = _untyped(pdfium.FPDFText_GetFontSize, ctypes.c_double)
_matrix = _untyped(pdfium.FPDFText_GetMatrix)


class _Style(NamedTuple):
    size: float
    bold: bool
    italic: bool
    upright: bool


class TextLayer:
    def __init__(self, textpage: Any, frame: Frame, fonts: Fonts) -> None:
        self._textpage = textpage  # Closed by the garbage collector once nothing holds it.
        self._raw, self._frame, self._fonts = textpage.raw, frame, fonts
        self._text = _text_of(textpage)
        self._styles: dict[int, _Style] = {}
        self._font_styles: dict[int, tuple[bool, bool]] = {}
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._box, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._x_ref, self._y_ref, self._box_ref = map(ctypes.byref, (self._x, self._y, self._box))

    def words(self) -> list[Word]:
        """In the order in which the page draws them."""
        raw, text = self._raw, self._text
        tokens = [token.span() for token in _TOKEN.finditer(text)]
        guessed = {end for _, end in tokens if text[end : end + 1] == " " and _is_generated(raw, end) == 1}
        # Where a producer writes its own spaces, those that PDFium adds inside one string are letter-spacing.
        writes_spaces = len(guessed) < text.count(" ") * 0.7
        words: list[Word] = []
        last_owner = None
        for start, end in tokens:
            owner = _object_at(raw, start)
            same_string, last_owner = owner == last_owner, _object_at(raw, end - 1)
            if not owner:
                continue
            word = self._word(start, end, owner)
            if not word.text:
                continue
            if not word.upright:
                _add_sideways(words, word, continues=text[start - 1] == " ")
            elif owner != last_owner and (_DIGIT.search(word.text) or not _is_compact(word)):
                words += self._pieces(start, end)
            elif same_string and writes_spaces and start - 1 in guessed and words and _is_spaced(words[-1], word):
                words[-1].text += word.text
                words[-1].x1 = word.x1
            else:
                words.append(word)
        return words

    def _word(self, start: int, end: int, owner: int) -> Word:
        size, bold, italic, upright = self._styles.get(owner) or self._style(start, owner)
        _origin(self._raw, start, self._x_ref, self._y_ref)
        _loose_box(self._raw, end - 1, self._box_ref)
        box, x, y = self._box, self._x.value, self._y.value
        a, b, c, d, e, f = self._frame.matrix
        x0, baseline = a * x + b * y + c, d * x + e * y + f
        x1 = a * (box.right if a > 0 else box.left) + b * (box.top if b > 0 else box.bottom) + c
        if not upright:
            x0, top, x1, bottom = self._frame.rectangle(box.left, box.bottom, box.right, box.top)
            baseline = (baseline + (top + bottom) / 2) / 2
        text = self._text[start:end]
        text = text if text.isalpha() else text.translate(_PLAIN)
        return Word(text, x0, x1, baseline, size, bold, italic, upright, start)

    def _pieces(self, start: int, end: int) -> list[Word]:
        """A token cut where its size or baseline changes, as at a superscript. Lines join the pieces again."""
        pieces: list[Word] = []
        for index in range(start, end):
            owner = _object_at(self._raw, index)
            if not owner or not (glyph := self._word(index, index + 1, owner)).text:
                continue
            last = pieces[-1] if pieces else None
            if last and abs(glyph.baseline - last.baseline) < 0.15 * last.size and abs(glyph.x0 - last.x1) < last.size:
                last.text += glyph.text
                last.x1, last.size = glyph.x1, max(last.size, glyph.size)
            else:
                pieces.append(glyph)
        return pieces

    def _style(self, index: int, owner: int) -> _Style:
        handle, m = ctypes.c_void_p(owner), self._matrix
        font = _font_of(handle)
        if font not in self._font_styles:
            self._font_styles[font] = self._fonts.style(ctypes.cast(font, pdfium.FPDF_FONT))
        bold, italic = self._font_styles[font]
        _matrix(self._raw, index, ctypes.byref(m))
        a, b, _, d, e, _ = self._frame.matrix
        upright = abs(a * m.a + b * m.b) >= abs(d * m.a + e * m.b)
        scale = math.hypot(m.a, m.b) or 1.0
        height = abs(m.a * m.d - m.b * m.c) / scale
        slanted = abs(m.a * m.c + m.b * m.d) > 0.15 * scale * height
        size = abs(_font_size(self._raw, index)) * height or 1.0
        self._styles[owner] = _Style(size, bold or _render_mode(handle) in _STROKED, italic or slanted, upright)
        return self._styles[owner]


def _text_of(textpage: Any) -> str:
    """A character for each of PDFium's indexes."""
    count = textpage.count_chars()
    buffer = (ctypes.c_ushort * (count + 1))()
    written = pdfium.FPDFText_GetText(textpage, 0, count, buffer) - 1
    text = bytes(buffer)[: 2 * written].decode("utf-16-le", "replace") if written > 0 else ""
    if len(text) == count:
        return text
    codes = (pdfium.FPDFText_GetUnicode(textpage, index) for index in range(count))
    return "".join(chr(code) if code < 0xD800 or 0xE000 <= code < 0x110000 else " " for code in codes)


def _is_compact(word: Word) -> bool:
    return 0 <= word.x1 - word.x0 <= _WIDEST_GLYPH * word.size * len(word.text)


def _is_spaced(before: Word, word: Word) -> bool:
    """Only letters are joined on this evidence, for «10 20» must not become 1020, nor «1, 5» a decimal."""
    letters = before.text[-1].isalpha() and word.text[0].isalpha()
    return letters and abs(word.x0 - before.x1) < _WIDEST_LETTER_SPACING * word.size


def _add_sideways(words: list[Word], word: Word, continues: bool) -> None:
    last = words[-1] if words else None
    if continues and last and not last.upright and abs(last.x0 - word.x0) < word.size / 2:
        share = len(word.text) / (len(last.text) + len(word.text))
        last.baseline += (word.baseline - last.baseline) * share
        last.text += f" {word.text}"
    else:
        words.append(word)
