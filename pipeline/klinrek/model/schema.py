"""The JSON Schema of a unit, generated from the model."""

from functools import cache
from typing import Any

from klinrek.model.units import REQUIRED_BY_TYPE, Unit


@cache
def unit_schema() -> dict[str, Any]:
    by_type = [
        {"if": {"properties": {"type": {"const": kind}}, "required": ["type"]}, "then": {"required": list(fields)}}
        for kind, fields in REQUIRED_BY_TYPE.items()
    ]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **Unit.model_json_schema(), "allOf": by_type}


def schema_faults(data: object) -> list[tuple[str, str]]:
    """The field and the cause of each way in which `data` breaks the schema."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    errors = [best_match([error]) for error in Draft202012Validator(unit_schema()).iter_errors(data)]
    return [(".".join(map(str, error.absolute_path)), error.message[:200]) for error in errors]
