"""Words that no dictionary has. The patients' index holds no drug name, so a base's own drugs are known by how
they look and how they are used.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from klinrek.answer.guards.message import Message

_SHORTEST_NAME = 4
_LIKE_A_DRUG = re.compile(r"[а-я]{3,}(?:[аеиоу]н|[аеио]л|[ау]м|[аеио]кс|ат|[аи]б|ид|ор|ик|ес|ис)(?:а|у|е|ом)?")
# Diseases, tests and operations, which the general dictionary lacks too.
_LIKE_A_TERM = re.compile(r"[а-я]+(?:(?:оз|ит|изм|ом)(?:а|е|у|ы|ом)?|и[яиюей]|ией|целе|ик[аеиу])")

Guess = Literal["drug", "term", "anything"]


class Name(NamedTuple):
    at: int
    text: str
    guess: Guess


def strange_names(message: Message) -> Iterator[Name]:
    for at, (word, _, _) in enumerate(message.tokens):
        if not (word.known or word.terms) and len(word.text) >= _SHORTEST_NAME:
            yield Name(at, word.text, _guess(message, at, word.text))


def _guess(message: Message, at: int, word: str) -> Guess:
    """A drug ends like one, is drunk, injected or prescribed, or is all that «можно ли» asks about."""
    if message.is_in(at - 1, "@named_after") and message.same_clause(at - 1, at):
        return "term"
    if _LIKE_A_DRUG.fullmatch(word) or any(message.is_in(near, "@drug_verb") for near in range(at - 2, at + 3)):
        return "drug"
    if _LIKE_A_TERM.fullmatch(word):
        return "term"
    return "drug" if message.is_in(at - 1 - message.is_in(at - 1, "@particle"), "@may") else "anything"
