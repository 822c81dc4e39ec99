"""config/branches.yml, as far as it names slices of the base."""

from typing import Annotated

from pydantic import BaseModel, Field

from klinrek.base.layout import Base
from klinrek.files import read_settings

FILE = "branches.yml"


class Slice(BaseModel):
    """The part of a base that a branch answers from. A branch's other keys are for conversations."""

    paths: tuple[str, ...] = ()
    """Prefixes of document paths; none means the whole base."""
    top_k: Annotated[int, Field(ge=1, le=50)] | None = None


class _Branches(BaseModel):
    branches: dict[str, Slice | None] | None = None


def read_slices(base: Base) -> dict[str, Slice]:
    """By intent."""
    branches = read_settings(base.config / FILE, _Branches).branches or {}
    return {intent: found or Slice() for intent, found in branches.items()}
