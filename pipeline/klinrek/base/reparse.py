"""Merging a new parse of a document with the units that a base already holds."""

from collections import defaultdict
from dataclasses import dataclass, field

from klinrek.base.layout import Base
from klinrek.base.units import hash_of
from klinrek.model.ids import Mint
from klinrek.model.units import Unit


@dataclass
class Merged:
    units: list[Unit]
    minted: dict[str, str]
    conflicts: list[str] = field(default_factory=list)
    """One line each, for the editor."""


def merge_parse(base: Base, name: str, parsed: list[Unit], stored: list[Unit], minted: dict[str, str]) -> Merged:
    """Give the parsed units their ids. Content that was parsed before keeps its id and a person's edits."""
    merged = Merged([], dict(minted))
    mint = Mint(name, [*minted, *(unit.id for unit in stored)])
    known: dict[str, list[Unit]] = defaultdict(list)
    for unit in stored:
        known[minted.get(unit.id) or hash_of(base, unit)].append(unit)

    def edited(unit: Unit) -> bool:
        return minted.get(unit.id) != hash_of(base, unit)

    for unit in parsed:
        content = hash_of(base, unit)
        old = known[content].pop(0) if known[content] else None
        kept = old if old and edited(old) else unit.model_copy(update={"id": old.id if old else mint.id_for(unit)})
        merged.units.append(kept)
        merged.minted[kept.id] = content
    for unit in filter(edited, (unit for units in known.values() for unit in units)):
        merged.units.append(unit)
        merged.conflicts.append(f"{unit.id}: edited by a person, and now parsed differently; the edit is kept")
    return merged
