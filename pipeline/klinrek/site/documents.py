"""One document's share of both sites, made in a worker and kept on a shelf for each."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from klinrek.files import digest
from klinrek.model.documents import Edition
from klinrek.model.units import Audience
from klinrek.publication.entries import Entry
from klinrek.publication.volumes import Volume
from klinrek.site.cards import Card
from klinrek.site.drug_index import MENTIONS_FILE, mentions_in
from klinrek.site.frame import Frame
from klinrek.site.pages import DocumentPages
from klinrek.site.records import RECORDS_FILE, search_records
from klinrek.site.shelf import Shelf, write
from klinrek.site.templating import keep_compiled_templates, render

FORWARDING = "forwarding"


@dataclass(frozen=True)
class DocumentJob:
    entry: Entry
    audience: Audience
    frame: Frame
    shelf: Shelf


@dataclass(frozen=True)
class Shelved:
    """A document that is ready. The digests tell the search and the drug index whether they must be made again."""

    folder: Path
    card: Card
    records: str
    record_count: int
    mentions: str
    predecessor: str | None

    @classmethod
    def of(cls, shelf: Shelf, contents: dict[str, Any]) -> "Shelved":
        rest = {name: value for name, value in contents.items() if name != "card"}
        return cls(shelf.folder, Card(**contents["card"]), **rest)


def build_document(job: DocumentJob) -> dict[str, Any]:
    """The contents of the shelf; empty when the document has nothing for patients."""
    keep_compiled_templates(job.entry.base)
    job.shelf.clear()
    volume, folder = job.entry.load(job.audience), job.shelf.folder
    if job.audience == "patient" and not volume.shown:
        return job.shelf.seal({})
    files = DocumentPages(job.entry.base, volume, job.shelf.pages).write(job.frame)
    records = search_records(volume)
    return job.shelf.seal(
        {
            "card": asdict(Card.of(volume)),
            "records": _keep(folder / RECORDS_FILE, records),
            "record_count": len(records),
            "mentions": _keep(folder / MENTIONS_FILE, mentions_in(volume)),
            "predecessor": _write_forwarding(volume, files, job.frame, folder / FORWARDING),
        }
    )


def _keep(path: Path, data: object) -> str:
    """Gives the digest of `data`."""
    text = json.dumps(data, ensure_ascii=False)
    write(path, text)
    return digest(text)


def _write_forwarding(volume: Volume, files: list[str], frame: Frame, folder: Path) -> str | None:
    """Pages for the previous edition's addresses, which send a reader on to the unit that took the place of theirs."""
    previous = Edition.parse(volume.previous_edition or "")
    if previous is None:
        return None
    page = frame.fill(render("forwarding", card=Card.of(volume)), f"{volume.name}/", "Вышла новая редакция")
    for file in files:
        write(folder / file, page)
    return previous.name
