"""Search terms: what a text and a question are both reduced to."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.metadata import version

from klinrek.russian.citations import without_citations
from klinrek.russian.twins import LOWERED_TO_CYRILLIC, LOWERED_TO_LATIN
from klinrek.russian.words import WORD, fold, is_known, lemma

# Raise it with any change that gives a word another term: indexes built before are then refused.
ANALYSER = 2
LONGEST_WORD = 40
# «Второго типа», and the letter of «гепатит В», become a word that starts so: a bare digit or letter weighs nothing.
VARIANT = "type-"

_STOP_WORDS = """
    а б бы в во вот да для до ж же за и ибо из или к как ко ли либо на над ни но ну о об от по под при про с со то у уж
    ведь вообще даже еще именно итак лишь просто также таки тоже уже хоть хотя чтоб чтобы если ли нибудь пожалуйста
    я ты он она оно мы вы они себя мой твой свой наш ваш его ее их этот это тот такой таков сам весь все который
    кто что какой каков каковой чей где куда когда зачем там тут здесь так тогда чем быть являться мочь
    подсказать сказать рассказать здравствовать спасибо
"""
_NUMERALS = """
    один=1 два=2 три=3 четыре=4 пять=5 шесть=6 семь=7 восемь=8 девять=9 десять=10 двое=2 трое=3 дважды=2 трижды=3
    первый=1 второй=2 третий=3 четвертый=4 пятый=5 i=1 ii=2 iii=3 iv=4
"""
# Without its suffix each of these would pass for an unrelated word: «калий» for «кал», «часть» for «часто».
_KEPT_WHOLE = """
    калий литий часть место дата после положение лечь показаться высыпаться следить носить целый крупный скорость
    волна исходный мирить образование обратный толстеть сенсорный кисть рано крупа корь сырой жарить жара
    брать помочь мочить страхование пахнуть угореть больно трение варенье
"""
_WHOLE = frozenset(_KEPT_WHOLE.split())
_STOP = frozenset(_STOP_WORDS.split())
_DIGIT_OF = dict(pair.split("=") for pair in _NUMERALS.split())
_SPELT_OUT = {"в/в": "внутривенно", "в/м": "внутримышечно", "п/к": "подкожно", "α": "альфа ", "β": "бета "}
_SHORTHAND = re.compile(r"\b(?:в/в|в/м|п/к)\b|[αβ]")
_FOOTNOTE_MARK = re.compile(r"(?<=[а-яё]{5})[.,]?\d{1,3}(?:,\d+)*\b(?![.-]\d)")
# In «ко-инфекция» and «Ко-Перинева» it is a prefix, not a preposition.
_PREFIX_HYPHEN = re.compile(r"(?<=\b[Кк]о)-")
_ORDINAL_ENDING = re.compile(r"(?<=\d)-(?:[йяехм]|го|ой|ый|ая|ти|ми)\b")
_NUMBER_WITH_UNIT = re.compile(r"(?<=\d)(?=(?:мг|мкг|мл|мм|см|кг|ммоль)\b)")
_DIABETES_TYPE = re.compile(r"\b(СД|сд)[ -]?([12])\b(?![.,]\d| ?тип)")
# In «гепатит с желтухой» the case of the next word shows that the letter is a preposition after all.
_PREPOSITION = re.compile(r"(?<=\w) (?:с(?= \w+(?:[оеыи]м|[ое]й|ью|ми)\b)|в(?= \w+(?:[^и]е|[аяы]х|о[мй]|ии)\b))")
_TYPE = ("тип", "типа", "типе", "типом")
_LETTER_NAMES = dict(zip("авсдекabcdek", "abcdek" * 2, strict=True))

# Lemmas that differ by these suffixes alone are one term: «лечить» and «лечение», «беременная» and «беременность».
_SUFFIX = re.compile(
    r"(?:(?<=.{4})(?:ирование|ировать|ированный|ирующий|ование|овать|ительный|[иы]вание|[иы]вать|ационный|ация|ический|ически|ика|н?ость|н[ыо]й|но|[ое]вый|ание)"
    r"|(?<=.{3})(?:ение|[аяие]ть|[иыо]й|и[яе]|[аяоеыиьй]))$"
)
# pymorphy3 guesses differently for each form of a drug's name, so an unknown word only loses its endings.
_ENDINGS = re.compile(r"(?<=.{4})(?:[ое]го|[аяоеыи]м|[аяыи]х|[ое]в|[аяоеыиуюьй])+$")
_BARE_SUFFIX = re.compile(r"(?<=.{4})(?:ированн?|ирующ|ационн|ац|ическ|ност|(?<![аяоеыиую])н)$")


@cache
def dictionary_version() -> str:
    return version("pymorphy3-dicts-ru")


def words_of(text: str) -> list[str]:
    """The words of a text as they are written, without its citations."""
    text = unicodedata.normalize("NFKC", without_citations(text)).replace("\u0301", "").replace("\xad", "")
    text = _FOOTNOTE_MARK.sub(r" \g<0>", _PREFIX_HYPHEN.sub("", text))
    text = _SHORTHAND.sub(lambda found: _SPELT_OUT[found[0]], text)
    text = _NUMBER_WITH_UNIT.sub(" ", _ORDINAL_ENDING.sub("", _PREPOSITION.sub("", text)))
    words: list[str] = []
    for word in WORD.findall(_DIABETES_TYPE.sub(r"\1 \2 типа", text)):
        before = words[-1].lower() if words else ""
        if len(word) == 1 and before.startswith(("гепатит", "витамин")) and word.lower() in _LETTER_NAMES:
            # «Гепатит С» holds no preposition.
            words.append((VARIANT if before[0] == "г" else "") + _LETTER_NAMES[word.lower()])
        elif (before in _TYPE or word.lower() in _TYPE) and (number := _type_number(before, word.lower())):
            words[-1] = VARIANT + number
        elif len(word) <= LONGEST_WORD:
            words.append(word)
    return words


def _type_number(first: str, second: str) -> str | None:
    other = first if second in _TYPE else second
    number = term_of(other) if other else ""
    return number if len(number) == 1 and number.isdigit() else None


@lru_cache(maxsize=200_000)
def term_of(word: str) -> str:
    """The term of a word as it is written; empty for a word that carries no meaning of its own."""
    plain = fold(word)
    if not (plain.isalpha() and is_russian(plain)):
        plain = _in_one_alphabet(plain)
        if not is_russian(plain):
            return _DIGIT_OF.get(plain, plain.replace(",", "."))
    if not (is_known(plain) or plain in _STOP):
        return _BARE_SUFFIX.sub("", _ENDINGS.sub("", plain))
    base = lemma(plain)
    if plain in _STOP or base in _STOP:
        # «ИМ» is an infarction.
        return plain if len(word) == 2 and word.isupper() else ""
    if base in _WHOLE:
        return base
    return _DIGIT_OF.get(base) or _SUFFIX.sub("", re.sub(r"(?<=т[ьи])с[яь]$", "", base))


def terms_of(text: str) -> list[str]:
    return [term for word in words_of(text) if (term := term_of(word))]


def phrase_term(terms: Iterable[str]) -> str:
    """The one term of several words, in whatever order they stand."""
    return " ".join(sorted(terms))


def is_russian(word: str) -> bool:
    return re.fullmatch("[а-я]+", word) is not None


def _in_one_alphabet(word: str) -> str:
    """«В12» and «B12» are one term, and so is a Russian word with a stray Latin letter."""
    if word.isascii():
        return word
    if (latin := word.translate(LOWERED_TO_LATIN)).isascii():
        return latin
    return word.translate(LOWERED_TO_CYRILLIC)
