"""Kinds of field that several files and requests share."""

from typing import Annotated

from pydantic import BeforeValidator, Field

AnyCase = BeforeValidator(lambda given: given.strip().lower() if isinstance(given, str) else given)
TopK = Annotated[int, Field(ge=1, le=50)]
