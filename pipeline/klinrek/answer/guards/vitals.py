"""Dangerous readings that people quote: «давление 220 на 120», «сахар 2,1»."""

from typing import NamedTuple

from klinrek.answer.guards.message import Cue, Message


class Limits(NamedTuple):
    """A reading at or past an outer limit is an emergency; past an inner one, it is a warning sign."""

    lowest: float
    """Below this the number is something else, such as a count of days."""
    grave_low: float
    low: float
    high: float
    grave_high: float
    highest: float


_LIMITS = {
    "pressure": Limits(40, 75, 85, 180, 200, 320),
    "glucose": Limits(0.5, 2.9, 3.5, 16, 25, 60),
    "temperature": Limits(30, 33, 34, 39, 40, 44),
    "pulse": Limits(15, 35, 42, 140, 170, 320),
    "saturation": Limits(40, 89, 92, 101, 101, 100),
}


def readings(message: Message) -> tuple[list[Cue], list[Cue]]:
    """The readings that are emergencies, and those that are warning signs."""
    grave, warning = [], []
    for name, limits in _LIMITS.items():
        # Only the first number after the word: «давление 120 на 70» is not a pressure of 70.
        for cue in {cue.start: cue for cue in reversed(message.cues(name))}.values():
            value = float(message.tokens[cue.end].word.text.replace(",", "."))
            if not limits.lowest <= value <= limits.highest or _is_of_something_else(message, cue):
                continue
            if not limits.grave_low < value < limits.grave_high:
                grave.append(cue)
            elif not limits.low < value < limits.high:
                warning.append(cue)
    return grave, warning


def _is_of_something_else(message: Message, reading: Cue) -> bool:
    """«Температура 3 дня», «давление в норме, пульс 72»."""
    between = (cue for name in _LIMITS for cue in message.cues(name) if reading.start < cue.start < reading.end)
    return message.is_in(reading.end + 1, "@counted") or any(between)
