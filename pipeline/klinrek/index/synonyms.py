"""config/synonyms*.txt: which terms a word of a question may stand for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.files import read_text
from klinrek.index.format import LONGEST_PHRASE
from klinrek.russian.terms import phrase_term, term_of, terms_of, words_of

# What a match is worth, beside 1 for the question's own word.
EQUAL = 0.9
SUGGESTED = 0.7
NARROWER = 0.6
BROADER = 0.4

_SIGN = re.compile(r"\s*([-–—=]>|→|>)\s*")


@dataclass(frozen=True)
class Synonyms:
    links: dict[str, dict[str, float]]
    """From a term of a question to the terms of a text. A phrase is one term."""
    words: dict[str, str]
    """The term of each word in the files."""


def synonym_files(base: Base) -> list[Path]:
    return sorted(base.config.glob("synonyms*.txt"))


def read_synonyms(base: Base) -> Synonyms:
    equals: dict[str, set[str]] = defaultdict(set)
    arrows: list[tuple[list[str], list[str], float]] = []
    words: dict[str, str] = {}
    for where, line in _lines(base):
        words |= {word: term_of(word) for word in words_of(line)}
        left, sign, right = _parse(line, where)
        if sign in ("", ">"):
            for term in left:
                equals[term].update(left)
        if sign == ">":
            arrows += [(left, right, NARROWER), (right, left, BROADER)]
        elif sign:
            arrows.append((left, right, SUGGESTED))

    def with_equals(terms: list[str]) -> set[str]:
        return set(terms).union(*(equals.get(term, ()) for term in terms))

    links = {term: dict.fromkeys(others, EQUAL) for term, others in equals.items()}
    for sources, targets, weight in arrows:
        # A trade name reaches its drug's class, but a suggestion holds only for the words it was written for.
        for source, target in product(sources if weight == SUGGESTED else with_equals(sources), with_equals(targets)):
            found = links.setdefault(source, {})
            found[target] = max(weight, found.get(target, 0))
    return Synonyms(links, words)


def _lines(base: Base) -> Iterator[tuple[str, str]]:
    for path in synonym_files(base):
        for number, line in enumerate(read_text(path).splitlines(), 1):
            if content := line.partition("#")[0].strip():
                yield f"{base.shown(path)}:{number}", content


def _parse(line: str, where: str) -> tuple[list[str], str, list[str]]:
    left, *rest = _SIGN.split(line)
    if len(rest) > 2:
        raise KlinrekError(f"{where}: a line may have only one `>` or `->`")
    sign, right = rest or ("", "")
    if sign and not (left and right):
        raise KlinrekError(f"{where}: `{sign}` needs words on both sides")
    return _phrases(left, where), sign, _phrases(right, where)


def _phrases(text: str, where: str) -> list[str]:
    phrases = {entry.strip(): terms_of(entry) for entry in re.split(r"[,;\t=]", text)}
    for entry, terms in phrases.items():
        if len(terms) > LONGEST_PHRASE:
            raise KlinrekError(f"{where}: «{entry}» has more than {LONGEST_PHRASE} words; is a comma missing?")
    return [phrase_term(terms) for terms in phrases.values() if terms]
