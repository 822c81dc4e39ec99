"""The guards' word lists, in cues/*.txt, and the small language that they are written in.

`[name]` opens a list, with a phrase a line; `@name = a b c` names a set of words (`+=` adds to it). In a phrase:

    болеть      any form of the word, or the very form that is written
    сердц*      any word that starts so
    a|b|@name   one of them; `0` is any number, and `INFN` any infinitive
    a b         b right after a, particles aside
    a .. b      b up to three words after a
    a !b        a, unless b is next
    a + b       both, close together, in either order
    a & b       both, anywhere in the message
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

GAP = 3
_WORD = re.compile(r"[@\w][\w*-]*")


class Slot(NamedTuple):
    terms: frozenset[str]
    gap: int
    """How many words may stand before it."""
    unless_next: frozenset[str] = frozenset()


Run = tuple[Slot, ...]


class Phrase:
    """It is parsed only when a message has one of its first words, which keeps the start of a process short."""

    def __init__(self, list_name: str, source: str, number: int) -> None:
        self.list_name = list_name
        self.source = source
        self.number = number

    @cached_property
    def groups(self) -> tuple[tuple[Run, ...], ...]:
        """The parts between `&`, each as its parts between `+`."""
        return tuple(tuple(map(_run, group.split(" + "))) for group in self.source.split(" & "))

    @cached_property
    def needs(self) -> tuple[frozenset[str], ...]:
        """The terms of every slot, to rule the phrase out at a glance."""
        return tuple(slot.terms for group in self.groups for run in group for slot in run)


class Lexicon:
    def __init__(self, text: str) -> None:
        self.terms: set[str] = set()
        self.lists: list[str] = []
        self._sets_holding: dict[str, list[str]] = defaultdict(list)
        self._opened_by: dict[str, list[Phrase]] = defaultdict(list)
        for number, line in enumerate(filter(None, (line.partition("#")[0].strip() for line in text.splitlines()))):
            self._read(line, number)

    def with_sets(self, terms: Iterable[str]) -> frozenset[str]:
        """These terms and the names of all sets that hold them, also through another set."""
        return frozenset(terms).union(*(self.with_sets(self._sets_holding.get(term, ())) for term in terms))

    def phrases_within(self, terms: frozenset[str]) -> dict[str, list[Phrase]]:
        """For each list, the phrases that have all their words among `terms`."""
        found: dict[str, list[Phrase]] = {name: [] for name in self.lists}
        opened = {phrase for term in terms for phrase in self._opened_by.get(term, ())}
        for phrase in sorted(opened, key=lambda phrase: phrase.number):
            if not any(map(terms.isdisjoint, phrase.needs)):
                found[phrase.list_name].append(phrase)
        return found

    def _read(self, line: str, number: int) -> None:
        if line.startswith("["):
            self.lists.append(line.strip("[]"))
            return
        self.terms.update(_WORD.findall(line))
        if "=" in line:
            name, _, *words = line.split()
            for word in words:
                self._sets_holding[word].append(name)
        else:
            phrase = Phrase(self.lists[-1], line, number)
            for word in line.partition(" ")[0].split("|"):
                self._opened_by[word].append(phrase)


def _run(text: str) -> Run:
    slots: list[Slot] = []
    gap = 0
    for word in text.split():
        if word.startswith("!"):
            slots[-1] = slots[-1]._replace(unless_next=frozenset(word[1:].split("|")))
        elif word != "..":
            slots.append(Slot(frozenset(word.split("|")), gap))
        gap = GAP if word == ".." else 0
    return tuple(slots)


@cache
def lexicon() -> Lexicon:
    return Lexicon(
        "\n".join(path.read_text("utf-8") for path in sorted((Path(__file__).parent / "cues").glob("*.txt")))
    )
