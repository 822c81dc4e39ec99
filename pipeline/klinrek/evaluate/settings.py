"""eval/thresholds.yml."""

from typing import Annotated, Literal

from pydantic import Field

from klinrek.base.layout import Base
from klinrek.files import read_settings
from klinrek.model.fields import TopK
from klinrek.model.units import Audience, Record

FOLDER = "eval"
FILE = "thresholds.yml"

Share = Annotated[float, Field(ge=0, le=1)]
Gain = Literal[
    "passed",
    "recall",
    "mrr",
    "cited_expected",
    "citation_check",
    "traps_refused",
    "cases_passed",
    "cases_weighted",
    "dialogues_passed",
]
Loss = Literal["wrongly_refused"]
Figure = Gain | Loss


class Settings(Record):
    top_k: TopK = 5
    audience: Audience = "doctor"
    """For questions and cases that name none."""
    min: dict[Gain, Share] = {"passed": 1.0}
    """With no thresholds set, any failure fails the run."""
    max: dict[Loss, Share] = {}


def read_thresholds(base: Base) -> Settings:
    return read_settings(base.root / FOLDER / FILE, Settings)
