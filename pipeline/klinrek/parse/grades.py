"""The grade line in all its spellings.

Authors swap and misspell the two nouns, so the value decides: the letter is УУР and the digit is УДД.
"""

import re
from functools import lru_cache

from klinrek.model.units import Grade
from klinrek.russian.twins import TO_LATIN


def _spaced(word: str) -> str:
    """OCR puts spaces inside words."""
    return r"\s?".join(word)


_STEM = "|".join(map(_spaced, ("убед", "убид", "достов", "достав", "доказ", "реком")))
_WORD = rf"(?:{_STEM})[а-я]{{0,12}}(?:[\s-][а-я]{{1,8}}(?![а-я]))??[\s-]*"
_LEVEL = r"(?:[уy]\s?[рp]\s?[оo]\s?в[а-я\s]{2,6}?|сила\s|степень\s|класс\s)[\s-]*"
_SHORT_NOUN = r"[УY][УYДР]{1,2}[РPДУ]|УД(?=[\s–-])"
_NOUN = rf"(?:(?i:{_LEVEL}(?:{_WORD}){{1,3}}?|(?:{_WORD}){{2}})(?:\(У[УД][РД]\))?|{_SHORT_NOUN})"
# Good enough for one half of a grade when the other half is spelt properly.
_MISSPELT_NOUN = r"(?i:у[а-я]{3,7}\s(?:[а-я]{5,16}\s?){1,2})"
_FOR_WHOM = r"\s?\b(?:для|у)(?:\s[а-я]{3,14}){1,3}"
_GAP = rf"(?:{_FOR_WHOM})?[\s:=.(«\"_−‒–—―-]{{0,6}}"
# Values outside the scales (D, «ВА», 45, «З») are matched too, so that the line is still known for a grade.
_LETTER = r"(?:[ABCАВС]{2}(?=\s?\()|GPP|[ABCDАВСД]|[abcавс](?=\s*[(,;).]|$))(?![а-тф-яa-zА-ТФ-ЯA-XZ])\+{0,2}»?"
_ARABIC = r"[1-5](?!\d)(?:\s?[abcаbбвс](?![а-яa-z\s]\w))?"
_DIGIT = rf"(?:{_ARABIC}|(?:IV|V|I{{1,3}})[abаб]?(?![а-яa-zA-Z])|(?:[Зl06-9]|\d\d|GPP)(?=\s?\)))[+-]{{0,2}}»?"
_CLASS = r"[\s:–-]*(?:нет|[IШП1l][IVШПlabаб\s]{0,5}[A-DАВС]?)"
_SOCIETY = r"(?:ЕОК|EOK|ESC|РКО|ЕОАГ|ACC|AHA|ВНОА)[\s/,А-ЯA-Z]{0,12}?"
_EUROPEAN = rf"(?:(?:{_SOCIETY}(?:{_CLASS})?|^[А-ЯA-Z/]{{3,14}}{_CLASS}(?=\s?\())[\s.,;:]*)"
_BETWEEN = r"[\s,;./()−‒–—-]{0,6}(?:и\s)?"
_CLOSE = r"(?:\s?\))*[.,;]?"

_PAIRS = (
    rf"{_NOUN}{_GAP}(?P<letter>{_LETTER}){_BETWEEN}(?:{_NOUN}|{_MISSPELT_NOUN})?{_GAP}(?P<digit>{_DIGIT})",
    rf"{_NOUN}{_GAP}(?P<digit2>{_DIGIT}){_BETWEEN}{_NOUN}{_GAP}(?P<letter2>{_LETTER})",
    rf"{_MISSPELT_NOUN}{_GAP}(?P<letter3>{_LETTER}){_BETWEEN}{_NOUN}{_GAP}(?P<digit3>{_DIGIT})",
)
GRADE = re.compile(rf"{_EUROPEAN}?(?:\(\s?)?(?<![а-яА-Я])(?:{'|'.join(_PAIRS)}){_CLOSE}")
# Half a grade counts only as a paragraph of its own.
_LONE = re.compile(
    rf"{_EUROPEAN}?\(?{_NOUN}{_GAP}(?:(?P<letter>{_LETTER})|(?P<digit>{_DIGIT}))"
    rf"(?:{_BETWEEN}{_NOUN}{_GAP}(?:\w{{0,3}}|не \w+))?{_CLOSE}"
)
BARE = re.compile(
    r"\(\s?(?:(?P<digit>[1-5])[\s,;-]{0,2}(?P<letter>[ABCАВС])"
    r"|(?P<letter2>[ABCАВС])[\s,;-]{0,2}(?P<digit2>[1-5]))\s?\)[.,;]?"
)
_HINT = re.compile(r"У[УДР]|б\s?е\s?д\s?и\s?т|д\s?о\s?с\s?т\s?о\s?в|доказ")
_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5}


def find_grades(text: str) -> list[re.Match[str]]:
    return list(GRADE.finditer(text)) if _HINT.search(text) else []


@lru_cache(maxsize=4096)
def read_grade(text: str) -> Grade | None:
    """The grade, when `text` is a grade line and nothing else. A value outside the scale stays empty."""
    found = len(text) < 200 and (GRADE.fullmatch(text) or _LONE.fullmatch(text) or BARE.fullmatch(text))
    if not found:
        return None
    values = {name.rstrip("23"): value for name, value in found.groupdict().items() if value}
    letter, digit = values.get("letter", "").rstrip("+»").upper().translate(TO_LATIN), values.get("digit", "")
    whom = re.search(_FOR_WHOM, text)
    return Grade.model_validate(
        {
            "uur": letter if letter in ("A", "B", "C") else None,
            "udd": int(digit[0]) if re.match(r"[1-5](?!\d)", digit) else _ROMAN.get(digit.rstrip("abаб+-»")),
            "applies_to": whom[0].strip() if whom else None,
        }
    )
