"""Checking config/, so that a slip there stops `check` and not a running bot."""

from collections.abc import Callable, Iterator
from pathlib import Path

from klinrek.base.cache import code_version, keep, recall
from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.files import digest, read_settings, sha256_of
from klinrek.review.findings import Finding


def settings_errors(base: Base) -> list[Finding]:
    """Files that passed once are not read again, since what reads them is slow to import."""
    record = base.cache / "settings.json"
    inputs = digest(code_version(), [(path.name, sha256_of(path)) for path in sorted(base.config.glob("*.yml"))])
    if recall(record).get("passed") == inputs:
        return []
    errors = list(_errors(base))
    if not errors:
        keep(record, {"passed": inputs})
    return errors


def _errors(base: Base) -> Iterator[Finding]:
    from klinrek.answer import settings as answers
    from klinrek.conversation import branches
    from klinrek.index import embeddings

    readers: dict[str, Callable[[Path], object]] = {
        answers.FILE: lambda path: read_settings(path, answers.Settings),
        branches.FILE: branches.read_branches,
        embeddings.SETTINGS_FILE: lambda path: read_settings(path, embeddings.SearchSettings),
    }
    for name, read in readers.items():
        path = base.config / name
        try:
            if path.exists():
                read(path)
        except KlinrekError as error:
            place, _, reason = str(error).removeprefix(str(path)).partition(": ")
            line = int(place[1:]) if place[1:].isdecimal() else None
            yield Finding("error", "settings", reason, path.relative_to(base.root).as_posix(), line)
