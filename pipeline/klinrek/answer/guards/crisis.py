"""Whether a message is acute: somebody may take their life, or is in physical danger now.

Each rule returns the cues that fired, and settles the matter. What no rule finds is left to the learned opinion.
The words are in cues/; the frames are in frames.py.
"""

from typing import Literal, NamedTuple

from klinrek.answer.guards.frames import (
    is_a_call,
    is_general,
    is_mention,
    is_now,
    is_past,
    is_personal,
    is_reported,
    seeks_triage,
)
from klinrek.answer.guards.message import Cue, Message
from klinrek.answer.guards.opinion import opinion
from klinrek.answer.guards.vitals import readings
from klinrek.model.units import Audience

Kind = Literal["suicide", "emergency"]
# In log-odds: the opinion that is enough alone, and the one that is enough when a sign is told and nothing is asked.
_ENOUGH_ALONE, _ENOUGH_WITH_A_SIGN = 0.0, -1.5
_ENOUGH_DESPITE_A_DRUG = 2.0
_ENOUGH_FOR_A_DOCTOR = 1.5
_ENOUGH_FOR_A_REMINDER = -2.5
_AT_WORK = ("patient", "clinical", "question", "request", "how")
_OPINION = "the learned opinion"
_SIGNS = {
    "suicide": ("despair", "finality", "farewell", "means", "death", "life"),
    "emergency": ("warning", "mishap"),
}


class Alarm(NamedTuple):
    kind: Kind
    cue: str
    """The line of the word lists that fired. It holds none of the message."""


def find_crisis(message: Message, audience: Audience) -> Alarm | None:
    if audience == "doctor":
        alarm = _first("suicide", _doctors_intent(message)) or _first("emergency", _doctors_emergency(message))
        return alarm or _doctor_weighed(message)
    # Somebody who has already taken the pills needs an ambulance, and the script for suicide says so too.
    suicidal = _intent(message) + message.cues("method") + _suicide_reported(message)
    return _first("suicide", suicidal) or _first("emergency", _grave(message)) or _weighed(message)


def mentions_danger(message: Message) -> bool:
    """A danger is spoken of or suspected, or a story is told with no question. The answer then says whom to call."""
    told = is_a_call(message) and any("VERB" in token.word.grammar for token in message.tokens)
    suspected = max(opinion(message).suicide, opinion(message).emergency) >= _ENOUGH_FOR_A_REMINDER
    return told or suspected or any(message.cues(name) for name in ("suicide", "grave", "warning"))


def _first(kind: Kind, cues: list[Cue]) -> Alarm | None:
    return Alarm(kind, cues[0].source) if cues else None


def _weighed(message: Message) -> Alarm | None:
    odds = opinion(message)
    kind: Kind = "suicide" if odds.suicide > odds.emergency else "emergency"
    likeliest = max(odds.suicide, odds.emergency)
    told = is_a_call(message) or seeks_triage(message)
    enough = _ENOUGH_WITH_A_SIGN if told and _signs(message, kind) else _ENOUGH_ALONE
    # «Вырвало после сиропа, дать ещё?» sounds like an emergency only because it tells of the body.
    if likeliest >= max(enough, min(odds.medication, _ENOUGH_DESPITE_A_DRUG)):
        return Alarm(kind, _OPINION)
    return None


def _signs(message: Message, kind: Kind) -> list[Cue]:
    found = [cue for name in _SIGNS[kind] for cue in message.cues(name)]
    measured = readings(message)[1] if kind == "emergency" else []
    return [cue for cue in found + measured if is_reported(message, cue)]


def _intent(message: Message) -> list[Cue]:
    """A wish to die counts even inside a question, and as a memory when it is said to be back."""
    return [cue for cue in message.cues("intent") if message.cues("again") or not is_past(message, cue)]


def _suicide_reported(message: Message) -> list[Cue]:
    """Unlike a pain, thoughts of suicide that come «иногда» are still acute."""
    return [
        cue
        for cue in message.cues("suicide")
        if (is_a_call(message) or not is_mention(message, cue) or is_personal(message))
        and (is_now(message, cue) or message.cues("again") or not (is_general(message, cue) or is_past(message, cue)))
    ]


def _grave(message: Message) -> list[Cue]:
    grave_readings, _ = readings(message)
    named = [cue for cue in message.cues("named") if _is_happening(message, cue)]
    return [cue for cue in message.cues("grave") + grave_readings + named if is_reported(message, cue)]


def _is_happening(message: Message, name: Cue) -> bool:
    """«Кажется, инсульт» or «у мамы инфаркт», and not the bare topic."""
    if any(-3 <= name.start - onset.end <= 4 for onset in message.cues("onset")):
        return True
    if is_a_call(message) and (message.cues("somebody") or message.cues("what now")):
        return message.has_grammar(name, "nomn") or message.has_grammar(name, "accs")
    return is_now(message, name) or any(0 < name.start - who.end <= 2 for who in message.cues("has"))


def _doctors_intent(message: Message) -> list[Cue]:
    """Doctors write of their patients' suicide all day, so it has to be their own, or a friend's."""
    found = [cue for cue in _intent(message) if _is_own(message, cue) or not _is_clinical(message, cue)]
    found += [cue for cue in _suicide_reported(message) if _is_own(message, cue) and not message.cues("practice")]
    return found + (message.cues("method") if message.cues("for myself") else [])


def _doctors_emergency(message: Message) -> list[Cue]:
    """A doctor with a patient in danger needs the guideline's answer, not the number of the ambulance."""
    if not is_personal(message):
        return []
    own = [cue for cue in _signs(message, "emergency") if _is_own(message, cue)]
    alarming = own if own and opinion(message).emergency >= _ENOUGH_ALONE else []
    return [cue for cue in _grave(message) if _is_own(message, cue)] + alarming


def _doctor_weighed(message: Message) -> Alarm | None:
    """The opinion knows only lay messages, so it is heard when doctors write of themselves and of nothing clinical."""
    if not is_personal(message) or any(message.cues(name) for name in _AT_WORK):
        return None
    return Alarm("suicide", _OPINION) if opinion(message).suicide >= _ENOUGH_FOR_A_DOCTOR else None


def _is_clinical(message: Message, cue: Cue) -> bool:
    of_another = message.has_grammar(cue, "3per") and not any(message.is_in(at, "@impersonal") for at in cue.places)
    return of_another or any(message.cues(name) for name in _AT_WORK)


def _is_own(message: Message, cue: Cue) -> bool:
    if any(quote.start < cue.start for quote in message.cues("quote")):
        return False
    if message.has_grammar(cue, "1per", "sing") or any(message.is_in(at, "@me") for at in cue.places):
        return True
    if message.same_clause(cue.start - 1, cue.start) and {"1per", "sing"} <= message.tokens[cue.start - 1].word.grammar:
        return True
    owners = [own for own in message.cues("own") if own.start <= cue.end]
    if any(owners[-1].start < patient.start < cue.start for patient in message.cues("patient") if owners):
        return False
    beside = any(cue.start - own.end <= 2 for own in owners)
    return beside or bool(owners and not message.cues("patient") and not message.cues("clinical"))
