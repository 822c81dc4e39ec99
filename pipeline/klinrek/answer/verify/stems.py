"""What the citation check knows of one word: its stem, its grammar, and whether it says anything."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from klinrek.russian.words import fold, is_known, lemma, morphology

_ENDINGS = re.compile(r"(?<=.{4})(?:[аеиоуыюяйь]|[аеиоыя][мх]|ов|[ое]го)+$")
_INFLECTION = re.compile(r"(?<=.{3})(?:[аеиоуыя]ть(?:ся)?|[иыо]й(?:ся)?|и[ея]|ое|[аеиоыяьй])$")
_SUFFIX = re.compile(
    r"(?<=.{4})(?:ост|[ео]?нн|[ае]н|[аяе]?тельн|ическ|ичн|альн|ивн|[иы]в|[ое]в|ир|ационн|ац|ик|ск|ств|н)$"
)
_SOFTENED = re.compile(r"(?<=[бвмп])л$")
_FLEETING = re.compile(r"ь|ж(?=д$)|(?<=.{3})[ео](?=[злцк]$)")
# Not «-ит», «-оз» or «-ом», which make a disease of an organ.
_DERIVED = re.compile(r"(?!ит|оз|ом).{1,3}")
_SHORTEST_ROOT = 4
_MOST_SUFFIXES = 3
_TELLING_STEM = 6
_UNLIKELY = 0.02


class Grammar(NamedTuple):
    part: str
    """The likeliest part of speech, as pymorphy3 names it."""
    cases: frozenset[str]


@lru_cache(maxsize=50_000)
def grammar(word: str) -> Grammar:
    parses = morphology().parse(word)
    cases = {str(parse.tag.case) for parse in parses if parse.tag.case and parse.score > _UNLIKELY}
    part = str(parses[0].tag.POS)
    if part == "VERB" and any(parse.tag.POS == "NOUN" for parse in parses):  # «Мочи», «боли».
        return Grammar("NOUN", frozenset(str(parse.tag.case) for parse in parses if parse.tag.case))
    return Grammar(part, frozenset(cases))


def root(word: str) -> str:
    """Without its ending and nothing more, as befits a drug's name."""
    return _ENDINGS.sub("", word)


def stem(word: str) -> str:
    """Equal for «удаление» and «удалять», and for synonyms, but not for «кардиолог» and «кардиохирург»."""
    bare = _without_suffixes(_base(word))
    return _synonyms().get(lemma(word)) or _synonyms().get(bare, bare)


def are_related(one: str, other: str) -> bool:
    """Of two stems: «кож» and «кожн», «коррекц» and «коррект»."""
    short, long = sorted((one, other), key=len)
    if long.startswith(short):
        return long == f"{short}н" or (len(short) >= _SHORTEST_ROOT and bool(_DERIVED.fullmatch(long[len(short) :])))
    return len(short) > _TELLING_STEM and short[:-1] == long[:-1]


def is_plain(word: str) -> bool:
    return lemma(word) in _plain_words()


def _base(word: str) -> str:
    """pymorphy3 guesses differently for each form of a noun that it lacks."""
    return lemma(word) if is_known(word) or word.endswith(("ть", "ся")) else root(word)


@lru_cache(maxsize=50_000)
def _without_suffixes(word: str) -> str:
    bare = _INFLECTION.sub("", word)
    for _ in range(_MOST_SUFFIXES):
        bare = _SUFFIX.sub("", bare)
    return _FLEETING.sub("", _SOFTENED.sub("", bare))


@cache
def _synonyms() -> dict[str, str]:
    """By lemma, and by stem where that is too long to be another word's."""
    meanings = {word: _without_suffixes(line[0]) for line in _lemmas_in("synonyms.txt") for word in line}
    by_stem = {_without_suffixes(word): meaning for word, meaning in meanings.items()}
    return {bare: meaning for bare, meaning in by_stem.items() if len(bare) >= _TELLING_STEM} | meanings


@cache
def _plain_words() -> frozenset[str]:
    return frozenset(each for line in _lemmas_in("plain_words.txt") for each in line)


def _lemmas_in(name: str) -> list[list[str]]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [[lemma(word) for word in fold(line).split()] for line in lines if not line.startswith("#")]
