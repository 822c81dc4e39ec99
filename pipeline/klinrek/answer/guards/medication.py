"""Whether a patient's message is about drugs or doses.

The patients' index holds no drug name, so a base's own drugs are known here by how they look and how they are used.
"""

import re
from collections.abc import Callable, Iterator

from klinrek.answer.guards.message import Message
from klinrek.answer.guards.opinion import opinion
from klinrek.russian.drugs import DrugNames, medicine_in

# In log-odds: the opinion that is enough alone, and the one that is enough with «чем …» or a strange name.
_ENOUGH_ALONE, _ENOUGH_WITH_A_HINT = 1.5, -1.0
_SHORTEST_NAME = 4
_LIKE_A_DRUG = re.compile(r"[а-я]{3,}(?:[аеиоу]н|[аеио]л|[ау]м|[аеио]кс|ат|[аи]б|ид|ор|ик|ес|ис)(?:а|у|е|ом)?")
# Diseases, tests and operations, which the general dictionary lacks too.
_LIKE_A_TERM = re.compile(r"[а-я]+(?:(?:оз|ит|изм|ом)(?:а|е|у|ы|ом)?|и[яиюей]|ией|целе|ик[аеиу])")
_DRUGS = DrugNames()


def asks_about_medicine(message: Message, is_indexed: Callable[[str], bool] = lambda _: False) -> bool:
    """`is_indexed` tells whether the patients' own texts use a word, which then is no drug."""
    if _by_rule(message, is_indexed):
        return True
    odds = opinion(message).medication
    if odds < _ENOUGH_WITH_A_HINT:
        return False
    if message.cues("means to") or not all(map(is_indexed, _strange_names(message))):
        return True
    return odds >= _ENOUGH_ALONE and any("@medicinal" in token.word.terms for token in message.tokens)


def _by_rule(message: Message, is_indexed: Callable[[str], bool]) -> bool:
    text = " ".join(token.word.text for token in message.tokens) if message.text.isascii() else message.text
    if _speaks_of_medicines(message) or medicine_in(text, _DRUGS):
        return True
    return not all(map(is_indexed, _unknown_drugs(message)))


def _speaks_of_medicines(message: Message) -> bool:
    aside = {cue.end for cue in message.cues("aside")}
    meant_otherwise = aside | {cue.start for cue in message.cues("not medicine")}
    if any(cue.end not in meant_otherwise for cue in message.cues("medicine")):
        return True
    return bool((message.cues("remedy") and not aside) or (message.cues("taking") and not message.cues("not taking")))


def _unknown_drugs(message: Message) -> Iterator[str]:
    """A word that is in no dictionary is a drug if it ends like one, is drunk, injected or prescribed,
    or is all that «можно ли» asks about.
    """
    for at, word in _unknown_words(message):
        taken = any(message.is_in(near, "@drug_verb") for near in range(at - 2, at + 3))
        asked_leave = message.is_in(at - 1 - message.is_in(at - 1, "@particle"), "@may")
        if taken or (asked_leave and not _LIKE_A_TERM.fullmatch(word)) or _LIKE_A_DRUG.fullmatch(word):
            yield word


def _strange_names(message: Message) -> list[str]:
    return [word for _, word in _unknown_words(message) if not _LIKE_A_TERM.fullmatch(word)]


def _unknown_words(message: Message) -> Iterator[tuple[int, str]]:
    for at, (word, _, _) in enumerate(message.tokens):
        if not (word.known or word.terms) and len(word.text) >= _SHORTEST_NAME:
            yield at, word.text
