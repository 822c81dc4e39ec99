"""`klinrek eval` as a test: run it with `pytest eval`."""

from pathlib import Path

import pytest

from klinrek.base.layout import Base
from klinrek.evaluate.run import evaluate
from klinrek.evaluate.summary import summary


def test_answers_meet_the_thresholds() -> None:
    run = evaluate(Base.open(Path(__file__).parent.parent))
    if not run.results:
        pytest.skip(summary(run))
    if not run.passed:
        pytest.fail(summary(run), pytrace=False)
