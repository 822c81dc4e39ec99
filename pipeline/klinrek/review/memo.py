"""Results that `check` and `review` keep between runs, under the base's cache."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from klinrek.base import cache, register
from klinrek.base.hashes import FileHashes
from klinrek.base.layout import Base
from klinrek.files import digest
from klinrek.parallel import in_parallel


def load(base: Base, entry: str) -> Any:
    return cache.recall(base.cache / "review" / f"{entry}.json")


def keep(base: Base, entry: str, values: dict[str, Any]) -> None:
    cache.keep(base.cache / "review" / f"{entry}.json", values)


def file_hashes(base: Base) -> FileHashes:
    return FileHashes(base, "review")


def document_keys(base: Base, names: list[str]) -> dict[str, str]:
    hashes = file_hashes(base)
    keys = {name: document_key(base, name, hashes) for name in names}
    hashes.save()
    return keys


def document_key(base: Base, name: str, hashes: FileHashes) -> str:
    """Changes with the code, the drug register, and a document's units, record, images and removed units."""
    files = [base.config / register.FILE, base.units_file(name), base.document_file(name)]
    folders = [_listing(base.images / name), _listing(base.kb / "removed" / name)]
    return digest(cache.code_version(), [hashes.of(path) for path in files], folders)


def _listing(folder: Path) -> list[tuple[str, int, int]]:
    if not folder.is_dir():
        return []
    return sorted((file.name, (stat := file.stat()).st_size, stat.st_mtime_ns) for file in os.scandir(folder))


Runner = Callable[[Callable[[Any], Any], Sequence[Any], str], Iterable[Any]]


def in_this_process(work: Callable[[Any], Any], items: Sequence[Any], _label: str) -> Iterable[Any]:
    """For a server, whose threads make forking unsafe."""
    return map(work, items)


def remembered(
    base: Base, entry: str, keys: Mapping[str, str], work: Callable[[str], Any], run: Runner = in_parallel
) -> dict[str, Any]:
    """`work(name)` for each document, as JSON. It runs only for those whose key has changed since the last time."""
    known = {name: load(base, f"{entry}/{name}").get(key) for name, key in keys.items()}
    due = [name for name, result in known.items() if result is None]
    for name, result in zip(due, run(work, due, "Checking"), strict=True):
        keep(base, f"{entry}/{name}", {keys[name]: result})
        known[name] = result
    return known
