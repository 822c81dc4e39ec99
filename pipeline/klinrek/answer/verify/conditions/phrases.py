"""The phrases that say for whom and when a sentence holds: «беременным», «при СКФ < 30», «если… неэффективен»."""

import re
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from klinrek.answer.verify.conditions.extent import ACTION, EXAMPLES, OPENS, PATIENTS, STEP, end_of, start_of
from klinrek.answer.verify.terms import Term

Sort = Literal["who", "when", "purpose"]

OR = ("или", "либо", "и/или", "также")
_IF = ("при", "если", "когда", "случае", "случаях")
_WHY = ("для", "целью", "чтобы", "ввиду", "поскольку", "котором", "которой")
_PURPOSE = re.compile(r"лечения|терапии|купирования|профилактики")


@dataclass(eq=False)
class Phrase:
    sort: Sort
    terms: list[Term]
    alone: bool = True
    """Its sentence has no other of its sort."""

    @property
    def first(self) -> Term:
        return self.terms[0]


def phrases_in(row: list[Term]) -> list[Phrase]:
    """Of one sentence."""
    phrases: list[Phrase] = []
    at, done, example = 0, 0, None
    while at < len(row):
        example = row[at] if row[at].follows(*EXAMPLES) else example
        if not _is_example(row[at], example) and (sort := _opened(row[at])):
            start, at = start_of(row[at], done), end_of(row[at], sort)
            _add(Phrase(sort, row[start:at]), phrases, row[done:start])
            done = at
        else:
            at += 1
    for phrase in phrases:
        phrase.alone = sum(other.sort == phrase.sort for other in phrases) == 1
    # «С целью купирования» may be left out, but «для профилактики» tells one dose of a drug from another.
    dosed = any(term.is_fact for phrase in phrases if phrase.sort == "purpose" for term in row[phrase.terms[-1].at :])
    return [phrase for phrase in phrases if (dosed if phrase.sort == "purpose" else not _is_in_a_reason(phrase))]


def _add(phrase: Phrase, phrases: list[Phrase], between: list[Term]) -> None:
    """«Или при…» and «а также у…» go on with the phrase before, as one more case."""
    first, last = phrase.first, phrase.terms[-1]
    earlier = next((each for each in reversed(phrases) if each.sort != "purpose"), None)
    if earlier and not _says_more(between):
        completes = not between and first.lead[:1] == ("у",) and any(term.follows("также") for term in earlier.terms)
        if completes or first.follows(*OR) or (not between and is_another_group(first)):
            earlier.terms += phrase.terms
            return
    rest = [term for term in last.row[last.at + 1 :] if term.clause == last.clause]
    if not (first.follows("а") and first.follows("также")) or _says_more(rest):
        phrases.append(phrase)


def is_another_group(term: Term) -> bool:
    """«Детям и взрослым», «пациентам с А и пациентам с Б»."""
    beside = term.key.startswith("who:") and term.before and term.before.key.startswith("who:")
    return term.follows("и") and bool(beside or PATIENTS.fullmatch(term.word))


def _says_more(terms: list[Term]) -> bool:
    return any(term.is_fact or term.kind == "advice" for term in terms)


def _is_example(term: Term, example: Term | None) -> bool:
    """What follows «особенно» or «например» restricts nothing."""
    if example is None:
        return False
    return term.clause == example.clause or all(other.depth for other in term.row[example.at : term.at + 1])


def _is_in_a_reason(phrase: Phrase) -> bool:
    """In «для профилактики осложнений после операции», «после» tells why and not when."""
    first = phrase.first
    names_patients = phrase.sort == "who" and all(term.word != "беременности" for term in phrase.terms)
    if names_patients or first.follows(*_IF, "у", "для") or any(term.unit for term in phrase.terms):
        return False
    since = takewhile(lambda term: not _is_what_is_advised(term), first.row[first.at :: -1])
    near = (term for term in since if term.clause == first.clause or first.follows("фоне"))
    return any(
        term.follows(*_WHY) or term.word in ("вследствие", "связи") or term.lead[-2:] == ("из", "за") for term in near
    )


def _is_what_is_advised(term: Term) -> bool:
    return bool(ACTION.fullmatch(term.word)) or term.kind == "advice" or term.is_fact or term.part == "INFN"


def _opened(term: Term) -> Sort | None:
    if term.kind == "advice":
        return None
    during = term.follows("фоне") or (term.follows("во") and term.follows("время"))
    if (during or term.follows(*_IF)) and not term.follows("котором", "которой"):
        return "when"
    if term.follows("у") or _names_patients(term):
        return "who"
    if any(opens(term) for opens in _OPENERS):
        return "when"
    return "purpose" if _PURPOSE.fullmatch(term.word) and _is_after_for(term) else None


def _is_after_for(term: Term) -> bool:
    return "для" in next((each.lead for each in term.row[term.at :: -1] if each.lead), ())


def _names_patients(term: Term) -> bool:
    """«Детям» and «пациентам с…», but not «детский кардиолог» or «жизни пациента»."""
    if term.key.startswith("who:"):
        owner = term.key.startswith("who:sex") and not term.lead and "datv" not in term.cases and term.at > 1
        return not (owner or term.word.startswith("детск"))
    described = term.after and (term.after.follows("с") or (term.after.follows(",") and term.after.part == "PRTF"))
    meant = term.follows("для") or (term.before and term.before.part == "ADJF" and _is_after_for(term))
    return bool(PATIENTS.fullmatch(term.word) and ("datv" in term.cases or meant or described))


def _is_opening_word(term: Term) -> bool:
    """Not the «после» of «послеоперационные осложнения»."""
    return bool(OPENS.fullmatch(term.word)) and not (term.after and term.after.word.startswith("операционн"))


def _is_step(term: Term) -> bool:
    """«В 1-й линии»."""
    return bool(STEP.fullmatch(term.word) and term.before and term.before.kind == "number")


def _is_reached(term: Term) -> bool:
    """«По достижении 3 кг», «старше 40 лет», «с 33 недель»."""
    since = term.follows("с", "со") and term.unit in ("нед", "мес", "год", "сут")
    return (
        since
        or term.follows("старше", "младше", "моложе")
        or (term.follows("по") and term.word.startswith("достижени"))
    )


def _is_had_or_lacked(term: Term) -> bool:
    return term.follows("без") or (term.follows("с") and term.word == "наличием")


def _narrows_a_ban(term: Term) -> bool:
    """«Для контроля лечения тест не рекомендуется» leaves its other uses open."""
    return bool(term.against) and term.follows("для") and any(each.kind == "advice" for each in term.row[term.at :])


def _narrows_the_subject(term: Term) -> bool:
    """«Цистит, вызванный бактериями, …»."""
    return term.at == 1 and term.follows(",") and term.part == "PRTF"


def _is_threshold(term: Term) -> bool:
    """«СКФ < 30: 5 мг», at the head of a line or an item."""
    heads = term.kind == "name" and term.follows(".", ";", "•", "\n")
    return bool(heads and term.after and term.after.kind == "number" and not term.after.is_dose)


_OPENERS = (
    _is_opening_word,
    _is_step,
    _is_reached,
    _is_had_or_lacked,
    _narrows_a_ban,
    _narrows_the_subject,
    _is_threshold,
)
