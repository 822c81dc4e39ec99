"""A sentence as a row of terms: numbers, drugs and words, with the small words between them set aside."""

import re
from collections.abc import Iterable
from dataclasses import replace

from klinrek.answer.verify import vocabulary
from klinrek.answer.verify.stems import is_plain, root, stem
from klinrek.answer.verify.terms import ABBREVIATION, DASHES, Term
from klinrek.russian.amounts import Amount, find_amounts
from klinrek.russian.drugs import DrugNames
from klinrek.russian.twins import LOWERED_TO_CYRILLIC
from klinrek.russian.words import fold, is_known, lemma

_PIECE = re.compile(
    r"(?i:\b[вп]/[вмк]\b|\bи/или\b)|[A-ZА-Я]+\d[A-ZА-Яa-zа-я\d]*(?:\.\d+)?"
    r"|\d+(?:[.,]\d+)*|[^\W\d_]+|[+,;:()•\n]|(?<= )[-–—](?= )"
)
_MARKS = frozenset("+,;:()•\n-–—")
# «Один» is left out: it is more often «один из».
_COUNTS = "первый i", "второй два ii", "третий три iii", "четвертый четыре iv", "пятый пять v", "шестой шесть vi"
_NUMERALS = {word: str(number) for number, words in enumerate(_COUNTS, 1) for word in words.split()}
_SHORTEST_NAME = 5
_SHORTEST_DENIED = 7


class Drugs:
    """The built-in names and the units' own. Those of the units are drugs in any context, even «глюкоза»."""

    def __init__(self, own: Iterable[str]) -> None:
        names = set(own)
        self.names = DrugNames(names)
        words = {word for name in names for word in fold(name).split() if len(word) >= _SHORTEST_NAME}
        self._roots = set(map(root, words))

    def starts_in(self, sentence: str) -> set[int]:
        """The offsets at which a word of a drug's name may start."""
        found = {at for mention in self.names.find(sentence) for at in range(mention.start, mention.end)}
        return found | {word.start() for word in _PIECE.finditer(sentence) if root(fold(word[0])) in self._roots}


def terms_in(sentence: str, drugs: Drugs) -> list[Term]:
    amounts = {amount.start: amount for amount in find_amounts(sentence)}
    in_drug = drugs.starts_in(sentence)
    terms: list[Term] = []
    lead, done = ["."], 0
    for piece in _PIECE.finditer(sentence):
        word = fold(piece[0])
        if piece.start() < done:
            continue
        if _is_small(word) and not _is_letter(piece):
            lead.append(word)
            continue
        if piece.start() in amounts or word[0].isdecimal():
            term, done = _number(piece, amounts.get(piece.start()))
        else:
            term = _word(piece[0], piece.start() in in_drug)
        if term.bound and terms and vocabulary.BOUND_WORD.fullmatch(terms[-1].word):
            lead = [word for word in (*terms[-1].lead, terms.pop().word, *lead) if word != "не"]
        term.lead, lead = tuple(lead), []
        terms.append(term)
    _set_places(terms, tuple(lead))
    _set_denials(terms, tuple(lead))
    return [each for term in terms for each in _as_advice(term)]


def _as_advice(term: Term) -> list[Term]:
    """«Не ходите» and «рекомендуется не ходить» are «нельзя ходить»."""
    if term.kind == "advice" or term.lead[-1:] != ("не",) or {"чтобы", "если"}.intersection(term.lead):
        return [term]
    if term.part != "INFN" and not vocabulary.IMPERATIVE.fullmatch(term.word):
        return [term]
    advice = replace(term, kind="advice", key="advice", denied=True, near={})
    return [advice, replace(term, denied=False, plain=is_plain(term.word), lead=())]


def _is_small(word: str) -> bool:
    return word in _MARKS or word in vocabulary.GLUE or bool(vocabulary.NEGATION.fullmatch(word))


def _is_letter(piece: re.Match[str]) -> bool:
    """The «С» of «гепатит С» is no preposition."""
    before = piece.string[max(piece.start() - 2, 0) : piece.start()]
    return len(piece[0]) == 1 and piece[0].isupper() and before[:1].islower()


def _number(piece: re.Match[str], amount: Amount | None) -> tuple[Term, int]:
    sentence, start, end = piece.string, piece.start(), amount.end if amount else piece.end()
    printed, before = sentence[start:end], fold(sentence[max(start - 40, 0) : start])
    key = f"{amount.numbers or printed} {amount.unit}" if amount else printed.replace(",", ".")
    bound = next((name for pattern, name in vocabulary.BOUNDS if pattern.search(before)), "")
    if amount and len(amount.numbers) > 1 and before.endswith("от "):  # «От 5 до 10 мг» is the range «5–10 мг».
        bound = ""
    if after := vocabulary.BOUND_AFTER.match(sentence, end):
        bound, end = "at least" if after[1] else "at most", after.end()
    return Term("number", key, printed, unit=amount.unit if amount else "", bound=bound), end


def _word(printed: str, is_drug: bool) -> Term:
    word = fold(printed)
    if vocabulary.FORBIDS.fullmatch(word):
        return Term("advice", "advice", printed, denied=True)
    if vocabulary.GIVES.fullmatch(word) or vocabulary.ADVISES.fullmatch(word):
        return Term("advice", "advice", printed)
    if (decisive := vocabulary.DECISIVE_WORD.fullmatch(word)) and decisive.lastindex:
        return Term("decisive", list(vocabulary.DECISIVE)[decisive.lastindex - 1], printed)
    if number := _NUMERALS.get(lemma(word)):
        return Term("number", number, printed)
    if is_drug and not is_plain(word):
        return Term("drug", root(word), printed)
    if len(word) == 1 or ABBREVIATION.fullmatch(printed):
        stray = printed.islower() and not printed.isascii()
        return Term("name", word.translate(LOWERED_TO_CYRILLIC), printed, plain=stray)
    denied = word.startswith("не") and len(word) > _SHORTEST_DENIED and is_known(word[2:])
    word = word[2:] if denied else word
    allows = bool(vocabulary.MAY.fullmatch(word))
    # A word that no dictionary has may be a drug that no list has.
    if not is_known(word):
        return Term("name", stem(word), printed, denied)
    return Term("word", stem(word), printed, denied, plain=not denied and (is_plain(word) or allows))


def _set_places(terms: list[Term], last_words: tuple[str, ...]) -> None:
    """A bracket that is never closed does not count."""
    clause, opened = 0, []
    for at, lead in enumerate([*(term.lead for term in terms), last_words]):
        for mark in lead:
            clause += mark in ",;\n"
            if mark == "(":
                opened.append(at)
            elif mark == ")" and opened:
                for term in terms[opened.pop() : at]:
                    term.depth += 1
        for term in terms[at : at + 1]:
            clause += term.kind == "advice" and lead == ("и",)  # «Может применяться при… и должен, если…».
            term.clause = clause


def _set_denials(terms: list[Term], last_words: tuple[str, ...]) -> None:
    for at, lead in enumerate([*(term.lead for term in terms), (*last_words, ";")]):
        denial = ""
        for word in lead:
            if vocabulary.NEGATION.fullmatch(word):
                denial = word
            elif word in (",", ";", ")", "и", "или", *DASHES):
                # «Если жалоб нет,» denies the word before; «с едой или без,» denies nothing.
                if at and denial == lead[0] != "без":
                    _deny(terms[at - 1 : at], denial)
                denial = ""
        if denial:
            _deny(terms[at:], denial)


def _deny(terms: list[Term], denial: str) -> None:
    """The first of them; but in «без видимых причин» it is the noun, and «не имеющим жалоб» is «без жалоб»."""
    term, *rest = terms
    if rest and set(rest[0].lead) <= {"быть"}:
        if vocabulary.PASSES_DENIAL.fullmatch(term.word):
            return _deny(rest, "без")
        if denial != "не" and vocabulary.GENITIVE_ADJECTIVE.fullmatch(term.word):
            return _deny(rest, denial)
    term.denied, term.plain = not term.denied, False
    return None
