"""Text as a row of terms, each with what the check compares: what it is, whether it is denied, what stands near."""

import re
from dataclasses import dataclass, field
from typing import Literal

from klinrek.answer.verify import vocabulary
from klinrek.russian.amounts import Amount, find_amounts
from klinrek.russian.citations import without_citations
from klinrek.russian.drugs import DrugNames
from klinrek.russian.words import fold, is_known, lemma

Kind = Literal["number", "drug", "name", "decisive", "advice", "word"]

_PIECE = re.compile(r"\b[вп]/[вмк]\b|\d+(?:[.,]\d+)*|[^\W\d_]+")
# A list stays one sentence with its lead-in, whose «не рекомендуется» governs every item.
_SENTENCE_END = re.compile(r"(?<=[.!?»])\s+(?=[«#]?[А-ЯЁA-Z])|(?<![:;,])\n(?=[«#]?[А-ЯЁA-Z])")
_ENDINGS = re.compile(r"(?<=.{4})(?:[аеиоуыюяйь]|[аеиоыя][мх]|ов|[ое]го)+$")
_STEM = 5
_REACH = 5


@dataclass
class Term:
    kind: Kind
    key: str
    """Equal for two forms of one thing."""
    printed: str
    denied: bool = False
    bound: str = ""
    """Of a number: «at most» or «at least»."""
    against: bool = False
    """The advice that governs it is against."""
    drug: str | None = None
    """Of a number: the key of the drug that it belongs to."""
    near: dict[tuple[str, bool], float] = field(default_factory=dict)
    """The keys before and after it, the closest weighing most."""


def read_terms(text: str, drugs: DrugNames) -> list[Term]:
    terms: list[Term] = []
    last_drug = None
    for sentence in _SENTENCE_END.split(without_citations(text)):
        found = _merged_advice(_terms(re.sub(r"[^\S\n]+", " ", sentence), drugs))
        _set_direction(found)
        _set_neighbours(found)
        last_drug = _set_drugs(found, last_drug)
        terms += found
    return terms


def _terms(sentence: str, drugs: DrugNames) -> list[Term]:
    amounts = {amount.start: amount for amount in find_amounts(sentence)}
    in_drug = {at for mention in drugs.find(sentence) for at in range(mention.start, mention.end)}
    terms: list[Term] = []
    denied, done = False, 0
    for piece in _PIECE.finditer(sentence):
        word = fold(piece[0])
        if piece.start() < done:
            continue
        if word in vocabulary.NEGATIONS:
            denied = True
        elif (amount := amounts.get(piece.start())) or word[0].isdecimal():
            done = amount.end if amount else piece.end()
            terms.append(_number(sentence, piece.start(), done, amount))
            terms[-1].denied, denied = denied, False
        elif word not in vocabulary.GLUE:
            terms.append(_word(piece[0], piece.start() in in_drug, denied))
            denied = False
    if denied and terms:
        terms[-1].denied = True
    return terms


def _number(sentence: str, start: int, end: int, amount: Amount | None) -> Term:
    printed, before = sentence[start:end], fold(sentence[max(start - 40, 0) : start])
    key = f"{amount.numbers or printed} {amount.unit}" if amount else printed.replace(",", ".")
    bound = next((name for pattern, name in vocabulary.BOUNDS if pattern.search(before)), "")
    # «От 5 до 10 мг» is the range «5–10 мг».
    ranged = bool(amount and len(amount.numbers) > 1 and before.endswith("от "))
    return Term("number", key, printed, bound="" if ranged else bound)


def _word(printed: str, is_drug: bool, denied: bool) -> Term:
    word = fold(printed)
    if vocabulary.FORBIDS.fullmatch(word):
        return Term("advice", "advice", printed, not denied)
    if vocabulary.ADVISES.fullmatch(word) or (denied and vocabulary.GIVES.fullmatch(word)):
        return Term("advice", "advice", printed, denied)
    if (decisive := vocabulary.DECISIVE_WORD.fullmatch(word)) and decisive.lastindex:
        return Term("decisive", list(vocabulary.DECISIVE)[decisive.lastindex - 1], printed, denied)
    if is_drug:
        return Term("drug", _ENDINGS.sub("", word), printed, denied)
    # A word that no dictionary has may be a drug that no list has; «гипо-» and «гипер-» differ by two letters.
    if not is_known(word) or word.startswith(("гипо", "гипер")) or (len(word) > 1 and printed.isupper()):
        return Term("name", _ENDINGS.sub("", word), printed, denied)
    if word.startswith("не") and len(word) > _STEM + 2 and is_known(word[2:]):
        word, denied = word[2:], not denied
    return Term("word", _ENDINGS.sub("", lemma(word))[:_STEM], printed, denied)


def _merged_advice(terms: list[Term]) -> list[Term]:
    """«Рекомендуется не применять» and «следует избегать» are each one piece of advice, and it is against."""
    merged: list[Term] = []
    for term in terms:
        if merged and merged[-1].kind == term.kind == "advice":
            merged[-1].denied ^= term.denied
        else:
            merged.append(term)
    return merged


def _set_direction(terms: list[Term]) -> None:
    """Advice governs what follows it; the first of a sentence also governs what comes before."""
    against = next((term.denied for term in terms if term.kind == "advice"), False)
    for term in terms:
        term.against = against = term.denied if term.kind == "advice" else against


def _set_neighbours(terms: list[Term]) -> None:
    """The drugs of a list may come in any order, so they do not count as each other's neighbours."""
    for at, term in enumerate(terms):
        for after, side in (
            (False, terms[max(at - 4 * _REACH, 0) : at][::-1]),
            (True, terms[at + 1 : at + 4 * _REACH]),
        ):
            others = [other for other in side if not other.kind == term.kind == "drug"][:_REACH]
            for distance, other in enumerate(others, 1):
                term.near.setdefault((other.key, after), 1 / distance)


def _set_drugs(terms: list[Term], last: str | None) -> str | None:
    """A number belongs to the drug named last before it, or else to the first one of its sentence."""
    last = next((term.key for term in terms if term.kind == "drug"), last)
    for term in terms:
        last = term.key if term.kind == "drug" else last
        term.drug = last
    return last
