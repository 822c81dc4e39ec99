"""Checking a base."""

from klinrek.base.layout import Base
from klinrek.review import memo
from klinrek.review.errors import source_findings, unit_errors
from klinrek.review.findings import Finding


def find_errors(base: Base) -> list[Finding]:
    """Only what stops a build. Documents that have not changed since the last call are not read."""
    hashes = memo.Hashes(base)
    found = [*source_findings(base, hashes), *unit_errors(base, hashes)]
    hashes.save()
    return [finding for finding in found if finding.level == "error"]


def check(base: Base) -> list[Finding]:
    return find_errors(base)
