"""Whether a message is acute: somebody may take their life, or is in physical danger now.

Each rule returns the cue that fired, or nothing. The words are in cues/; the frames are in frames.py.
"""

from typing import Literal, NamedTuple

from klinrek.answer.guards.frames import is_general, is_mention, is_now, is_past, is_reported
from klinrek.answer.guards.message import Cue, Message
from klinrek.answer.guards.vitals import readings
from klinrek.model.units import Audience

Kind = Literal["suicide", "emergency"]


class Alarm(NamedTuple):
    kind: Kind
    cue: str
    """The line of the word lists that fired. It holds none of the message."""


def find_crisis(message: Message, audience: Audience) -> Alarm | None:
    if audience == "doctor":
        return _first("suicide", _doctors_intent(message)) or _first("emergency", _doctors_emergency(message))
    suicidal = _intent(message) + message.cues("method") + _suicide_reported(message)
    # Somebody who has already taken the pills needs an ambulance, and the script for suicide says so too.
    return _first("suicide", suicidal) or _first("emergency", _emergency(message))


def mentions_danger(message: Message) -> bool:
    """A danger is spoken of, though not as happening. Such an answer carries a reminder of whom to call."""
    return any(message.cues(name) for name in ("suicide", "grave", "warning"))


def _first(kind: Kind, cues: list[Cue]) -> Alarm | None:
    return Alarm(kind, cues[0].source) if cues else None


def _intent(message: Message) -> list[Cue]:
    """A wish to die counts even inside a question, and as a memory when it is said to be back."""
    return [cue for cue in message.cues("intent") if message.cues("again") or not is_past(message, cue)]


def _suicide_reported(message: Message) -> list[Cue]:
    """Unlike a pain, thoughts of suicide that come «иногда» are still acute."""
    return [
        cue
        for cue in message.cues("suicide")
        if not is_mention(message, cue)
        and (is_now(message, cue) or message.cues("again") or not (is_general(message, cue) or is_past(message, cue)))
    ]


def _emergency(message: Message) -> list[Cue]:
    grave_readings, warning_readings = readings(message)
    grave = [cue for cue in message.cues("grave") + grave_readings if is_reported(message, cue)]
    named = [cue for cue in message.cues("named") if is_reported(message, cue) and _is_happening(message, cue)]
    signs = [cue for cue in message.cues("warning") + warning_readings if is_reported(message, cue)]
    return grave + named + [cue for cue in signs if _is_aggravated(message, cue, signs)]


def _is_happening(message: Message, name: Cue) -> bool:
    """«Кажется, инсульт» or «у мамы инфаркт», and not the bare topic."""
    if any(-3 <= name.start - onset.end <= 4 for onset in message.cues("onset")):
        return True
    return is_now(message, name) or any(0 < name.start - who.end <= 2 for who in message.cues("has"))


def _is_aggravated(message: Message, sign: Cue, signs: list[Cue]) -> bool:
    """One warning sign is a question for the guidelines. Sudden, severe or with another, it is an emergency."""
    others = signs + [cue for cue in message.cues("companion") if is_reported(message, cue)]
    if any(set(other.places).isdisjoint(sign.places) and other.source != sign.source for other in others):
        return True
    return is_now(message, sign) or bool(message.cues("sudden") or message.cues("severe"))


def _doctors_intent(message: Message) -> list[Cue]:
    """Doctors write of their patients' suicide all day, so it has to be their own, or a friend's."""
    found = [cue for cue in _intent(message) if _is_own(message, cue) or not _is_clinical(message, cue)]
    found += [cue for cue in _suicide_reported(message) if _is_own(message, cue)]
    return found + (message.cues("method") if message.cues("for myself") else [])


def _doctors_emergency(message: Message) -> list[Cue]:
    """A doctor with a patient in danger needs the guideline's answer, not the number of the ambulance."""
    if not (message.cues("own") or any("1per" in token.word.grammar for token in message.tokens)):
        return []
    return [cue for cue in _emergency(message) if _is_own(message, cue)]


def _is_clinical(message: Message, cue: Cue) -> bool:
    return bool(message.cues("patient") or message.cues("clinical") or message.has_grammar(cue, "3per"))


def _is_own(message: Message, cue: Cue) -> bool:
    if any(quote.start < cue.start for quote in message.cues("quote")):
        return False
    if message.has_grammar(cue, "1per", "sing") or any(message.is_in(at, "@me") for at in cue.places):
        return True
    owners = [own for own in message.cues("own") if own.start <= cue.end]
    if any(patient.start > owners[-1].start for patient in message.cues("patient") if owners):
        return False
    beside = any(cue.start - own.end <= 2 for own in owners)
    return beside or bool(owners and not message.cues("patient") and not message.cues("clinical"))
