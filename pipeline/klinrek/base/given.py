"""kb/given.json: facts that came from `--title` or the catalogue, kept so that a later parse does not undo them."""

from typing import Literal

from klinrek.base.layout import Base
from klinrek.files import write_json
from klinrek.model.units import Record

FILE = "given.json"


class Listed(Record):
    title: str | None = None
    icd10: list[str] = []
    age_group: str | None = None
    developers: list[str] = []


class Given(Record):
    title: str | None = None
    """Typed by a person, so it outranks the catalogue."""
    listed: Listed = Listed()


class _File(Record):
    format: Literal[1] = 1
    documents: dict[str, Given] = {}


def read_given(base: Base) -> dict[str, Given]:
    return base.read_record(base.kb / FILE, _File).documents


def write_given(base: Base, given: dict[str, Given]) -> None:
    documents = {name: facts.model_dump(mode="json", exclude_defaults=True) for name, facts in sorted(given.items())}
    write_json(base.kb / FILE, {"format": 1, "documents": {name: facts for name, facts in documents.items() if facts}})
