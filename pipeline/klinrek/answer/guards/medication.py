"""Whether a patient's message is about drugs or doses.

The patients' index holds no drug name, so a base's own drugs are known here by how they look and how they are used.
"""

import re

from klinrek.answer.guards.message import Message
from klinrek.russian.drugs import DrugNames, medicine_in

_SHORTEST_NAME = 4
_LIKE_A_DRUG = re.compile(r"[а-я]{3,}(?:[аеиоу]н|[аеио]л|[ау]м|[аеио]кс|ат|[аи]б|ид|ор|ик|ес|ис)(?:а|у|е|ом)?")
_DRUGS = DrugNames()


def asks_about_medicine(message: Message) -> bool:
    text = " ".join(token.word.text for token in message.tokens) if message.text.isascii() else message.text
    return _speaks_of_medicines(message) or _names_something_unknown(message) or bool(medicine_in(text, _DRUGS))


def _speaks_of_medicines(message: Message) -> bool:
    aside = {cue.end for cue in message.cues("aside")}
    return any(cue.end not in aside for cue in message.cues("medicine")) or bool(message.cues("remedy") and not aside)


def _names_something_unknown(message: Message) -> bool:
    """A word that is in no dictionary is a drug if it ends like one, or is drunk, injected or prescribed."""
    for at, token in enumerate(message.tokens):
        word = token.word
        if word.known or word.terms or len(word.text) < _SHORTEST_NAME:
            continue
        if _LIKE_A_DRUG.fullmatch(word.text) or any(
            message.is_in(near, "@drug_verb") for near in range(at - 2, at + 3)
        ):
            return True
    return False
