"""Finding people's names in text, and telling them from eponyms («болезнь Паркинсона») and drugs.

A word is a name by the dictionary, by what stands before it, or by standing next to a name or to initials.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from klinrek.russian.lexicon import is_drug_word, word_list
from klinrek.russian.words import fold, is_known, lemma, morphology, part_of_speech

_WORD = re.compile(r"(?<![\w\[])[^\W\d_]+(?:-[^\W\d_]+)*(?![\w-])")
_SURNAME = re.compile(
    r"\w{2,}(?:(?:ов|ев)(?:а|ой|у|ым|е)?|[сц]к(?:ий|ая|ого|ой|ому)|енко|[ую]к|ян|дзе|швили|ova?|eva?|sk(?:i?y|aya)|enko)"
)
_PATRONYMIC = re.compile(r"\w{2,}(?:[ое]вич(?:а|у|ем|е)?|(?:[ое]вн|ичн)(?:а|ы|е|у))|оглы|кызы")
_AGE = re.compile(r",? \d{1,2} (?:лет|года?)\b|,? (?:\[дата\]|\d{4} ?г\.? ?р)")
_INTRODUCES = {"звать", "фио", "фамилия", "имя"}
_GRAMMAR_WORDS = {"PREP", "CONJ", "PRCL", "NPRO"}
# After a surname these are likelier a diagnosis or a test than initials.
_CLINICAL = {"аг", "ад", "ба", "гб", "им", "кт", "оа", "ра", "рс", "сд", "сн", "фв", "фп", "чд", "яб", "гр"}
_LONGEST_NAME = 4


class _Word(NamedTuple):
    text: str
    start: int
    end: int
    gap: str
    """What stands between it and the word before."""
    before: str
    """The lemma of the word before, if that is in the same phrase."""
    dotted: bool

    @property
    def low(self) -> str:
        return fold(self.text)

    @property
    def is_capitalised(self) -> bool:
        """As a name is. A short word in capitals is an abbreviation."""
        if self.text.isupper():
            return len(self.text) > 5
        return self.text.partition("-")[0].istitle()


def find_names(text: str) -> Iterator[tuple[int, int]]:
    """The start and the end of each name, with its initials."""
    words = _words(text)
    kept = _eponyms(words)
    free = 0
    for at, word in enumerate(words):
        if at < free or not ((at not in kept and _is_name(word)) or _opens_a_name(words, at, text)):
            continue
        first, last = _extent(words, at, range(free, len(words)))
        yield words[first].start, words[last].end + (len(words[last].text) == 1 and words[last].dotted)
        free = last + 1


def _words(text: str) -> list[_Word]:
    words: list[_Word] = []
    for found in _WORD.finditer(text):
        gap = text[words[-1].end : found.start()] if words else "."
        joined = bool(words) and (gap in (" ", ": ", ":", " - ", " — ", " «", ' "') or words[-1].low == "пац")
        before = lemma(words[-1].low) if joined else ""
        # «Фамилия моя …»
        before = words[-1].before if before == "мой" and words[-1].before in _INTRODUCES else before
        words.append(_Word(found[0], *found.span(), gap, before, text.startswith(".", found.end())))
    return words


def _eponyms(words: list[_Word]) -> set[int]:
    """What follows a word such as «синдром», with the names that go on from it; and the best known ones anywhere."""
    found: set[int] = set()
    for at, word in enumerate(words):
        goes_on = (at - 1 in found and word.gap in (" ", " - ")) or (at - 2 in found and word.before == "и")
        is_headed = word.before in _listed("eponym_heads") and _could_be_name(word)
        # «Пациент Бехтерев» is a person; «у пациента Паркинсон» is not.
        of_a_person = word.before in _INTRODUCES | _listed("persons") and words[max(at - 2, 0)].low != "у"
        is_famous = word.low.startswith(word_list("eponyms")) and not of_a_person
        if is_headed or is_famous or (goes_on and word.is_capitalised and not _is_given_name(word.low)):
            found.add(at)
    return found


def _is_name(word: _Word) -> bool:
    if word.before in _INTRODUCES and (word.is_capitalised or _could_be_name(word)):
        return True
    if len(word.text) < 3 or not (word.is_capitalised or word.text.islower()):
        return False
    after_a_person = word.before in _listed("persons")
    if word.text.islower():
        is_sure = is_known(word.low) and len(word.text) > 3 and _name_share(word.low) > 0.95
        return (is_sure or (after_a_person and _is_built_like_a_name(word))) and not is_drug_word(word.low)
    if word.text.isascii():
        return bool(_SURNAME.fullmatch(word.low)) or word.low in _listed("latin_names")
    return _is_capitalised_name(word, after_a_person) and not is_drug_word(word.low)


def _is_capitalised_name(word: _Word, after_a_person: bool) -> bool:
    if after_a_person:
        return _could_be_name(word)
    if not is_known(word.low):
        return _is_built_like_a_name(word)
    # «У Ивановой» is a person, though the dictionary thinks first of the town.
    in_mid_phrase = word.before not in ("", "в", "из", "под") and bool(_SURNAME.fullmatch(word.low))
    return _name_share(word.low) > (0 if in_mid_phrase else 0.5)


def _opens_a_name(words: list[_Word], at: int, text: str) -> bool:
    """A capitalised word that is no name alone, but comes with initials, or with another one and an age."""
    word = words[at]
    if not word.is_capitalised or lemma(word.low) in _listed("lettered") | _listed("persons"):
        return False
    following, preceding = words[at + 1 : at + 3], words[max(at - 2, 0) : at]
    after, ahead = (sum(map(_is_dotted_initial, side)) for side in (following, preceding))
    if (after == 2 and following[0].gap == " ") or (ahead == 2 and word.gap in (".", ". ")):
        return not word.text.isascii()
    if not (following and following[0].gap == " " and following[0].is_capitalised):
        return False
    vouched = word.before in _listed("persons") or bool(_AGE.match(text, following[0].end))
    return vouched and _could_be_name(following[0]) and not is_drug_word(word.low)


def _is_dotted_initial(word: _Word) -> bool:
    return len(word.text) == 1 and word.text.isupper() and (word.gap == "." or word.dotted)


def _extent(words: list[_Word], at: int, within: range) -> tuple[int, int]:
    """A sure name vouches for its neighbours: «Ким Ольга», «иван кузнецов», «Петров АВ»."""
    first = last = at
    while last + 1 in within and last - at < _LONGEST_NAME and _goes_on(words[at : last + 1], words[last + 1]):
        last += 1
    while first - 1 in within and at - first < _LONGEST_NAME and _leads(words[first - 1], words[first]):
        first -= 1
    return first, last


def _goes_on(name: list[_Word], word: _Word) -> bool:
    if len(name[-1].text) == 1 and len(word.text) == 1:
        return word.gap == "." or (word.gap in (" ", ". ") and word.text.isupper() == name[-1].text.isupper())
    if word.gap != " " or len(name[-1].text) == 1:
        return False
    if len(word.text) > 2 or word.is_capitalised:
        return _could_be_name(word) or (word.is_capitalised and name[0].before in _INTRODUCES)
    is_lettered = len(name) == 1 or name[0].before in _INTRODUCES
    return is_lettered and word.low not in _CLINICAL and not _is_grammar_word(word, name[-1])


def _is_grammar_word(word: _Word, name: _Word) -> bool:
    """«Иванов в палате». A capital letter after a name that is not all capitals is an initial."""
    stands_out = word.text.isupper() and not name.text.isupper()
    return not stands_out and is_known(word.low) and part_of_speech(word.low) in _GRAMMAR_WORDS and not word.dotted


def _leads(word: _Word, name: _Word) -> bool:
    if len(word.text) == 1:
        return word.text.isupper() and name.gap in (".", ". ") and word.before not in _listed("lettered")
    if name.gap != " " or lemma(word.low) in _listed("persons") | _INTRODUCES:
        return False
    if len(word.text) == 2 and word.text.isupper():
        return word.low not in _CLINICAL and not _is_grammar_word(word, word) and not word.text.isascii()
    if word.is_capitalised:
        return _could_be_name(word) or _is_creature(word.low)
    return len(word.text) > 2 and _could_be_name(word)


def _could_be_name(word: _Word) -> bool:
    if word.text.isupper() and not word.is_capitalised:
        return is_known(word.low) and len(word.text) > 3 and _name_share(word.low) > 0.95
    if is_known(word.low):
        share = _name_share(word.low)
        return share > 0.5 or (share > 0 and bool(word.is_capitalised or _SURNAME.fullmatch(word.low)))
    is_possible = word.is_capitalised or word.before in _INTRODUCES or _is_built_like_a_name(word)
    return is_possible and not is_drug_word(word.low)


def _is_built_like_a_name(word: _Word) -> bool:
    if is_known(word.low):
        return _name_share(word.low) > 0.5
    # The endings of surnames are also those of medical adjectives: «ишемическая», «белковой».
    is_surname = _SURNAME.fullmatch(word.low) and (_name_share(word.low) > 0.5 or word.low.endswith(("ова", "ева")))
    return bool(is_surname or _PATRONYMIC.fullmatch(word.low))


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(word_list(name))


def _is_given_name(word: str) -> bool:
    grammemes = morphology().parse(word)[0].tag.grammemes
    return is_known(word) and not {"Name", "Patr"}.isdisjoint(grammemes)


def _is_creature(word: str) -> bool:
    """Many surnames are plain nouns: «Волк Андрей»."""
    return {"NOUN", "anim"} <= set(morphology().parse(word)[0].tag.grammemes)


@lru_cache(maxsize=20_000)
def _name_share(word: str) -> float:
    """How much of the dictionary's belief is that this word is a first name, a patronymic or a surname."""
    parses = morphology().parse(word)
    named = sum(parse.score for parse in parses if {"Name", "Patr", "Surn"} & parse.tag.grammemes)
    return float(named / sum(parse.score for parse in parses))
