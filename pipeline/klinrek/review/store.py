"""Saving an edit. The units file goes last: until it is replaced nothing has changed, and the edit can be repeated."""

from dataclasses import dataclass

from klinrek.base import marks
from klinrek.base.aside import forget_removed, keep_removed, read_removed
from klinrek.base.documents import read_document, write_document
from klinrek.base.layout import Base
from klinrek.base.register import drug_names
from klinrek.base.reviews import Reviews
from klinrek.base.units import read_units, unit_data, write_units
from klinrek.errors import KlinrekError
from klinrek.files import digest, validated
from klinrek.model.ids import Mint
from klinrek.model.units import Unit
from klinrek.review.faults import disagreements, unit_faults
from klinrek.review.findings import Refusal
from klinrek.review.reshape import NEW_ID


class Stale(Refusal):
    def __init__(self, unit_id: str) -> None:
        super().__init__(
            f"{unit_id}: someone changed it in the meantime; nothing was saved",
            "Эту единицу уже изменили в другом окне или в файле. Ничего не сохранено: сверьтесь с новой версией.",
        )


@dataclass(frozen=True)
class Edit:
    """`after` took the place of `before`; where there was nothing, it follows the unit `following`."""

    name: str
    before: list[Unit]
    after: list[Unit]
    following: str | None = None

    @property
    def unit(self) -> Unit:
        return self.after[0]

    def reversed(self) -> "Edit":
        return Edit(self.name, self.after, self.before, self.following)


def version_of(unit: Unit) -> str:
    """Changes with any field."""
    return digest(unit_data(unit))[:16]


def save_edit(base: Base, edit: Edit) -> Edit:
    """Check an edit and apply it. Returns it with the ids that new units were given."""
    drugs = drug_names(base)
    known = {note for unit in edit.before for note in disagreements(unit)}
    for unit in edit.after:
        validated(Unit, unit.model_dump(), unit.id)
        if not unit.text.strip() and not unit.image:
            raise Refusal(f"{unit.id}: text: is empty", "Текст пуст.")
        if unit.image and not (base.images / unit.image).is_file():
            raise Refusal(f"{unit.id}: image: kb/images/{unit.image} is missing", f"Нет файла {unit.image}.")
        for note in (*unit_faults(unit, drugs), *(note for note in disagreements(unit) if note not in known)):
            raise Refusal(f"{unit.id}: {note.field}: {note.reason}", note.russian)
    return apply_edit(base, edit)


def apply_edit(base: Base, edit: Edit) -> Edit:
    """Raises `Stale` unless the base still holds `edit.before` exactly."""
    with base.locked():
        units, document = read_units(base, edit.name), read_document(base, edit.name)
        start = _place(units, edit)
        taken = _taken_ids(base, edit.name, units, document.minted)
        after = [_with_id(unit, edit.name, taken) if unit.id == NEW_ID else unit for unit in edit.after]
        old_ids = {unit.id for unit in edit.before}
        added = [unit for unit in after if unit.id not in old_ids]
        following = units[start - 1].id if start else None
        units = [*units[:start], *after, *(unit for unit in units[start:] if unit.id not in old_ids)]
        if added:
            document.minted = _with_ids(document.minted, [unit.id for unit in units], [unit.id for unit in added])
            write_document(base, edit.name, document)
            reviews = Reviews(base)
            reviews.open_slots(edit.name, [unit.id for unit in units])
            reviews.save()
        removed = [unit for unit in edit.before if all(unit.id != kept.id for kept in after)]
        _replace_units(base, edit.name, units, removed)
        for unit in after:
            forget_removed(base, edit.name, unit)
    return Edit(edit.name, edit.before, after, following)


def _taken_ids(base: Base, name: str, units: list[Unit], minted: dict[str, str]) -> set[str]:
    """An id that was minted for a save that never finished is free for the same unit."""
    parsed = {unit_id for unit_id, mark in minted.items() if mark != marks.BY_PERSON}
    return parsed | {unit.id for unit in (*units, *read_removed(base, name))}


def _replace_units(base: Base, name: str, units: list[Unit], removed: list[Unit]) -> None:
    try:
        for unit in removed:
            keep_removed(base, name, unit)
        write_units(base, name, units)
    except KlinrekError:
        for unit in removed:
            forget_removed(base, name, unit)
        raise


def _place(units: list[Unit], edit: Edit) -> int:
    places = {unit.id: place for place, unit in enumerate(units)}
    for unit in edit.before:
        if unit.id not in places or version_of(units[places[unit.id]]) != version_of(unit):
            raise Stale(unit.id)
    for unit_id in {unit.id for unit in edit.after} - {unit.id for unit in edit.before}:
        if unit_id in places:
            raise Stale(unit_id)
    if edit.before:
        return min(places[unit.id] for unit in edit.before)
    if edit.following and edit.following not in places:
        raise Stale(edit.following)
    return places[edit.following] + 1 if edit.following else 0


def _with_id(unit: Unit, name: str, taken: set[str]) -> Unit:
    """The suffix keeps two editors' branches from giving one id to different units."""
    mint, suffix = Mint(name, taken), version_of(unit)[:4]
    while (unit_id := f"{mint.id_for(unit)}-{suffix}") in taken:
        pass
    return unit.model_copy(update={"id": unit_id})


def _with_ids(minted: dict[str, str], order: list[str], added: list[str]) -> dict[str, str]:
    """Each new id goes after its neighbour's, so that `minted` stays in reading order and merges cleanly."""
    entries = list(minted.items())
    for unit_id in (each for each in added if each not in minted):
        keys = {key: place for place, (key, _) in enumerate(entries)}
        earlier = next((key for key in reversed(order[: order.index(unit_id)]) if key in keys), None)
        entries.insert(keys[earlier] + 1 if earlier else 0, (unit_id, marks.BY_PERSON))
    return dict(entries)
