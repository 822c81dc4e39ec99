"""Where the review stands, and what to read next."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple

from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import read_units, scan_units, unit_state
from klinrek.files import digest
from klinrek.model.approvals import Review, State
from klinrek.model.units import Unit
from klinrek.parallel import in_parallel
from klinrek.review import memo
from klinrek.review.doubts import doubts
from klinrek.review.findings import Finding
from klinrek.russian.citations import without_citations

Risk = Literal["patient", "finding", "number", "other"]
RISKS: tuple[Risk, ...] = ("patient", "finding", "number", "other")
_JUDGED = ("approved", "rejected")


class Waiting(NamedTuple):
    risk: Risk
    unit: str
    page: int | None
    state: State
    findings: list[str]

    def __str__(self) -> str:
        page = f"page {self.page}" if self.page else ""
        return f"{self.risk:<8}{self.unit}  {page}  {', '.join(self.findings)}".rstrip()


def is_open(finding: Finding, state: State) -> bool:
    return finding.level == "error" or finding.code == "conflict" or state not in _JUDGED


def is_for_patients(unit: Unit) -> bool:
    return unit.type == "patient_info" or "patient" in unit.audience


def risk_of(unit: Unit, has_findings: bool) -> Risk:
    if is_for_patients(unit):
        return "patient"
    if has_findings:
        return "finding"
    return "number" if unit.dose or any(map(str.isdigit, without_citations(unit.body))) else "other"


def by_unit(findings: Iterable[Finding]) -> dict[str | None, list[Finding]]:
    grouped = defaultdict(list)
    for finding in findings:
        grouped[finding.unit].append(finding)
    return grouped


def queue(base: Base, names: list[str]) -> list[Waiting]:
    """What waits for an editor: patient units, then those with findings, then those with a number, then the rest."""
    outlines = memo.remembered(base, "outlines", memo.document_keys(base, names), partial(_outline, base))
    waiting, states = [], unit_states(base, names)
    for name, findings in doubts(base, names).items():
        found = by_unit(findings)
        for unit_id, page, risk, risk_with_findings in outlines[name]:
            state = states[name][unit_id]
            codes = list(dict.fromkeys(each.code for each in found[unit_id] if is_open(each, state)))
            if codes or state not in _JUDGED:
                waiting.append(Waiting(risk_with_findings if codes else risk, unit_id, page, state, codes))
    return sorted(waiting, key=lambda each: RISKS.index(each.risk))


def _outline(base: Base, name: str) -> list[tuple[str, int | None, Risk, Risk]]:
    units = read_units(base, name)
    return [(unit.id, min(unit.pages, default=None), risk_of(unit, False), risk_of(unit, True)) for unit in units]


def unit_states(base: Base, names: list[str], run: memo.Runner = in_parallel) -> dict[str, dict[str, State]]:
    """The state of each valid unit, by document."""
    reviews = Reviews(base)
    keys = {name: digest(key, reviews.fingerprint(name)) for name, key in memo.document_keys(base, names).items()}
    known = {name: memo.load(base, f"states/{name}").get(key) for name, key in keys.items()}
    due = [(name, keys[name], reviews.of(name)) for name in names if known[name] is None]
    return known | dict(run(partial(_states, base), due, "Counting"))


def _states(base: Base, job: tuple[str, str, dict[str, Review]]) -> tuple[str, dict[str, State]]:
    name, key, verdicts = job
    units = (unit for _, unit in scan_units(base, name) if isinstance(unit, Unit))
    states = {unit.id: unit_state(base, unit, verdicts) for unit in units}
    memo.keep(base, f"states/{name}", {key: states})
    return name, states


def review_status(base: Base, run: memo.Runner = in_parallel) -> dict[str, Counter[State]]:
    return {name: Counter(states.values()) for name, states in unit_states(base, base.names(), run).items()}
