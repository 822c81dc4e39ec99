"""Telling that a build would change nothing, without loading what builds."""

from importlib.metadata import version
from pathlib import Path

from klinrek.base.cache import code_version, keep, recall
from klinrek.base.hashes import FileHashes
from klinrek.base.layout import Base
from klinrek.files import digest, files_below
from klinrek.site.owner import Owner, build_date
from klinrek.site.shelf import file_stamps

_LIBRARIES = ("mkdocs", "mkdocs-material", "pagefind", "pymorphy3-dicts-ru")


class LastBuild:
    def __init__(self, base: Base, draft: bool) -> None:
        self._base, self._target = base, base.output(draft)
        self._record = base.cache / f"last-{self._target.name}.json"

    def inputs(self) -> str:
        """Changes with anything that a build reads."""
        base, hashes = self._base, FileHashes(self._base, "review")  # the hashes that `check` needs too
        files = [
            each for folder in (base.kb, base.config, base.pages) if folder.is_dir() for each in files_below(folder)
        ]
        contents = [(name, hashes.of(Path(file))) for name, file in files]
        hashes.save()
        made_by = [code_version(), *map(version, _LIBRARIES)]
        return digest(contents, Owner.of(base).fingerprint(), build_date(), made_by)

    def documents_if_current(self, inputs: str) -> int | None:
        """How many documents the output has; None when it must be built."""
        last = recall(self._record)
        holds = last.get("inputs") == inputs and self._target.is_dir() and last["output"] == file_stamps(self._target)
        return last["documents"] if holds else None

    def record(self, inputs: str, documents: int) -> None:
        if inputs == self.inputs():  # or an editor saved a file during the build
            keep(self._record, {"inputs": inputs, "output": file_stamps(self._target), "documents": documents})
