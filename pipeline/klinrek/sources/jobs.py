"""Deciding what, if anything, must be done about the files of one document."""

from dataclasses import dataclass
from pathlib import Path

from klinrek.base.documents import read_document
from klinrek.base.given import Given
from klinrek.base.hashes import FileHashes
from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.errors import KlinrekError
from klinrek.model.documents import Document, Source, SourceFile
from klinrek.parse import PARSER_VERSION
from klinrek.read.pdf.tesseract import why_unavailable
from klinrek.sources.incoming import Incoming

_UNREAD = ("page_unread", "cover_unread")


@dataclass(frozen=True)
class Job:
    base: Base
    name: str
    source: Source
    arrivals: dict[str, Incoming]
    """By the name that each file will have in kb/sources/."""
    given: Given
    parse: bool
    """False when only the facts change, or a copy in kb/sources/ needs putting back."""
    ocr: bool
    new_source: bool
    """The units in the base were made from another file."""

    def __str__(self) -> str:
        return str(self.path_of(self.source.text))

    def path_of(self, file: SourceFile) -> Path:
        return self.arrivals[file.file].path if file.file in self.arrivals else self.base.sources / file.file


@dataclass(frozen=True)
class Planner:
    base: Base
    manifest: dict[str, Source]
    given: dict[str, Given]
    reviews: Reviews
    hashes: FileHashes
    force: bool
    ocr: bool

    def job(self, name: str, files: list[Incoming], given: Given) -> Job | None:
        """None when the base already holds all of this."""
        arrivals = _one_of_each_kind(name, files)
        old, document = self.manifest.get(name), read_document(self.base, name)
        exists, page = self.base.units_file(name).exists(), files[0].page
        if exists and page and document.doc.page not in (None, page):
            raise KlinrekError(f"{files[0]}: the page {document.doc.page} is already stored as {name}; rename one")
        source = self._source(name, old, arrivals)
        if not (self._is_intact(source.text) or source.text.file in arrivals):
            raise KlinrekError(f"{name}: kb/sources/{source.text.file} is missing or changed; add that file too")
        same = exists and old is not None and _hashes(old) == _hashes(source) and self._is_current(document)
        new_facts = given != self.given.get(name, Given())
        parse = self.force or not same or bool(page and (new_facts or _may_show_pictures(files[0].path)))
        in_place = all(self._is_intact(file) for file in source.files if file.file in arrivals)
        if not parse and not new_facts and source == old and in_place:
            return None
        new_source = old is not None and old.text.sha256 != source.text.sha256
        return Job(self.base, name, source, arrivals, given, parse, self.ocr, new_source)

    def _source(self, name: str, old: Source | None, arrivals: dict[str, Incoming]) -> Source:
        """The JSON gives the text whenever there is one, and the PDF is then its companion."""
        files = {file.file: file for file in old.files} if old else {}
        for file_name, arrival in arrivals.items():
            held, new = files.get(file_name), arrival.as_stored(name)
            if held and held.sha256 == new.sha256:
                new = new if new.url else held
            elif held and arrival.kind != "md" and not self.force:
                raise KlinrekError(
                    f"{arrival}: the base holds a different file as {name}; --force replaces it and keeps edits, "
                    "and --id adds it as another edition"
                )
            files[file_name] = new
        text, *others = sorted(files.values(), key=lambda file: file.file.endswith(".pdf"))
        if old and text.file != old.text.file and not self.force and self.reviews.of(name):
            raise KlinrekError(
                f"{name}: its reviewed units were made from the PDF; --force makes them from the JSON instead, "
                "and those that come out differently will need review again"
            )
        return Source(text=text, companion=others[0] if others else None)

    def _is_current(self, document: Document) -> bool:
        """False when this run would read the same file better: by a newer parser, or with OCR that was lacking."""
        lacked_ocr = any(remark.code in _UNREAD for remark in document.remarks)
        return document.parser == PARSER_VERSION and not (lacked_ocr and self.ocr and not why_unavailable())

    def _is_intact(self, file: SourceFile) -> bool:
        path = self.base.sources / file.file
        return path.is_file() and self.hashes.of(path) == file.sha256


def _one_of_each_kind(name: str, files: list[Incoming]) -> dict[str, Incoming]:
    arrivals: dict[str, Incoming] = {}
    for file in files:
        first = arrivals.setdefault(file.as_stored(name).file, file)
        if (first.sha256, first.page) != (file.sha256, file.page):
            raise KlinrekError(f"{first} and {file}: two different files claim to be {name}; neither is added")
    return arrivals


def _hashes(source: Source) -> list[str]:
    return [file.sha256 for file in source.files]


def _may_show_pictures(page: Path) -> bool:
    """A picture can change while its page does not."""
    content = page.read_bytes()
    return b"![" in content or b"<img" in content
