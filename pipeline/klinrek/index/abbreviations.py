"""A document's own abbreviations: those of its list, and those that its text brings in."""

import re
from collections.abc import Iterator, Sequence

from klinrek.model.units import Unit
from klinrek.russian.terms import words_of

_BRACKETED = re.compile(r"\((?:далее\W+)?([А-ЯЁA-Zа-яё]{0,2}[А-ЯЁA-Z]{2,7})\)")
_GLOSS = re.compile(r"\(.*?(?:\)|$)|[;,].*", re.DOTALL)
_LONGEST_EXPANSION = 8


def abbreviations_of(units: Sequence[Unit]) -> dict[str, str]:
    """Each abbreviation as it is written, with its expansion."""
    found = {short: long for unit in reversed(units) for short, long in _brought_in(unit.body)}
    for unit in units:
        if unit.type == "abbreviation" and len(short := words_of(unit.term or "")) == 1:
            found[short[0]] = _GLOSS.sub("", unit.text)
    return {short: long for short, long in found.items() if 0 < len(long.split()) <= _LONGEST_EXPANSION}


def _brought_in(text: str) -> Iterator[tuple[str, str]]:
    """«Лунная лихорадка (ЛЛ)»: the words before the bracket must give its letters."""
    for found in _BRACKETED.finditer(text):
        short = found[1]
        before = [word for word in words_of(text[max(found.start() - 150, 0) : found.start()]) if len(word) > 2]
        long = before[-len(short) :]
        if "".join(word[0] for word in long).lower() == short.lower():
            yield short, " ".join(long)
