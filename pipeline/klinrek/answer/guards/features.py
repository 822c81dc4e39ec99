"""A message as the learned opinion sees it: several readings of it, each a set of features.

A cry for help may be one sentence of a long letter, or the story before a calm question. So the message is read
whole and in parts, and the most alarming reading counts.
"""

from functools import lru_cache
from itertools import groupby, pairwise

from klinrek.answer.guards.frames import ASKING, is_a_call, is_reported, seeks_triage
from klinrek.answer.guards.message import Message
from klinrek.answer.guards.names import strange_names
from klinrek.answer.guards.tokens import Word
from klinrek.answer.guards.vitals import readings

_FORMS = frozenset({"VERB", "INFN", "NOUN", "ADJF", "ADVB", "past", "pres", "futr", "perf", "1per", "3per", "impr"})
_AGREEMENT = frozenset({"accs", "gent", "femn", "plur", "Apro", "Anum", "NUMR"})
_SMALL_WORDS = frozenset({"PREP", "NPRO", "CONJ", "PRCL", "ADVB", "PRED"})
_SHORTEST_PART = 3
_LONGEST_SENTENCE = 12
_STRETCH = 8
_STEM = 5


def features(message: Message) -> list[set[str]]:
    at_word = _by_word(message)
    questions = {cue.start for name in ASKING for cue in message.cues(name)}
    whole = range(len(message.tokens))
    found = [_reading(at_word, "whole", asks=not (is_a_call(message) or seeks_triage(message)))]
    for part in _parts(message, questions):
        if len(part) >= _SHORTEST_PART and part != whole:
            found.append(_reading(at_word[part.start : part.stop], "part", asks=not questions.isdisjoint(part)))
    return found


def _reading(at_word: list[set[str]], extent: str, asks: bool) -> set[str]:
    found = set().union(*at_word)
    mode = "asked" if asks else "told"
    return found | {f"{mode}:{feature}" for feature in found if feature[0] == "@"} | {"always", extent, mode}


def _parts(message: Message, questions: set[int]) -> set[range]:
    """The story before the first question; each sentence; and overlapping stretches of one that runs on."""
    parts = {range(min(questions, default=0))}
    for _, group in groupby(range(len(message.tokens)), lambda at: message.tokens[at].sentence):
        sentence = list(group)
        start, stop = sentence[0], sentence[-1] + 1
        parts.add(range(start, stop))
        if len(sentence) > _LONGEST_SENTENCE:
            parts.update(range(at, min(at + _STRETCH, stop)) for at in range(start, stop, _STRETCH // 2))
    return parts


def _by_word(message: Message) -> list[set[str]]:
    found = [_in_its_place(message, at) for at in range(len(message.tokens))]
    for at, (first, second) in enumerate(pairwise(token.word for token in message.tokens)):
        found[at].add(f"pair:{first.lemma} {second.lemma}")
        if first.grammar & _SMALL_WORDS and message.same_clause(at, at + 1):
            found[at].update(f"pair:{first.text} {name}" for name in _sets(second))
    for name, cue in message.all_cues():
        found[cue.start].add(f"{'reported' if is_reported(message, cue) else 'spoken of'}:{name}")
    for cue in readings(message)[1]:
        found[cue.start].add("reported:reading")
    for strange in strange_names(message):
        found[strange.at].add(f"name:{strange.guess}")
    return found


def _in_its_place(message: Message, at: int) -> set[str]:
    word = message.tokens[at].word
    # «Не синеет» shares nothing with «синеет», nor «не дышит» with «дышит».
    if message.is_denied((at,)):
        return {f"denied:{name}" for name in (word.lemma, f"{word.text[:_STEM]}*", "anything", *_sets(word))}
    found = set(_of_word(word))
    # «Вечернюю пропустить?», «розовые закончились»: the thing itself is left unsaid.
    near = (message.tokens[other].word for other in (at - 1, at + 1, at + 2) if message.same_clause(at, other))
    if word.grammar & {"ADJF", "NUMR"} and not any("NOUN" in other.grammar for other in near):
        found.add(f"no noun:{','.join(sorted(word.grammar & _AGREEMENT))}")
    return found


def _sets(word: Word) -> list[str]:
    return [term for term in word.terms if term[0] == "@"]


@lru_cache(maxsize=20_000)
def _of_word(word: Word) -> tuple[str, ...]:
    edged = f"<{word.text}>"
    letters = (f"letters:{edged[at : at + size]}" for size in (3, 4, 5) for at in range(len(edged) - size + 1))
    return (
        f"word:{word.text}",
        f"lemma:{word.lemma}",
        f"form:{','.join(sorted(word.grammar & _FORMS))}",
        *_sets(word),
        *letters,
    )
