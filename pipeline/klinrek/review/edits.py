"""Editing the units of a base. Every function checks its result, saves it and returns the `Edit`.

With `version` (see `version_of`), it raises `Stale` if the unit is no longer the one that the caller saw.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from klinrek.base.layout import Base
from klinrek.base.register import drug_names
from klinrek.base.units import find_unit, read_units
from klinrek.model.units import Step, Unit
from klinrek.review import reshape
from klinrek.review.findings import Refusal
from klinrek.review.store import Edit, Stale, apply_edit, save_edit, version_of
from klinrek.russian.drugs import DrugNames


class Target(NamedTuple):
    name: str
    unit: Unit
    units: list[Unit]
    drugs: DrugNames


def target(base: Base, unit_id: str, version: str | None = None) -> Target:
    """A unit to edit, with the drug names that its document marks."""
    name, unit = find_unit(base, unit_id)
    if version and version != version_of(unit):
        raise Stale(unit_id)
    units = read_units(base, name)
    return Target(name, unit, units, drug_names(base).learning_from(each.body for each in units))


def edit_unit(base: Base, unit_id: str, fields: Mapping[str, Any], version: str | None = None) -> Edit:
    """Set fields, `type` among them. References, drugs and direction follow the text, and the text follows `rows`."""
    name, unit, _, drugs = target(base, unit_id, version)
    return save_edit(base, Edit(name, [unit], [reshape.changed(unit, fields, drugs)]))


def correct_source(
    base: Base, unit_id: str, original: str, wording: str, note: str, version: str | None = None
) -> Edit:
    """Correct the author's own words. Readers see `original` and `note` beside the new `wording`."""
    name, unit, _, drugs = target(base, unit_id, version)
    if not note.strip():
        raise Refusal(f"{unit_id}: a correction needs a note", "Напишите, почему исправлено: читатели это увидят.")
    return save_edit(base, Edit(name, [unit], [reshape.corrected(unit, original, wording, note.strip(), drugs)]))


def transcribe(base: Base, unit_id: str, steps: Sequence[Step | Mapping[str, Any]], version: str | None = None) -> Edit:
    """Give a flowchart its steps; the first is the start."""
    return edit_unit(base, unit_id, {"type": "algorithm", "steps": list(steps)}, version)


def split_unit(base: Base, unit_id: str, at: str | int, version: str | None = None) -> Edit:
    """`at` is the words with which the second unit starts, or their offset in `Unit.body`."""
    name, unit, _, drugs = target(base, unit_id, version)
    if isinstance(at, str) and (count := unit.body.count(at)) != 1:
        raise Refusal(f"{unit_id}: «{at}» must be in the text once, and is there {count} times")
    offset = unit.body.index(at) if isinstance(at, str) else at
    return save_edit(base, Edit(name, [unit], reshape.halves(unit, offset, drugs)))


def merge_with_next(base: Base, unit_id: str, version: str | None = None, next_version: str | None = None) -> Edit:
    name, unit, units, drugs = target(base, unit_id, version)
    if unit == units[-1]:
        raise Refusal(f"{unit_id}: it is the last unit of its document", "Это последняя единица документа.")
    following = units[units.index(unit) + 1]
    if next_version and next_version != version_of(following):
        raise Stale(following.id)
    return save_edit(base, Edit(name, [unit, following], [reshape.joined(unit, following, drugs)]))


def add_unit(base: Base, after_id: str, fields: Mapping[str, Any]) -> Edit:
    """A new unit after another, whose headings and last page it takes unless `fields` has its own."""
    name, neighbour, _, drugs = target(base, after_id)
    return save_edit(base, Edit(name, [], [reshape.written(neighbour, fields, drugs)], after_id))


def remove_unit(base: Base, unit_id: str, version: str | None = None) -> Edit:
    """The unit goes to kb/removed/, and no later parse brings it back."""
    name, unit, _, _ = target(base, unit_id, version)
    return save_edit(base, Edit(name, [unit], []))


def undo(base: Base, edit: Edit) -> Edit:
    """Take an edit back, and with it the voiding of approvals. Refused once its units have changed again."""
    return apply_edit(base, edit.reversed())
