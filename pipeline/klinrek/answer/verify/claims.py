"""Text as a row of terms, each with what the check compares: what it is, whether it is denied, what stands near."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from klinrek.answer.verify import vocabulary
from klinrek.russian.amounts import Amount, find_amounts
from klinrek.russian.citations import without_citations
from klinrek.russian.drugs import DrugNames
from klinrek.russian.words import fold, is_known, lemma

Kind = Literal["number", "drug", "name", "decisive", "advice", "word"]

_PIECE = re.compile(r"\b[вп]/[вмк]\b|\d+(?:[.,]\d+)*|[^\W\d_]+|[+,;)]")
# A list stays one sentence with its lead-in, whose «не рекомендуется» governs every item.
_SENTENCE_END = re.compile(r"(?<=[.!?»])\s+(?=[«#]?[А-ЯЁA-Z])|(?<![:;,])\n(?=[«#]?[А-ЯЁA-Z])")
_CASE_OF_NUMBER = re.compile(r"(?<=\d)-(?:и|ти|ми|х|ух|ех)\b")
_ENDINGS = re.compile(r"(?<=.{4})(?:[аеиоуыюяйь]|[аеиоыя][мх]|ов|[ое]го)+$")
DRUG_WEIGHT = 2
_STAGE_WEIGHT = 4
_FAR_WEIGHT = 0.01
_STEM = 5
_REACH = 20
_CLOSE = 5
_LONGEST_LIST = 40


@dataclass
class Term:
    kind: Kind
    key: str
    """Equal for two forms of one thing."""
    printed: str
    denied: bool = False
    unit: str = ""
    bound: str = ""
    """Of a number: «at most» or «at least»."""
    clause: int = 0
    sentence: str = ""
    against: bool | None = False
    """The advice that governs it is against. None when it opens a sentence that advises both ways."""
    drug: str | None = None
    """Of a number: the key of the drug that it belongs to."""
    near: dict[tuple[str, bool], float] = field(default_factory=dict)
    """The keys before and after it, the closest weighing most."""


class Drugs:
    """The built-in names and the units' own. Those of the units are drugs in any context, even «глюкоза»."""

    def __init__(self, own: Iterable[str]) -> None:
        names = set(own)
        self.names = DrugNames(names)
        self._roots = {_root(word) for name in names for word in fold(name).split() if len(word) >= _STEM}

    def starts_in(self, sentence: str) -> set[int]:
        """The offsets at which a word of a drug's name may start."""
        found = {at for mention in self.names.find(sentence) for at in range(mention.start, mention.end)}
        return found | {word.start() for word in _PIECE.finditer(sentence) if _root(fold(word[0])) in self._roots}


def read_terms(text: str, drugs: Drugs) -> list[Term]:
    terms: list[Term] = []
    last_drug = None
    for sentence in _SENTENCE_END.split(_CASE_OF_NUMBER.sub("", without_citations(text))):
        found = _merged_advice(_terms(re.sub(r"[^\S\n]+", " ", sentence), drugs))
        _set_direction(found)
        _set_exceptions(found)
        _set_neighbours(found)
        _set_stages(found)
        last_drug = _set_drugs(found, last_drug)
        terms += found
    return terms


def _terms(sentence: str, drugs: Drugs) -> list[Term]:
    amounts = {amount.start: amount for amount in find_amounts(sentence)}
    in_drug = drugs.starts_in(sentence)
    terms: list[Term] = []
    denied, lacking, done, clause = False, False, 0, 0
    for piece in _PIECE.finditer(sentence):
        word = fold(piece[0])
        if piece.start() < done or word in vocabulary.GLUE:
            continue
        if word in ",;)":
            # A «без» that closes its clause («с едой или без») must not reach the next one.
            denied, clause = False, clause + (word != ")")
        elif vocabulary.NEGATION.fullmatch(word):
            denied, lacking = True, word not in ("не", "ни")
        else:
            amount = amounts.get(piece.start())
            done = amount.end if amount else piece.end()
            if amount or word[0].isdecimal():
                term = _number(sentence, piece.start(), done, amount, denied)
            else:
                term = _word(piece[0], piece.start() in in_drug, denied)
            if term.bound and terms and vocabulary.BOUND_WORD.fullmatch(fold(terms[-1].printed)):
                terms.pop()
            term.clause, term.sentence = clause, sentence
            # «Без видимых причин» denies the noun too.
            denied = denied and lacking and bool(vocabulary.GENITIVE_ADJECTIVE.fullmatch(word))
            terms.append(term)
    if denied and terms:
        terms[-1].denied = True
    return terms


def _number(sentence: str, start: int, end: int, amount: Amount | None, denied: bool) -> Term:
    printed, before = sentence[start:end], fold(sentence[max(start - 40, 0) : start])
    key = f"{amount.numbers or printed} {amount.unit}" if amount else printed.replace(",", ".")
    bound = next((name for pattern, name in vocabulary.BOUNDS if pattern.search(before)), "")
    # «От 5 до 10 мг» is the range «5–10 мг».
    ranged = bool(amount and len(amount.numbers) > 1 and before.endswith("от "))
    return Term("number", key, printed, denied, amount.unit if amount else "", bound="" if ranged else bound)


def _word(printed: str, is_drug: bool, denied: bool) -> Term:
    word = fold(printed)
    if vocabulary.FORBIDS.fullmatch(word):
        return Term("advice", "advice", printed, not denied)
    gives = vocabulary.GIVES.fullmatch(word) or (denied and vocabulary.TO_GIVE.fullmatch(word))
    if gives or vocabulary.ADVISES.fullmatch(word):
        return Term("advice", "advice", printed, denied)
    if (decisive := vocabulary.DECISIVE_WORD.fullmatch(word)) and decisive.lastindex:
        return Term("decisive", list(vocabulary.DECISIVE)[decisive.lastindex - 1], printed, denied)
    if is_drug:
        return Term("drug", _root(word), printed, denied)
    if word.startswith("не") and len(word) > _STEM + 2 and is_known(word[2:]):
        word, denied = word[2:], not denied
    # A word that no dictionary has may be a drug that no list has; «гипо-» and «гипер-» differ by two letters.
    if (
        (word.isalpha() and not is_known(word))
        or word.startswith(("гипо", "гипер"))
        or (len(word) > 1 and printed.isupper())
    ):
        return Term("name", _root(word), printed, denied)
    return Term("word", _root(lemma(word))[:_STEM], printed, denied)


def _root(word: str) -> str:
    return _ENDINGS.sub("", word)


def _merged_advice(terms: list[Term]) -> list[Term]:
    """«Рекомендуется не применять» and «следует избегать» are each one piece of advice, and it is against."""
    merged: list[Term] = []
    for term in terms:
        if merged and merged[-1].kind == term.kind == "advice" and term.printed.endswith(("ть", "ться")):
            merged[-1].denied ^= term.denied
        else:
            merged.append(term)
    return merged


def _set_direction(terms: list[Term]) -> None:
    """Advice governs its own clause and what follows; the first of a sentence also governs what comes before."""
    advice = [term for term in terms if term.kind == "advice"]
    both_ways = len({term.denied for term in advice}) > 1
    first_of_clause = {term.clause: term for term in reversed(advice)}
    governing, advised = advice[0] if advice else None, False
    for term in terms:
        advised |= term.kind == "advice"
        governing = term if term.kind == "advice" else first_of_clause.pop(term.clause, governing)
        undecided = both_ways and not advised and term.kind != "drug"
        term.against = None if undecided else bool(governing and governing.denied)


def _set_exceptions(terms: list[Term]) -> None:
    excepted = False
    for term in terms:
        excepted = (excepted and term.kind != "advice") or bool(vocabulary.EXCEPT.fullmatch(fold(term.printed)))
        if excepted and term.against:
            term.against = False if term.kind == "drug" else None


def _set_stages(terms: list[Term]) -> None:
    """«Начальная» or «максимальная» says more of the next number than any other neighbour."""
    stage = None
    for term in terms:
        stage = next((name for word, name in vocabulary.STAGES.items() if word.fullmatch(fold(term.printed))), stage)
        if stage and term.kind == "number":
            term.near[stage, False], stage = _STAGE_WEIGHT, None


def _set_neighbours(terms: list[Term]) -> None:
    for at, term in enumerate(terms):
        before, after = terms[max(at - _LONGEST_LIST, 0) : at][::-1], terms[at + 1 : at + _LONGEST_LIST]
        for side in (before, after):
            # The drugs of a list may come in any order, so they are not each other's neighbours.
            others = [other for other in side if not other.kind == term.kind == "drug"][:_REACH]
            for distance, other in enumerate(others, 1):
                # Far words only tell apart sentences that are alike nearby.
                weight = _weight(term, other) / distance if distance <= _CLOSE else _FAR_WEIGHT
                key = f"не {other.key}" if other.denied and other.kind != "advice" else other.key
                term.near.setdefault((key, side is after), weight)


def _weight(term: Term, neighbour: Term) -> float:
    """A drug is the most telling neighbour, but one of another clause says little of a piece of advice."""
    if neighbour.kind != "drug":
        return 1
    return 1 / DRUG_WEIGHT if term.kind == "advice" and term.clause != neighbour.clause else DRUG_WEIGHT


def _set_drugs(terms: list[Term], last: str | None) -> str | None:
    """A number belongs to the drug named last before it, or else to the first one of its sentence."""
    last = next((term.key for term in terms if term.kind == "drug"), last)
    for term in terms:
        last = term.key if term.kind == "drug" else last
        term.drug = last
    return last
