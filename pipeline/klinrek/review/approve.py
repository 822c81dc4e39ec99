"""Recording verdicts, and counting them."""

import datetime
from collections import Counter

from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import find_unit, hash_of, read_units
from klinrek.model.approvals import Review, State, state_of
from klinrek.model.headings import heading_number
from klinrek.model.units import Unit


def approve_units(base: Base, unit_ids: list[str], reviewer: str) -> int:
    with base.locked():
        return _approve(base, [find_unit(base, unit_id) for unit_id in unit_ids], reviewer)


def approve_document(base: Base, name: str, section: str | None, reviewer: str) -> int:
    with base.locked():
        units = [unit for unit in read_units(base, name) if not section or section in map(heading_number, unit.path)]
        return _approve(base, [(name, unit) for unit in units if unit.type != "patient_info"], reviewer)


def _approve(base: Base, units: list[tuple[str, Unit]], reviewer: str) -> int:
    reviews = Reviews(base)
    for name, unit in units:
        review = Review(state="approved", reviewer=reviewer, date=datetime.date.today(), hash=hash_of(base, unit))
        reviews.record(name, {unit.id: review})
    reviews.save()
    return len(units)


def review_status(base: Base) -> dict[str, Counter[State]]:
    reviews = Reviews(base)
    status = {}
    for name in base.names():
        verdicts = reviews.of(name)
        status[name] = Counter(state_of(verdicts.get(u.id), hash_of(base, u)) for u in read_units(base, name))
    return status
