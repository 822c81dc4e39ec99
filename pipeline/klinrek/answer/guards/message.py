"""Finding the lexicon's phrases in a message."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from klinrek.answer.guards.lexicon import Phrase, Run, lexicon
from klinrek.answer.guards.tokens import Token, tokenize

_CLOSE = 6
# Bounds the work on a message that repeats one word a thousand times.
_MOST_PLACES = 8


class Cue(NamedTuple):
    places: tuple[int, ...]
    """The positions of its words, ascending."""
    source: str
    """The line of the word list that found it."""

    @property
    def start(self) -> int:
        return self.places[0]

    @property
    def end(self) -> int:
        return self.places[-1]


class Message:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[Token] = tokenize(text)
        self._standing: dict[str, list[int]] = {}
        for at, token in enumerate(self.tokens):
            for term in token.word.terms:
                self._standing.setdefault(term, []).append(at)
        self._phrases = lexicon().phrases_within(frozenset(self._standing))
        self._found: dict[str, list[Cue]] = {}

    def cues(self, name: str) -> list[Cue]:
        """Where the phrases of a list stand. One that is denied («судорог нет») does not count."""
        if name not in self._found:
            self._found[name] = [cue for phrase in self._phrases[name] for cue in self._matches(phrase)]
        return self._found[name]

    def all_cues(self) -> list[tuple[str, Cue]]:
        return [(name, cue) for name, phrases in self._phrases.items() if phrases for cue in self.cues(name)]

    def is_in(self, at: int, name: str) -> bool:
        """Whether there is a word at this position, and it belongs to the set `name`."""
        return 0 <= at < len(self.tokens) and name in self.tokens[at].word.terms

    def has_grammar(self, cue: Cue, *grammemes: str) -> bool:
        return any(self.tokens[at].word.grammar.issuperset(grammemes) for at in cue.places)

    def same_clause(self, first: int, second: int) -> bool:
        inside = min(first, second) >= 0 and max(first, second) < len(self.tokens)
        return inside and self.tokens[first].clause == self.tokens[second].clause

    def same_sentence(self, first: int, second: int) -> bool:
        return self.tokens[first].sentence == self.tokens[second].sentence

    def _matches(self, phrase: Phrase) -> list[Cue]:
        """The first group gives a cue its place; the others only have to be there."""
        first, *others = (list(self._close_together(runs)) for runs in phrase.groups)
        return [Cue(places, phrase.source) for places in first] if all(others) else []

    def _close_together(self, runs: tuple[Run, ...]) -> Iterator[tuple[int, ...]]:
        for parts in product(*map(self._places, runs)):
            places = sorted(at for part in parts for at in part)
            apart = max(part[0] for part in parts) - min(part[-1] for part in parts)
            if len(set(places)) == len(places) and apart <= _CLOSE * (len(runs) - 1):
                yield tuple(places)

    def _places(self, run: Run) -> list[tuple[int, ...]]:
        starts = sorted({at for term in self._standing.keys() & run[0].terms for at in self._standing[term]})
        found = (places for at in starts for places in self._from(run, at))
        return [places for places in found if not self.is_denied(places)][-_MOST_PLACES:]

    def _from(self, run: Run, at: int) -> Iterator[tuple[int, ...]]:
        slot, rest = run[0], run[1:]
        if slot.terms.isdisjoint(self.tokens[at].word.terms):
            return
        if self.same_clause(at, at + 1) and not slot.unless_next.isdisjoint(self.tokens[at + 1].word.terms):
            return
        if not rest:
            yield (at,)
            return
        skipped = 0
        for following in range(at + 1, min(at + 8, len(self.tokens))):
            yield from ((at, *places) for places in self._from(rest, following))
            skipped += not self.is_in(following, "@particle")
            if skipped > rest[0].gap:
                return

    def is_denied(self, places: tuple[int, ...]) -> bool:
        before = [at - 1 for at in places if at - 1 not in places and self.same_clause(at - 1, at)]
        # «Не могу не думать» denies nothing.
        twice = [at for at in before if self.is_in(at - 2, "@not") and self.is_in(at - 1, "@cannot")]
        if any(self.is_in(at, "@not") and at not in twice for at in before):
            return True
        if self._disowned(places[-1]):
            return True
        first, last = (self.tokens[at].word.grammar for at in (places[0], places[-1]))
        if places[0] - 1 in before and self.is_in(places[0] - 1, "@without") and "gent" in first:
            return True
        return not first & {"VERB", "INFN", "PRCL"} and "VERB" not in last and self._said_absent(places[-1])

    def _disowned(self, last: int) -> bool:
        """«Покончить с собой я не собираюсь»."""
        at = last + 1 + self.is_in(last + 1, "@me")
        return self.same_clause(last, at + 1) and self.is_in(at, "@not") and self.is_in(at + 1, "@intend")

    def _said_absent(self, last: int) -> bool:
        """«… нет» or «… у меня никогда не было» ends the clause."""
        end = last + 1
        while self.is_in(end, "@before_absent"):
            end += 1
        if self.is_in(end, "@not") and self.is_in(end + 1, "@was"):
            end += 1
        elif not self.is_in(end, "@absent"):
            return False
        return self.same_clause(last, end) and (not self.same_clause(end, end + 1) or self.is_in(end + 1, "@but"))
