"""Recording verdicts."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import find_unit, hash_of, read_units, scan_units
from klinrek.errors import KlinrekError
from klinrek.model.approvals import Review, Verdict, state_of
from klinrek.model.headings import heading_number
from klinrek.model.units import Unit
from klinrek.review.findings import Refusal

Skip = Literal["patient", "findings", "judged"]


@dataclass
class Approved:
    """What approving a section did."""

    count: int = 0
    already: int = 0
    skipped: dict[Skip, list[str]] = field(default_factory=lambda: defaultdict(list))


def approve_units(base: Base, unit_ids: Iterable[str], reviewer: str) -> int:
    return judge_units(base, unit_ids, "approved", reviewer)


def judge_units(base: Base, unit_ids: Iterable[str], verdict: Verdict, reviewer: str, note: str | None = None) -> int:
    """Record one verdict on each unit as it now stands. An unknown id stops it before anything is saved."""
    with base.locked():
        found: dict[str, tuple[str, Unit]] = {}
        chosen: dict[str, dict[str, Review]] = defaultdict(dict)
        for unit_id in unit_ids:
            if unit_id not in found:
                name, _ = find_unit(base, unit_id)
                found |= {unit.id: (name, unit) for unit in reversed(read_units(base, name))}
            name, unit = found[unit_id]
            chosen[name][unit_id] = review_of(base, unit, verdict, reviewer, note)
        reviews = Reviews(base)
        for name, verdicts in chosen.items():
            reviews.open_slots(name, [unit_id for unit_id, (home, _) in reversed(found.items()) if home == name])
            reviews.record(name, verdicts)
        reviews.save()
    return sum(map(len, chosen.values()))


def review_of(base: Base, unit: Unit, verdict: Verdict, reviewer: str, note: str | None = None) -> Review:
    if not reviewer.strip():
        raise Refusal("the reviewer's name is empty", "Укажите своё имя.")
    today, content = datetime.date.today(), hash_of(base, unit)
    return Review(state=verdict, reviewer=reviewer.strip(), date=today, hash=content, note=(note or "").strip() or None)


def approve_document(base: Base, name: str, section: str | None, reviewer: str) -> Approved:
    """Approve a guideline or one section, but for the units that need a person's look one by one."""
    from klinrek.review.doubts import doubts
    from klinrek.review.errors import document_errors
    from klinrek.review.progress import is_for_patients

    with base.locked():
        units = [unit for unit in read_units(base, name) if section is None or _is_under(unit, section)]
        if section is not None and not units:
            raise KlinrekError(f"{name}: there is no section {section}")
        findings = [*doubts(base, [name])[name], *document_errors(base, name, list(scan_units(base, name)))]
        doubted = {finding.unit for finding in findings}
        reviews, result, verdicts = Reviews(base), Approved(), {}
        given = reviews.of(name)
        for unit in units:
            review = review_of(base, unit, "approved", reviewer)
            state = state_of(given.get(unit.id), review.hash)
            if state == "approved":
                result.already += 1
            elif state in ("needs_work", "rejected"):
                result.skipped["judged"].append(unit.id)
            elif is_for_patients(unit) or unit.id in doubted:
                result.skipped["patient" if is_for_patients(unit) else "findings"].append(unit.id)
            else:
                verdicts[unit.id] = review
        reviews.record(name, verdicts)
        reviews.save()
    result.count = len(verdicts)
    return result


def _is_under(unit: Unit, section: str) -> bool:
    """People type an appendix's letter in either case and alphabet, and a number with its closing dot."""
    wanted = section.strip().rstrip(".").upper().translate(str.maketrans("AB", "АВ"))
    numbers = [heading_number(heading) or "" for heading in unit.path]
    # «3.» under another heading numbers a list, and is not section 3.
    numbers = [number for depth, number in enumerate(numbers) if depth == 0 or not number.isdigit()]
    return bool(wanted) and any(number == wanted or number.startswith(f"{wanted}.") for number in numbers)
