"""The text of a source's pages that no unit holds."""

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import pairwise

from klinrek.model.documents import Document
from klinrek.model.units import Unit
from klinrek.review.pdf import LINE
from klinrek.russian.words import fold

# The parser drops the word itself.
_DROPPED = "комментарии комментарий"
_SHORTEST = 4


def uncovered_lines(texts: list[str], units: list[Unit], document: Document) -> dict[int, list[str]]:
    """By page. Running headers, page numbers and the reference list are not missed."""
    pages = [LINE.findall(text) for text in texts]
    at_edges = Counter(line for lines in pages for line in {_letters(line) for line in lines[:3] + lines[-3:]})
    running = {line for line, count in at_edges.items() if count >= max(3, len(pages) / 3)}
    references = _letters(" ".join(document.references.values()))
    on_page: dict[int, list[Unit]] = defaultdict(list)
    for unit in units:
        for page in unit.pages:
            on_page[page].append(unit)
    missed = {}
    for page, lines in enumerate(pages, 1):
        # A heading may close the page before its first unit, and a table's header opens every page of it.
        near = [unit for number in (page - 1, page, page + 1) for unit in on_page[number]]
        held = _squeezed(" ".join([_DROPPED, *(text for unit in near for text in _texts(unit))]))
        in_cells = any(unit.type not in ("prose", "recommendation", "patient_info") for unit in on_page[page])
        missed[page] = [
            line
            for line in lines
            if len(letters := _letters(line)) >= _SHORTEST
            and letters not in running
            and not _is_held(line, held, in_cells)
            and letters not in references
        ]
    return {page: lines for page, lines in missed.items() if lines}


def _texts(unit: Unit) -> list[str]:
    named = [unit.term, unit.label, unit.title, unit.body, unit.grade_printed]
    return [*unit.path, *filter(None, named), *(grade.applies_to or "" for grade in unit.grades)]


def _is_held(line: str, held: str, in_cells: bool) -> bool:
    """Most of its word pairs are there. A printed line runs across a table's cells, so there words are enough."""
    words = [word for word in map(_squeezed, line.split()) if word]
    pieces = words if in_cells or len(words) < 3 else ["".join(pair) for pair in pairwise(words)]
    return sum(len(piece) for piece in pieces if piece in held) >= 0.6 * sum(map(len, pieces))


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]+", "", fold(unicodedata.normalize("NFKC", text)))


def _letters(text: str) -> str:
    return re.sub(r"\d+", "", _squeezed(text))
