"""kb/ from nothing, through the same code as `klinrek add`."""

import shutil
import tempfile
from pathlib import Path

from demo import GUIDELINES, ROOT, editing
from demo.typeset import typeset
from klinrek.base.layout import Base
from klinrek.base.units import write_schema
from klinrek.errors import KlinrekError
from klinrek.files import replace_folder, write_file
from klinrek.sources.add import Options, add_sources


def parse_samples(root: Path, pdfs: list[Path]) -> Base:
    """A new base in `root` with these guidelines and the clinic's pages, just as the parser leaves them."""
    for folder in ("config", "pages"):
        shutil.copytree(ROOT / folder, root / folder)
    base = Base(root)
    write_schema(base)
    for outcome in add_sources(base, [*map(str, pdfs), str(root / "pages")], Options(ocr=False)):
        if outcome.failed:
            raise KlinrekError(outcome.message)
    return base


def remake() -> None:
    """The new kb/ is made aside, so a failure leaves the old one."""
    base = Base(ROOT)
    with base.locked(), tempfile.TemporaryDirectory(dir=base.cache) as scratch:
        pdfs = {Path(scratch, f"{text.stem}.pdf"): text for text in sorted(GUIDELINES.glob("*.txt"))}
        for pdf, text in pdfs.items():
            write_file(pdf, typeset(text))
        made = parse_samples(Path(scratch, "base"), list(pdfs))
        editing.edit(made)
        editing.approve(made)
        replace_folder(made.kb, base.kb)
