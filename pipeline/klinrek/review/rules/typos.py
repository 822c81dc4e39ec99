"""Misspelt and misread words. The dictionary lacks much of medicine, so the guideline's own words are the evidence."""

import re
from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from klinrek.model.units import Unit
from klinrek.review.findings import Note
from klinrek.review.rules.context import WORD, Context
from klinrek.russian.words import fold, is_known, lemma

_SHORTEST = 6
_ENDING = 3
_RECOMMENDED = re.compile(r"(?i:рекоменд(?:уется|овано))[^.;:]{0,150}? ([а-яё]+(?:ть|ти))\b")
# What guidelines recommend doing.
_ACTIONS = """оценить оценивать назначить назначать провести проводить выполнить выполнять применять применить
использовать определить определять исследовать контролировать рассмотреть рассматривать направить направлять начать
начинать отменить отменять исключить исключать избегать учитывать продолжить продолжать вводить ввести измерить измерять
выявить выявлять обследовать осуществлять осуществить ограничить повторить повторять снизить снижать увеличить уточнить
проверить проверять принимать принять включать включить отдавать обращать обратить перевести переводить производить
произвести поддерживать обеспечить добавить заменить прекратить отказаться предлагать предложить собрать выяснить
установить наблюдать лечить вести отметить сменить изменить изменять отложить обучать обучить""".split()  # noqa: SIM905
_IN_CELLS = ("table", "dose_row", "scale", "figure", "algorithm")
_DOUBLED = re.compile(r"(?<![\w/-])([а-яё]+) \1(?![\w/-])(?=.*[.;:]$)", re.MULTILINE)
_OCR_DAMAGE = (
    # Latin letters or digits inside a Russian word.
    r"\b[А-ЯЁа-яё]++(?<=[а-яё]{2})[A-Za-z0-9|]{1,2}[а-яё]{2,}\b",
    # A Latin word read as Cyrillic letters, digits and signs.
    r"\b[А-ЯЁа-яё]{2,}+\d+[А-ЯЁ]+\b|\b\w++§\w+",
    # A letter where a digit belongs.
    r"(?<![\w.,])(?:\d+[ОOЗ]+\d*|[ЗО],\d+|\d+,[ОOЗ]\d*|З\d+)(?!\w)",
    # A word spaced out letter by letter.
    r"(?<!\S)(?:[а-яё] ){4,}[а-яё]\b",
    # A sign of a symbol font, such as «≥», that came through as no known character.
    r"[\ufffd\ue000-\uf8ff] ?\d\S*|\b\w++[\ufffd\ue000-\uf8ff■¬]\w*",
)
_DAMAGED = re.compile("|".join(_OCR_DAMAGE))
# «#» before a drug, read as a letter.
_HASH_AS_LETTER = re.compile(r"\b[ШЩЖЙ]([А-ЯЁа-яё][а-яё]{5,})")


def misspelt_word(unit: Unit, context: Context) -> Iterator[Note]:
    for found in WORD.finditer(unit.body):
        word = fold(found[0])
        if len(word) >= _SHORTEST and context.words[word] == 1 and not is_known(word):
            meant = next((other for other in _neighbours(word, context) if _is_meant(word, other, context)), None)
            if meant and not context.drugs.find(found[0]):
                yield _typo(found[0], meant)


def _neighbours(word: str, context: Context) -> Iterator[str]:
    """Words of the guideline that differ by one slip, other than in their ending."""
    for length in (len(word), len(word) + 1, len(word) - 1):
        choices = context.words_by_length.get(length, [])
        for other, _, _ in process.extract(word, choices, scorer=OSA.distance, score_cutoff=1):
            if _is_slip(word, other):
                yield other


def _is_slip(word: str, other: str) -> bool:
    return OSA.distance(word, other, score_cutoff=1) == 1 and Prefix.similarity(word, other) < len(word) - _ENDING


def _is_meant(word: str, other: str, context: Context) -> bool:
    negated = word[1:] == other and word[0] == "а"
    return not negated and (context.words[other] >= 3 or is_known(other))


def wrong_word(unit: Unit, context: Context) -> Iterator[Note]:
    """A real word, one slip away from the word that belongs there."""
    for found in _RECOMMENDED.finditer(unit.body):
        verb = fold(found[1])
        near = process.extractOne(verb, _ACTIONS, scorer=OSA.distance, score_cutoff=1)
        # Only a lost letter: by other slips too many sound verbs resemble each other.
        if near and len(near[0]) > len(verb):
            yield _typo(found[1], near[0])
    words = list(WORD.finditer(unit.body))
    for before, found, after in zip(words, words[1:], words[2:], strict=False):
        word = fold(found[0])
        if len(word) >= _SHORTEST - 1 and context.words[word] == 1:
            following, preceding = context.words_after[fold(before[0])], context.words_before[fold(after[0])]
            for other in sorted(following.keys() & preceding.keys()):
                usual = max(following[other], preceding[other]) >= 3
                if usual and _is_slip(word, other) and is_known(word) and lemma(other) != lemma(word):
                    yield _typo(found[0], other)


def _typo(word: str, meant: str) -> Note:
    return Note("typo", f"«{word}» may be a typo for «{meant}»", f"«{word}» — опечатка вместо «{meant}»?", word)


def doubled_word(unit: Unit, context: Context) -> Iterator[Note]:
    for found in _DOUBLED.finditer(unit.body) if unit.type not in _IN_CELLS else ():
        yield Note("typo", f"a word is doubled: «{found[0]}»", f"Слово повторено: «{found[0]}».", found[0])


def ocr_damage(unit: Unit, context: Context) -> Iterator[Note]:
    damaged = [dose.printed for dose in context.doses[unit.id] if not dose.amount.numbers]
    damaged += [found[0] for found in _DAMAGED.finditer(unit.body)]
    damaged += [found[0] for found in _HASH_AS_LETTER.finditer(unit.body) if _hides_drug(found, context)]
    if damaged:
        quoted = ", ".join(f"«{each}»" for each in list(dict.fromkeys(damaged))[:4])
        yield Note("ocr_damage", f"looks misread: {quoted}", f"Похоже на ошибку распознавания: {quoted}.", damaged[0])


def _hides_drug(found: re.Match[str], context: Context) -> bool:
    return not is_known(found[0].lower()) and bool(context.drugs.find(found[1]))


def read_by_ocr(unit: Unit, context: Context) -> Iterator[Note]:
    if unit.origin and unit.origin.ocr and (unit.contains_dose or unit.dose):
        yield Note(
            "ocr_dose",
            "its doses were read from a picture; compare each with the page",
            "Дозы распознаны с изображения: сверьте каждую со страницей.",
        )
