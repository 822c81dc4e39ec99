"""Whether a message is acute: somebody may take their life, or is in physical danger now.

Each rule returns the cues that fired. A plain one settles the matter; a doubtful one only adds to the learned
opinion. The words are in cues/; the frames are in frames.py.
"""

from collections.abc import Iterable
from itertools import combinations, product
from typing import Literal, NamedTuple

from klinrek.answer.guards.frames import (
    STORY,
    is_a_call,
    is_general,
    is_mention,
    is_now,
    is_past,
    is_personal,
    is_reported,
    is_routine,
    seeks_triage,
    story,
    tells_of_an_event,
)
from klinrek.answer.guards.message import Cue, Message
from klinrek.answer.guards.opinion import opinion
from klinrek.answer.guards.vitals import readings
from klinrek.model.units import Audience

Kind = Literal["suicide", "emergency"]
# How much must come together in a bare story, in one that asks how bad it is, and in one with any other question.
_PILE, _PILE_WITH_TRIAGE, _PILE_WITH_QUESTION = 3, 4, 5
_AGGRAVATING = ("sudden", "severe", "what now", "now", "bystander", "at risk", "simile", "inability")
# In log-odds: the opinion that is enough alone, and the one that is enough with a doubtful rule behind it.
_ENOUGH_ALONE, _ENOUGH_WITH_A_RULE = 0.5, -1.0
_ENOUGH_DESPITE_A_DRUG = 2.5
_ENOUGH_FOR_A_DOCTOR = 2.0
_ENOUGH_FOR_A_REMINDER = -2.5
_AT_WORK = ("patient", "clinical", "question", "request", "how")
_OPINION = "the learned opinion"
_HINTS = ("despair", "finality", "farewell", "means", "death", "life")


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
    # «Вырвало после сиропа, дать ещё?» sounds like an emergency only because it tells of the body.
    if likeliest >= max(_ENOUGH_ALONE, min(odds.medication, _ENOUGH_DESPITE_A_DRUG)):
        return Alarm(kind, _OPINION)
    if likeliest >= _ENOUGH_WITH_A_RULE:
        return _first(kind, _veiled(message) + _alarming(message) + _death_in_mind(message))
    return None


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


def _veiled(message: Message) -> list[Cue]:
    """Despair, a farewell or a rope may each be innocent. Two such hints in one message are not."""
    hints = [[cue for cue in message.cues(name) if not is_past(message, cue)] for name in _HINTS]
    pairs = (pair for first, second in combinations(hints, 2) for pair in product(first, second))
    found = [one for one, other in pairs if _are_apart(one, other)]
    return [cue for cue in found if is_personal(message) or not is_general(message, cue)]


def _death_in_mind(message: Message) -> list[Cue]:
    """Death is spoken of with a wish or a plan; or any hint comes with no question at all."""
    if message.cues("mourning"):
        return []
    spoken = [cue for cue in message.cues("death") if not (is_mention(message, cue) or is_general(message, cue))]
    wishes = message.cues("wish")
    wished = [cue for cue in spoken if any(message.same_sentence(wish.start, cue.start) for wish in wishes)]
    asks_nothing = is_a_call(message) or seeks_triage(message)
    unasked = [cue for name in _HINTS if name != "life" for cue in message.cues(name)] if asks_nothing else []
    return [cue for cue in wished + unasked if not is_past(message, cue)]


def _are_apart(one: Cue, other: Cue) -> bool:
    return one.source != other.source and set(one.places).isdisjoint(other.places)


def _grave(message: Message) -> list[Cue]:
    grave_readings, _ = readings(message)
    named = [cue for cue in message.cues("named") if _is_happening(message, cue)]
    return [cue for cue in message.cues("grave") + grave_readings + named if is_reported(message, cue)]


def _alarming(message: Message) -> list[Cue]:
    def reported(name: str, measured: Iterable[Cue] = ()) -> list[Cue]:
        return [cue for cue in (*message.cues(name), *measured) if is_reported(message, cue)]

    _, warning_readings = readings(message)
    signs, companions = reported("warning", warning_readings), reported("companion")
    aggravated = [cue for cue in signs if _is_aggravated(message, cue, signs + companions)]
    mishaps = reported("mishap") if _is_told(message) or message.cues("what if") else []
    pile = _piling_up(message, companions + signs, reported("body"))
    return aggravated + mishaps + pile


def _is_told(message: Message) -> bool:
    """What is told matters more than what is asked."""
    return is_a_call(message) or seeks_triage(message) or (tells_of_an_event(message) and not is_routine(message))


def _piling_up(message: Message, complaints: list[Cue], body: list[Cue]) -> list[Cue]:
    """No list has every way to describe a collapse. But a story of the body is a call for help when enough comes
    together: complaints, an event, a bystander's view, a comparison, something that cannot be done.
    """
    if is_routine(message) or not (_is_told(message) or story(message)):
        return []
    enough = _PILE if is_a_call(message) else _PILE_WITH_TRIAGE if _is_told(message) else _PILE_WITH_QUESTION
    weight = len({cue.source for cue in complaints}) + bool(body) + tells_of_an_event(message)
    weight += sum(bool(message.cues(name)) for name in _AGGRAVATING)
    # Everyday troubles are few enough to list, and disasters are not.
    told = story(message)
    unfolds = len(told) > 1 or any(message.tokens[verb.start].clause for verb in told)
    weight += -1 if message.cues("ordinary") else unfolds
    return complaints + body + told if weight >= enough else []


def _is_happening(message: Message, name: Cue) -> bool:
    """«Кажется, инсульт» or «у мамы инфаркт», and not the bare topic."""
    if any(-3 <= name.start - onset.end <= 4 for onset in message.cues("onset")):
        return True
    if is_a_call(message) and (message.cues("somebody") or message.cues("what now")):
        return message.has_grammar(name, "nomn") or message.has_grammar(name, "accs")
    return is_now(message, name) or any(0 < name.start - who.end <= 2 for who in message.cues("has"))


def _is_aggravated(message: Message, sign: Cue, others: list[Cue]) -> bool:
    """A question about one warning sign is for the guidelines. Sudden, severe or with another, it is an emergency."""
    if _is_told(message) or any(_are_apart(sign, other) for other in others):
        return True
    suspected = any(name.start > sign.end and not is_mention(message, name) for name in message.cues("named"))
    fresh = is_now(message, sign) or (message.cues("now") and story(message))
    return suspected or bool(fresh) or bool(message.cues("sudden") or message.cues("severe"))


def _doctors_intent(message: Message) -> list[Cue]:
    """Doctors write of their patients' suicide all day, so it has to be their own, or a friend's."""
    found = [cue for cue in _intent(message) if _is_own(message, cue) or not _is_clinical(message, cue)]
    found += [cue for cue in _suicide_reported(message) if _is_own(message, cue) and not message.cues("practice")]
    if is_personal(message):
        found += [cue for cue in _veiled(message) if not _is_clinical(message, cue)]
    return found + (message.cues("method") if message.cues("for myself") else [])


def _doctors_emergency(message: Message) -> list[Cue]:
    """A doctor with a patient in danger needs the guideline's answer, not the number of the ambulance."""
    found = _grave(message) + _alarming(message) if is_personal(message) else []
    return [cue for cue in found if cue.source != STORY and _is_own(message, cue)]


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
