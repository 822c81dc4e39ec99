"""Citations of the reference list, such as [12, 14-16]."""

import re

_DASHES = "–—−‒‑-"
_NUMBERS = rf"\d[\d\s,;.?{_DASHES}]{{0,400}}"
_LIST = rf"\d{{1,3}}(?:\s?[,;{_DASHES}]\s?\d{{1,3}}){{0,60}}"
# One bracket may be lost, misplaced or misread; what is left must then look like nothing but a citation.
CITATION = re.compile(
    rf"\[[\s,]*{_NUMBERS}(?:и др\.?)?\](?:\.? ?{_LIST}(?= ?\.?(?:\n|$)))?"
    rf"|\[{_LIST}(?:[)}}\[]|(?=[.;]?[ \t]*(?:\n|$)|\.\s+[А-ЯЁ]))"
    rf"|(?<=[^\d\s,;\[{_DASHES}])[ ]?[({{\\]{_LIST}\]"
    rf"|(?<=[а-яё*)] ){_LIST}\](?=[.;,:]|\s*$|\n)"
)
_RANGE = re.compile(rf"(\d+)(?:\s*[{_DASHES}]\s*(\d+))?")
_SPACED_DIGITS = re.compile(r"(?<!\d)\d(?: \d){1,2}(?!\d)")
_LONGEST_RANGE = 60
_LAST_NUMBER = 1999


def may_cite(text: str) -> bool:
    """Far quicker than a search for `CITATION`."""
    return "[" in text or "]" in text


def cited_numbers(text: str) -> list[int]:
    numbers: set[int] = set()
    for citation in CITATION.findall(text) if may_cite(text) else ():
        for first, last in _RANGE.findall(_SPACED_DIGITS.sub(_as_one_number, citation)):
            start, end = int(first), int(last or first)
            numbers.update(range(start, end + 1) if 0 <= end - start <= _LONGEST_RANGE else (start, end))
    return sorted(number for number in numbers if 0 < number <= _LAST_NUMBER)


def without_citations(text: str) -> str:
    return CITATION.sub("", text) if may_cite(text) else text


def _as_one_number(digits: re.Match[str]) -> str:
    """OCR spaces the digits of «[8 6 , 92]». At the head of a rising list, «[1 2, 3]» has lost a comma instead."""
    joined = digits[0].replace(" ", "")
    following = re.match(r"\s*[,;]\s*(\d)(?! ?\d)", digits.string[digits.end() :])
    return digits[0] if following and joined[0] < joined[-1] < following[1] else joined
