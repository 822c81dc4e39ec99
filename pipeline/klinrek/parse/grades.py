"""The grade line in all its spellings.

Authors swap and misspell the two nouns, so the value decides: the letter is УУР and the digit is УДД.
"""

import re
from functools import lru_cache

from klinrek.model.units import Grade


def _spaced(word: str) -> str:
    """OCR puts spaces inside words."""
    return r"\s?".join(word)


_ENDING = r"[а-я]{0,12}(?:\s[а-я]{1,4}(?![а-я]))??"
_QUALITY = "|".join(map(_spaced, ("убед", "убид", "достов", "достав", "доказ", "рекомен", "реком")))
_NOUN = (
    rf"(?:(?i:(?:[уy]\s?[рp]\s?[оo]\s?в[а-я\s]{{2,6}}?|сила\s|степень\s|класс\s)[\s-]*(?:(?:{_QUALITY}){_ENDING}[\s-]*){{1,3}}?)"
    r"(?:\(У[УД][РД]\))?|[УY][УYДР]{1,2}[РPДУ]|УД(?=[\s–-]))"
)
_GAP = r"[\s:=.(«\"_−‒–—―-]{0,6}"
_LETTER = r"(?:[ABCDАВСД]|[abcавс](?=\s*[(,;).]|$))(?![а-яa-zА-ЯA-Z]{1}(?<![УY]))\+{0,2}»?"
_DIGIT = r"(?:[1-5](?!\d)(?:\s?[abcаbбвс](?![а-яa-z]))?|(?:IV|V|I{1,3})[abаб]?(?![а-яa-zA-Z])|(?:[Зl06-9]|\d\d)(?=\s?\)))[+-]{0,2}»?"
_EUROPEAN = r"(?:(?:ЕОК|EOK|ESC|РКО|ЕОАГ|EАС|ЕОА|ACC|AHA|ВНОА)[\s/,А-ЯA-Z]{0,12}?(?:[\s:–-]*(?:нет|[IШП1l][IVШПlabаб\s]{0,5}[A-DАВС]?))?[\s.,;:]*)"
_BETWEEN = r"[\s,;./()−‒–—-]{0,6}(?:и\s)?"
_CLOSE = r"(?:\s?\))*[.,;]?"


def _half(value: str, name: str) -> str:
    return rf"{_NOUN}{_GAP}(?P<{name}>{value})"


_PAIRS = (
    rf"{_half(_LETTER, 'letter')}{_BETWEEN}(?:{_NOUN})?{_GAP}(?P<digit>{_DIGIT})",
    rf"{_half(_DIGIT, 'digit2')}{_BETWEEN}{_half(_LETTER, 'letter2')}",
)
GRADE = re.compile(rf"{_EUROPEAN}?(?:\(\s?)?(?<![а-яА-Я])(?:{'|'.join(_PAIRS)}){_CLOSE}")
# Half a grade counts only as a paragraph of its own.
_LONE = re.compile(
    rf"{_EUROPEAN}?\(?(?:{_half(_LETTER, 'letter')}|{_half(_DIGIT, 'digit')})(?:{_BETWEEN}{_NOUN}{_GAP}\w{{0,3}})?{_CLOSE}"
)
BARE = re.compile(
    r"\(\s?(?:(?P<digit>[1-5])[\s,;-]{0,2}(?P<letter>[ABCАВС])|(?P<letter2>[ABCАВС])[\s,;-]{0,2}(?P<digit2>[1-5]))\s?\)[.,;]?"
)
_HINT = re.compile(r"[уУyY]\s?[рp]\s?[оo]\s?в|[УY][УYДР]|(?:ила|тепень|ласс) (?:рек|убед|дост|доказ)")
_LATIN = str.maketrans("АВС", "ABC")
_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5}


def find_grades(text: str) -> list[re.Match[str]]:
    return list(GRADE.finditer(text)) if _HINT.search(text) else []


@lru_cache(maxsize=4096)
def read_grade(text: str) -> Grade | None:
    """The grade, when `text` is a grade line and nothing else. A value outside the scale stays empty."""
    found = len(text) < 200 and (GRADE.fullmatch(text) or _LONE.fullmatch(text) or BARE.fullmatch(text))
    if not found:
        return None
    values = found.groupdict()
    letter = (values.get("letter") or values.get("letter2") or " ")[0].upper().translate(_LATIN)
    digit = values.get("digit") or values.get("digit2") or " "
    udd = int(digit[0]) if re.match(r"[1-5](?!\d)", digit) else _ROMAN.get(digit.rstrip("abаб+-»"))
    return Grade.model_validate({"uur": letter if letter in "ABC" else None, "udd": udd})
