"""Single words without which the rest of a clause says something else: «только», «рутинно», «отменить»."""

import re

from klinrek.answer.verify.stems import stem
from klinrek.answer.verify.terms import Term

_LIMITS = re.compile(r"только|лишь|рутинн.*|осторожност.*")
_EXCLUDES = re.compile(r"исключ(?:ить|ите|ать)")
_SIZES = re.compile(r"(?:мал|низк|высок|больш)[ыи][ех]")
_VERBS = ("INFN", "VERB", "PRTS")
_CHANGE_REACH = 3


def limits_of(term: Term) -> list[Term]:
    limits = [other for other in term.its_clause if _LIMITS.fullmatch(other.word) and not other.denied]
    rules = (_narrows_a_ban, _is_size_of_dose, _changes)
    return limits + [other for other in term.row[: term.at] if any(rule(other, term) for rule in rules)]


def is_ban(word: Term) -> bool:
    return word.key == "change:stop" or bool(_EXCLUDES.fullmatch(word.word))


def _narrows_a_ban(word: Term, term: Term) -> bool:
    """«Не рекомендуются большие дозы» and «не рекомендуется сочетать» do not forbid the drug itself."""
    measure = word.tells and word.after and word.after.word.startswith(("доз", "курс"))
    sort = word.tells and word.after is term and word.part == "ADJF" and (term.kind == "drug" or term.is_abbreviation)
    return bool(word.against and term.against and (measure or sort or word.key == stem("комбинация")))


def _is_size_of_dose(word: Term, term: Term) -> bool:
    """«Малые дозы тишинола»."""
    of_dose = _SIZES.fullmatch(word.word) and word.after and word.after.word.startswith("доз")
    return bool(of_dose) and word.clause == term.clause and not any(each.is_dose for each in term.row)


def _changes(word: Term, term: Term) -> bool:
    """«Рекомендуется снижение дозы» and «отменить А, Б и В», but not «для снижения риска»."""
    is_change = word.key.startswith("change:") or is_ban(word)
    if not is_change or not (word.part in _VERBS or (word.part == "NOUN" and "gent" not in word.cases)):
        return False
    between = term.row[word.at + 1 : term.at + 1]
    return all(map(_is_listed, between)) or (len(between) <= _CHANGE_REACH and word.clause == term.clause)


def _is_listed(term: Term) -> bool:
    joined = set(term.lead) <= {",", "и", "или", ")", "от"}
    return bool(term.depth) or (joined and term.kind != "advice" and term.part not in _VERBS)
