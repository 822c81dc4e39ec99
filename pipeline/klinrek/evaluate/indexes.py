"""Indexes of the base as it stands now, so that a run never judges the last build."""

import shutil
from pathlib import Path

from klinrek.base.cache import code_version
from klinrek.base.layout import Base
from klinrek.files import digest, sha256_of
from klinrek.index.writer import write_indexes
from klinrek.publication.entries import entries
from klinrek.review.check import stop_on_errors


def current_indexes(base: Base, draft: bool) -> Path:
    """A folder with an index for each audience, made again if kb/ or config/ changed. Hold `base.locked()`."""
    chosen = entries(base, draft)
    config = {base.shown(path): sha256_of(path) for path in base.config.rglob("*") if path.is_file()}
    home = base.cache / "eval" / ("draft" if draft else "public")
    folder = home / digest(code_version(), [entry.fingerprint for entry in chosen], config)[:16]
    if not folder.is_dir():
        stop_on_errors(base, "nothing was evaluated")
        shutil.rmtree(home, ignore_errors=True)
        write_indexes(base, chosen, draft, home / "next")
        (home / "next").rename(folder)
    return folder
