"""Checking a base."""

from contextlib import suppress

from klinrek.base.layout import Base
from klinrek.base.units import write_schema
from klinrek.errors import KlinrekError
from klinrek.review import memo
from klinrek.review.errors import page_errors, source_findings, unit_errors
from klinrek.review.findings import Finding


def find_errors(base: Base) -> list[Finding]:
    """Only what stops a build. Documents that have not changed since the last call are not read."""
    return [finding for finding in _files_and_units(base) if finding.level == "error"]


def stop_on_errors(base: Base, consequence: str) -> None:
    if errors := find_errors(base):
        raise KlinrekError("\n".join([*map(str, errors), f"{len(errors)} error(s); {consequence}"]))


def check(base: Base, names: list[str] | None = None, closed_too: bool = False) -> list[Finding]:
    """The warnings of the documents `names` (by default, of all), then the errors of the whole base.

    A warning is closed once its unit, as it now stands, is approved or rejected.
    """
    from klinrek.review.doubts import doubts
    from klinrek.review.progress import is_open, unit_states

    with suppress(KlinrekError):
        write_schema(base)
    found = _files_and_units(base)
    warnings = doubts(base, base.names() if names is None else names)
    states = {} if closed_too else unit_states(base, list(warnings))
    return [
        finding
        for name, findings in warnings.items()
        for finding in findings
        if is_open(finding, states.get(name, {}).get(finding.unit or "", "unreviewed"))
    ] + sorted(found, key=lambda finding: finding.level == "error")


def _files_and_units(base: Base) -> list[Finding]:
    hashes = memo.file_hashes(base)
    found = [*source_findings(base, hashes), *page_errors(base), *unit_errors(base, hashes)]
    hashes.save()
    return found
