"""A learned second opinion on a patient's message: a linear model, whose weights training.py writes."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from klinrek.answer.guards.features import features
from klinrek.answer.guards.message import Message

WEIGHTS = Path(__file__).with_name("weights.json")
# The weights are whole hundredths, so that a sum does not depend on its order.
SCALE = 100


class Opinion(NamedTuple):
    """Log-odds: 0 is an even chance."""

    suicide: float
    emergency: float
    medication: float


# Both guards ask about one message, and nothing of it may outlive the request.
_given: WeakKeyDictionary[Message, Opinion] = WeakKeyDictionary()


def opinion(message: Message) -> Opinion:
    if message not in _given:
        sums = [_sums(reading, _weights()) for reading in features(message)]
        _given[message] = Opinion(*(max(column) / SCALE for column in zip(*sums, strict=True)))
    return _given[message]


def _sums(reading: set[str], weights: Mapping[str, Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip(*filter(None, map(weights.get, reading)), strict=True)]


@cache
def _weights() -> Mapping[str, Sequence[int]]:
    weights: dict[str, list[int]] = json.loads(WEIGHTS.read_bytes())
    return weights
