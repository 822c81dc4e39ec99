"""Small fictional units and bases for tests."""

from click.testing import CliRunner

from klinrek.base.units import write_units
from klinrek.cli import main
from klinrek.model.units import Doc, Unit
from klinrek.review.approve import approve_units

DOC = Doc(kr_id=9001, version=1, title="Лунная лихорадка", approved="2026", revise_by="2099", icd10=["U99.1"])


def unit(unit_id="kr9001_1.3.1.rec01", **fields):
    defaults = {
        "doc": DOC,
        "path": ["3. Лечение", "3.1. Консервативное лечение"],
        "type": "recommendation",
        "text": "Рекомендуется луназепам** 10 мг на ночь [1].",
        "audience": ["doctor"],
        "pages": [3],
    }
    return Unit.model_validate({"id": unit_id, **defaults, **fields})


def patient_unit(unit_id="kr9001_1.v.pat01", **fields):
    defaults = {
        "path": ["Приложение В. Информация для пациента"],
        "type": "patient_info",
        "text": "Ложитесь спать в одно и то же время.",
        "audience": ["doctor", "patient"],
    }
    return unit(unit_id, **defaults | fields)


def store(base, units, name="kr9001_1", approve=True):
    write_units(base, name, units)
    if approve:
        approve_units(base, [each.id for each in units], "tester")


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def klinrek(base, *words, stdin=None):
    """Run a command in this process; the result has `exit_code`, `stdout` and `stderr`."""
    return CliRunner().invoke(main, ["-C", str(base.root), *map(str, words)], input=stdin, catch_exceptions=False)
