"""kb/units/<name>.jsonl: a unit a line."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from pydantic import ValidationError

from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.files import first_fault, read_text, write_file, write_json
from klinrek.model.approvals import Review, State, content_hash, state_of
from klinrek.model.schema import schema_faults, unit_schema
from klinrek.model.units import Unit

SCHEMA_FILE = "unit.schema.json"
# Written even when empty, so that a program that reads the file finds them.
_ALWAYS_WRITTEN = {
    "recommendation": {
        *("comment", "uur", "udd", "direction", "refs"),
        *("drugs", "off_label", "zhnvlp", "contains_dose"),
    },
    "dose_row": {"off_label", "zhnvlp"},
    "quality_criterion": {"uur", "udd"},
    "scale": {"items", "bands"},
    "algorithm": {"steps"},
}


@dataclass(frozen=True)
class BadLine:
    unit_id: str | None
    field: str
    cause: str


def scan_units(base: Base, name: str) -> Iterator[tuple[int, Unit | BadLine]]:
    """Each line's number with its unit, or with every fault in it."""
    for number, line in enumerate(read_text(base.units_file(name)).split("\n"), 1):
        if not line.strip():
            continue
        try:
            yield number, Unit.model_validate_json(line, strict=True)
        except ValidationError as error:
            yield from ((number, fault) for fault in _faults(line, error))


def _faults(line: str, error: ValidationError) -> list[BadLine]:
    try:
        data = json.loads(line)
    except json.JSONDecodeError as broken:
        return [BadLine(None, "", f"not valid JSON at column {broken.colno}: {broken.msg}")]
    unit_id = str(data["id"]) if isinstance(data, dict) and "id" in data else None
    return [BadLine(unit_id, field, cause) for field, cause in schema_faults(data) or [first_fault(error)]]


def read_units(base: Base, name: str) -> list[Unit]:
    units = []
    for number, found in scan_units(base, name):
        if isinstance(found, BadLine):
            parts = (f"{base.shown(base.units_file(name))}:{number}", found.unit_id, found.field, found.cause)
            raise KlinrekError(": ".join(filter(None, parts)))
        units.append(found)
    return units


def unit_data(unit: Unit) -> dict[str, object]:
    """A unit as it is stored: empty fields left out, but for the main ones of its type."""
    kept = _ALWAYS_WRITTEN.get(unit.type, ())
    data = unit.model_dump(mode="json")
    data["doc"] = {name: value for name, value in data["doc"].items() if value or name != "page"}
    return {name: value for name, value in data.items() if value or name in kept or name in ("path", "text", "pages")}


def write_units(base: Base, name: str, units: Iterable[Unit]) -> None:
    write_file(base.units_file(name), "".join(json.dumps(unit_data(u), ensure_ascii=False) + "\n" for u in units))


def write_schema(base: Base) -> None:
    write_json(base.kb / SCHEMA_FILE, unit_schema())


def image_of(base: Base, unit: Unit) -> bytes | None:
    image = base.images / unit.image if unit.image else None
    return image.read_bytes() if image and image.is_file() else None


def hash_of(base: Base, unit: Unit) -> str:
    return content_hash(unit, image_of(base, unit))


def unit_state(base: Base, unit: Unit, verdicts: Mapping[str, Review]) -> State:
    """`verdicts` are those of the unit's document."""
    review = verdicts.get(unit.id)
    return state_of(review, hash_of(base, unit) if review else "")


def documents_naming(base: Base, unit_id: str) -> Iterator[str]:
    """Those whose units file has the id anywhere. The likely one goes first only to save time."""
    names = sorted(base.names(), key=lambda name: not unit_id.startswith(f"{name}."))
    return (name for name in names if f'"{unit_id}"'.encode() in base.units_file(name).read_bytes())


def find_unit(base: Base, unit_id: str) -> tuple[str, Unit]:
    """The name of the document that holds a unit, and the unit."""
    for name in documents_naming(base, unit_id):
        for unit in read_units(base, name):
            if unit.id == unit_id:
                return name, unit
    raise KlinrekError(f"{unit_id}: no such unit in this base")
