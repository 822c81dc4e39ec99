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


_DASH = "−‒–—―‐‑⎯─˗¬-"
_STEM = "|".join(map(_spaced, ("убед", "убид", "достов", "достав", "доказ", "реком")))
_WORD = rf"(?:{_STEM})[а-я]{{0,12}}(?:(?:- ?|\s)[а-я]{{1,8}}(?![а-я]))??[\s,-]*"
_LEVEL = r"(?:[уy]?\s?[рp]\s?[оo][\s-]?в[а-я\s]{2,6}?|сила\s|степень\s|класс\s)[\s-]*"
_SHORT_NOUN = r"[УY] ?[УYДР]{1,2}[РPДУ]|У[ДР](?=[\s–-])|(?i:у[уд][рд])(?![а-я])"
_NOUN = rf"(?:(?i:{_LEVEL}(?:{_WORD}){{1,3}}?|(?:{_WORD}){{2}})(?:\(У[УД][РД]\))?|{_SHORT_NOUN})"
# Good enough for one half of a grade when the other half is spelt properly.
_MISSPELT_NOUN = r"(?i:(?:(?:с|при) )?(?:у[а-я-]{3,8}|досто[а-я]{6,9})(?:(?:- |,? )[а-я]{4,16}){0,4}\s?)"
_FOR_WHOM = r"\s?\b(?:для|у)(?:\s#?[а-я]{3,24}\*{0,3}){1,3}"
_GAP = rf"(?:{_FOR_WHOM})?[\s:=.(«\"“_{_DASH}]{{0,6}}"
_AFTER_VALUE = r"[+*»”\"]{0,3}"
# Values outside the scales (D, «ВА», 45, «З») are matched too, so that the line is still known for a grade.
_LETTER = rf"(?:[ABCАВС]{{2}}(?=\s?\()|GPP|[ABCDАВСД]|[abcавс](?=\s*[(,;).]|$))(?![а-тф-яa-zА-ТФ-ЯA-XZ]){_AFTER_VALUE}"
_ARABIC = r"[1-5](?!\d)(?:\s?[abcаbбвс](?![а-яa-z\s]\w)|[ABАВ](?=\)))?"
_ROMAN_DIGIT = r"(?:IV|V|I{1,3})(?:[abаб]|[ABАВ](?=\))|-[1-3])?(?![а-яa-zA-Z])"
_DIGIT = rf"(?:{_ARABIC}|{_ROMAN_DIGIT}|(?:[Зl06-9]|\d\d|GPP)(?=\s?\)))-{{0,2}}{_AFTER_VALUE}"
_CLASS = r"[\s:–-]*(?:класс )?(?:нет|[IШП1-3l][IVШПlabаб\s]{0,5}(?:[,/-] ?(?:уровень )?)?[A-DАВС]?(?:-[A-Z]{1,2})?)"
_SOCIETY = r"(?:ЕОК|EOK|ESC|РКО|ЕОАГ|ACC|AHA|ВНОА|EHRA|EACTS)[\s/,А-ЯA-Z]{0,12}?"
_SPELT_CLASS = r"Класс(?: рекомендаци[ий])?[\s:–-]+I{1,3}[abаб]?[,;] уровень(?: доказ[а-я]+)?[\s:–-]+[ABCАВС]"
_EUROPEAN = (
    rf"(?:(?:{_SOCIETY}(?:{_CLASS})?|^(?:[А-ЯA-Z/]{{3,14}}{_CLASS}|I{{1,3}}[abаб]? ?[ABCАВС])(?=\s?\()"
    rf"|{_SPELT_CLASS})[\s.,;:]*)"
)
_BETWEEN = rf"(?:{_FOR_WHOM}| ?\[[\d\s,;–-]+\]| \([а-я]+\))??[\s,;./()\[{_DASH}]{{0,6}}(?:и\s)?"
_CLOSE = rf"(?:(?:{_FOR_WHOM}|[,\s-]+[а-я ]{{1,24}}|[¹²³⁴-⁹]+)(?=\)))?(?:\s?[)\]])*[.,;]?"
_EUROPEAN_AFTER = rf"(?: \(?{_SOCIETY}{_CLASS}\)?\.?$)?"

_PAIRS = (
    rf"{_NOUN}{_GAP}(?P<letter>{_LETTER}){_BETWEEN}(?:{_NOUN}|{_MISSPELT_NOUN})?{_GAP}(?P<digit>{_DIGIT})",
    rf"{_NOUN}{_GAP}(?P<digit2>{_DIGIT}){_BETWEEN}{_NOUN}{_GAP}(?P<letter2>{_LETTER})",
    rf"{_MISSPELT_NOUN}{_GAP}(?P<letter3>{_LETTER}){_BETWEEN}{_NOUN}{_GAP}(?P<digit3>{_DIGIT})",
    rf"(?:УУР[/, ]+УДД){_GAP}(?P<letter4>{_LETTER})[/, ]*(?P<digit4>{_DIGIT})",
    rf"(?:УДД[/, ]+УУР){_GAP}(?P<digit5>[1-5])[/, ]*(?P<letter5>{_LETTER})",
)
GRADE = re.compile(rf"{_EUROPEAN}?(?:[(\[]\s?)?(?<![а-яА-Я])(?:{'|'.join(_PAIRS)}){_CLOSE}{_EUROPEAN_AFTER}")
# Half a grade counts only as a paragraph of its own.
_LONE = re.compile(
    rf"{_EUROPEAN}?\(?{_NOUN}{_GAP}(?:(?P<letter>{_LETTER})|(?P<digit>{_DIGIT}))"
    rf"(?:{_BETWEEN}{_NOUN}{_GAP}(?:\w{{0,3}}|не \w+))?{_CLOSE}"
)
BARE = re.compile(
    r"\(\s?(?:(?P<digit>[1-5])[\s,;-]{0,2}(?P<letter>[ABCАВС])"
    r"|(?P<letter2>[ABCАВС])[\s,;-]{0,2}(?P<digit2>[1-5]))\s?\)[.,;]?"
)
_HINT = re.compile(r"У[УДР]|б\s?е\s?д\s?и\s?т|д\s?о\s?с\s?т\s?о\s?в|доказ|уур|УБЕДИТ")
_OFFICIAL = re.compile(r"(?i:убедит|достов)|У[УД]")
_ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5}


def find_grades(text: str) -> list[re.Match[str]]:
    return list(GRADE.finditer(text)) if _HINT.search(text) else []


def is_official(grade: str) -> bool:
    """In the Ministry's words, unlike «класс рекомендаций I, уровень доказательности A»."""
    return bool(_OFFICIAL.search(grade))


@lru_cache(maxsize=4096)
def read_grade(text: str) -> Grade | None:
    """The grade, when `text` is a grade line and nothing else. A value outside the scale stays empty."""
    found = len(text) < 200 and (GRADE.fullmatch(text) or _LONE.fullmatch(text) or BARE.fullmatch(text))
    if not found:
        return None
    values = {name.rstrip("2345"): value for name, value in found.groupdict().items() if value}
    letter, digit = values.get("letter", "").rstrip('+*»”"').upper().translate(TO_LATIN), values.get("digit", "")
    whom = re.search(_FOR_WHOM, text)
    return Grade.model_validate(
        {
            "uur": letter if letter in ("A", "B", "C") else None,
            "udd": int(digit[0]) if re.match(r"[1-5](?!\d)", digit) else _ROMAN.get(re.split("[^IV]", digit)[0]),
            "applies_to": whom[0].strip() if whom else None,
        }
    )
