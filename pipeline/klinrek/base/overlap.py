"""Which units of two parses of a document were made from the same stretch of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from klinrek.model.units import Box, Unit

_SHARED_PART = 0.4
# Fewer shared word pairs than this can be chance, unless the units share a page too.
_BEYOND_CHANCE = 5
_SAME_AREA = 0.5


def overlaps(old: Mapping[int, Unit], new: Mapping[int, Unit]) -> list[tuple[int, int]]:
    """Pairs of keys: by wording, and for an old unit that was wholly rewritten, by its place on the page."""
    pairs = list(_by_wording(old, new))
    paired = {key for key, _ in pairs}
    by_page: dict[int, list[int]] = defaultdict(list)
    by_body: dict[str, list[int]] = defaultdict(list)
    for key, unit in new.items():
        by_body[unit.body].append(key)
        for box in unit.boxes:
            by_page[box.page].append(key)
    for key, unit in old.items():
        if key not in paired:
            near = {other: _common_area(unit, new[other]) for box in unit.boxes for other in by_page[box.page]}
            if near and max(near.values()) >= _SAME_AREA:
                pairs.append((key, max(near, key=near.__getitem__)))
            elif by_body[unit.body]:
                pairs.append((key, by_body[unit.body].pop(0)))
    return pairs


def _by_wording(old: Mapping[int, Unit], new: Mapping[int, Unit]) -> Iterator[tuple[int, int]]:
    """Only word pairs of a single new unit count, or a repeated lead-in would tie all its sub-items together."""
    owners: dict[tuple[str, str], list[int]] = defaultdict(list)
    for key, unit in new.items():
        for pair in _word_pairs(unit):
            owners[pair].append(key)
    sizes = Counter(keys[0] for keys in owners.values() if len(keys) == 1)
    for key, unit in old.items():
        telling = [keys for pair in _word_pairs(unit) if len(keys := owners.get(pair, [])) < 2]
        for other, shared in Counter(keys[0] for keys in telling if keys).items():
            nearby = not (unit.pages and new[other].pages) or set(unit.pages) & set(new[other].pages)
            if shared >= _SHARED_PART * min(len(telling), sizes[other]) and (nearby or shared >= _BEYOND_CHANCE):
                yield key, other


def _word_pairs(unit: Unit) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(r"\w+", unit.body.lower())))


def _common_area(one: Unit, other: Unit) -> float:
    """As a share of the larger unit."""
    common = sum(_area(a, b) for a in one.boxes for b in other.boxes if a.page == b.page)
    return common / max(1, *(sum(_area(box, box) for box in unit.boxes) for unit in (one, other)))


def _area(a: Box, b: Box) -> float:
    return max(0, min(a.x1, b.x1) - max(a.x0, b.x0)) * max(0, min(a.bottom, b.bottom) - max(a.top, b.top))
