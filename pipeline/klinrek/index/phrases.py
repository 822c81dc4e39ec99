"""Runs of words that stand for a term of their own: phrases of the synonyms, and expansions of abbreviations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import permutations

from klinrek.russian.terms import phrase_term


@dataclass(frozen=True)
class Phrases:
    stands_for: dict[str, list[str]] = field(default_factory=dict)
    neighbours: dict[tuple[str, ...], frozenset[int]] = field(default_factory=dict)
    """For any two terms of one phrase, the lengths of the phrases that have both."""

    def with_more(self, phrases: Iterable[tuple[str, list[str]]]) -> "Phrases":
        stands_for, neighbours = dict(self.stands_for), dict(self.neighbours)
        for phrase, meant in phrases:
            stands_for[phrase] = [*stands_for.get(phrase, ()), *meant]
            terms = phrase.split()
            for pair in permutations(terms, 2):
                neighbours[pair] = neighbours.get(pair, frozenset()) | {len(terms)}
        return Phrases(stands_for, neighbours)

    def ending(self, terms: list[str]) -> Iterator[str]:
        """What the phrases that end a run of terms stand for. The last two must be `neighbours`."""
        for length in sorted(self.neighbours[terms[-2], terms[-1]]):
            yield from self.stands_for.get(phrase_term(terms[-length:]), ())


@lru_cache(maxsize=1)
def synonym_phrases(phrases: tuple[str, ...]) -> Phrases:
    return Phrases().with_more((phrase, [phrase]) for phrase in phrases)
