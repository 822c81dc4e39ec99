"""Telling that a build would change nothing, without loading what builds."""

from importlib.metadata import version

from klinrek.base.cache import code_version, keep, recall
from klinrek.base.layout import Base
from klinrek.files import digest, sha256_of
from klinrek.publication.entries import Entry
from klinrek.site.owner import Owner, build_date
from klinrek.site.shelf import file_stamps

_LIBRARIES = ("mkdocs", "mkdocs-material", "pagefind", "pymorphy3-dicts-ru")


class LastBuild:
    def __init__(self, base: Base, entries: list[Entry], draft: bool) -> None:
        self._target = base.output(draft)
        self._record = base.cache / f"last-{self._target.name}.json"
        settings = [(path.name, sha256_of(path)) for path in sorted(base.config.glob("*")) if path.is_file()]
        made_by = [code_version(), *map(version, _LIBRARIES)]
        documents = [entry.fingerprint for entry in entries]
        self._inputs = digest(documents, settings, Owner.of(base).fingerprint(), build_date(), made_by)

    def still_holds(self) -> bool:
        last = recall(self._record)
        return last.get("inputs") == self._inputs and self._target.is_dir() and last["output"] == self._output()

    def record(self) -> None:
        keep(self._record, {"inputs": self._inputs, "output": self._output()})

    def _output(self) -> str:
        return file_stamps(self._target)
