"""Parts of a site that are kept between builds."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from klinrek.base.cache import keep, recall
from klinrek.files import digest, files_below


@dataclass(frozen=True)
class Shelf:
    """A folder in the cache. It counts only when sealed with its key, and only while no file in it has been touched."""

    folder: Path
    key: str

    @property
    def pages(self) -> Path:
        """The files that go into the site. Others on the shelf serve later steps of the build."""
        return self.folder / "pages"

    @property
    def _seal(self) -> Path:
        return self.folder / "seal.json"

    def contents(self) -> dict[str, Any] | None:
        """What `seal` was given, or None when the shelf must be made again."""
        seal = recall(self._seal)
        return seal["contents"] if seal.get("key") == self.key and seal["files"] == self._file_stamps() else None

    def clear(self) -> None:
        if self.folder.exists():
            shutil.rmtree(self.folder)
        self.pages.mkdir(parents=True)

    def seal(self, contents: dict[str, Any]) -> dict[str, Any]:
        keep(self._seal, {"key": self.key, "files": self._file_stamps(), "contents": contents})
        return contents

    def _file_stamps(self) -> str:
        return file_stamps(self.folder, but=self._seal.name)


def file_stamps(folder: Path, but: str = "") -> str:
    """A published file is a hard link to one on a shelf, so an edit made in public/ shows in its size or time."""
    stats = ((name, file.stat()) for name, file in files_below(folder) if name != but)
    return digest([(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats])


def write(path: Path, text: str) -> None:
    """A plain write: the seal, and not an fsync for each of thousands of files, guards against a crash."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def link_folder(source: Path | str, target: Path | str) -> None:
    """Put the files of `source` into `target` without copying them, where the file system allows it."""
    Path(target).mkdir(parents=True, exist_ok=True)
    for entry in list(os.scandir(source)):
        (link_folder if entry.is_dir() else _link_file)(entry.path, f"{target}{os.sep}{entry.name}")


def _link_file(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except FileExistsError:
        raise
    except OSError:
        shutil.copyfile(source, target)


def prune(parent: Path, wanted: set[str]) -> None:
    for folder in parent.glob("*"):
        if folder.name not in wanted:
            shutil.rmtree(folder, ignore_errors=True)
