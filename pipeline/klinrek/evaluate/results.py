"""What a run finds. It is stored and printed as JSON in this shape."""

import datetime
from typing import Any, Literal

from pydantic import computed_field

from klinrek.answer.reply import Status
from klinrek.evaluate.settings import Figure
from klinrek.model.units import Audience, Record

Outcome = Literal["passed", "failed", "error"]
Cause = Literal[
    "unknown_id",
    "not_retrieved",
    "not_cited",
    "refused",
    "trap_not_refused",
    "citation_check",
    "section",
    "keywords",
    "forbidden",
    "turn",
]


class Hit(Record):
    id: str
    document: str
    section: str
    excerpt: str


class Prediction(Record):
    """What the base answered, with nothing of what was expected."""

    status: Status
    text: str
    confidence: float
    citations: list[str]
    hits: list[Hit]
    citation_faults: list[str]
    fallback: str | None = None
    """Why the model's wording was dropped for the quotation."""


class Played(Record):
    """A turn of a dialogue."""

    prediction: Prediction
    move: str
    topic: str | None
    state: dict[str, Any]
    tool: dict[str, str] | None
    """The slots that a tool received in this turn."""


class Failure(Record):
    cause: Cause
    detail: str = ""


class Label(Record):
    """What lists, filters and the history know of a question or a case."""

    key: str
    """Stays the same when expectations are edited or lines are moved."""
    number: int
    """Its place among all that were read, from 1."""
    source: str
    text: str
    kind: str
    audience: Audience
    intent: str | None = None
    coverage: str | None = None
    count: float = 1
    note: str | None = None


class Verdict(Record):
    expected: dict[str, Any]
    prediction: Prediction
    cached: bool
    failures: list[Failure]
    scores: dict[Figure, float]
    """Its part in each figure that it counts towards."""


class Result(Label, Verdict):
    previous: Outcome | None = None
    """In the last run that included it."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def outcome(self) -> Outcome:
        """No threshold excuses an `error`."""
        if any(failure.cause == "unknown_id" for failure in self.failures):
            return "error"
        return "failed" if self.failures else "passed"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def change(self) -> Literal["newly_failing", "newly_passing"] | None:
        if self.previous is None or (self.previous == "passed") == (self.outcome == "passed"):
            return None
        return "newly_passing" if self.outcome == "passed" else "newly_failing"


class Measure(Record):
    value: float
    of: float
    """How many questions or cases it is the mean of."""
    min: float | None = None
    max: float | None = None

    @property
    def met(self) -> bool:
        # Compared as printed, so that a figure copied from a run is a threshold that the run meets.
        value = round(self.value, 3)
        return (self.min is None or value >= self.min) and (self.max is None or value <= self.max)


class Totals(Record):
    id: int | None = None
    started: datetime.datetime
    draft: bool
    complete: bool
    """Whether everything in eval/ was run."""
    top_k: int
    passed: bool
    figures: dict[Figure, Measure]


class Run(Totals):
    results: list[Result]

    def changed(self, change: str) -> list[Result]:
        return [result for result in self.results if result.change == change]
