"""A document's text as tokens: its words, its abbreviations both ways, and the phrases that synonyms know."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from klinrek.index.abbreviations import abbreviations_of
from klinrek.index.format import IN_HEADING, SAME_PLACE
from klinrek.index.marks import DEFINES, DRUG, NUMBER, TIME, is_time
from klinrek.index.phrases import synonym_phrases
from klinrek.model.headings import heading_number, without_number
from klinrek.model.units import Unit
from klinrek.publication.volumes import Volume
from klinrek.russian.terms import phrase_term, term_of, words_of

# The template's long headings list all that a section might hold; only their beginning says what it is.
_BOILERPLATE = re.compile(
    r",?\s+(?:включая|в том числе|медицинские показания|(?:по )?заболевани[яю] или состояни[яю]|\(групп).*",
    re.IGNORECASE | re.DOTALL,
)
_EXCLUDED = re.compile(r"\b(?:кроме|исключая|за исключением)\b[^)]*", re.IGNORECASE)
_HEADINGS_USED = 4
_SHORTEST_PASSAGE = 6
# What a unit is counts as a word of its heading, so «доза» finds a dose that is not called one.
_KIND_WORDS = {"scale": "шкала", "algorithm": "алгоритм", "criteria": "критерии"}
_DEFINITION = re.compile(
    r"(?:^|(?<=[.;] ))[А-ЯЁA-Z][^.;:\n–—]{1,80}? [–—‒-](?= [а-яё])|[–—‒-] это\b|представля[ею]т собой"
    r"|\b(?:называ|понима|счита|диагностиру|подразумева)(?:ют|ется|ются)\b|говорят о|определя[ею]тся как",
    re.MULTILINE,
)


class Token(NamedTuple):
    term: str
    flags: int


class Analyser:
    """`known` gives the terms of words that were met before, which spares the dictionary."""

    def __init__(self, volume: Volume, phrases: Iterable[str], known: dict[str, str]) -> None:
        self.words: dict[str, str] = {}
        self._known = known
        self._volume = volume
        self._headings: dict[str, list[Token]] = {}
        self._expansions = {short: self._terms(long) for short, long in abbreviations_of(volume.units).items()}
        names = {name for unit in volume.units for name in unit.drugs}
        self._drugs = {term for name in names for term in self._terms(name)[:1]}
        self._phrases = synonym_phrases(tuple(phrases)).with_more(
            (phrase_term(long), self._terms(short))
            for short, long in self._expansions.items()
            if long and len(short) > 1
        )
        self._readings: dict[str, list[tuple[str, list[Token]]]] = {}

    def unit(self, unit: Unit) -> list[Token]:
        headings = [*map(_telling_part, unit.path[-_HEADINGS_USED:]), _KIND_WORDS.get(unit.type, "")]
        headings.append("доза" if unit.contains_dose or unit.dose else "")
        headings.append((unit.term or "") if unit.type == "definition" else "")
        named = [name for name in (unit.term, unit.title) if name and name not in unit.text]
        steps = [step.text for step in unit.steps]
        tokens = [token for heading in headings for token in self._heading(heading)]
        if _defines_the_disease(unit):
            tokens += [Token(DEFINES, IN_HEADING)] * 2
        text, start = "\n".join([*named, unit.body, *steps]), 0
        for found in _DEFINITION.finditer(text):
            tokens += [*self.tokens(text[start : found.end()]), Token(DEFINES, 0)]
            start = found.end()
        return tokens + self.tokens(text[start:])

    def title(self) -> list[Token]:
        return self.tokens(_EXCLUDED.sub("", self._volume.doc.title or ""))

    def ages(self) -> set[str]:
        """«Дети» or «взрослые», which tell apart two guidelines of one title."""
        return set(self._terms(self._volume.age_group or ""))

    def codes(self) -> set[str]:
        """ICD-10 codes, each with its three-character category."""
        return {code for term in self._terms(" ".join(self._volume.doc.icd10)) for code in (term, term[:3])}

    def tokens(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        terms = [""]
        for word in words_of(text):
            for term, own in self._readings[word] if word in self._readings else self._read(word):
                before = terms[-1]
                terms.append(term)
                tokens += own
                if before[:1].isdigit() and is_time(term):
                    tokens.append(Token(TIME, SAME_PLACE))
                if (before, term) in self._phrases.neighbours:
                    tokens += [Token(other, SAME_PLACE) for other in self._phrases.ending(terms) if other != term]
        return tokens

    def _read(self, word: str) -> list[tuple[str, list[Token]]]:
        """A word's terms, each with the tokens that it gives wherever it stands."""
        self._readings[word] = []
        for term in filter(None, self._expansions.get(word) or (self._term(word),)):
            marks = [NUMBER] if term[0].isdigit() else [DRUG] if term in self._drugs else []
            others = [*marks, *(other for other in self._phrases.stands_for.get(term, ()) if other != term)]
            self._readings[word].append((term, [Token(term, 0), *(Token(other, SAME_PLACE) for other in others)]))
        return self._readings[word]

    def _heading(self, heading: str) -> list[Token]:
        if heading not in self._headings:
            self._headings[heading] = [Token(term, flags | IN_HEADING) for term, flags in self.tokens(heading)]
        return self._headings[heading]

    def _terms(self, text: str) -> list[str]:
        return [term for word in words_of(text) if (term := self._term(word))]

    def _term(self, word: str) -> str:
        if word not in self.words:
            self.words[word] = self._known[word] if word in self._known else term_of(word)
        return self.words[word]


def _telling_part(heading: str) -> str:
    words = _BOILERPLATE.sub("", without_number(heading))
    return "Коды МКБ-10" if words.lower().startswith("особенности кодирования") else words


def _defines_the_disease(unit: Unit) -> bool:
    return bool(unit.path) and without_number(unit.path[-1]).startswith("Определение заболевания")


def prior_of(unit: Unit, for_patients: bool) -> float:
    """How much a match in this unit counts. Some units only repeat others, and some say nothing of the disease."""
    if unit.type in ("prose", "patient_info") and len(unit.text.split()) < _SHORTEST_PASSAGE:
        return 0.6
    if for_patients or unit.type in ("recommendation", "definition") or _defines_the_disease(unit):
        return 1.0
    if unit.type == "abbreviation" or (unit.path and heading_number(unit.path[0]) in ("А2", "A2")):
        return 0.6
    return {"prose": 0.97, "quality_criterion": 0.85, "patient_info": 0.85, "figure": 0.8}.get(unit.type, 0.9)
