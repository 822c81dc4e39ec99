"""The words that differ between two printings of a passage, past citations, punctuation and OCR's slips."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

from rapidfuzz.distance import Levenshtein

from klinrek.publication.likeness import bare, uncited
from klinrek.russian.citations import CITATION
from klinrek.russian.words import is_known

_LETTER = r"[^\W\d_]"
# A code such as HbA1c, and what OCR makes of one, is a single word; «10мг» is two.
_TOKEN = re.compile(rf"\d+(?:[.,]\d+)*(?![A-ZА-Я§]{{2}})|\d*[A-ZА-Я][\w§$]*|{_LETTER}+(?:§\w*)?|[<>≤≥]=?|[×%]")
_LATIN = re.compile("[A-Za-z]+")
_POINTER = re.compile(
    r"(?i)\b((?:табл|рис|приложен|раздел|подраздел|глав)[а-я]*\.?)\s*№?\s*(?:П?[А-Г] ?)?\d+(?:\.\d+)*"
)
_DIGIT_LOOKALIKES = str.maketrans({"о": "0", "з": "3", "б": "6", "ю": "10"})
_SIGNS = {">=": "≥", "<=": "≤", "×": "х"}
_REVERSING = ("не", "гипо", "гипер", "анти", "без", "бес", "пре", "пост", "микро", "макро")
_STROKELESS = {"≥": ">", "≤": "<"}
_UNIT_WORDS = 2
_LONGEST_UNIT = 12
_LEAST_LATIN = 0.001
_LONG_ENOUGH_TO_TELL = 2000


@dataclass(frozen=True)
class Printing:
    """What an edition's text as a whole shows of how it was read."""

    words: frozenset[str]
    lacks_latin: bool
    """OCR that knows only Russian turns «Child-Pugh» into «СЫЫ-Ри§Ь», and «≥» into «>»."""

    @classmethod
    def of(cls, text: str) -> "Printing":
        latin = sum(map(len, _LATIN.findall(text)))
        lacks_latin = len(text) > _LONG_ENOUGH_TO_TELL and latin < _LEAST_LATIN * len(text)
        return cls(frozenset(re.findall(rf"{_LETTER}+", text.lower())), lacks_latin)


class Comparer:
    def __init__(self, old: Printing, new: Printing) -> None:
        self._old, self._new = old, new
        self._through_ocr = old.lacks_latin != new.lacks_latin

    def edits(self, old: str, new: str) -> list[tuple[str, str]]:
        """Each stretch of `old` with what took its place in `new`."""
        old, new = _plain(old), _plain(new)
        before, after = list(_TOKEN.finditer(old)), list(_TOKEN.finditer(new))
        was, now = ([self._as_read(word[0]) for word in side] for side in (before, after))
        matcher = SequenceMatcher(None, list(map(_key, was)), list(map(_key, now)), autojunk=False)
        spans: list[tuple[int, int, int, int]] = []
        for tag, i, i_end, j, j_end in matcher.get_opcodes():
            after_number = any(map(_is_number, was[max(i - _UNIT_WORDS, 0) : i]))
            if tag != "equal" and not self._is_noise(was[i:i_end], now[j:j_end], after_number):
                if spans and i - spans[-1][1] <= 1:
                    i, _, j, _ = spans.pop()
                spans.append((i, i_end, j, j_end))
        return [(_stretch(old, before[i:i_end]), _stretch(new, after[j:j_end])) for i, i_end, j, j_end in spans]

    def _as_read(self, token: str) -> str:
        return _STROKELESS.get(token, token) if self._through_ocr else token

    def _is_noise(self, old: list[str], new: list[str], after_number: bool) -> bool:
        may_be_unit = after_number and len("".join(old)) <= _LONGEST_UNIT  # one letter is no slip in «мг» and «мкг»
        if _spelling(old) == _spelling(new) or (not may_be_unit and self._is_slip(old, new)):
            return True
        return self._through_ocr and (
            _is_garbled_latin(old, new) if self._new.lacks_latin else _is_garbled_latin(new, old)
        )

    def _is_slip(self, old: list[str], new: list[str]) -> bool:
        """A letter or two apart, where one side has a word that neither the dictionary nor the other edition has."""
        if not (old and new) or _numbers(old) or _numbers(new) or _decisive(old) != _decisive(new):
            return False
        sides = ((old, self._new), (new, self._old))
        if not any(_is_unheard_of(word, other) for words, other in sides for word in words):
            return False
        letters = bare("".join(old)), bare("".join(new))
        return Levenshtein.distance(*letters) <= (max(len(letters[0]) // 4, 2) if self._through_ocr else 1)


def numbers_in(text: str) -> list[str]:
    """Numbers and comparison signs, but for those in addresses and codes."""
    return _numbers(_TOKEN.findall(re.sub(r"https?://\S+|[A-ZА-Я]\d\d\.[\d.]+", "", _plain(text))))


def _plain(text: str) -> str:
    """Without the numbers of list items, citations, tables and appendices, which shift from edition to edition."""
    text = uncited(re.sub(r"(?m)^\d{1,2}[.)] |(?<=\[)https?://[^\s,\]]+[,\s]*", "", text))
    text = CITATION.sub(lambda found: found[0] if found[0][0] + found[0][-1] == "[]" else "", text)
    text = re.sub(r"(?<=[а-я]{2})(?=[A-Z])|(?<=[A-Za-z]{2})(?=[а-я]{2})|(?<=[А-Я]{2})(?=[а-я]{3})", " ", text)
    return " ".join(_POINTER.sub(r"\1", text).split())


def _is_number(token: str) -> bool:
    return not any(map(str.isalpha, token)) and token not in "×%"


def _key(token: str) -> str:
    return _SIGNS.get(token) or (token.replace(",", ".") if _is_number(token) or token == "%" else bare(token))


def _numbers(words: list[str]) -> list[str]:
    return [_key(word) for word in words if _is_number(word)]


def _spelling(words: list[str]) -> str:
    """Blind to spaces between words and to letters read for digits, but «1 5» is not «15»."""
    parts = [
        f"|{_key(word)}" if at and _is_number(word) and _is_number(words[at - 1]) else _key(word)
        for at, word in enumerate(words)
    ]
    return "".join(parts).translate(_DIGIT_LOOKALIKES)


def _decisive(words: list[str]) -> set[str]:
    """The few letters that turn a meaning round: a prefix such as «гипо», or the letter of a class."""
    prefixes = {prefix for word in words for prefix in _REVERSING if word.lower().startswith(prefix)}
    return prefixes | {bare(word) for word in words if len(word) == 1 and word.isupper()}


def _is_unheard_of(word: str, other: Printing) -> bool:
    """Capitals are an abbreviation, where one letter makes all the difference."""
    return word.isalpha() and not word.isupper() and word.lower() not in other.words and not is_known(word.lower())


def _is_garbled_latin(clean: list[str], scanned: list[str]) -> bool:
    """About as long as the Latin words, with their Russian neighbours, numbers and class letters intact."""
    latin = [word for word in clean if _LATIN.search(word) and word not in ("A", "B", "C")]
    rest = _spelling([word for word in clean if word not in latin])
    expected, found = (len("".join(words)) for words in (clean, scanned))
    if not latin or not expected / 3 <= found <= expected * 1.5 + 2:
        return False
    letters = iter(_spelling(scanned))
    real = [word for word in scanned if word.islower() and (word == "не" or (len(word) > 4 and is_known(word)))]
    numbers_hold = not _numbers(clean) or set(_numbers(scanned)) <= set(_numbers(clean))
    return numbers_hold and all(char in letters for char in rest) and all(_spelling([word]) in rest for word in real)


def _stretch(text: str, words: list[re.Match[str]]) -> str:
    return text[words[0].start() : words[-1].end()] if words else ""
