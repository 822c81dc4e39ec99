"""A source's text as HTML: every character as written, with links and explanations laid over it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from klinrek.model.headings import heading_number
from klinrek.model.units import Unit
from klinrek.russian.amounts import find_doses
from klinrek.russian.citations import CITATION, cited_numbers, may_cite
from klinrek.site.outline import Chapter

REFERENCES_PAGE = "references.html"
_APPENDIX = re.compile(r"[Пп]риложени[еияю][мх]?\s+([А-ЕAB](?:\s?\d{1,2}(?:\.\d{1,2})*)?)(?!\w)")
_AGAINST = re.compile(r"[Нн][Ее](?<!\w..) (?i:рекоменд(?:уется|уются|ован[оаы]?))\b")
_LIST_ITEM = re.compile(r"\s*(?:[-–—•]|\d{1,2}[.)]|[а-иa-h]\))\s")
_CYRILLIC = str.maketrans("AB", "АВ", " ")


class Overlay(NamedTuple):
    start: int
    end: int
    tag: str
    attributes: str = ""


def abbreviations(units: list[Unit]) -> dict[str, str]:
    meanings: dict[str, dict[str, None]] = defaultdict(dict)
    for unit in units:
        if unit.type == "abbreviation" and unit.term and len(unit.term) > 1:
            meanings[unit.term][unit.text] = None
    return {term: "; ".join(texts) for term, texts in meanings.items()}


def whole_words(terms: dict[str, str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)")


class Typesetter:
    """It knows one volume, so a tooltip or a link can only lead to what that volume shows."""

    def __init__(self, chapters: list[Chapter], references: dict[int, str]) -> None:
        self._references = references
        self._meanings = abbreviations([unit for chapter in chapters for unit in chapter.units])
        self._terms = whole_words(self._meanings)
        self._appendices: dict[str, str] = {}
        for chapter in chapters:
            for heading in chapter.headings:
                if (number := heading_number(heading.text)) and number[0].isalpha():
                    self._appendices.setdefault(number.translate(_CYRILLIC), f"{chapter.page}#{heading.anchor}")

    def paragraphs(self, text: str, unit: Unit) -> Markup:
        lines = (line for line in text.splitlines() if line.strip())
        return Markup("".join(f"<p{_indent(line)}>{self.inline(line, unit)}</p>" for line in lines))

    def inline(self, text: str, unit: Unit) -> Markup:
        return _laid_over(text, self._overlays(text, unit))

    def heading(self, text: str) -> Markup:
        links = (link for link in self._appendix_links(text) if link.start > 0)
        return _laid_over(text, (*links, *self._abbreviations(text)))

    def _overlays(self, text: str, unit: Unit) -> Iterator[Overlay]:
        if unit.type == "definition" and unit.term and text.startswith(unit.term):
            yield Overlay(0, len(unit.term), "dfn")
        for found in CITATION.finditer(text) if may_cite(text) else ():
            # Where a guideline cites in round brackets, a number in square ones is a footnote.
            cited = [number for number in cited_numbers(found[0]) if number in unit.refs or not unit.refs]
            if numbers := [str(number) for number in cited if number in self._references]:
                link = f' class="k-ref" href="{REFERENCES_PAGE}#ref-{numbers[0]}" data-refs="{",".join(numbers)}"'
                yield Overlay(*found.span(), "a", link)
        yield from self._appendix_links(text)
        for found in _AGAINST.finditer(text):
            yield Overlay(*found.span(), "strong", ' class="k-not"')
        if unit.contains_dose:
            yield from (Overlay(dose.start, dose.end, "b") for dose in find_doses(text))
        yield from self._abbreviations(text)

    def _appendix_links(self, text: str) -> Iterator[Overlay]:
        for found in _APPENDIX.finditer(text):
            if address := self._appendices.get(found[1].translate(_CYRILLIC)):
                yield Overlay(*found.span(), "a", f' href="{address}"')

    def _abbreviations(self, text: str) -> Iterator[Overlay]:
        for found in self._terms.finditer(text):
            yield Overlay(*found.span(), "abbr", f' title="{escape(self._meanings[found[0]])}"')


def _laid_over(text: str, overlays: Iterable[Overlay]) -> Markup:
    """Of two overlays that overlap, the earlier one stays."""
    html, done = [], 0
    for start, end, tag, attributes in sorted(overlays, key=lambda each: each.start):
        if start >= done:
            html += [escape(text[done:start], False), f"<{tag}{attributes}>{escape(text[start:end])}</{tag}>"]
            done = end
    return Markup("".join(html) + escape(text[done:], False))


def _indent(line: str) -> str:
    if not _LIST_ITEM.match(line):
        return ""
    return ' class="k-item k-nested"' if line[0].isspace() else ' class="k-item"'
