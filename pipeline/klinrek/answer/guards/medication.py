"""Whether a patient's message is about drugs or doses.

The patients' index holds no drug name, so a base's own drugs are known here by how they look and how they are used.
"""

import re
from collections.abc import Callable, Iterator

from klinrek.answer.guards.message import Message
from klinrek.russian.drugs import DrugNames, medicine_in

_SHORTEST_NAME = 4
_LIKE_A_DRUG = re.compile(r"[а-я]{3,}(?:[аеиоу]н|[аеио]л|[ау]м|[аеио]кс|ат|[аи]б|ид|ор|ик|ес|ис)(?:а|у|е|ом)?")
_DRUGS = DrugNames()


def asks_about_medicine(message: Message, is_indexed: Callable[[str], bool] = lambda _: False) -> bool:
    """`is_indexed` tells whether the patients' own texts use a word, which then is no drug."""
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
    """A word that is in no dictionary is a drug if it ends like one, or is drunk, injected or prescribed."""
    for at, (word, _, _) in enumerate(message.tokens):
        if word.known or word.terms or len(word.text) < _SHORTEST_NAME:
            continue
        taken = any(message.is_in(near, "@drug_verb") for near in range(at - 2, at + 3))
        if taken or _LIKE_A_DRUG.fullmatch(word.text):
            yield word.text
