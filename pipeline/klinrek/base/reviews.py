"""kb/review-status.json: the verdict on each unit.

Every unit has a line from the start (null until it is reviewed) with a blank line after it. Git then merges two
editors' branches with no conflict unless both judged the same unit.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.files import digest, read_json, validated, write_file
from klinrek.model.approvals import Review

FILE = "review-status.json"
FORMAT = 1


class Reviews:
    """Load, change and save under `Base.locked`."""

    def __init__(self, base: Base) -> None:
        self._path = base.kb / FILE
        stored = read_json(self._path) if self._path.exists() else {"format": FORMAT, "documents": {}}
        if not isinstance(stored, dict) or stored.get("format") != FORMAT or "documents" not in stored:
            raise KlinrekError(f"kb/{FILE}: not a review file of format {FORMAT}; a newer klinrek may have written it")
        self._documents: dict[str, dict[str, Any]] = stored["documents"]

    def of(self, name: str) -> dict[str, Review]:
        slots = self._documents.get(name, {})
        return {unit: validated(Review, data, f"kb/{FILE}: {unit}") for unit, data in slots.items() if data}

    def fingerprint(self, name: str) -> str:
        return digest({unit: data for unit, data in self._documents.get(name, {}).items() if data})

    def open_slots(self, name: str, unit_ids: Iterable[str]) -> None:
        slots = self._documents.setdefault(name, {})
        for unit_id in unit_ids:
            slots.setdefault(unit_id, None)

    def record(self, name: str, verdicts: Mapping[str, Review | None]) -> None:
        slots = self._documents.setdefault(name, {})
        for unit_id, review in verdicts.items():
            slots[unit_id] = review.model_dump(mode="json", exclude_none=True) if review else None

    def save(self) -> None:
        def line(unit_id: str, data: object) -> str:
            return f'"{unit_id}": {json.dumps(data, ensure_ascii=False) if data else "null"}'

        documents = ",\n\n".join(
            f'"{name}": {{\n\n' + ",\n\n".join(line(*slot) for slot in slots.items()) + "\n\n}"
            for name, slots in sorted(self._documents.items())
        )
        write_file(self._path, f'{{"format": {FORMAT}, "documents": {{\n\n{documents}\n\n}}}}\n')
