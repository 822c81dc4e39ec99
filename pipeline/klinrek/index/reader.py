"""Reading an index artifact."""

import math
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from klinrek.errors import KlinrekError
from klinrek.files import read_json, read_text, sha256_of
from klinrek.index.format import MANIFEST, HeldBack, IndexedDocument, IndexedUnit
from klinrek.index.scope import Scope
from klinrek.model.headings import heading_number
from klinrek.model.units import Audience, Doc, Unit


class Index:
    """One audience's artifact. It is read-only, and safe to share between threads."""

    def __init__(self, path: Path) -> None:
        if not (path / MANIFEST).is_file():
            raise KlinrekError(f"{path}: no index here; run `klinrek build`")
        manifest = read_json(path / MANIFEST)
        self.audience: Audience = manifest["audience"]
        self.draft: bool = manifest["draft"]
        self.fingerprint: str = sha256_of(path / MANIFEST)
        self._path = path
        stored = read_json(path / "units.json")
        self.documents = {
            name: IndexedDocument(name, Doc(**data["doc"]), [HeldBack(**held) for held in data["held_back"]])
            for name, data in stored["documents"].items()
        }
        self._units = [
            IndexedUnit(Unit.model_validate(unit), self.documents[name], state, address)
            for name, state, address, unit in stored["units"]
        ]
        counts = read_json(path / "terms.json")
        self._spans = {
            term: (end - counts[term], end) for term, end in zip(counts, accumulate(counts.values()), strict=True)
        }
        self._postings = np.load(path / "postings.npy", mmap_mode="r")

    def at(self, position: int) -> IndexedUnit:
        return self._units[position]

    def find(self, unit_id: str) -> IndexedUnit | None:
        """The unit with this id, or the one that `replaces` it."""
        return next((found for found in self._units if unit_id in (found.unit.id, *found.unit.replaces)), None)

    def units(self, scope: Scope) -> Iterator[IndexedUnit]:
        """In reading order."""
        return (found for found in self._units if _within(found, scope))

    def attachment(self, name: str) -> str | None:
        """The text of a file of `ATTACHED`, if the base had it."""
        return read_text(self._path / name) if (self._path / name).exists() else None

    def scores(self, terms: list[str], scope: Scope) -> NDArray[np.float32]:
        scores = np.zeros(len(self._units), np.float32)
        for term in terms:
            found = self._postings[slice(*self._spans.get(term, (0, 0)))]
            rarity = math.log(1 + (len(scores) - len(found) + 0.5) / (len(found) + 0.5))
            scores[found["unit"]] += rarity * found["weight"]
        if scope != Scope():
            scores *= np.array([_within(found, scope) for found in self._units])
        return scores


def _within(found: IndexedUnit, scope: Scope) -> bool:
    unit, name = found.unit, found.document.name
    filters = (
        [name == f"kr{wanted}" or str(unit.doc.kr_id) == wanted for wanted in scope.guidelines],
        [unit.type == wanted for wanted in scope.types],
        [wanted in map(heading_number, unit.path) for wanted in scope.sections],
        [f"{unit.doc.page or name}/".startswith(wanted.rstrip("/") + "/") for wanted in scope.paths],
    )
    return all(any(passed) for passed in filters if passed)
