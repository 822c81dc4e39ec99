"""Where a base keeps its files."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from klinrek.errors import KlinrekError
from klinrek.files import Model, read_json, validated

LOCK_WAIT_SECONDS = 600
_SILENT_WAIT_SECONDS = 2


@dataclass(frozen=True)
class Base:
    """A document is known by its `name`, the stem of its files: `kr753_1`."""

    root: Path

    @classmethod
    def open(cls, root: Path) -> "Base":
        if not (root / "kb").is_dir():
            raise KlinrekError(f"{root.resolve()}: not a knowledge base (no kb/); make one with `klinrek init`")
        return cls(root.resolve())

    @property
    def kb(self) -> Path:
        return self.root / "kb"

    @property
    def sources(self) -> Path:
        return self.kb / "sources"

    @property
    def images(self) -> Path:
        return self.kb / "images"

    @property
    def config(self) -> Path:
        return self.root / "config"

    @property
    def pages(self) -> Path:
        """The clinic's own pages, as their authors keep them."""
        return self.root / "pages"

    @property
    def cache(self) -> Path:
        """Whatever is here can be deleted whenever no command is running."""
        return self.root / ".cache"

    @property
    def records(self) -> Path:
        """Databases that are kept, but not in git: feedback and evaluation runs."""
        return self.root / ".klinrek"

    def output(self, draft: bool) -> Path:
        return self.root / ("draft" if draft else "public")

    def units_file(self, name: str) -> Path:
        return self.kb / "units" / f"{name}.jsonl"

    def document_file(self, name: str) -> Path:
        return self.kb / "documents" / f"{name}.json"

    def names(self) -> list[str]:
        return sorted(path.stem for path in (self.kb / "units").glob("[!.]*.jsonl"))

    def name_of(self, typed: str) -> str:
        """The document that a user means by `753_1`, `kr753_1` or, with one edition in the base, `753`."""
        names = self.names()
        bare = typed.strip().lower().removeprefix("кр").removeprefix("kr")
        found = [name for name in names if name in (typed, f"kr{bare}")]
        found = found or [name for name in names if name.startswith(f"kr{bare}_")]
        if len(found) != 1:
            cause = f"matches several editions ({', '.join(found)})" if found else "no such document in this base"
            raise KlinrekError(f"{typed}: {cause}")
        return found[0]

    def shown(self, path: Path) -> str:
        """A path as messages give it."""
        return path.relative_to(self.root).as_posix()

    def read_record(self, path: Path, model: type[Model]) -> Model:
        """A JSON file of the base as `model`; a missing file gives the model's defaults."""
        return validated(model, read_json(path), self.shown(path)) if path.exists() else model()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held by whatever writes to the base. A thread may take it again while it holds it."""
        from filelock import FileLock, Timeout

        self.cache.mkdir(exist_ok=True)
        lock = FileLock(self.cache / "lock", is_singleton=True)
        try:
            lock.acquire(_SILENT_WAIT_SECONDS)
        except Timeout:
            logging.getLogger("klinrek").warning("Waiting for another klinrek command to finish with this base")
            try:
                lock.acquire(LOCK_WAIT_SECONDS)
            except Timeout:
                raise KlinrekError(f"{self.root}: another klinrek command is still working on this base") from None
        try:
            yield
        finally:
            lock.release()
