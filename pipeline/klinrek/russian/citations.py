"""Citations of the reference list, such as [12, 14-16]."""

import re

CITATION = re.compile(r"\[\s*\d[\d\s,;.–—−-]*\]")
_RANGE = re.compile(r"(\d+)(?:\s*[–—−-]\s*(\d+))?")
_LONGEST_RANGE = 60


def cited_numbers(text: str) -> list[int]:
    numbers: set[int] = set()
    for citation in CITATION.findall(text):
        for first, last in _RANGE.findall(citation):
            start, end = int(first), int(last or first)
            numbers.update(range(start, end + 1) if 0 <= end - start <= _LONGEST_RANGE else (start, end))
    return sorted(numbers)


def without_citations(text: str) -> str:
    return CITATION.sub("", text)
