"""Keys for results that are kept between runs."""

import hashlib
from functools import cache
from pathlib import Path

from klinrek.files import sha256_of


@cache
def code_version() -> str:
    """Changes whenever the installed package does, so that nothing cached outlives the code that made it."""
    package = Path(__file__).parent.parent
    version = hashlib.sha256()
    for path in sorted(package.rglob("*.*")):
        if path.is_file() and path.suffix != ".pyc" and not path.is_relative_to(package / "scaffold"):
            version.update(path.read_bytes())
    return version.hexdigest()[:16]


def hash_or_none(path: Path) -> str | None:
    return sha256_of(path) if path.is_file() else None
