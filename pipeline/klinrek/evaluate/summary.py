"""A run as text for a terminal, and as JSON for CI."""

from collections.abc import Iterator
from typing import Any

from klinrek.evaluate.results import Cause, Measure, Result, Run

_CAUSES: dict[Cause, str] = {
    "unknown_id": "error: this unit is gone, awaits review or is not for this audience",
    "not_retrieved": "not retrieved",
    "not_cited": "retrieved, but the answer cites",
    "refused": "not answered",
    "trap_not_refused": "a trap was not refused",
    "citation_check": "failed the citation check",
    "section": "no hit is from the section",
    "keywords": "the answer lacks",
    "forbidden": "the answer holds",
    "turn": "the turn gave",
}
_SHOWN_OLD_FAILURES = 20


def summary(run: Run) -> str:
    if not run.results:
        return "No questions in eval/ yet; nothing was checked" if run.complete else "Nothing is selected to run"
    return "\n".join([*_changes(run), *_figures(run), "", _conclusion(run)])


def as_json(run: Run) -> dict[str, Any]:
    diff = {
        change: [result.model_dump(include={"number", "source", "text"}) for result in run.changed(change)]
        for change in ("newly_failing", "newly_passing")
    }
    return diff | run.model_dump(mode="json")


def _changes(run: Run) -> Iterator[str]:
    failing = [result for result in run.results if result.failures and not result.change]
    failing.sort(key=lambda result: result.outcome != "error")
    yield from _group("Failing", failing, _SHOWN_OLD_FAILURES)
    yield from _group("Newly passing", run.changed("newly_passing"))
    yield from _group("Newly failing", run.changed("newly_failing"))


def _group(title: str, results: list[Result], limit: int | None = None) -> Iterator[str]:
    if not results:
        return
    yield f"{title} ({len(results)}):"
    for result in results[:limit]:
        yield f"  {result.number}. {' '.join(result.text.split())}  ({result.source})"
        if result.kind == "case" and result.failures and result.prediction.status != "answered":
            yield f"       {_CAUSES['refused']}: {result.prediction.status}"
        yield from (f"       {_CAUSES[failure.cause]}: {failure.detail}" for failure in result.failures)
    if limit and len(results) > limit:
        yield f"  and {len(results) - limit} more in the report"
    yield ""


def _figures(run: Run) -> Iterator[str]:
    for figure, measure in run.figures.items():
        name = f"recall@{run.top_k}" if figure == "recall" else figure
        yield f"{name:<16} {measure.value:.3f}  of {measure.of:<6g} {_threshold(measure)}".rstrip()


def _threshold(measure: Measure) -> str:
    limits = [f"{name} {limit:g}" for name, limit in (("min", measure.min), ("max", measure.max)) if limit is not None]
    return " ".join(limits if measure.met else [*limits, " NOT MET"])


def _conclusion(run: Run) -> str:
    outcomes = [result.outcome for result in run.results]
    cached = sum(result.cached for result in run.results)
    return (
        f"{'Draft run' if run.draft else 'Run'} {run.id} {'passed' if run.passed else 'FAILED'}: "
        f"{outcomes.count('passed')} right, {outcomes.count('failed')} wrong, {outcomes.count('error')} error(s); "
        f"{len(outcomes) - cached} asked, {cached} from the cache"
    )
