"""`klinrek find`: looking a guideline up in the catalogue."""

import re
from pathlib import Path

from klinrek.base.layout import Base
from klinrek.model.documents import Edition
from klinrek.russian.words import fold, lemma
from klinrek.sources.catalogue import Catalogue, Listing, icd10_codes, read_catalogue
from klinrek.sources.rubricator import Rubricator
from klinrek.sources.settings import source_settings

_WORD = re.compile(r"[^\W_]+")
_SHORTEST_STEM = 4


def catalogue_in_force(base: Base, export: Path | None) -> Catalogue:
    return read_catalogue(export) if export else Rubricator(source_settings(base)).catalogue()


def find_listings(catalogue: Catalogue, query: str) -> list[Listing]:
    """By id, by ICD-10 code, or by the words or initials of the title. The closest titles come first."""
    query = re.sub(r"(?<=\d),(?=\d)", ".", query.strip())
    if edition := Edition.parse(query):
        return [catalogue[edition.code]] if edition.code in catalogue else []
    if len(codes := icd10_codes(query)) == 1 and len(codes[0]) == len(query.replace(" ", "")):
        found = [each for each in catalogue.values() if any(_overlap(codes[0], code) for code in each.facts.icd10)]
        if found:
            return sorted(found, key=lambda each: (codes[0] not in each.facts.icd10, len(each.facts.icd10)))
    words = _WORD.findall(fold(query))
    scored = [(_closeness(words, each.facts.title or ""), each) for each in catalogue.values()]
    best = max((score for score, _ in scored), default=0)
    found = [each for score, each in scored if score and (score == best or score > 1)]
    return sorted(found, key=lambda each: len(each.facts.title or ""))


def _overlap(one: str, other: str) -> bool:
    """Whether two codes or ranges share a code: F43 and F43.1, J04 and J00-J06."""
    (low, high), (other_low, other_high) = ((code.split("-")[0], code.split("-")[-1] + "~") for code in (one, other))
    return low <= other_high and other_low <= high


def _closeness(words: list[str], title: str) -> int:
    """2 when the title has every word, 1 when some only abbreviate it, and otherwise 0."""
    own = _WORD.findall(fold(title))
    lemmas = {lemma(word) for word in own}
    absent = [
        word
        for word in words
        if lemma(word) not in lemmas and not (len(word) >= _SHORTEST_STEM and any(word in each for each in own))
    ]
    if not absent:
        return 2 if words else 0
    return all(1 < len(word) < 8 and any(_spells(word, own[at:], 0) for at in range(len(own))) for word in absent)


def _spells(letters: str, words: list[str], used: int) -> bool:
    """«ПТСР» takes one letter from each of several words in a row, or two from a compound: ПостТравматическое."""
    if not letters or not words:
        return not letters and used > 1
    word, rest = words[0], words[1:]
    if word[0] != letters[0]:
        return used > 0 and len(word) <= 2 and _spells(letters, rest, used)
    compound = len(letters) > 1 and len(word) > 10 and letters[1] in word[3:-4]
    return _spells(letters[1:], rest, used + 1) or (compound and _spells(letters[2:], rest, used + 1))
