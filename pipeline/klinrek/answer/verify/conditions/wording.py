"""Which words of a condition a statement must have, and when it has them."""

import re
from collections.abc import Iterator
from itertools import pairwise, permutations, takewhile

from klinrek.answer.verify import vocabulary
from klinrek.answer.verify.conditions.phrases import OR, Phrase, is_another_group
from klinrek.answer.verify.terms import Term

_PREPOSITIONS = ("при", "с", "со", "у", "в", "на", "к", "без", "случае", "если", "когда", "которых")
_ANY = re.compile(r"люб(?:о[йм]|ых|ого)|всех")
_GRAVE = re.compile(
    r"профилактики|легко[гй].*|(?:(?:средне|не)?тяжел|(?:не)?осложненн|резистентн|рецидив|метастат).*"
    r"|(?:положительн|отрицательн).*"
)
_GLOSS = 6


class Title:
    """What a guideline's title says need not be repeated, because the source line shows it."""

    def __init__(self, terms: list[Term]) -> None:
        self.terms = terms
        # «У детей и взрослых» does not say which of them a sentence is about.
        several = any(term.follows("и", "или", ",") for term in terms)
        self._keys = {term.key for term in terms if not several or (term.kind != "decisive" and term.part == "NOUN")}

    def gives(self, term: Term) -> bool:
        if term.kind != "number":
            return term.key in self._keys or abbreviates(term, self.terms)
        # The «1» of «СД 1», but not of «1-й линии».
        beside = (other for other in (term.before, term.after) if other and other.kind != "number")
        return term.key in self._keys and any(map(self.gives, beside))


def abbreviates(term: Term, words: list[Term]) -> bool:
    """Whether the term is the initials of some of these words in a row."""
    return term.is_abbreviation and term.word in "".join(word.word[0] for word in words if not word.is_abbreviation)


def lacking(phrases: list[Phrase], said: list[Term], title: Title) -> Term | None:
    """The first word of these conditions that is not said. Of «при А или Б», either is enough."""
    for phrase in phrases:
        words = needed(phrase)
        missing = [term for term in words if not (title.gives(term) or _is_said(term, said))]
        for one, other in _alternatives(phrase) if missing else ():
            if not set(words).isdisjoint(other) and set(missing).isdisjoint(other):
                missing = [term for term in missing if term not in one]
        if missing:
            return missing[0]
    return None


def needed(phrase: Phrase) -> list[Term]:
    """Not the glosses in brackets, though a threshold there is; nor what follows «любой»."""
    found, universal = [], False
    for term in phrase.terms:
        universal = (universal and not term.lead) or bool(_ANY.fullmatch(term.word))
        gloss = term.depth > phrase.first.depth and not (term.unit or term.bound)
        mere_aim = phrase.sort == "purpose" and phrase.alone and not _GRAVE.fullmatch(term.word)
        spared = (universal or mere_aim) and not term.key.startswith("who:")
        if term.tells and not (gloss or spared or vocabulary.SALT.fullmatch(term.word)):
            found.append(term)
    return found


def _is_said(term: Term, said: list[Term]) -> bool:
    stand_ins = {other.key for other in _glosses(term)}
    same = any((other.key, other.bound) == (term.key, term.bound) or other.key in stand_ins for other in said)
    return same or abbreviates(term, said)


def _glosses(term: Term) -> Iterator[Term]:
    """What the source itself gives for the word, in brackets: a synonym, an abbreviation or a threshold."""
    rest = term.row[term.at + 1 :]
    yield from (each for each in takewhile(lambda each: each.depth > term.depth, rest) if each.tells and not each.unit)
    for each in takewhile(lambda each: set(each.lead) <= {"("}, rest[:_GLOSS]):
        if each.depth > term.depth and each.is_abbreviation and term.word[0] in each.word:
            yield each
    if term.kind == "decisive" or term.part == "ADJF":
        yield from (each for each in rest[:_GLOSS] if each.bound and each.depth > term.depth)


def _alternatives(phrase: Phrase) -> Iterator[tuple[list[Term], ...]]:
    """Each pair of stretches either of which is enough, both ways round."""
    terms = [term for term in phrase.terms if term.depth == phrase.first.depth]
    for at, term in enumerate(terms[1:], 1):
        if term.follows(*OR) or is_another_group(term):
            yield from permutations(_choices(terms, at), 2)
    # Indications are listed with bare commas, while requirements have «и».
    items = _items(terms, ",")
    bare = all(set(first.lead) <= {",", ")", *OR} and first.part != "PRTF" for first, *_ in items[1:])
    if phrase.sort == "when" and bare and not any(term.follows("и") for term in items[-1]):
        yield from permutations(items, 2)


def _choices(terms: list[Term], at: int) -> list[list[Term]]:
    """Those that the «или» before the term `at` joins: it reaches back to the preposition that it repeats."""
    before, (term, *after) = terms[:at], terms[at:]
    repeated = [word for word in term.lead if word in _PREPOSITIONS]
    if repeated or term.follows("также") or term.plain:
        start = 0 if term.follows("также") else _last_after(before, *repeated)
        return [before[start:], [term, *takewhile(lambda each: not each.follows(","), after)]]
    listed = _items(before[_last_after(before, *_PREPOSITIONS) :], ",", *OR)
    return [*listed, [term, *takewhile(lambda each: not each.lead, after)]]


def _last_after(terms: list[Term], *words: str) -> int:
    return max((at for at, term in enumerate(terms) if term.follows(*words)), default=0)


def _items(terms: list[Term], *dividers: str) -> list[list[Term]]:
    starts = [at for at, term in enumerate(terms) if not at or term.follows(*dividers)]
    return [terms[start:end] for start, end in pairwise([*starts, len(terms)])]
