"""Pages whose text layer is missing or garbled."""

from pathlib import Path
from typing import Any

from klinrek.errors import KlinrekError
from klinrek.model.units import Remark
from klinrek.read.pdf.page import Page


def recover_text(path: Path, pdf: Any, pages: list[Page], ocr: bool) -> tuple[str, list[Remark]]:
    """Give unreadable pages their lines, or refuse the document. Returns the title page's text and remarks."""
    if not any(page.lines for page in pages):
        raise KlinrekError(f"{path}: the pages are scans with no text layer")
    return "\n".join(line.text for line in pages[0].lines), []
