"""What a rule may know of the document around a unit."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from klinrek.model.documents import Document
from klinrek.model.headings import heading_number, without_number
from klinrek.model.units import Unit
from klinrek.review.faults import NUMBER
from klinrek.russian.amounts import Amount, find_amounts, find_doses
from klinrek.russian.drugs import DrugNames
from klinrek.russian.words import fold

WORD = re.compile(r"(?<![\w-])[А-ЯЁа-яё][а-яё]*(?![\w-])")
# How far after a drug's name its dose may stand.
_NEAR = 60
_UNIT_FIRST = re.compile(r"\b((?:мг|мкг|г|мл)(?:/[а-я²]+)*)\)?: ([\d,.]+(?: ?[-–] ?[\d,.]+)?)(?=$|[;\n])")


class Dose(NamedTuple):
    amount: Amount
    printed: str
    drug: str | None
    """The drug named last before it."""
    beside_drug: bool


@dataclass
class Context:
    document: Document
    units: list[Unit]
    known_drugs: DrugNames
    page_texts: list[str]
    """Of the source PDF; empty without one."""
    year: int

    @cached_property
    def page_numbers(self) -> list[set[str]]:
        return list(map(_numbers_in, self.page_texts))

    @cached_property
    def drugs(self) -> DrugNames:
        return self.known_drugs.learning_from(unit.body for unit in self.units)

    @cached_property
    def recommendations(self) -> list[Unit]:
        return [unit for unit in self.units if unit.type == "recommendation"]

    @cached_property
    def uncited(self) -> int:
        return sum(not unit.refs for unit in self.recommendations)

    @cached_property
    def last_reference(self) -> int:
        return max(self.document.references, default=0)

    @cached_property
    def citing_beyond(self) -> int:
        return sum(max(unit.refs, default=0) > self.last_reference for unit in self.units)

    @cached_property
    def repeated_sections(self) -> dict[str, tuple[str, str]]:
        """Two headings with one number, by the id of the first unit under the later one."""
        first: dict[tuple[str | None, ...], str] = {}
        seen, found = set(), {}
        for unit in self.units:
            for depth, heading in enumerate(unit.path):
                number = heading_number(heading)
                # «1.» under a subheading or in an appendix numbers a list, which may start again.
                numbers_section = number and (depth == 0 or "." in number) and not without_number(heading)[:1].isdigit()
                if numbers_section and heading not in seen:
                    seen.add(heading)
                    if (earlier := first.setdefault((heading_number(unit.path[0]), number), heading)) != heading:
                        found[unit.id] = (earlier, heading)
        return found

    @cached_property
    def dosed_drugs(self) -> set[str]:
        return {drug for unit in self.units if unit.contains_dose or unit.dose for drug in unit.drugs}

    @cached_property
    def words(self) -> Counter[str]:
        return Counter(word for sentence in self._sentences for word in sentence)

    @cached_property
    def words_after(self) -> dict[str, Counter[str]]:
        return _followers(self._sentences)

    @cached_property
    def words_before(self) -> dict[str, Counter[str]]:
        return _followers([sentence[::-1] for sentence in self._sentences])

    @cached_property
    def words_by_length(self) -> dict[int, list[str]]:
        """The commonest first."""
        found = defaultdict(list)
        for word, _ in self.words.most_common():
            found[len(word)].append(word)
        return found

    @cached_property
    def lines(self) -> Counter[str]:
        return Counter(line for unit in self.units for line in (*unit.path, *unit.body.split("\n")))

    @cached_property
    def _sentences(self) -> list[list[str]]:
        """Each line once, for sub-items repeat their lead-in."""
        return [[fold(word) for word in WORD.findall(line)] for line in self.lines]

    @cached_property
    def doses(self) -> dict[str, list[Dose]]:
        return {unit.id: self._doses_in(unit) for unit in self.units}

    @cached_property
    def doses_by_drug(self) -> dict[str, list[tuple[Unit, Dose]]]:
        found = defaultdict(list)
        for unit in self.units:
            for dose in self.doses[unit.id]:
                if dose.drug and (dose.beside_drug or len(unit.drugs) == 1):
                    found[dose.drug if dose.beside_drug else unit.drugs[0]].append((unit, dose))
        return found

    def _doses_in(self, unit: Unit) -> list[Dose]:
        if unit.type == "dose_row" and unit.dose:
            text = dose_text(unit)
            return [Dose(a, text[a.start : a.end], unit.drugs[0], len(unit.drugs) == 1) for a in find_amounts(text)]
        amounts = find_doses(unit.body)
        mentions = self.drugs.find(unit.body) if amounts else []
        doses = []
        for amount in amounts:
            last = next((mention for mention in reversed(mentions) if mention.end <= amount.start), None)
            between = unit.body[last.end : amount.start] if last else ""
            beside = bool(last) and len(between) < _NEAR and not re.search(r"[;\n+]|\. | или ", between)
            doses.append(Dose(amount, unit.body[amount.start : amount.end], last.name if last else None, beside))
        return doses


def dose_text(unit: Unit) -> str:
    """The text that a unit's `Dose`s point into. In a row's dose, «мг/сут: 5» becomes «5 мг/сут»."""
    return _UNIT_FIRST.sub(r"\2 \1", unit.dose) if unit.type == "dose_row" and unit.dose else unit.body


def _followers(sentences: list[list[str]]) -> dict[str, Counter[str]]:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for word, following in pairwise(sentence):
            found[word][following] += 1
    return found


def _numbers_in(text: str) -> set[str]:
    """Extraction scatters spaces through numbers, so they are read both with and without them."""
    found = set()
    for run in re.findall(r"\d[\d\s.,]*", text):
        for spelling in (run, re.sub(r"\s*([.,])\s*", r"\1", run), "".join(run.split())):
            found.update(NUMBER.findall(spelling))
    return found
