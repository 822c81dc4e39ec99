"""A message as the router and the steps read it."""

import re
from collections.abc import Iterable

from klinrek.conversation import wording
from klinrek.conversation.wording import key_of, phrases, possible_keys, vocabulary
from klinrek.russian.terms import term_of, words_of
from klinrek.russian.word_kinds import kind_of
from klinrek.russian.words import fold, lemmas

SHORT_WORDS = 14
_CLAUSE_END = re.compile(r"[;!?\n]|[,.](?!\d)|\s(?:а|но)\s")
_DENIAL = re.compile(r"\b(?:не|кроме)\b")
# Word by word it would name a day, and share its root with «добраться».
_GOOD_DAY = re.compile(r"\bдобр\w+ (?:день|дня|утр[оа]|вечера?|ночи)\b", re.IGNORECASE)
_LEADING_WORDS = 3


class Utterance:
    def __init__(self, text: str) -> None:
        self.text = " ".join(text.split())
        self.words = words_of(_GOOD_DAY.sub("здравствуйте", self.text))
        self.keys = frozenset[str]().union(*map(possible_keys, self.words))
        self._lemmas = frozenset(lemmas(" ".join(self.words)))
        polite = vocabulary(wording.FILLER, wording.THANKS)
        self.content = frozenset(key_of(word) for word in self.words if term_of(word)) - polite
        """The terms that say what it is about."""
        self.clauses = _CLAUSE_END.split(fold(self.text))

    def says(self, listed: str) -> bool:
        return any(phrase <= self._lemmas for phrase in phrases(listed))

    def has_any(self, wanted: Iterable[frozenset[str]]) -> bool:
        return any(phrase <= self.keys for phrase in wanted)

    def says_only(self, listed: str, *besides: frozenset[str]) -> bool:
        return self.says(listed) and not self.content.difference(vocabulary(listed), *besides)

    def nouns(self) -> set[str]:
        return {key_of(word) for word in self.words if kind_of(word) in ("noun", "special")} & self.content

    @property
    def affirmed(self) -> str:
        """Without the clauses that deny something: «в десять не могу, давайте в три»."""
        return ", ".join(clause for clause in self.clauses if not _DENIAL.search(clause))

    @property
    def asks(self) -> bool:
        """It has a question word. «Можно в три?» has none."""
        leading = {key_of(word) for clause in self.clauses for word in words_of(clause)[:_LEADING_WORDS]}
        return not leading.isdisjoint(vocabulary(wording.ASKING))

    @property
    def is_question(self) -> bool:
        return "?" in self.text or self.asks

    @property
    def changes_topic(self) -> bool:
        return self.says(wording.NEW_TOPIC)

    @property
    def is_aside(self) -> bool:
        return len(self.words) <= SHORT_WORDS and not self.changes_topic

    @property
    def is_small_talk(self) -> bool:
        return not self.content - vocabulary(wording.GREETING) and (self.says(wording.GREETING) or not self.is_question)
