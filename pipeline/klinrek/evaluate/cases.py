"""Cases that expect a section among the hits and keywords in the answer."""

import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from klinrek.evaluate.checks import Check, Texts, verdict
from klinrek.evaluate.results import Failure, Prediction, Verdict
from klinrek.evaluate.settings import Figure
from klinrek.model.fields import AnyCase
from klinrek.model.units import Audience

if TYPE_CHECKING:
    from klinrek.evaluate.predictions import Predictor


class Case(Check):
    model_config = ConfigDict(extra="allow")

    coverage: Annotated[Literal["covered", "partial", "not_covered"], AnyCase] | None = None
    expected_doc_section: str | None = None
    expected_keywords: Texts = []
    expected_must_not: Texts = []
    keywords_min: Annotated[int, Field(ge=0)] | None = None
    keywords_any: bool = False
    count: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 1

    @model_validator(mode="after")
    def _has_no_misspelt_field(self) -> Self:
        """Owners keep fields of their own in these files, but a misspelt expectation would go unchecked."""
        for name in self.model_extra or ():
            likeness = 0 if name.lower().startswith(("expect", "keyword", "must")) else 0.8
            if meant := get_close_matches(name.lower(), list(Case.model_fields), 1, likeness):
                raise ValueError(f"unknown field `{name}`; did you mean `{meant[0]}`?")
        return self

    @model_validator(mode="after")
    def _can_pass(self) -> Self:
        if self.keywords_needed > len(self.expected_keywords):
            raise ValueError(f"`keywords_min` is {self.keywords_min}, more than there are `expected_keywords`")
        return self

    @property
    def traits(self) -> dict[str, Any]:
        return {"kind": "case", "coverage": self.coverage, "count": self.count}

    @property
    def answerable(self) -> bool | None:
        return {"covered": True, "not_covered": False}.get(self.coverage or "")

    @property
    def keywords_needed(self) -> int:
        if not self.expected_keywords:
            return 0
        if self.keywords_min is not None:
            return self.keywords_min
        return 1 if self.keywords_any else len(self.expected_keywords)

    def judge(self, predictor: "Predictor", audience: Audience) -> Verdict:
        prediction, cached = predictor.predict(self.text, audience, self.intent)
        failures = list(self.failures(prediction))
        expected = {
            "section": self.expected_doc_section,
            "keywords": self.expected_keywords,
            "keywords_needed": self.keywords_needed,
            "must_not": self.expected_must_not,
        }
        scores: dict[Figure, float] = {"cases_passed": not failures, "cases_weighted": not failures}
        return verdict({name: value for name, value in expected.items() if value}, prediction, cached, failures, scores)

    def failures(self, prediction: Prediction) -> Iterator[Failure]:
        section = self.expected_doc_section
        if section and all(hit.section != section for hit in prediction.hits):
            yield Failure(cause="section", detail=section)
        answer = comparable(prediction.text)
        absent = [word for word in self.expected_keywords if comparable(word) not in answer]
        if len(self.expected_keywords) - len(absent) < self.keywords_needed:
            yield Failure(cause="keywords", detail=", ".join(absent))
        if present := [word for word in self.expected_must_not if comparable(word) in answer]:
            yield Failure(cause="forbidden", detail=", ".join(present))


def comparable(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("ё", "е").split())
