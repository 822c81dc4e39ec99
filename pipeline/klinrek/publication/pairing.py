"""Which unit of a new edition is which of the old."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log

from klinrek.model.headings import without_number
from klinrek.model.units import Unit
from klinrek.publication.likeness import bare
from klinrek.russian.citations import without_citations

_STEM = 5
_ALIKE = 0.5
_ALIKE_UNDER_ONE_HEADING = 0.38
_SAME_HEADINGS_BONUS = 0.08
_COMMENT_WEIGHT = 0.1

Vector = dict[str, float]


def pair_units(old: Sequence[Unit], new: Sequence[Unit]) -> list[tuple[Unit, Unit]]:
    """Each unit is in at most one pair, with a unit of its own type. The pairs are in the new edition's order."""
    partner: dict[int, int] = {}
    for kind in {unit.type for unit in new}:
        olds, news = ([at for at, unit in enumerate(units) if unit.type == kind] for units in (old, new))
        found = _pair([old[at] for at in olds], [new[at] for at in news])
        partner |= {news[there]: olds[here] for there, here in found.items()}
    return [(old[partner[at]], new[at]) for at in sorted(partner)]


def _pair(old: list[Unit], new: list[Unit]) -> dict[int, int]:
    """Old indexes by new. The likest go first, and of equally like ones the earliest."""
    theses = _cosines([_wording(unit) for unit in old], [_wording(unit) for unit in new])
    comments = _cosines([unit.comment or "" for unit in old], [unit.comment or "" for unit in new])
    old_headings, new_headings = list(map(_heading, old)), list(map(_heading, new))
    ranked = []
    for (here, there), alike in theses.items():
        together = old_headings[here] == new_headings[there]
        score = alike + _SAME_HEADINGS_BONUS * together + _COMMENT_WEIGHT * comments.get((here, there), 0)
        if score >= (_ALIKE_UNDER_ONE_HEADING if together else _ALIKE):
            ranked.append((-round(score, 6), there, here))
    partner: dict[int, int] = {}
    taken: set[int] = set()
    for _, there, here in sorted(ranked):
        if there not in partner and here not in taken:
            partner[there] = here
            taken.add(here)
    return partner


def _heading(unit: Unit) -> str:
    return bare(without_number(unit.path[-1])) if unit.path else ""


def _wording(unit: Unit) -> str:
    return f"{unit.term or ''} {unit.text}".strip() or (unit.image or "").rpartition("/")[2]


def _cosines(old: list[str], new: list[str]) -> dict[tuple[int, int], float]:
    """The cosine of texts that are at all alike, over word stems weighted by their rarity."""
    stems = [_stems(text) for text in (*old, *new)]
    seen = Counter(stem for each in stems for stem in each)
    vectors = [_unit_vector({stem: log(1 + len(stems) / seen[stem]) for stem in each}) for each in stems]
    holders: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for here, vector in enumerate(vectors[: len(old)]):
        for stem, weight in vector.items():
            holders[stem].append((here, weight))
    found: dict[tuple[int, int], float] = {}
    for there, vector in enumerate(vectors[len(old) :]):
        sums: dict[int, float] = defaultdict(float)
        for stem, weight in vector.items():
            for here, other in holders.get(stem, ()):
                sums[here] += weight * other
        found |= {(here, there): total for here, total in sums.items() if total > _ALIKE / 2}
    return found


def _stems(text: str) -> list[str]:
    return sorted({bare(word)[:_STEM] for word in re.findall(r"[^\W_]+", without_citations(text))})


def _unit_vector(weights: Vector) -> Vector:
    length = sum(weight * weight for weight in weights.values()) ** 0.5
    return {stem: weight / length for stem, weight in weights.items()}
