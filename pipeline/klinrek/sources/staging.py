"""Putting parsed documents into kb/ so that a kill or a full disk leaves it whole.

Everything is first written under .cache/, and then only renamed. A document's units go first; if the command dies
before its record follows, the next one finishes that move. The manifest goes after both, so until it names the new
files the document counts as not yet added.
"""

import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from klinrek.base import given as given_file
from klinrek.base.documents import read_manifest, write_manifest
from klinrek.base.given import Given, read_given, write_given
from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.model.documents import Source
from klinrek.sources.remove import forget_withdrawn
from klinrek.sources.succession import mark_unlinked

# Saving costs more as the base grows, so it may take at most this share of the time.
_SAVING_SHARE = 0.05
_SUSPENDED = {"state": "needs_work", "note": "Утверждение снято автоматически: источник изменился."}


@dataclass(frozen=True)
class Staged:
    name: str
    source: Source
    given: Given
    unit_ids: list[str]
    outdated: list[str]
    unused_images: set[str]
    warnings: list[str]


def staging_folder(base: Base) -> Path:
    return base.cache / "adding"


def stage_of(base: Base, name: str) -> Base:
    """Write the units here before the document's record: `settle` tells by them how far a move got."""
    return Base(staging_folder(base) / name)


def settle(base: Base) -> None:
    """Finish the moves that were cut short, and drop what was only staged."""
    for folder in staging_folder(base).glob("*"):
        stage, name = Base(folder), folder.name
        if stage.document_file(name).exists() and not stage.units_file(name).exists():
            stage.document_file(name).replace(base.document_file(name))
        elif folder.is_dir():
            stage.document_file(name).unlink(missing_ok=True)
    if staging_folder(base).exists():
        shutil.rmtree(staging_folder(base))
    for partial in base.kb.rglob(".*.partial"):
        partial.unlink()


class Ledger:
    """The files that list every document of a base, and the documents that wait to enter them."""

    def __init__(self, base: Base) -> None:
        self._base = base
        self.manifest, self.given, self.reviews = read_manifest(base), read_given(base), Reviews(base)
        self._waiting: list[Staged] = []
        self._due = 0.0

    def enter(self, staged: Staged) -> list[Staged]:
        """The documents that have now gone in: this one may have to wait for the next `commit`."""
        self._waiting.append(staged)
        return self.commit() if time.monotonic() >= self._due else []

    def commit(self) -> list[Staged]:
        started = time.monotonic()
        batch, self._waiting = self._waiting, []
        if batch:
            replaced = {file for staged in batch for file in self._replaced(staged)}
            self._move_in(batch, self._stage_lists(batch), replaced)
        self._due = started + (time.monotonic() - started) / _SAVING_SHARE
        return batch

    def _replaced(self, staged: Staged) -> list[str]:
        old, kept = self.manifest.get(staged.name), {file.sha256 for file in staged.source.files}
        return [file.file for file in old.files if file.sha256 not in kept] if old else []

    def _stage_lists(self, batch: list[Staged]) -> Base:
        """All the writing, which may find the disk full, before any document moves."""
        for staged in batch:
            self.manifest[staged.name], self.given[staged.name] = staged.source, staged.given
            self.reviews.open_slots(staged.name, staged.unit_ids)
            self._suspend_approvals(staged)
            mark_unlinked(self._base, staged.name)
        lists = stage_of(self._base, ".lists")
        write_manifest(lists, self.manifest)
        write_given(lists, self.given)
        for folder in ("units", "documents", "sources"):
            (self._base.kb / folder).mkdir(exist_ok=True)
        self.reviews.save()
        return lists

    def _suspend_approvals(self, staged: Staged) -> None:
        verdicts = self.reviews.of(staged.name) if staged.outdated else {}
        approved = [key for key in staged.outdated if key in verdicts and verdicts[key].state == "approved"]
        self.reviews.record(staged.name, {key: verdicts[key].model_copy(update=_SUSPENDED) for key in approved})

    def _move_in(self, batch: list[Staged], lists: Base, replaced: set[str]) -> None:
        base, late = self._base, []
        for staged in batch:
            stage, name = stage_of(base, staged.name), staged.name
            for file in stage.sources.glob("*"):
                if file.name in replaced:
                    late.append(file)
                else:
                    file.replace(base.sources / file.name)
            stage.units_file(name).replace(base.units_file(name))
            stage.document_file(name).replace(base.document_file(name))
        for file in late:  # for a moment missing, but never at odds with the manifest
            (base.sources / file.name).unlink(missing_ok=True)
        (lists.sources / "manifest.json").replace(base.sources / "manifest.json")
        for file in late:
            file.replace(base.sources / file.name)
        (lists.kb / given_file.FILE).replace(base.kb / given_file.FILE)
        for staged in batch:
            forget_withdrawn(base, staged.name, staged.source)
            for image in staged.unused_images:
                (base.images / image).unlink(missing_ok=True)
