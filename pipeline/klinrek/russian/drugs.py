"""Finding drug names in text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from klinrek.russian.amounts import find_doses
from klinrek.russian.words import lemma

_WORD = re.compile(r"(#\s?)?([А-ЯЁа-яё]{4,})(\*+)?")


class Mention(NamedTuple):
    start: int
    end: int
    name: str
    """In the nominative and in lower case."""
    off_label: bool
    zhnvlp: bool


class DrugNames:
    def __init__(self, register: Iterable[str] = ()) -> None:
        self._names = {name.strip().lower() for name in register}

    def learning_from(self, texts: Iterable[str]) -> "DrugNames":
        """These names, and those that a document itself marks with `**` or `#`."""
        return DrugNames({*self._names, *(mention.name for text in texts for mention in self.find(text))})

    def find(self, text: str) -> list[Mention]:
        return [
            Mention(*word.span(2), lemma(word[2].lower()), bool(word[1]), word[3] == "**")
            for word in _WORD.finditer(text)
            if word[1] or word[3] == "**" or word[2].lower() in self._names
        ]


def medicine_in(text: str, drugs: DrugNames) -> str | None:
    """The reason to keep this text from a patient, or None. Doubt is a reason."""
    if mentions := drugs.find(text):
        return f"names a drug: {mentions[0].name}"
    if doses := find_doses(text):
        return f"holds a dose: {text[doses[0].start : doses[0].end]}"
    return None
