"""How much a word of a question says about its subject."""

import re
from functools import cache
from typing import Literal

from klinrek.russian.terms import VARIANT, is_russian, term_of
from klinrek.russian.words import fold, is_known, part_of_speech

Kind = Literal["special", "noun", "adjective", "verb", "number", "frame"]

# Words that shape a question, whatever it is about.
_FRAME_WORDS = """
    можно нужно надо нужен должен стоит следует необходимо рекомендуется рекомендовано рекомендация делать сделать
    хотеть знать бывает иметь считать правильно обычно лучше вопрос случай пациент больной человек сколько очень более
    минздрав кр гайдлайн согласно коллега смысл повод куча мужик муж жена мама папа
"""
# Nouns of titles that do not tell one disease from another.
_GENERIC_WORDS = """
    болезнь заболевание синдром состояние расстройство нарушение недостаточность инфекция вирус рак опухоль
    новообразование травма повреждение перелом действие тип орган взрослый ребенок женщина мужчина пациент
    лечение терапия диагностика профилактика
"""
_GROUPS_APART = """
    ребенок детский подросток новорожденный младенец грудничок грудник малыш малышка годовалый дошкольник школьник
    мальчик девочка беременная лактация вскармливание кормящая
"""
_DESCRIBES = re.compile(r"(?:[ыи]й|ая|ое|ые|[ыи]х|ого|ому|ую|[^аеиоу]н(?:ой|ом|ым)|ся|ть)$")
_KINDS: dict[str, Kind] = {
    "NOUN": "noun",
    **dict.fromkeys(("ADJF", "ADJS", "PRTF"), "adjective"),
    **dict.fromkeys(("VERB", "INFN", "PRTS", "GRND", "ADVB", "COMP"), "verb"),
}


@cache
def _terms(words: str) -> frozenset[str]:
    return frozenset(map(term_of, words.split()))


def is_generic(word: str) -> bool:
    return term_of(word) in _terms(_GENERIC_WORDS)


def narrows_patients(word: str) -> bool:
    """Whether it names patients for whom a general answer may be wrong: children, the pregnant, a disease's type."""
    return word.startswith(VARIANT) or term_of(word) in _terms(_GROUPS_APART)


def kind_of(word: str) -> Kind:
    """A `special` word is one that the general dictionary lacks: a drug, a medical term, a code."""
    plain, term = fold(word), term_of(word)
    if term in _terms(_FRAME_WORDS):
        return "frame"
    if term[:1].isdigit():
        return "number"
    if not is_russian(plain) or (word.isupper() and 1 < len(word) < 5):
        return "special"
    if not is_known(plain):
        return "adjective" if _DESCRIBES.search(plain) else "special" if len(plain) > 4 else "noun"
    return _KINDS.get(part_of_speech(plain), "frame")
