"""Tying a new edition to the one before it: what each unit replaces, and which approvals still hold."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from klinrek.base.editions import Editions, edition_of
from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import hash_of, image_of, read_units, unit_state, write_units
from klinrek.errors import KlinrekError
from klinrek.model.approvals import Review
from klinrek.model.units import Unit
from klinrek.publication.likeness import uncited_hash
from klinrek.publication.pairing import pair_units
from klinrek.sources.outcome import Outcome, failure


def mark_unlinked(base: Base, name: str) -> None:
    """A mark on disk, so that the next `add` does the linking if this one is cut short."""
    _marks(base).mkdir(exist_ok=True)
    (_marks(base) / name).touch()


def link_marked(base: Base) -> Iterator[Outcome]:
    marks = sorted(_marks(base).glob("*"))
    editions, reviews, outcomes = Editions(base), Reviews(base), []
    for names in dict.fromkeys(tuple(editions.of(mark.name)) for mark in marks):
        try:
            carried = link_editions(base, names, reviews)
        except KlinrekError as error:
            outcomes.append(failure(error))
            continue
        if (newest := names[-1]) != (published := editions.published(newest)):
            promote = f"public/ keeps {published} until `klinrek promote {edition_of(newest)}`"
            outcomes.append(Outcome(f"{newest}: {carried} approval(s) carried over; {promote}"))
    if marks:
        reviews.save()
    for mark in marks:
        mark.unlink()
    yield from outcomes


def link_editions(base: Base, names: Sequence[str], reviews: Reviews) -> int:
    """Link each edition to the one before it. Returns how many approvals the last one gained; `reviews` is unsaved."""
    carried: dict[str, Review] = {}
    for old_name, new_name in pairwise(names):
        old, new = read_units(base, old_name), read_units(base, new_name)
        pairs = pair_units(old, new)
        # Ancestors are listed too, so that a link made two editions ago needs no third file to follow.
        earlier = {unit.id: [before.id, *before.replaces] for before, unit in pairs}
        linked = [_replacing(unit, earlier.get(unit.id, [])) for unit in new]
        if linked != new:
            write_units(base, new_name, linked)
        carried = _carried(base, pairs, reviews.of(old_name), reviews.of(new_name))
        reviews.record(new_name, carried)
    return len(carried)


def lasting_hash(base: Base, unit: Unit) -> str:
    """Equal for two units exactly when an approval of one holds for the other."""
    return uncited_hash(unit, image_of(base, unit))


def _replacing(unit: Unit, earlier: list[str]) -> Unit:
    return unit.model_copy(update={"replaces": list(dict.fromkeys([*unit.replaces, *earlier]))})


def _carried(
    base: Base, pairs: list[tuple[Unit, Unit]], approvals: dict[str, Review], verdicts: dict[str, Review]
) -> dict[str, Review]:
    """A unit that a person has already judged keeps that verdict."""
    carried = {}
    for old, new in pairs:
        approved = new.id not in verdicts and unit_state(base, old, approvals) == "approved"
        if approved and lasting_hash(base, old) == lasting_hash(base, new):
            review = approvals[old.id]
            note = "; ".join(filter(None, (review.note, f"перенесено с {old.id}")))
            carried[new.id] = review.model_copy(update={"hash": hash_of(base, new), "note": note})
    return carried


def _marks(base: Base) -> Path:
    return base.cache / "unlinked"
