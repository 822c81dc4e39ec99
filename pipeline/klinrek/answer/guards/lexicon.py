"""The guards' word lists, in cues/*.txt, and the small language that they are written in.

`[name]` opens a list, with a phrase a line; `@name = a b c` names a set of words (`+=` adds to it). In a phrase:

    болеть      any form of the word, or the very form that is written
    сердц*      any word that starts so
    a|b|@name   one of them; `0` is any number
    a b         b right after a, particles aside
    a .. b      b up to three words after a
    a !b        a, unless b is next
    a + b       both, close together, in either order
    a & b       both, anywhere in the message
"""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

GAP = 3


class Slot(NamedTuple):
    terms: frozenset[str]
    gap: int
    """How many words may stand before it."""
    unless_next: frozenset[str] = frozenset()


Run = tuple[Slot, ...]


class Phrase(NamedTuple):
    source: str
    groups: tuple[tuple[Run, ...], ...]
    """The parts between `&`, each as its parts between `+`."""
    needs: tuple[frozenset[str], ...]
    """The terms of every slot, to rule a phrase out at a glance."""


@dataclass
class Lexicon:
    sets: dict[str, frozenset[str]] = field(default_factory=dict)
    lists: dict[str, list[Phrase]] = field(default_factory=dict)
    terms: set[str] = field(default_factory=set)

    def read(self, text: str) -> None:
        phrases: list[Phrase] = []
        for line in filter(None, (line.partition("#")[0].strip() for line in text.splitlines())):
            if line.startswith("["):
                phrases = self.lists.setdefault(line.strip("[]"), [])
            elif "=" in line:
                name, _, *words = line.split()
                self.sets[name] = self.sets.get(name, frozenset()) | self._terms("|".join(words))
            else:
                groups = tuple(tuple(map(self._run, group.split(" + "))) for group in line.split(" & "))
                needs = tuple(slot.terms for group in groups for run in group for slot in run)
                phrases.append(Phrase(line, groups, needs))

    def _run(self, text: str) -> Run:
        slots: list[Slot] = []
        gap = 0
        for word in text.split():
            if word.startswith("!"):
                slots[-1] = slots[-1]._replace(unless_next=self._terms(word[1:]))
            elif word != "..":
                slots.append(Slot(self._terms(word), gap))
            gap = GAP if word == ".." else 0
        return tuple(slots)

    def _terms(self, choice: str) -> frozenset[str]:
        words = choice.split("|")
        plain = frozenset(word for word in words if not word.startswith("@"))
        self.terms |= plain
        return plain.union(*(self.sets[word] for word in words if word.startswith("@")))


@cache
def lexicon() -> Lexicon:
    """The files are read in the order of their names, so `common.txt` defines its sets first."""
    found = Lexicon()
    for path in sorted((Path(__file__).parent / "cues").glob("*.txt")):
        found.read(path.read_text("utf-8"))
    return found
