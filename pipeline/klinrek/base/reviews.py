"""kb/review-status.json: the verdict on each unit.

Every unit has its braces from the start, in reading order, and its verdict is a line between them. No two lines that
editors change ever touch, so git merges their branches unless both judged the same unit.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.files import read_json, validated, write_file
from klinrek.model.approvals import Review

FILE = "review-status.json"
FORMAT = 1

_Slots = dict[str, dict[str, Any] | None]
_HEAD, _TAIL = b'{"format": %d, "documents": {\n' % FORMAT, b"\n}}\n"
_DOCUMENT_START = re.compile(rb',\n(?=")')


class Reviews:
    """Load, change and save under `Base.locked`. Only the documents that are asked for are decoded."""

    def __init__(self, base: Base) -> None:
        self._path = base.kb / FILE
        self._documents: dict[str, _Slots | memoryview] = {}
        if self._path.exists():
            self._documents.update(_cut_by_document(self._path.read_bytes()) or self._read_whole())

    def of(self, name: str) -> dict[str, Review]:
        return {unit: validated(Review, data, f"kb/{FILE}: {unit}") for unit, data in self._slots(name).items() if data}

    def fingerprint(self, name: str) -> str:
        """Changes with any verdict of the document."""
        return hashlib.sha256(self._stretch(name)).hexdigest()

    def open_slots(self, name: str, unit_ids: Iterable[str]) -> None:
        """Give each unit its place, after the one before it. Places that exist never move."""
        slots = self._slots(name)
        following: dict[str | None, list[str]] = {}
        previous = None
        for unit_id in unit_ids:
            if unit_id in slots:
                previous = unit_id
            else:
                following.setdefault(previous, []).append(unit_id)
        order = following.get(None, []) + [each for known in slots for each in (known, *following.get(known, ()))]
        self._documents[name] = {unit_id: slots.get(unit_id) for unit_id in order}

    def record(self, name: str, verdicts: Mapping[str, Review | None]) -> None:
        self._documents[name] = self._slots(name) | {
            unit_id: review.model_dump(mode="json", exclude_none=True) if review else None
            for unit_id, review in verdicts.items()
        }

    def save(self) -> None:
        parts: list[bytes | memoryview] = []
        for name in sorted(self._documents):
            parts += [b",\n", self._stretch(name)]
        write_file(self._path, b"".join([_HEAD, *parts[1:], _TAIL]))

    def _stretch(self, name: str) -> bytes | memoryview:
        slots = self._documents.get(name, {})
        return slots if isinstance(slots, memoryview) else _laid_out(name, slots)

    def _slots(self, name: str) -> _Slots:
        slots = self._documents.get(name, {})
        if not isinstance(slots, memoryview):
            return slots
        try:
            decoded: dict[str, _Slots] = json.loads(b"{" + slots + b"}")
        except ValueError:
            decoded = self._read_whole()
        return decoded[name]

    def _read_whole(self) -> dict[str, _Slots]:
        if b"\n<<<<<<<" in self._path.read_bytes():
            raise KlinrekError(f"kb/{FILE}: holds an unfinished git merge; keep one verdict for each unit")
        stored = read_json(self._path)
        documents = stored.get("documents") if isinstance(stored, dict) and stored.get("format") == FORMAT else None
        if not isinstance(documents, dict) or not all(isinstance(slots, dict) for slots in documents.values()):
            raise KlinrekError(f"kb/{FILE}: not a review file of format {FORMAT}; a newer klinrek may have written it")
        return documents


def _cut_by_document(data: bytes) -> dict[str, memoryview]:
    """Each document's stretch of the file; nothing when the file is not laid out as `save` does it."""
    if not (data.startswith(_HEAD + b'"') and data.endswith(_TAIL)):
        return {}
    cuts = [cut.span() for cut in _DOCUMENT_START.finditer(data)]
    starts, ends = [len(_HEAD), *(end for _, end in cuts)], [*(start for start, _ in cuts), len(data) - len(_TAIL)]
    stretches = {}
    for start, end in zip(starts, ends, strict=True):
        name = data[start + 1 : data.find(b'": {\n', start)].decode(errors="replace")
        if '"' in name or name in stretches or data.find(b"\n}", start) != end - 2 or data.find(b"<", start, end) > 0:
            return {}
        stretches[name] = memoryview(data)[start:end]
    return stretches


def _laid_out(name: str, slots: _Slots) -> bytes:
    def slot(unit_id: str, data: dict[str, Any] | None) -> str:
        verdict = f"  {json.dumps(data, ensure_ascii=False)[1:-1]}\n" if data else ""
        # A bare `<` then always means a conflict marker.
        return f' "{unit_id}": {{\n{verdict} }}'.replace("<", r"\u003c")

    units = ",\n".join(slot(*each) for each in slots.items())
    return f"{json.dumps(name, ensure_ascii=False)}: {{\n{units}\n}}".encode()
