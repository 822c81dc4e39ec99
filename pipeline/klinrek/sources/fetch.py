"""Getting an edition's files from the rubricator, for `add` and for `sources restore`."""

import hashlib
from collections.abc import Generator, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from klinrek.base.documents import read_document, read_manifest
from klinrek.base.editions import edition_of
from klinrek.base.hashes import FileHashes
from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.files import write_file
from klinrek.model.documents import Edition, Source, SourceFile
from klinrek.sources.catalogue import Catalogue
from klinrek.sources.outcome import Outcome, failure
from klinrek.sources.settings import Settings, source_settings

if TYPE_CHECKING:
    from klinrek.sources.rubricator import Format, Rubricator

_FORMATS: tuple["Format", ...] = ("json", "pdf")


def _rubricator(settings: Settings) -> "Rubricator":
    """Most runs of `add` fetch nothing, and need not load an HTTP client."""
    from klinrek.sources.rubricator import Rubricator

    return Rubricator(settings)


class Fetcher:
    """Downloads wait in the cache until they are in the base, so a run that is cut short does not fetch them again."""

    def __init__(self, base: Base, settings: Settings) -> None:
        self._base, self._settings = base, settings
        self._folder = base.cache / "downloads"
        self._used: list[Path] = []

    @cached_property
    def _rubricator(self) -> "Rubricator":
        return _rubricator(self._settings)

    @cached_property
    def _manifest(self) -> dict[str, Source]:
        return read_manifest(self._base)

    @cached_property
    def catalogue(self) -> Catalogue:
        return self._rubricator.catalogue()

    def in_force(self, code: int) -> Edition:
        if code not in self.catalogue:
            raise KlinrekError(f"{code}: no guideline in force has this code; for an old one give its id, as {code}_1")
        return self.catalogue[code].edition

    def files(self, edition: Edition, force: bool) -> Generator[Outcome, None, dict[Path, str | None]]:
        """The JSON and the PDF with their addresses. What the base already holds is fetched only with `force`."""
        found: dict[Path, str | None] = {}
        faults = []
        source = None if force else self._manifest.get(edition.name)
        for form in _FORMATS:
            held = self._base.sources / f"{edition.name}.{form}"
            try:
                if source and held.name in (file.file for file in source.files) and held.is_file():
                    found[held] = None
                else:
                    found[self._download(edition, form, force)] = self._rubricator.url(edition, form)
            except KlinrekError as error:
                faults.append(str(error))
        if not found:
            causes = dict.fromkeys(fault.partition(": ")[2] for fault in faults)
            raise KlinrekError(f"{edition}: {'; '.join(causes)}")
        if faults:
            yield Outcome(
                f"{edition}: only one of its two files is here; run this again to try for both", False, faults
            )
        return found

    def _download(self, edition: Edition, form: "Format", force: bool) -> Path:
        path = self._folder / f"{edition.name}.{form}"
        if force or not path.exists():
            write_file(path, self._rubricator.download(edition, form))
        self._used.append(path)
        return path

    def drop_downloads(self) -> None:
        for path in self._used:
            path.unlink(missing_ok=True)


def restore_sources(base: Base) -> Iterator[Outcome]:
    """Put back the files that the manifest lists and kb/sources/ lacks. Only the very same bytes are accepted."""
    rubricator, hashes = _rubricator(source_settings(base)), FileHashes(base, "sources")
    for name, source in read_manifest(base).items():
        for file in source.files:
            path = base.sources / file.file
            try:
                if file.file not in (f"{name}.{form}" for form in (*_FORMATS, "md")) or path.parent != base.sources:
                    raise KlinrekError(f"the manifest gives {name} a file that is not named after it")
                if not path.exists():
                    content = _original(base, name, file, rubricator)
                    with base.locked():
                        write_file(path, content)
                    yield Outcome(f"{base.shown(path)}: restored")
                elif hashes.of(path) != file.sha256:
                    raise KlinrekError("it no longer matches its hash; move it away, and restore again")
            except KlinrekError as error:
                yield failure(f"kb/sources/{file.file}: {error}")
    hashes.save()


def _original(base: Base, name: str, file: SourceFile, rubricator: "Rubricator") -> bytes:
    """A local copy is tried against the rubricator too: it is often the Ministry's own file."""
    edition, page = edition_of(name), read_document(base, name).doc.page
    if page and (path := base.pages / f"{page}.md").is_file():
        content, place = path.read_bytes(), base.shown(path)
    elif edition and edition.version:
        content, place = rubricator.download(edition, "pdf" if file.file.endswith(".pdf") else "json"), "the rubricator"
    else:
        raise KlinrekError("it was a local file with no Ministry id; add that file again")
    if hashlib.sha256(content).hexdigest() != file.sha256:
        raise KlinrekError(f"{place} now has a different file; add the original again, or the new one with --force")
    return content
