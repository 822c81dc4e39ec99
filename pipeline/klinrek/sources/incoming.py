"""The files that the arguments of `add` stand for."""

import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from klinrek.base.hashes import FileHashes
from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.model.documents import Edition, SourceFile
from klinrek.sources.naming import edition_in_name, page_path, pages_root
from klinrek.sources.settings import MEGABYTE, Settings

Kind = Literal["pdf", "json", "md"]
_KINDS: dict[str, Kind] = {".pdf": "pdf", ".json": "json", ".md": "md", ".markdown": "md"}


@dataclass(frozen=True)
class Incoming:
    path: Path
    kind: Kind
    sha256: str
    size: int
    edition: Edition | None = None
    url: str | None = None
    root: Path | None = None
    """For a clinic's page, the folder that its document path starts from."""

    def __str__(self) -> str:
        return str(self.path)

    @property
    def page(self) -> str | None:
        return page_path(_absolute(self.path), self.root) if self.root else None

    def as_stored(self, name: str) -> SourceFile:
        return SourceFile(file=f"{name}.{self.kind}", sha256=self.sha256, size=self.size, url=self.url)


@dataclass(frozen=True)
class Intake:
    base: Base
    settings: Settings
    hashes: FileHashes
    names: Collection[str]

    def files_in(self, path: Path) -> list[Path]:
        if not path.exists():
            raise KlinrekError(f"{path}: no such file or folder")
        found = sorted(self._walk(path)) if path.is_dir() else [path]
        if not found:
            raise KlinrekError(f"{path}: no PDF, JSON or Markdown file in this folder")
        return found

    def _walk(self, folder: Path) -> Iterator[Path]:
        """Leaves out hidden files, editors' lock files, and what the base itself made."""
        base = self.base
        made = {base.kb, base.output(True), base.output(False), base.root / "site_src"}
        for parent, folders, files in os.walk(folder, onerror=_refuse):
            folders[:] = [name for name in folders if name[0] != "." and Path(parent, name).resolve() not in made]
            in_sources = Path(parent).resolve() == base.sources
            for file in (Path(parent, name) for name in files if not name.startswith((".", "~$"))):
                kind = _KINDS.get(file.suffix.lower())
                if kind and not (in_sources and (kind == "md" or file.name == "manifest.json")):
                    yield file

    def take(self, file: Path, given: Path, url: str | None = None) -> Incoming:
        """`given` is the argument that led to the file: the file itself, or a folder."""
        if not (kind := _KINDS.get(file.suffix.lower())) or not file.is_file():
            raise KlinrekError(f"{file}: not a PDF, JSON or Markdown file")
        size = file.stat().st_size
        setting = "max_page_mb" if kind == "md" else "max_file_mb"
        if size > (limit := getattr(self.settings, setting)) * MEGABYTE:
            raise KlinrekError(f"{file}: larger than {limit:g} MB, the limit (`{setting}` in config/sources.yml)")
        if not size:
            raise KlinrekError(f"{file}: the file is empty")
        if kind != "pdf" and _starts_as_pdf(file):
            raise KlinrekError(f"{file}: it is a PDF, whatever its name says; rename it")
        if kind != "md":
            return Incoming(file, kind, self.hashes.of(file), size, edition_in_name(file), url)
        folder = (given if given.is_dir() else given.parent).resolve()
        root = pages_root(_absolute(file), folder, self.base.pages.resolve(), self.names)
        return Incoming(file, kind, self.hashes.of(file), size, root=root)


def _starts_as_pdf(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(5) == b"%PDF-"


def _absolute(file: Path) -> Path:
    """A page that is a link to a file elsewhere keeps its own place."""
    return file.parent.resolve() / file.name


def _refuse(error: OSError) -> None:
    raise error
