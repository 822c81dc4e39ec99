"""The build: check, write everything aside, then put it in place at once."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from klinrek.base.layout import Base
from klinrek.base.units import write_schema
from klinrek.build.last import LastBuild
from klinrek.errors import KlinrekError
from klinrek.files import read_settings, recover_folder, replace_folder
from klinrek.publication.entries import Entry, entries
from klinrek.review.check import stop_on_errors


@dataclass(frozen=True)
class Built:
    folder: Path
    documents: int
    pagefind_seconds: float


def build(base: Base, draft: bool) -> Built:
    target = base.output(draft)
    if target.is_symlink() or target.is_mount():
        raise KlinrekError(f"{target}: a build replaces this folder, so it cannot be a link or a mount point")
    with base.locked():
        recover_folder(target)
        stop_on_errors(base, f"{target.name}/ is left as it was")
        write_schema(base)
        chosen = entries(base, draft)
        last = LastBuild(base, chosen, draft)
        if last.still_holds():
            return Built(target, len(chosen), pagefind_seconds=0)
        pagefind_seconds = _write(base, chosen, draft)
        last.record()
    return Built(target, len(chosen), pagefind_seconds)


def _write(base: Base, chosen: list[Entry], draft: bool) -> float:
    # These take longer to import than a build with no change takes in all.
    from klinrek.answer.settings import FILE, Settings
    from klinrek.index.writer import write_indexes
    from klinrek.site.build import build_sites

    read_settings(base.config / FILE, Settings)  # or a slip in it would stop a running bot, and not this build
    target = base.output(draft)
    staging = base.cache / f"next-{target.name}"
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    try:
        write_indexes(base, chosen, draft, staging / "index")
        pagefind_seconds = build_sites(base, chosen, draft, staging)
        replace_folder(staging, target)
    except OSError as error:
        cause = f"{error.filename or base.root}: {error.strerror or error}"
        raise KlinrekError(f"{cause}; {target.name}/ is left as it was") from None
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return pagefind_seconds
