"""config/answers.yml: the base's texts, its threshold, its sites and its model."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, field_validator

from klinrek.files import parse_yaml, read_text, validated
from klinrek.gateway.settings import Address, ModelSettings
from klinrek.model.fields import Text, takes
from klinrek.model.units import Audience, Record

FILE = "answers.yml"
_PACKAGE = Path(__file__).parent.parent
# The file that `init` gives a new base is also the one source of the default texts: in a wheel, or in a checkout.
_SHIPPED = (_PACKAGE / "scaffold" / "demo" / "config" / FILE, _PACKAGE.parent.parent / "config" / FILE)

SourceLine = Annotated[Text, takes("title", "details", "link")]
HeldBackLine = Annotated[Text, takes("title", "where")]


class Texts(Record):
    suicide: Text
    emergency: Text
    danger_reminder: Text
    medication: Text
    too_long: Annotated[Text, takes("limit")]
    no_answer: Text
    source: SourceLine
    clinic_source: SourceLine
    other_source: SourceLine
    off_label: Annotated[Text, takes("drugs")]
    correction: Annotated[Text, takes("note", "original")]
    draft: Text
    section_held_back: HeldBackLine
    document_held_back: HeldBackLine
    overdue: Annotated[Text, takes("title", "year")]
    newer_edition: Annotated[Text, takes("title", "edition")]
    decision: Text


class Settings(Record):
    threshold: Annotated[float, Field(ge=0, le=1)] | None = None
    """Null for the search's own."""
    sites: dict[Audience, Address] = {}
    model: ModelSettings | None = None
    texts: Texts = Field(default={}, validate_default=True)

    @field_validator("threshold", mode="before")
    @classmethod
    def _decimal_comma(cls, given: object) -> object:
        return given.replace(",", ".") if isinstance(given, str) else given

    @field_validator("sites", mode="before")
    @classmethod
    def _left_empty(cls, given: object) -> object:
        return given or {}

    @field_validator("texts", mode="before")
    @classmethod
    def _over_the_defaults(cls, given: object) -> object:
        if isinstance(given, dict | None) and Texts.model_fields.keys() - (given or {}).keys():
            return _default_texts() | (given or {})
        return given


def parse_settings(text: str | None, where: object) -> Settings:
    return validated(Settings, parse_yaml(text or "", where) or {}, where)


@cache
def _default_texts() -> dict[str, Any]:
    path = next(filter(Path.exists, _SHIPPED))
    return dict(parse_yaml(read_text(path), path)["texts"])
