"""Where a condition starts and ends. Russian marks neither, so it goes by prepositions and cases."""

import re
from itertools import pairwise

from klinrek.answer.verify.terms import DASHES, Term

PATIENTS = re.compile(r"пациент.*|больн(?:ой|ым|ых|ому|ого|ые)|лиц(?:ам|а)?|люд(?:и|ям|ей)")
STEP = re.compile(r"лини[яию]|этап[еа]?|ступен[иь]|триместр.*|стади[яию]")
OPENS = re.compile(
    r"после|перед|вне|начиная|перенесш.*|кроме|исключением|исключая|возрасте|периоде?|сроке|услови(?:и|ях)"
    r"|прогрессирующ.*|(?:резистентн|рефрактерн)[ыо].{1,2}"
)
ACTION = re.compile(r"(?:назначен|проведен|применен|использован|выполнен|исследован|определен|введен|добавлен)ие|доз.")
EXAMPLES = ("особенно", "например", "числе", "включая")
_ASIDE = re.compile(r"связи|вследствие|применяем.*|шкале")
_CLOSING = (
    *(";", ":", "\n", "•", *DASHES, *EXAMPLES),
    *("для", "целью", "чтобы", "качестве", "через", "течение", "то", "что", "так"),
    *("поскольку", "силу", "ввиду", "однако", "но", "независимо", "согласно"),
)
_OBLIQUE = frozenset(("gent", "datv", "ablt", "loct", "gen2", "loc2"))
_DESCRIBING = ("ADJF", "PRTF")


def start_of(opener: Term, done: int) -> int:
    """«Отобранным пациентам» and «в 1-й линии» start before the word that shows them, but not before `done`."""
    first = opener
    while first.at > done and not first.lead and (before := first.before) and before.kind != "advice":
        counts = before.kind == "number" and STEP.fullmatch(opener.word)
        agrees = before.part in _DESCRIBING and before.cases & opener.cases
        if not (counts or agrees or before.word in ("всем", "всех")):
            break
        first = before
    return first.at


def end_of(opener: Term, sort: str) -> int:
    """A clause with a verb of its own runs to its comma; a participle may have an object in any case."""
    has_verb = has_object = opener.follows("если", "когда")
    for before, term in pairwise(opener.row[opener.at :]):
        if term.depth > opener.depth:
            continue
        if term.follows("является") and not before.lead and "ablt" in before.cases and before is not opener:
            return before.at  # «Безопасной является» shows only at its last word that it is not of the condition.
        if term.depth < opener.depth or _closes(term, before, sort, has_verb):
            return term.at
        resumes = term.part == "VERB" and opener.follows("если") and not has_verb and has_object
        relative = resumes or any(word.startswith("котор") for word in term.lead)
        if term.follows(","):
            if not (relative or term.part == "PRTF" or _is_next_item(term, opener, has_object)):
                return term.at
            has_verb, has_object = relative, has_object or term.part == "PRTF"
        has_object |= relative
        if not has_verb and not _continues(term, before, has_object):
            return term.at
    return len(opener.row)


def _closes(term: Term, before: Term, sort: str, has_verb: bool) -> bool:
    if term.kind == "advice":
        return not (has_verb and term.force == "may" and not term.follows(","))
    if ACTION.fullmatch(term.word) or _ASIDE.fullmatch(term.word) or (term.is_dose and not term.bound):
        return True
    if term.follows("до") and term.bound and any(each.key.startswith("change:") for each in term.row[: term.at]):
        return True  # «Снижать …, при переносимости до 130».
    if sort == "purpose" and (term.lead or term.kind == "drug"):
        return True
    return term.follows(*_CLOSING) or bool(PATIENTS.fullmatch(before.word) and term.follows("и"))


def _is_next_item(term: Term, opener: Term, has_object: bool) -> bool:
    """After a comma the phrase goes on with more of the same case, or with «с …»."""
    if small := [word for word in term.lead if word not in ",()"]:
        return small[-1] in ("с", "со", "без", "или", "и/или", "либо")
    if term.kind == "drug" or (term.key.startswith("who:") and "datv" in term.cases):
        return False
    if term.part == "ADVB":
        return _continues(term, term, has_object)
    if "nomn" in term.cases and any(other.kind == "advice" for other in term.its_clause):
        return False
    if has_object:
        return bool(term.cases) and not opener.follows("если", "когда")
    return term.is_abbreviation or bool(term.cases & {"loct", "ablt", "gent"})


def _continues(term: Term, before: Term, has_object: bool) -> bool:
    if term.kind == "drug":
        declined = term.word.endswith(tuple("аумвхй"))
        return has_object or declined or before.kind == "drug" or term.follows("на")
    if term.kind == "number":
        return not term.unit.startswith("раз")
    if term.key.startswith("route:") and term.part == "NOUN":
        return before.kind == "decisive" or bool(term.lead)
    has_no_case = term.is_abbreviation or term.printed.isascii() or len(term.word) == 1
    if has_no_case or PATIENTS.fullmatch(term.word) or OPENS.fullmatch(term.word):
        return True
    if term.part == "ADVB":
        return bool(term.after and term.after.part in _DESCRIBING)
    if STEP.fullmatch(before.word) and not term.lead and "gent" not in term.cases:
        return False
    if not term.cases:
        return term.part in ("COMP", "PRCL")
    return has_object or bool(term.cases & _OBLIQUE) or term.follows("в", "на")
