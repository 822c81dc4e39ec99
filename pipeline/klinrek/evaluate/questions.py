"""Questions with the ids of the units that answer them."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import model_validator

from klinrek.evaluate.checks import Check, Texts, verdict
from klinrek.evaluate.results import Failure, Prediction, Verdict
from klinrek.evaluate.settings import Figure
from klinrek.model.fields import AnyCase
from klinrek.model.units import Audience

if TYPE_CHECKING:
    from klinrek.evaluate.predictions import Predictor


class Question(Check):
    kind: Annotated[Literal["direct", "paraphrased", "trap"], AnyCase] = "direct"
    expected: Texts = []

    @model_validator(mode="after")
    def _only_traps_expect_nothing(self) -> Self:
        if self.kind == "trap" and self.expected:
            raise ValueError("a trap has no answer, so it takes no `expected`")
        if self.kind != "trap" and not self.expected:
            raise ValueError("give `expected` unit ids, or `kind: trap`")
        return self

    @property
    def traits(self) -> dict[str, Any]:
        return {"kind": self.kind}

    @property
    def answerable(self) -> bool:
        return self.kind != "trap"

    def judge(self, predictor: "Predictor", audience: Audience) -> Verdict:
        prediction, cached = predictor.predict(self.text, audience, self.intent)
        if not self.answerable:
            return verdict({"refusal": True}, prediction, cached, *_judge_trap(prediction))
        units = {unit_id: predictor.find(unit_id, audience) for unit_id in self.expected}
        unknown = [unit_id for unit_id, unit in units.items() if not unit]
        current = list(dict.fromkeys(unit.id if unit else unit_id for unit_id, unit in units.items()))
        failures, scores = _judge_answer(prediction, current)
        if unknown:
            failures = [Failure(cause="unknown_id", detail=", ".join(unknown))]
        expected = {"units": [unit.model_dump() if unit else {"id": unit_id} for unit_id, unit in units.items()]}
        return verdict(expected, prediction, cached, failures, scores)


def _judge_trap(prediction: Prediction) -> tuple[list[Failure], dict[Figure, float]]:
    refused = prediction.status in ("no_answer", "refused")
    failure = Failure(cause="trap_not_refused", detail=", ".join(prediction.citations) or prediction.status)
    return [] if refused else [failure], {"traps_refused": refused}


def _judge_answer(prediction: Prediction, expected: list[str]) -> tuple[list[Failure], dict[Figure, float]]:
    ranks = {hit.id: rank for rank, hit in enumerate(prediction.hits, 1) if hit.id in expected}
    answered = prediction.status == "answered"
    cited = answered and not set(expected).isdisjoint(prediction.citations)
    failures = []
    if missed := [unit_id for unit_id in expected if unit_id not in ranks]:
        failures.append(Failure(cause="not_retrieved", detail=", ".join(missed)))
    if not answered:
        failures.append(Failure(cause="refused", detail=prediction.status))
    elif ranks and not cited:
        failures.append(Failure(cause="not_cited", detail=", ".join(prediction.citations)))
    failures += [Failure(cause="citation_check", detail=fault) for fault in prediction.citation_faults]
    return failures, {
        "recall": len(ranks) / len(expected),
        "mrr": 1 / min(ranks.values()) if ranks else 0,
        "cited_expected": cited,
        "wrongly_refused": not answered,
    }
