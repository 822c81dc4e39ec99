"""Units that are kept outside kb/units/: those an editor removed, and the parser's side of a conflict."""

from klinrek.base.layout import Base
from klinrek.base.units import unit_data
from klinrek.files import read_json, validated, write_json
from klinrek.model.units import Record, Unit


class Conflict(Record):
    """Units that a person edited or approved, and what the parser now makes of the same text."""

    kept: list[str]
    parsed: list[Unit]
    settled: bool = False
    """The editor chose the kept units. It is asked again only when the parser's version changes."""


class _Conflicts(Record):
    conflicts: list[Conflict]


def read_conflicts(base: Base, name: str) -> list[Conflict]:
    path = base.kb / "conflicts" / f"{name}.json"
    return validated(_Conflicts, read_json(path), base.shown(path)).conflicts if path.exists() else []


def write_conflicts(base: Base, name: str, conflicts: list[Conflict]) -> None:
    path = base.kb / "conflicts" / f"{name}.json"
    stored = [each.model_dump() | {"parsed": list(map(unit_data, each.parsed))} for each in conflicts]
    if stored:
        write_json(path, {"conflicts": stored})
    else:
        path.unlink(missing_ok=True)


def read_removed(base: Base, name: str) -> list[Unit]:
    paths = sorted((base.kb / "removed" / name).glob("[!.]*.json"))
    return [validated(Unit, read_json(path), base.shown(path)) for path in paths]


def keep_removed(base: Base, name: str, unit: Unit) -> None:
    """A file a unit, so that two editors' removals never meet in a merge."""
    write_json(base.kb / "removed" / name / f"{unit.id}.json", unit_data(unit))


def forget_removed(base: Base, name: str, unit: Unit) -> None:
    (base.kb / "removed" / name / f"{unit.id}.json").unlink(missing_ok=True)
