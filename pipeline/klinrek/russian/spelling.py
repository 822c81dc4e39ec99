"""Mending what extraction did to words. The author's words and digits are never changed."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from klinrek.russian.words import is_known

_WORD = re.compile(r"[а-яё]+(?:-[а-яё]+)*")


class Spelling:
    """Judges by the general dictionary and by the words of the document itself."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._seen = Counter(_WORD.findall(" ".join(lines).lower()))

    def mend(self, line: str) -> str:
        return unicodedata.normalize("NFC", line).replace("ѐ", "ё")

    def join(self, left: str, right: str) -> str:
        """Two mended lines of a paragraph as one. It ends with `right`, and cuts at most the hyphen off `left`."""
        if not re.search(r"\S-$", left[-2:]):
            return f"{left} {right}"
        head, tail = re.search(r"[а-яё]+(?=-$)", left[-40:].lower()), re.match(r"[а-яё]+", right)
        if head and tail and (self._seen[head[0] + tail[0]] or is_known(head[0] + tail[0])):
            return left[:-1] + right
        return left + right

    def paragraph(self, lines: Iterable[str]) -> str:
        text = ""
        for line in map(self.mend, lines):
            text = self.join(text, line) if text else line
        return text
