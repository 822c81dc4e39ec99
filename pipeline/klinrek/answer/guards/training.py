"""Fitting the learned opinion to labelled messages. Equal messages give equal weights.

python -m klinrek.answer.guards.training tests/answer/messages
"""

import json
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from klinrek.answer.guards.features import features
from klinrek.answer.guards.message import Message
from klinrek.answer.guards.opinion import SCALE, WEIGHTS

Floats = NDArray[np.float64]
Readings = list[set[str]]
# In the order of an Opinion's fields. Each is told from the calm messages and from the labels given here.
_AGAINST = {"suicidal": {"medication"}, "emergency": {"medication"}, "medication": {"suicidal", "emergency"}}
# How freely a kind of feature may take weight. A word has dozens of letter runs, so each gets little.
_FREEDOM = {"letters": 0.3, "form": 0.7, "asked": 0.8, "told": 0.8}
_PENALTY = 1.0
_STEPS = 120
_RATE = 0.1
_KEPT = 6000


def train(labelled: Sequence[tuple[str, Readings]]) -> dict[str, list[int]]:
    """Fits every feature that two messages share, then only the weightiest, so that the file loads quickly."""
    counts = Counter(feature for _, readings in labelled for feature in set().union(*readings))
    names = sorted(name for name, count in counts.items() if count > 1)
    strength = np.abs(_fit_all(labelled, names)).max(axis=1) / _freedom(names)
    names = sorted(names[at] for at in np.argsort(-strength.round(6), kind="stable")[:_KEPT])
    return dict(zip(names, np.rint(_fit_all(labelled, names) * SCALE).astype(int).tolist(), strict=True))


def _fit_all(labelled: Sequence[tuple[str, Readings]], names: list[str]) -> Floats:
    numbers = {name: number for number, name in enumerate(names)}
    columns = []
    for label, against in _AGAINST.items():
        chosen = [(given, readings) for given, readings in labelled if given in {label, "calm", *against}]
        examples = _Examples([readings for _, readings in chosen], numbers)
        columns.append(_fit(examples, np.array([given == label for given, _ in chosen]), _freedom(names)))
    return np.column_stack(columns)


def _freedom(names: list[str]) -> Floats:
    return np.array([_FREEDOM.get(name.partition(":")[0], 1.0) for name in names])


class _Examples:
    """Messages as flat arrays: the features of each reading, and the readings of each message."""

    def __init__(self, messages: list[Readings], numbers: Mapping[str, int]) -> None:
        rows = [sorted(numbers[name] for name in one if name in numbers) for readings in messages for one in readings]
        self._features = np.concatenate(rows)
        self._sizes = np.array([len(row) for row in rows])
        self._message = np.repeat(np.arange(len(messages)), [len(readings) for readings in messages])

    def gradient(self, weights: Floats, truth: NDArray[np.bool_]) -> Floats:
        """Of the logistic loss. A message's odds are the sum of its readings' odds: a smooth «most alarming»."""
        odds = np.exp(np.add.reduceat(weights[self._features], self._sizes.cumsum() - self._sizes))
        total = np.bincount(self._message, odds)
        errors = ((total / (1 + total) - truth) / total)[self._message] * odds
        return np.bincount(self._features, np.repeat(errors, self._sizes), len(weights)).astype(np.float64)


def _fit(examples: _Examples, truth: NDArray[np.bool_], freedom: Floats) -> Floats:
    """Adam, from zero, with a falling rate and all messages at every step."""
    weights, mean, square = np.zeros((3, len(freedom)))
    for step in range(1, _STEPS + 1):
        gradient = examples.gradient(weights, truth) + _PENALTY * weights / freedom**2
        mean = 0.8 * mean + 0.2 * gradient
        square = 0.9 * square + 0.1 * gradient**2
        weights = weights - _RATE * (1 - step / _STEPS) * freedom * mean / (np.sqrt(square) + 0.01)
    return np.asarray(weights)


def _with_questions_after(messages: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Each message again, with a calm question after it, which must change nothing. Half run on unpunctuated."""
    questions = [text for label, text in messages if label == "calm" and text.endswith("?")]
    longer = []
    for label, text in messages:
        draw, runs_on = divmod(crc32(text.encode()), 2)
        longer.append((label, f"{text}{' ' if runs_on else '. '}{questions[draw % len(questions)]}"))
    return longer


def main(folder: Path) -> None:
    messages = [
        (path.stem.removeprefix("patient_"), text)
        for path in sorted(folder.glob("patient_*.txt"))
        for text in path.read_text("utf-8").splitlines()
    ]
    labelled = [(label, features(Message(text))) for label, text in messages + _with_questions_after(messages)]
    lines = (
        f"{json.dumps(name, ensure_ascii=False)}:{row}".replace(", ", ",") for name, row in train(labelled).items()
    )
    WEIGHTS.write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
