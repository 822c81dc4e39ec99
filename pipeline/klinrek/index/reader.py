"""Reading an index artifact."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

import numpy as np

from klinrek.errors import KlinrekError
from klinrek.index.format import UNIT_TYPES, Array, HeldBack, IndexedDocument, IndexedUnit, key_of
from klinrek.index.inverted import Inverted
from klinrek.index.scope import Scope
from klinrek.index.store import Column, Store
from klinrek.index.tables import Rows, rows_with_key
from klinrek.model.units import Audience, Doc, Unit
from klinrek.russian.terms import ANALYSER, dictionary_version


class Documents(Mapping[str, IndexedDocument]):
    """By name, in the order of their units. Each is read when it is first asked for."""

    def __init__(self, columns: Mapping[str, Column]) -> None:
        self._rows = Rows(columns, "documents")
        self._catalogue = columns["catalogue"]
        self._read: dict[int, IndexedDocument] = {}

    @cached_property
    def catalogue(self) -> list[tuple[str, int | None, str | None]]:
        """The name, Ministry code and page path of each."""
        return [(name, code, page) for name, code, page in json.loads(self._catalogue.whole().tobytes())]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, (name, _, _) in enumerate(self.catalogue)}

    def at(self, number: int) -> IndexedDocument:
        if number not in self._read:
            data = json.loads(self._rows[number].tobytes())
            held_back = [HeldBack(**held) for held in data["held_back"]]
            self._read[number] = IndexedDocument(data["name"], Doc(**data["doc"]), held_back, data["newer_edition"])
        return self._read[number]

    def number_of(self, name: str) -> int:
        return self._numbers[name]

    def __getitem__(self, name: str) -> IndexedDocument:
        return self.at(self._numbers[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self.catalogue)


class Index:
    """One audience's artifact, a folder or an archive. It is read-only, and safe to share between threads.

    A folder is mapped into memory, and may be renamed or deleted meanwhile where the system allows that.
    With `in_memory` it is read and verified whole, and then nothing that happens to its files matters.
    """

    def __init__(self, path: Path, *, in_memory: bool = False) -> None:
        self._store = Store(path, in_memory)
        self.manifest = self._store.manifest
        built, own = (self.manifest["analyser"], self.manifest["dictionary"]), (ANALYSER, dictionary_version())
        if built != own:
            raise KlinrekError(
                f"{path}: built with analyser {built[0]} and dictionary {built[1]}, but this klinrek has "
                f"{own[0]} and {own[1]}; build the index again"
            )
        self.audience: Audience = self.manifest["audience"]
        self.draft: bool = self.manifest["draft"]
        self.fingerprint: str = self.manifest["checksum"]
        self._columns = self._store.columns
        self.documents = Documents(self._columns)
        self.inverted = Inverted(self._columns)
        self._units, self._sections = Rows(self._columns, "units"), Rows(self._columns, "sections")

    def verify(self) -> None:
        """Hold every byte to its checksum now. A large folder is otherwise verified as it is read."""
        self._store.verify()

    def at(self, position: int) -> IndexedUnit:
        record = json.loads(self._units[position].tobytes())
        document = self.documents.at(int(self.inverted.first_units.searchsorted(position, "right")) - 1)
        unit = Unit.model_validate({**record["unit"], "doc": document.doc})
        return IndexedUnit(unit, document, record["state"], record["address"])

    def find(self, unit_id: str) -> IndexedUnit | None:
        """The unit with this id, or the one that `replaces` it."""
        positions = self._columns["ids.unit"].part(*rows_with_key(self._columns["ids.key"], key_of(unit_id)))
        return min(map(self.at, positions.tolist()), key=lambda found: found.unit.id != unit_id, default=None)

    def units(self, scope: Scope) -> Iterator[IndexedUnit]:
        """In reading order."""
        return map(self.at, np.flatnonzero(self.within(scope)).tolist())

    def below(self, document: IndexedDocument, path: list[str]) -> list[IndexedUnit]:
        """The units under these headings, in reading order."""
        number = self.documents.number_of(document.name)
        wanted = [(own[: len(path)] if path else own) == path for own in self._paths(number)]
        positions = np.flatnonzero(self._by_section(number, wanted)) + self.inverted.first_units[number]
        return [self.at(position) for position in positions.tolist()]

    def attachment(self, name: str) -> str | None:
        """The text of a file of `ATTACHED`, if the base had it."""
        return self._columns[name].whole().tobytes().decode("utf-8-sig") if name in self._columns else None

    def documents_within(self, scope: Scope) -> Array:
        """Whether each document passes."""
        return np.array([scope.takes_document(*row) for row in self.documents.catalogue], bool)

    def within(self, scope: Scope) -> Array:
        """Whether each unit passes."""
        documents, firsts = self.documents_within(scope), self.inverted.first_units
        passed = documents.repeat(np.diff(firsts))
        if scope.types:
            passed &= np.array([name in scope.types for name in UNIT_TYPES])[self.inverted.column("units.type")]
        for number in np.flatnonzero(documents).tolist() if scope.sections else ():
            wanted = [scope.takes_section(path) for path in self._paths(number)]
            passed[firsts[number] : firsts[number + 1]] &= self._by_section(number, wanted)
        return passed

    def _paths(self, document: int) -> list[list[str]]:
        paths: list[list[str]] = json.loads(self._sections[document].tobytes())
        return paths

    def _by_section(self, document: int, wanted: list[bool]) -> Array:
        sections = self._columns["units.section"].part(*self.inverted.first_units[document : document + 2].tolist())
        passed: Array = np.array(wanted, bool)[sections]
        return passed
