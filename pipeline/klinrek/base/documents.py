"""kb/documents/<name>.json and kb/sources/manifest.json."""

from typing import Literal

from klinrek.base.layout import Base
from klinrek.files import write_json
from klinrek.model.documents import Document, Source
from klinrek.model.units import Record


class _Manifest(Record):
    format: Literal[1] = 1
    sources: dict[str, Source] = {}


def read_document(base: Base, name: str) -> Document:
    """A units file that a person wrote has no record, and gets an empty one."""
    return base.read_record(base.document_file(name), Document)


def write_document(base: Base, name: str, document: Document) -> None:
    write_json(base.document_file(name), {"format": 1} | document.model_dump(mode="json", exclude_defaults=True))


def read_manifest(base: Base) -> dict[str, Source]:
    return base.read_record(base.sources / "manifest.json", _Manifest).sources


def write_manifest(base: Base, sources: dict[str, Source]) -> None:
    manifest = _Manifest(sources=dict(sorted(sources.items())))
    write_json(base.sources / "manifest.json", manifest.model_dump(mode="json", exclude_none=True))
