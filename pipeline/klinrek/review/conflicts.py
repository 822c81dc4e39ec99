"""Settling what a new parse and an editor disagree on."""

from difflib import unified_diff

from klinrek.base import marks
from klinrek.base.aside import Conflict, keep_removed, read_conflicts, write_conflicts
from klinrek.base.documents import read_document, write_document
from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import find_unit, hash_of, read_units, write_units
from klinrek.model.approvals import SEEN_FIELDS
from klinrek.model.ids import Mint
from klinrek.model.units import Unit
from klinrek.review.findings import Refusal


def open_conflicts(base: Base, name: str) -> dict[str, Conflict]:
    """By the id of each kept unit."""
    return {unit_id: each for each in read_conflicts(base, name) if not each.settled for unit_id in each.kept}


def conflict_of(base: Base, unit_id: str) -> tuple[str, Conflict]:
    name, _ = find_unit(base, unit_id)
    if not (conflict := open_conflicts(base, name).get(unit_id)):
        raise Refusal(f"{unit_id}: it has no open conflict", "Это расхождение уже разрешено.")
    return name, conflict


def difference(base: Base, unit_id: str) -> str:
    """The editor's version against the parser's, as a diff of what readers see."""
    name, conflict = conflict_of(base, unit_id)
    mine = [unit for unit in read_units(base, name) if unit.id in conflict.kept]
    sides = [[line for unit in units for line in _lines(unit)] for units in (mine, conflict.parsed)]
    return "\n".join(unified_diff(sides[0], sides[1], "mine", "parsed", lineterm="", n=1000))


def _lines(unit: Unit) -> list[str]:
    seen = unit.model_dump(mode="json", include={*SEEN_FIELDS, "path", "audience", "image"}, exclude_defaults=True)
    return [f"{name}: {line}" for name, value in seen.items() for line in str(value).split("\n")] + [""]


def settle(base: Base, unit_id: str, take_parsed: bool) -> list[str]:
    """Keep the editor's units, or put the parser's in their place. Returns the ids that now stand there."""
    with base.locked():
        name, conflict = conflict_of(base, unit_id)
        conflicts = read_conflicts(base, name)
        if take_parsed:
            standing = _take_parsed(base, name, conflict)
            conflicts.remove(conflict)
        else:
            standing = conflict.kept
            conflicts[conflicts.index(conflict)].settled = True
        write_conflicts(base, name, conflicts)
    return standing


def _take_parsed(base: Base, name: str, conflict: Conflict) -> list[str]:
    units, document = read_units(base, name), read_document(base, name)
    given_up = [unit for unit in units if unit.id in conflict.kept]
    replaces = list(dict.fromkeys(each for unit in given_up for each in (*unit.replaces, unit.id)))
    mint = Mint(name, [*document.minted, *(unit.id for unit in units)])
    taken = [unit.model_copy(update={"id": mint.id_for(unit), "replaces": replaces}) for unit in conflict.parsed]
    start = units.index(given_up[0])
    units = [*units[:start], *taken, *(unit for unit in units[start:] if unit.id not in conflict.kept)]
    for unit in given_up:
        keep_removed(base, name, unit)
    write_units(base, name, units)
    document.minted = _reminted(base, document.minted, given_up, taken)
    write_document(base, name, document)
    reviews = Reviews(base)
    reviews.open_slots(name, [unit.id for unit in units])
    reviews.save()
    return [unit.id for unit in taken]


def _reminted(base: Base, minted: dict[str, str], given_up: list[Unit], taken: list[Unit]) -> dict[str, str]:
    new = {unit.id: marks.mark_of(unit, hash_of(base, unit)) for unit in taken}
    ended = {each for unit in given_up for each in (unit.id, *unit.replaces)}
    result: dict[str, str] = {}
    for unit_id, mark in minted.items():
        if unit_id == given_up[0].id:
            result |= new
        result[unit_id] = marks.retired(mark) if unit_id in ended else mark
    return result | new
