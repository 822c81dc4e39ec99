"""Any edit to what a reader sees voids the approval. The fields come from the model, so none can be forgotten."""

import copy
import typing

import pytest
from pydantic import BaseModel

from klinrek.base.units import hash_of
from klinrek.model.units import Unit
from samples import unit

# Where a unit is and how it came about; and marks that only mirror its text, or only ever hide it.
OUTSIDE = {"id", "doc", "pages", "boxes", "replaces", "remarks", "origin", "refs", "contains_dose", "withheld"}
SEEN = {
    "path": ["Лечение"],
    "type": "prose",
    "text": "Луназепам 10 мг.",
    "comment": "На ночь.",
    "uur": "A",
    "udd": 1,
    "grades": [{"uur": "A", "udd": 1, "applies_to": "дети"}],
    "grade_printed": "УУР A",
    "direction": "for",
    "drugs": ["луназепам"],
    "off_label": ["луназепам"],
    "zhnvlp": ["луназепам"],
    "term": "ЛЛ",
    "label": "А",
    "title": "Дозы",
    "dose": "10 мг",
    "rows": [["луназепам", "10 мг"], ["тишинол", "5 мг"]],
    "header_rows": 1,
    "spans": [[0, 0, 1, 2]],
    "items": [{"text": "Сон", "options": [{"text": "есть", "points": 0}, {"text": "нет", "points": 1}]}],
    "bands": [{"min": 0, "max": 3, "label": "норма"}],
    "image": "kr9001_1/first.png",
    "steps": [{"id": "a", "text": "Спит?", "branches": [{"label": "да", "to": "a"}]}],
    "corrections": [{"original": "100 мг", "note": "Опечатка."}],
    "audience": ["doctor"],
}
NEXT = {"prose": "table", "A": "B", "for": "against", "doctor": "patient", SEEN["image"]: "kr9001_1/second.png"}


def edits_of(value):
    """Every value that is one small change away."""
    if isinstance(value, str):
        yield from [NEXT[value]] if value in NEXT else [value + "0", value.swapcase(), "не " + value]
    elif isinstance(value, int):
        yield value + 1
    else:
        for key in value if isinstance(value, dict) else range(len(value)):
            for edited in edits_of(value[key]):
                (changed := copy.copy(value))[key] = edited
                yield changed
        if isinstance(value, list) and isinstance(value[0], list | dict) and len(value) > 1:
            yield from (value[::-1], value[1:])


def assert_covers(annotation, value):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        assert value.keys() == annotation.model_fields.keys()
        for name, field in annotation.model_fields.items():
            assert_covers(field.annotation, value[name])
    elif typing.get_origin(annotation) is list:
        assert_covers(typing.get_args(annotation)[0], value[0])


@pytest.mark.parametrize("name", sorted(Unit.model_fields.keys() - OUTSIDE))
def test_any_edit_of_a_field_changes_the_hash_that_an_approval_holds(base, name):
    (base.images / "kr9001_1").mkdir(parents=True)
    for image in (SEEN["image"], NEXT[SEEN["image"]]):
        (base.images / image).write_bytes(image.encode())
    assert name in SEEN, "give the new field a value in SEEN, or name it in OUTSIDE if no reader sees it"
    assert_covers(Unit.model_fields[name].annotation, SEEN[name])
    units = [unit(**{name: value}) for value in (SEEN[name], *edits_of(SEEN[name]))]
    units += [] if Unit.model_fields[name].is_required() else [unit()]
    assert len({hash_of(base, each) for each in units}) == len(units) > 1
