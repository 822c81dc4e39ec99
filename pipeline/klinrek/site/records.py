"""What Pagefind indexes of a document.

A browser downloads a few bytes for every record before its first search, so a record is not one unit but the units of
a chapter (for recommendations, a section) that share a type and a grade. The filters stay exact, and assets/search.js
picks the unit within a record by the `id` of each paragraph: `title`, `path` and `also` give context, and any other is
a unit's address, after a `!` when the unit advises against something.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape

from klinrek.model.headings import section_number
from klinrek.model.units import Unit
from klinrek.publication.links import unit_address, unit_page
from klinrek.publication.volumes import Volume
from klinrek.russian.citations import without_citations
from klinrek.russian.words import fold
from klinrek.site.text import abbreviations, whole_words
from klinrek.site.wording import KINDS, short_heading, title_of

RECORDS_FILE = "records.json"
_LONGEST_RECORD = 9_000
_WEIGHTS = {"recommendation": 2, "dose_row": 2}
_SPACED_CODE = re.compile(r"\b([A-Z]) (\d\d(?:\.\d+)?)\b")
_WORD = re.compile(r"\w+")


def search_records(volume: Volume) -> list[str]:
    groups: dict[object, list[Unit]] = defaultdict(list)
    for unit in volume.units:
        section = section_number(unit.path) if unit.type == "recommendation" else None
        groups[unit_page(unit, volume.audience), section, KINDS[unit.type], *_strengths(unit)].append(unit)
    synonyms = _Synonyms(abbreviations(volume.units))
    return [_record(volume, batch, synonyms) for units in groups.values() for batch in _batches(units)]


class _Synonyms:
    """Other spellings of what a text says: an abbreviation's expansion, the reverse, and a code without its space."""

    def __init__(self, meanings: dict[str, str]) -> None:
        self._meanings = meanings
        self._terms = whole_words(meanings)
        stems = {term: _stems(text) for term, text in meanings.items()}
        self._phrases = [
            (term, max(words, key=len), re.compile(r"\w*\W+".join(words))) for term, words in stems.items() if words
        ]

    def of(self, text: str) -> list[str]:
        plain = fold(text)
        found = [self._meanings[term] for term in self._terms.findall(text)]
        found += [term for term, longest, phrase in self._phrases if longest in plain and phrase.search(plain)]
        return list(dict.fromkeys(found + ["".join(code) for code in _SPACED_CODE.findall(text)]))


def _stems(expansion: str) -> list[str]:
    """Cutting two letters off is coarser than a lemma, but needs no analysis of every word of the text."""
    words = _WORD.findall(fold(re.split(r"[(;]", expansion)[0]))
    return [word[: max(len(word) - 2, 3)] for word in words] if len("".join(words)) > 6 else []


def _strengths(unit: Unit) -> list[str]:
    return sorted({grade.uur for grade in unit.all_grades if grade.uur})


def _batches(units: list[Unit]) -> Iterator[list[Unit]]:
    batch: list[Unit] = []
    size = 0
    for unit in units:
        if batch and size + len(unit.body) > _LONGEST_RECORD:
            yield batch
            batch, size = [], 0
        batch.append(unit)
        size += len(unit.body)
    yield batch


def _record(volume: Volume, units: list[Unit], synonyms: _Synonyms) -> str:
    filters = [f"doc:{volume.name}"]
    if volume.audience == "doctor":
        filters += [f"type:{KINDS[units[0].type]}", *(f"uur:{strength}" for strength in _strengths(units[0]))]
    if units[0].type == "dose_row":  # a search for a dose then need not download the type of every record
        filters.append("rows:dose")
    html = [f'<i data-pagefind-filter="{escape(each)}"></i>' for each in filters]
    title = title_of(volume.doc, volume.name)
    html.append(_paragraph("title", " ".join([title, *synonyms.of(title)])))
    path, section_synonyms = None, []
    for unit in units:
        if unit.path != path:
            path = unit.path
            trail = " › ".join(map(short_heading, path[1:] or path))
            html.append(_paragraph("path", trail))
            section_synonyms = synonyms.of(trail)
        text = _searched_text(unit)
        marker = "!" if unit.direction == "against" else ""
        html.append(_paragraph(marker + unit_address(volume.name, unit, volume.audience), text, unit))
        steps = (step.text for step in unit.steps)
        also = dict.fromkeys([*synonyms.of(text), *section_synonyms, *unit.drugs, *steps, unit.title or ""])
        html.append(_paragraph("also", " ".join(also)))
    return f'<html lang="ru"><body>{"".join(html)}</body></html>'


def _searched_text(unit: Unit) -> str:
    if unit.type == "abbreviation":
        return f"{unit.term} — {unit.body}"
    body = f"{unit.text} Комментарий: {unit.comment}" if unit.comment else unit.text
    text = without_citations(body).replace(" .", ".").replace(" ,", ",")
    # An excerpt has no line breaks, and a dose must not run into the next row's drug.
    return text.replace("\n", "; ") if unit.type in ("dose_row", "table") else text


def _paragraph(anchor: str, text: str, unit: Unit | None = None) -> str:
    weight = f' data-pagefind-weight="{_WEIGHTS[unit.type]}"' if unit and unit.type in _WEIGHTS else ""
    return f'<p id="{escape(anchor)}"{weight}>{escape(text, False)}</p>\n' if text else ""
