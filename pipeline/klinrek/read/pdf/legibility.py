"""Which pages have a text layer that can be trusted."""

import re

from klinrek.read.pdf.page import Page

# What a font with no character map leaves: symbols inside words, accented Latin for Russian, private or control codes.
_NOISE = re.compile(r"[<>=@?][\dA-Z;:]*[<>=@?;:][\dA-Z]|\d[A-Z]+[<>=@?;:]\d|[À-ɏ]{3}|[\ue000-\uf8ff\ufffd\x01-\x1f]{3}")
_COMMON_WORDS = frozenset(
    ["и", "в", "с", "на", "по", "для", "при", "не", "или", "от", "что", "the", "of", "and", "in", "for", "with"]
)
_FEWEST_WORDS = 12
_NOISY_SHARE = 0.25
_COMMON_SHARE = 0.02
_WORDS_TO_JUDGE_LANGUAGE = 400
_FEWEST_CHARACTERS = 25
_OUTLINED_GLYPHS = 300


def garbled_pages(pages: list[Page]) -> list[Page]:
    """Pages that look right, while their text layer is noise."""
    texts = [" ".join(line.text for line in page.lines) for page in pages]
    sample = " ".join(text[:600] for text in texts).split()
    if len(sample) >= _WORDS_TO_JUDGE_LANGUAGE and sum(map(_COMMON_WORDS.__contains__, sample)) < _COMMON_SHARE * len(
        sample
    ):
        # Letters swapped for other letters make no odd symbols, but no common words either.
        return [page for page in pages if page.lines]
    return [page for page, text in zip(pages, texts, strict=True) if _is_noise(text)]


def is_picture(page: Page) -> bool:
    """A scan, or text turned into outlines, with no text layer to speak of."""
    if sum(len(line.text) for line in page.lines) >= _FEWEST_CHARACTERS:
        return False
    return is_photographed(page) or len(page.shapes) >= _OUTLINED_GLYPHS


def is_photographed(page: Page) -> bool:
    """Pictures cover much of the page, so any text layer it has came from someone's OCR."""
    area = sum((shape.x1 - shape.x0) * (shape.bottom - shape.top) for shape in page.shapes if shape.kind == "image")
    return area > 0.3 * page.width * page.height


def _is_noise(text: str) -> bool:
    if not _NOISE.search(text[len(text) // 2 :][:500]):
        return False
    words = [word for word in text.split() if len(word) > 3]
    return len(words) >= _FEWEST_WORDS and sum(bool(_NOISE.search(word)) for word in words) > _NOISY_SHARE * len(words)
