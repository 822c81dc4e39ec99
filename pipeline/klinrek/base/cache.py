"""Results that are kept between runs: their keys, and files that count only while they are whole."""

import hashlib
import json
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from klinrek.files import files_below

_CHECKSUM_BYTES = 8


@cache
def code_version() -> str:
    """Changes whenever the installed package does, so that nothing cached outlives the code that made it."""
    package = Path(__file__).parent.parent
    version = hashlib.sha256()
    for name, file in files_below(package):
        if not name.startswith("scaffold/") and "__pycache__" not in name:
            version.update(Path(file).read_bytes())
    return version.hexdigest()[:16]


def write_checked(path: Path, content: bytes) -> None:
    """The checksum, and not an fsync for each of thousands of files, guards against a crash."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content + _checksum(content))


def read_checked(path: Path) -> bytes | None:
    """What `write_checked` was given; None when the file is missing or damaged."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    content = data[:-_CHECKSUM_BYTES]
    return content if data[-_CHECKSUM_BYTES:] == _checksum(content) else None


def _checksum(content: bytes) -> bytes:
    return b"%08x" % zlib.crc32(content)


def keep(path: Path, values: dict[str, Any]) -> None:
    """A cache that cannot be written only costs time."""
    with suppress(OSError):
        write_checked(path, json.dumps(values, ensure_ascii=False).encode(errors="surrogatepass"))


def recall(path: Path) -> dict[str, Any]:
    values: dict[str, Any] = json.loads(read_checked(path) or b"{}")
    return values
