"""kb/editions.json: which edition of each guideline is published, and which have come out since."""

from collections import defaultdict
from typing import Literal

from klinrek.base.layout import Base
from klinrek.files import write_json
from klinrek.model.documents import Edition
from klinrek.model.units import Record

FILE = "editions.json"


class _State(Record):
    format: Literal[1] = 1
    published: dict[int, int] = {}
    """Editions by code. A guideline with no entry publishes the lowest edition in the base."""
    announced: dict[int, int] = {}
    """Editions by code that are known to be in force, whether or not the base holds them."""


def edition_of(name: str) -> Edition | None:
    """None for a clinic's page, and for a document with no Ministry id."""
    edition = Edition.parse(name)
    return edition if edition and edition.name == name else None


def rank(name: str) -> int:
    """An edition whose number is unknown counts as the earliest."""
    edition = edition_of(name)
    return (edition and edition.version) or 0


class Editions:
    """The editions in a base, by the names of their documents. Change and save under `Base.locked`."""

    def __init__(self, base: Base) -> None:
        self._path = base.kb / FILE
        self._state = base.read_record(self._path, _State)
        self.names = base.names()
        self._by_code: dict[int, list[str]] = defaultdict(list)
        for name in sorted(self.names, key=rank):
            if edition := edition_of(name):
                self._by_code[edition.code].append(name)

    def of(self, name: str) -> list[str]:
        """The base's editions of the same guideline, the earliest first."""
        edition = edition_of(name)
        return (edition and self._by_code.get(edition.code)) or [name]

    def published(self, name: str) -> str:
        """The edition of this guideline that public/ holds."""
        edition, names = edition_of(name), self.of(name)
        limit = self._state.published.get(edition.code, -1) if edition else -1
        return next((each for each in reversed(names) if rank(each) <= limit), names[0])

    def shown(self, draft: bool) -> list[str]:
        """The documents of a build: a draft has each guideline's newest edition."""
        return [name for name in self.names if name == (self.of(name)[-1] if draft else self.published(name))]

    def previous(self, name: str) -> str | None:
        return next((each for each in reversed(self.of(name)) if rank(each) < rank(name)), None)

    def following(self, name: str) -> str | None:
        return next((each for each in self.of(name) if rank(each) > rank(name)), None)

    def newer(self, name: str) -> Edition | None:
        """The latest edition known to have come out after this one."""
        if not (edition := edition_of(name)):
            return None
        known = (self._state.published, self._state.announced)
        latest = max(rank(self.of(name)[-1]), *(versions.get(edition.code, 0) for versions in known))
        return Edition(edition.code, latest) if latest > rank(name) else None

    def publish(self, name: str) -> None:
        if edition := edition_of(name):
            self._state.published[edition.code] = rank(name)

    def announce(self, edition: Edition) -> None:
        self._state.announced[edition.code] = edition.version or 0

    def save(self) -> None:
        state = self._state
        versions = {"published": state.published, "announced": state.announced}
        write_json(self._path, {"format": 1} | {key: dict(sorted(found.items())) for key, found in versions.items()})
