"""Results that `check` and `review` keep between runs, under the base's cache."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from klinrek.base import register
from klinrek.base.cache import code_version
from klinrek.base.hashes import FileHashes
from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.files import digest, write_file
from klinrek.parallel import in_parallel


def load(base: Base, entry: str) -> Any:
    try:
        return json.loads((base.cache / "review" / f"{entry}.json").read_bytes())
    except (OSError, ValueError):
        return {}


def keep(base: Base, entry: str, value: object) -> None:
    """A base that cannot be written to is checked all the same."""
    with suppress(KlinrekError, OSError):
        write_file(
            base.cache / "review" / f"{entry}.json", json.dumps(value, ensure_ascii=False).encode(errors="replace")
        )


def file_hashes(base: Base) -> FileHashes:
    return FileHashes(base, "review")


def document_key(base: Base, name: str, hashes: FileHashes) -> str:
    """Changes with the code, the drug register, and a document's units, record, images and removed units."""
    files = [base.config / register.FILE, base.units_file(name), base.document_file(name)]
    folders = [_listing(base.images / name), _listing(base.kb / "removed" / name)]
    return digest(code_version(), [hashes.of(path) for path in files], folders)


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
