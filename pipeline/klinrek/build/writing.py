"""A build's work: check, write everything aside, then put it in place at once."""

import shutil

from klinrek.answer.settings import FILE, Settings
from klinrek.base.layout import Base
from klinrek.base.units import write_schema
from klinrek.build.last import LastBuild
from klinrek.errors import KlinrekError
from klinrek.files import read_settings, replace_folder
from klinrek.index.writer import write_indexes
from klinrek.publication.entries import Entry, entries
from klinrek.review.check import stop_on_errors
from klinrek.site.build import build_sites


def write_output(base: Base, draft: bool, last: LastBuild) -> tuple[int, float]:
    """Gives the number of documents, and the seconds that Pagefind took."""
    write_schema(base)
    inputs = last.inputs()
    stop_on_errors(base, f"{base.output(draft).name}/ is left as it was")
    chosen = entries(base, draft)
    pagefind_seconds = _write(base, chosen, draft)
    last.record(inputs, len(chosen))
    return len(chosen), pagefind_seconds


def _write(base: Base, chosen: list[Entry], draft: bool) -> float:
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
