"""What a base knows of a document besides its units."""

import re
from typing import Literal, NamedTuple

from pydantic import Field

from klinrek.model.units import Doc, Record, Remark

MINISTRY_PAGE = "https://cr.minzdrav.gov.ru/view-cr/{edition}"
# Codes kept for teaching samples. The rubricator's own are not far past 1,000.
SAMPLE_CODES = range(9000, 10_000)


def is_ministrys(doc: Doc) -> bool:
    return bool(doc.kr_id) and doc.kr_id not in SAMPLE_CODES


class Edition(NamedTuple):
    """The Ministry's id, `753_1`. A file name may give the code alone."""

    code: int
    version: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Edition | None":
        found = re.fullmatch(r"(?:kr|кр)?\s*(\d{1,5})(?:_(\d{1,3}))?", text.strip(), re.IGNORECASE)
        return cls(int(found[1]), int(found[2]) if found[2] else None) if found else None

    def __str__(self) -> str:
        return f"{self.code}_{self.version}" if self.version else str(self.code)

    @property
    def name(self) -> str:
        """The stem of this edition's files in a base."""
        return f"kr{self}"


class Document(Record):
    """kb/documents/<name>.json."""

    format: Literal[1] = 1
    doc: Doc = Field(default_factory=Doc)
    age_group: str | None = None
    developers: list[str] = []
    page_count: int = 0
    parser: str | None = None
    remarks: list[Remark] = []
    references: dict[int, str] = {}
    minted: dict[str, str] = {}
    """Every id ever given in this document, in reading order, with its mark (see base/marks.py)."""


class SourceFile(Record):
    file: str
    """A name in kb/sources/."""
    sha256: str
    size: int
    url: str | None = None
    """Where it was fetched from; null for a local copy."""


class Source(Record):
    """A document's entry in kb/sources/manifest.json."""

    text: SourceFile
    """The one file that the units were made from."""
    companion: SourceFile | None = None
    """The edition's PDF when the text comes from elsewhere; it only gives page numbers."""

    @property
    def files(self) -> list[SourceFile]:
        return [file for file in (self.text, self.companion) if file]

    @property
    def pdf(self) -> SourceFile | None:
        return next((file for file in self.files if file.file.endswith(".pdf")), None)
