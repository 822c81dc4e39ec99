"""Findings from a document's past: what people did to its earlier editions, and units that have vanished."""

from collections.abc import Collection, Iterator

from klinrek.base import marks
from klinrek.base.aside import read_removed
from klinrek.base.documents import read_document
from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import hash_of, scan_units, unit_state
from klinrek.model.documents import Document
from klinrek.model.units import Unit
from klinrek.review.findings import Note

_DONE_TO_IT = {
    "corrected": "исправили ошибку источника",
    "edited": "правили текст",
    "rejected": "эту единицу отклонили",
    "sent back": "эту единицу вернули на доработку",
    "removed": "эту единицу удалили",
}


class EarlierEditions:
    """A new edition often repeats an error, and is parsed with no knowledge of what a person did about it."""

    def __init__(self, base: Base, names: list[str]) -> None:
        self._by_id: dict[str, Note] = {}
        self._by_body: dict[str, Note] = {}
        for name in names:
            verdicts, minted = Reviews(base).of(name), read_document(base, name).minted
            for unit in (unit for _, unit in scan_units(base, name) if isinstance(unit, Unit)):
                edited = marks.content_in(minted.get(unit.id, marks.BY_PERSON)) != hash_of(base, unit)
                if deed := _deed(unit, unit_state(base, unit, verdicts), edited):
                    self._by_id[unit.id] = _note(unit, deed)
            self._by_body |= {unit.body: _note(unit, "removed") for unit in read_removed(base, name) if unit.body}

    def notes(self, unit: Unit) -> Iterator[Note]:
        """On the nearest of the units that this one replaces."""
        found = [*map(self._by_id.get, unit.replaces), self._by_body.get(unit.body)]
        yield from [note for note in found if note][:1]


def _deed(unit: Unit, state: str, edited: bool) -> str | None:
    if state in ("rejected", "needs_work"):
        return "rejected" if state == "rejected" else "sent back"
    return "corrected" if unit.corrections else "edited" if edited else None


def _note(earlier: Unit, deed: str) -> Note:
    corrections = "".join(f" «{each.original}»: {each.note}" for each in earlier.corrections)
    return Note(
        "earlier_edition",
        f"in the earlier edition, {earlier.id} was {deed}; see whether this one needs the same.{corrections}",
        f"В прежней редакции ({earlier.id}) {_DONE_TO_IT[deed]}. Проверьте, не нужно ли то же здесь.{corrections}",
    )


def vanished_units(base: Base, name: str, document: Document, present: Collection[str | None]) -> Iterator[Note]:
    """A file that was cut short is still valid, and its sites would call the rest the whole."""
    known = {*present, *(unit.id for unit in read_removed(base, name))}
    parsed = (key for key, mark in document.minted.items() if mark != marks.BY_PERSON and not marks.is_retired(mark))
    if gone := [key for key in parsed if key not in known]:
        yield Note(
            "units_deleted",
            f"{len(gone)} unit(s) were deleted from the file, the first {gone[0]}; if by mistake, restore it from git",
            f"Из файла удалены единицы ({len(gone)}), первая — {gone[0]}. Если по ошибке, верните файл из git.",
        )
