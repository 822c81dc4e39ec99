"""The lists of drug names in lists/, and the forms that a name takes in a sentence."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from klinrek.russian.twins import LOWERED_TO_CYRILLIC
from klinrek.russian.words import fold, is_known

Certainty = Literal["always", "unless measured", "when given"]

LETTERS = re.compile("[А-яЁёѐA-Za-z]+")
_CYRILLIC_TWINS = LOWERED_TO_CYRILLIC | str.maketrans("ѐ", "е")
# The general dictionary lacks most drugs, so they are declined here: the nominative ending, then the others.
_DECLENSIONS = {
    "ая": "ая ой ую ою ые ых",
    "ый": "ый ого ому ым ом ые ых ыми",
    "кий": "кий кого кому ким ком кие ких кими",
    "ий": "ий ия ию ием ии его ему им",
    "ия": "ия ии ию ией",
    "ой": "ой ого ому ым ом",
    "й": "й я ю ем е",
    "а": "а ы и е у ой ей",
    "я": "я и е ю ей",
    "ь": "ь я и ю ем е ью",
    "о": "о а у ом е",
    "ы": "ы ов ам ами ах",
    "и": "и й ям ями ях",
    "": "- а у ом ем е ы и ов ам ами ах",
}
_SHORTEST_DECLINED = 3
_SINGULAR_FORMS = 6
_SHORTEST_PREFIX = 2
_LONG_ADJECTIVE = 12
_SHORTEST_MISSPELT = 7
_CEPHALOSPORIN = re.compile(r"цеф(?!алг|алич)[а-я]{2,}(?:им|ин|он|ол|ор|ен|ил|ир|ром|зан)")
_GENERIC = re.compile(r"(.+(?:[ао]з|кинр))(?:а|ы|е|у|ой)|(.+(?:[оа][пн]|[уд][рн]|ин)и)(?:й|я|ю|ем)")
_CASE_ENDING = re.compile(r"(?<=[бвгдзклмнпрстфхц])(?:ами|ах|ов|ом|а|у|е|ы)$")


class Entry(NamedTuple):
    name: str
    words: tuple[str, ...]
    certainty: Certainty


class Lexicon:
    """Names by every form of their first word, the longest first."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.by_first_word: dict[str, list[Entry]] = {}
        for entry in sorted(entries, key=lambda entry: -len(entry.words)):
            for form in forms(entry.words[0]):
                self.by_first_word.setdefault(form, []).append(entry)


@cache
def word_list(name: str) -> tuple[str, ...]:
    lines = (Path(__file__).parent / "lists" / f"{name}.txt").read_text("utf-8").splitlines()
    return tuple(item.strip() for line in lines if not line.startswith("#") for item in line.split(",") if item.strip())


@cache
def built_in() -> Lexicon:
    return Lexicon(
        [
            *entries_of([*word_list("substances"), *word_list("trade_names")], "always"),
            *entries_of(word_list("hormones"), "unless measured"),
            *entries_of(word_list("body_substances"), "when given"),
        ]
    )


def entries_of(names: Iterable[str], certainty: Certainty) -> list[Entry]:
    entries = []
    for name in names:
        words = tuple(map(plain, LETTERS.findall(name)))
        if words:
            entries.append(Entry(name, words, certainty))
        if len(words) == 2 and " " in name and len(words[1]) > _SHORTEST_DECLINED:
            entries.append(Entry(name, words[::-1], certainty))
            # A table cell or «к-та» can part an acid from its noun; a long adjective has no other meaning.
            if words[1] == "кислота" and len(words[0]) >= _LONG_ADJECTIVE and certainty == "always":
                entries.append(Entry(name, words[:1], certainty))
    return entries


@cache
def nominatives(name: str) -> dict[str, str]:
    """Each singular form of each word of a list, with the word. «Нитраты» are a class, not a salt."""
    return {form: word for word in word_list(name) for form in forms(word)[:_SINGULAR_FORMS]}


@lru_cache(maxsize=100_000)
def plain(word: str) -> str:
    """In lower case, with «е» for «ё» and Cyrillic for the Latin letters that look like it."""
    return fold(word).translate(_CYRILLIC_TWINS)


@lru_cache(maxsize=10_000)
def forms(word: str) -> list[str]:
    if len(word) < _SHORTEST_DECLINED:
        return [word]
    ending = next(ending for ending in _DECLENSIONS if word.endswith(ending))
    return [word.removesuffix(ending) + other.strip("-") for other in _DECLENSIONS[ending].split()]


def genitive(word: str) -> str:
    return forms(word)[1] if len(word) >= _SHORTEST_DECLINED else word


def guessed_nominative(word: str) -> str:
    """Of a name that no list has. Nearly all are masculine and end in a consonant."""
    if found := _GENERIC.fullmatch(word):
        return f"{found[1]}а" if found[1] else f"{found[2]}й"
    return _CASE_ENDING.sub("", word)


@lru_cache(maxsize=100_000)
def by_stem(word: str) -> str | None:
    """The nominative of a word that is built like a nonproprietary name."""
    name = guessed_nominative(word)
    built_so = _stem_backwards().match(name[: _SHORTEST_PREFIX - 1 : -1]) or _CEPHALOSPORIN.fullmatch(name)
    return corrected(name) if built_so and name not in word_list("classes") and not is_known(word) else None


@cache
def _stem_backwards() -> re.Pattern[str]:
    return re.compile("|".join(stem[::-1] for stem in word_list("stems")))


def corrected(name: str) -> str:
    """The listed name that is one letter away from a misprinted one, when there is just one such."""
    near = listed_near(name)
    return near[0] if len(near) == 1 else name


@lru_cache(maxsize=10_000)
def listed_near(name: str) -> list[str]:
    if len(name) < _SHORTEST_MISSPELT:
        return []
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    names = word_list("substances") + word_list("trade_names")
    return [found for found, _, _ in process.extract(name, names, scorer=OSA.distance, score_cutoff=1)]


def is_drug_word(word: str) -> bool:
    """Whether a word alone, in any form, is surely a medicine."""
    entries = built_in().by_first_word.get(plain(word), ())
    return any(len(entry.words) == 1 and entry.certainty == "always" for entry in entries) or bool(by_stem(plain(word)))
