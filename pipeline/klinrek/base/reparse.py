"""Merging a new parse of a document with the units that a base already holds.

Equal content keeps its id, and whatever a person did to it. Where content differs, the new parse wins over units that
nobody worked on; otherwise the stored units stay and the parser's version is set aside as a conflict.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from rapidfuzz.fuzz import ratio

from klinrek.base import marks
from klinrek.base.aside import Conflict, read_conflicts, read_removed, write_conflicts
from klinrek.base.layout import Base
from klinrek.base.overlap import overlaps
from klinrek.base.reviews import Reviews
from klinrek.base.units import hash_of
from klinrek.model.approvals import state_of
from klinrek.model.headings import without_number
from klinrek.model.ids import Mint
from klinrek.model.units import Unit

_NEARLY_THE_SAME = 90


@dataclass
class Merged:
    """Write `units` before `minted`: an id that is minted but not stored reads as a unit deleted by hand."""

    units: list[Unit]
    minted: dict[str, str]
    conflicts: list[str] = field(default_factory=list)
    """One line each, for the editor."""
    outdated: list[str] = field(default_factory=list)
    """Units that a person's edit keeps in the base, though the source that they came from has changed."""


@dataclass(eq=False)
class _Old:
    """An id of the document. It has no unit when it was deleted or retired."""

    id: str
    mark: str
    unit: Unit | None = None
    content: str = ""
    twin: "_New | None" = None
    related: "list[_New]" = field(default_factory=list)
    held: bool = False

    @property
    def edited(self) -> bool:
        return self.unit is not None and marks.is_edited(self.unit, self.content, self.mark)


@dataclass(eq=False)
class _New:
    place: int
    unit: Unit
    content: str
    twin: _Old | None = None
    related: list[_Old] = field(default_factory=list)
    held: bool = False


def merge_parse(
    base: Base, name: str, parsed: list[Unit], stored: list[Unit], minted: dict[str, str], new_source: bool = False
) -> Merged:
    """Give the parsed units their ids and keep people's work. Conflicts are written to kb/conflicts/."""
    live = {unit.id for unit in stored}
    olds = [_Old(unit.id, minted.get(unit.id, marks.BY_PERSON), unit, hash_of(base, unit)) for unit in stored]
    # Without its units file a document starts afresh, and nothing counts as deleted.
    afresh = not stored and not base.units_file(name).exists()
    olds += [_Old(key, marks.retired(mark) if afresh else mark) for key, mark in minted.items() if key not in live]
    news = [_New(place, unit, hash_of(base, unit)) for place, unit in enumerate(parsed)]
    _pair_twins(olds, news)
    _relate(olds, news)
    removed = read_removed(base, name)
    _hold_removed(removed, olds, news)
    approved = _approved_and_changed(base, name, olds)
    conflicts = _store_conflicts(base, name, list(_hold_conflicts(olds, [] if new_source else approved)))
    merged = _assemble(
        olds, news, {unit.id for unit in removed}, Mint(name, [*minted, *live, *(unit.id for unit in removed)])
    )
    _keep_hand_order(merged.units, stored, minted)
    merged.conflicts = [
        f"{', '.join(conflict.kept)}: edited or approved, and now parsed differently; your version is kept"
        for conflict in conflicts
        if not conflict.settled
    ]
    if new_source:
        merged.outdated = [key for each in conflicts if not each.settled for key in each.kept if key in live]
    if voided := [old.id for old in approved if not old.held]:
        merged.conflicts.append(f"the text of {len(voided)} approved unit(s) changed, and needs review again")
    return merged


def _pair_twins(olds: list[_Old], news: list[_New]) -> None:
    """Twins have equal content, now or as first parsed. Of equal units, those on one page go together."""
    for with_pages in (True, False):
        waiting: dict[tuple[object, ...], deque[_Old]] = defaultdict(deque)
        for old in olds:
            for content in {old.content, marks.content_in(old.mark)}:
                waiting[content, *(old.unit.pages if with_pages and old.unit else ())].append(old)
        for new in news:
            queue = waiting[new.content, *(new.unit.pages if with_pages else ())]
            while queue and not new.twin:
                if not (old := queue.popleft()).twin:
                    old.twin, new.twin = new, old


def _relate(olds: list[_Old], news: list[_New]) -> None:
    """Tie together what overlaps, among all that is not simply unchanged."""
    left = {key: old.unit for key, old in enumerate(olds) if old.unit and (old.edited or not old.twin)}
    right = {new.place: new.unit for new in news if not (new.twin and new.twin.unit and not new.twin.edited)}
    twins = [(key, twin.place) for key in left if (twin := olds[key].twin)]
    for key, place in sorted({*overlaps(left, right), *twins}) if left else ():
        olds[key].related.append(news[place])
        news[place].related.append(olds[key])


def _is_fresh(new: _New) -> bool:
    """Whether this parse would bring it into the base."""
    return not new.twin or (not new.twin.unit and marks.is_retired(new.twin.mark))


def _hold_removed(removed: list[Unit], olds: list[_Old], news: list[_New]) -> None:
    """A removed unit stays out even when the parser now reads it a little differently."""
    lost = {old.id for old in olds if not old.unit and not old.twin and not marks.is_retired(old.mark)}
    removed = [unit for unit in removed if unit.id in lost]
    for new in news:
        if _is_fresh(new) and not new.related:
            new.held = any(
                unit.pages == new.unit.pages and ratio(unit.body, new.unit.body) >= _NEARLY_THE_SAME for unit in removed
            )


def _approved_and_changed(base: Base, name: str, olds: list[_Old]) -> list[_Old]:
    changed = [old for old in olds if old.unit and not old.twin and not old.edited]
    reviews = Reviews(base).of(name) if changed else {}
    return [old for old in changed if state_of(reviews.get(old.id), old.content) == "approved"]


def _hold_conflicts(olds: list[_Old], approved: list[_Old]) -> Iterator[Conflict]:
    """An approval outweighs a new parser. It does not outweigh a new source: that text is no longer true."""
    parsers = {new.unit.origin.parser for old in olds if (new := old.twin) and new.unit.origin}
    parsers |= {new.unit.origin.parser for old in olds for new in old.related if new.unit.origin}
    proofread = {old for old in approved if old.unit and old.unit.origin and parsers - {old.unit.origin.parser}}
    for start in olds:
        if start.held or not (start.edited or start in proofread):
            continue
        group, versions = _group(start)
        if any(map(_is_fresh, versions)) or any(marks.content_in(old.mark) and not old.twin for old in group):
            for old in group:
                old.held = True
            for new in versions:
                new.held = True
            parsed = [new.unit for new in sorted(versions, key=lambda new: new.place)]
            yield Conflict(kept=[old.id for old in olds if old in group], parsed=parsed)


def _group(start: _Old) -> tuple[set[_Old], set[_New]]:
    olds, news, unvisited = {start}, set[_New](), [start]
    while unvisited:
        for new in set(unvisited.pop().related) - news:
            news.add(new)
            unvisited += set(new.related) - olds
            olds.update(new.related)
    return olds, news


def _store_conflicts(base: Base, name: str, conflicts: list[Conflict]) -> list[Conflict]:
    def parsers_side(conflict: Conflict) -> list[str]:
        return [hash_of(base, unit) for unit in conflict.parsed] or conflict.kept

    settled = [parsers_side(conflict) for conflict in read_conflicts(base, name) if conflict.settled]
    for conflict in conflicts:
        conflict.settled = parsers_side(conflict) in settled
    write_conflicts(base, name, conflicts)
    return conflicts


def _assemble(olds: list[_Old], news: list[_New], removed: set[str], mint: Mint) -> Merged:
    placed: list[tuple[int, Unit, str]] = []
    gone = {old.id: old.mark for old in olds if not old.unit}
    place = -1
    for old in olds:
        if not old.unit:
            continue
        place = old.twin.place if old.twin else min((new.place for new in old.related), default=place)
        if old.twin:
            placed.append((place, _refreshed(old, old.unit, old.twin), marks.mark_of(old.twin.unit, old.twin.content)))
        elif old.held or old.edited:
            placed.append((place, old.unit.model_copy(update={"doc": news[0].unit.doc} if news else {}), old.mark))
        else:
            gone[old.id] = marks.retired(old.mark)
    for new in news:
        if _is_fresh(new) and not new.held:
            unit_id = new.twin.id if new.twin and new.twin.id not in removed else mint.id_for(new.unit)
            unit = new.unit.model_copy(update={"id": unit_id, "replaces": _succeeded(new)})
            placed.append((new.place, unit, marks.mark_of(unit, new.content)))
            gone.pop(unit_id, None)
    placed.sort(key=lambda entry: entry[0])
    return Merged([unit for _, unit, _ in placed], {unit.id: mark for _, unit, mark in placed} | gone)


def _refreshed(old: _Old, stored: Unit, new: _New) -> Unit:
    """The stored unit, with whatever a person did not touch taken from the new parse."""
    own_side = marks.side_edited(stored, old.mark)
    if old.content == new.content:
        own = {name: getattr(stored, name) for name in marks.SIDE_FIELDS if own_side}
        replaces = list(dict.fromkeys([*stored.replaces, *new.unit.replaces]))
        return new.unit.model_copy(update={"id": old.id, "replaces": replaces, **own})
    renumbered = not own_side and _headings(stored) == _headings(new.unit)
    return stored.model_copy(update={"doc": new.unit.doc, "path": new.unit.path if renumbered else stored.path})


def _headings(unit: Unit) -> list[str]:
    return [without_number(heading) for heading in unit.path]


def _succeeded(new: _New) -> list[str]:
    """Links to a unit that the parser now reads differently must lead to its successor."""
    earlier = [unit_id for old in new.related if old.unit for unit_id in (*old.unit.replaces, old.id)]
    own_id = new.twin.id if new.twin else None
    return [unit_id for unit_id in dict.fromkeys([*new.unit.replaces, *earlier]) if unit_id != own_id]


def _keep_hand_order(units: list[Unit], stored: list[Unit], minted: dict[str, str]) -> None:
    """`minted` is in the parser's order, so lines that stand in another were moved by a person."""
    rank = {unit.id: number for number, unit in enumerate(stored) if unit.id in minted}
    if list(rank) != [unit_id for unit_id in minted if unit_id in rank]:
        slots = [number for number, unit in enumerate(units) if unit.id in rank]
        for slot, unit in zip(slots, sorted((units[slot] for slot in slots), key=lambda u: rank[u.id]), strict=True):
            units[slot] = unit
