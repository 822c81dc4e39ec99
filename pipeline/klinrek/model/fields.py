"""Kinds of field that several files and requests share."""

from collections.abc import Collection
from string import Formatter
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

AnyCase = BeforeValidator(lambda given: given.strip().lower() if isinstance(given, str) else given)
TopK = Annotated[int, Field(ge=1, le=50)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


def takes(*names: str) -> AfterValidator:
    """For a text with these placeholders, and no others."""
    return AfterValidator(lambda text: checked_template(text, names))


def checked_template(template: str, names: Collection[str], where: str = "this text") -> str:
    for _, name, spec, conversion in Formatter().parse(template):
        if name is not None and (name not in names or spec or conversion):
            raise ValueError(f"{{{name}}} cannot be filled in here; {where} takes: {', '.join(names) or 'nothing'}")
    return template
