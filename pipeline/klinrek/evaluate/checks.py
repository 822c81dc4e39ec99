"""What every kind of check has. A new kind is a subclass of `Check` and a reader in `sets.py`."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from klinrek.answer.responder import LONGEST_QUESTION
from klinrek.evaluate.results import Failure, Label, Prediction, Verdict
from klinrek.evaluate.settings import Figure
from klinrek.model.fields import AnyCase
from klinrek.model.units import Audience

if TYPE_CHECKING:
    from klinrek.evaluate.predictions import Predictor

Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[list[Text], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]


class Check(BaseModel):
    """A question or a case as its file gives it."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True)

    text: Annotated[Text, Field(max_length=LONGEST_QUESTION)]
    audience: Annotated[Audience, AnyCase] | None = None
    intent: str | None = None
    note: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _empty_means_absent(cls, data: object) -> object:
        if not isinstance(data, dict):
            raise ValueError("expected an entry with named fields, such as `text`")
        return {name: value for name, value in data.items() if value not in (None, "")}

    @property
    @abstractmethod
    def traits(self) -> dict[str, Any]:
        """The fields of its `Label` that only this kind knows, `kind` among them."""

    @property
    @abstractmethod
    def answerable(self) -> bool | None:
        """Whether the base should answer it; None when it does not say."""

    @abstractmethod
    def judge(self, predictor: "Predictor", audience: Audience) -> Verdict: ...


class Listed(NamedTuple):
    label: Label
    check: Check


def verdict(
    expected: dict[str, Any], prediction: Prediction, cached: bool, failures: list[Failure], scores: dict[Figure, float]
) -> Verdict:
    """With what holds for any answer, whatever was expected of it."""
    if prediction.status == "answered":
        scores = scores | {"citation_check": not (prediction.citation_faults or prediction.fallback)}
    scores = scores | {"passed": not failures}
    return Verdict(expected=expected, prediction=prediction, cached=cached, failures=failures, scores=scores)
