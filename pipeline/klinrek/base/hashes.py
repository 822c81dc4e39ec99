"""Hashes of files, and values worked out from them, kept between runs."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from klinrek.base.cache import keep, recall
from klinrek.base.layout import Base
from klinrek.files import sha256_of

# A file system may keep times only to two seconds, so a file this young could change again and keep its times.
_SETTLED_NS = 2_000_000_000


class FileHashes:
    """A file is read again only when its size, times or inode change. `purpose` names the store in the cache."""

    def __init__(self, base: Base, purpose: str) -> None:
        self._path = base.cache / f"hashes-{purpose}.json"
        self._known: dict[str, list[Any]] = recall(self._path)

    def of(self, path: Path) -> str:
        """The sha256, or "" when there is no such file."""
        try:
            stat = path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return ""
        if time.time_ns() - max(stat.st_mtime_ns, stat.st_ctime_ns) < _SETTLED_NS:
            return sha256_of(path)
        stamp = f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns} {stat.st_ino}"
        return self.remembered(str(path.absolute()), stamp, lambda: sha256_of(path))

    def remembered(self, key: str, stamp: str, work: Callable[[], str]) -> str:
        """What `work` gave last time, while `stamp` stays the same."""
        if self._known.get(key, [None])[0] != stamp:
            self._known[key] = [stamp, work()]
        return str(self._known[key][1])

    def save(self) -> None:
        keep(self._path, self._known)
