"""Which option of a scale or an algorithm a message chooses. A doubt is no choice: the question is asked again."""

import re
from collections.abc import Iterable, Sequence

from klinrek.model.units import Points
from klinrek.russian.words import fold, lemma

_TOKEN = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d_]+|[<>≤≥+]")
_NUMBERED = re.compile(r"(?:(?P<named>вариант|номер|пункт|ответ|№)\s*)?(?P<number>\d{1,3})\s*(?P<bracket>\))?\.?")
_POINTS = re.compile(r"([-+]?\d{1,3}(?:[.,]\d+)?)\s*(?:балл(?:а|ов)?|б)\.?")
_NUMBER_BEFORE = re.compile(r"^\d{1,3}[.)]\s+")
_OWN_NUMBER = re.compile(r"(\d{1,3})(?:\.?$|\s*[-–—.)=:]\s+\D|\s+балл)")
_SPAN = re.compile(r"(\d+(?:\.\d+)?)(?:\s*(?:[-–—]|до)\s*(\d+(?:\.\d+)?))?")
_ORDINALS = ("первый", "второй", "третий", "четвертый", "пятый", "шестой", "седьмой", "восьмой", "девятый")
_FILLER = {
    "у",
    "он",
    "она",
    "пациент",
    "пациентка",
    "больной",
    "вариант",
    "пожалуй",
    "ну",
    "давать",
    "выбирать",
    "ответ",
}
_DENIALS = {"не", "нет", "без", "ни", "никогда"}
_BOUNDS = "от до ниже выше менее более меньше больше свыше моложе старше реже чаще очень только почти"
_YES = {"да", "есть", "ага", "иметься", "быть", "присутствовать"}
_NO = {"нет", "нету", "отсутствовать", "отсутствие"}


def chosen(text: str, question: str, options: Sequence[str], points: Sequence[Points] = ()) -> int | None:
    """The option's place, from 0."""
    plain = fold(text).strip().replace("−", "-")
    if numbered := _NUMBERED.fullmatch(plain):
        return _by_number(numbered, options)
    if scored := _POINTS.fullmatch(plain):
        wanted = float(scored[1].replace(",", "."))
        return (
            _only(at for at, each in enumerate(points) if each == wanted) if points else _by_words(plain, "", options)
        )
    return _by_words(_NUMBER_BEFORE.sub("", plain), question, options)


def quotes_option(text: str, options: Sequence[str]) -> bool:
    """It is an option in that option's own words: more than half of it, or one of its sentences."""
    said = _bare(_NUMBER_BEFORE.sub("", text.strip()))
    most_of = any(f" {said} " in f" {option} " and 2 * len(said) > len(option) for option in map(_bare, options))
    sentences = (_bare(sentence) for option in options for sentence in re.split(r"[.;!]\s", option))
    return bool(said) and (most_of or said in sentences)


def _bare(text: str) -> str:
    return " ".join(_TOKEN.findall(fold(text)))


def _by_number(found: re.Match[str], options: Sequence[str]) -> int | None:
    """Where options bear numbers of their own, a bare «2» could be the second one or the one that reads «2»."""
    place, own = int(found["number"]) - 1, [_OWN_NUMBER.match(option) for option in options]
    if not 0 <= place < len(options):
        return None
    agrees = (printed := own[place]) and int(printed[1]) == place + 1
    is_a_value = any(_covers(option, place + 1) for at, option in enumerate(options) if at != place)
    return place if found["named"] or found["bracket"] or agrees or not (any(own) or is_a_value) else None


def _covers(option: str, value: int) -> bool:
    """Whether the option gives this number, or a range with it: «1» may mean «1–2 приступа», wherever that stands."""
    spans = _SPAN.findall(option.replace(",", "."))
    return any(float(low) <= value <= float(high or low) for low, high in spans)


def _by_words(text: str, question: str, options: Sequence[str]) -> int | None:
    whole, listed = _lemmas(text), [_lemmas(option) for option in options]
    if whole in listed:
        return _only(at for at, option in enumerate(listed) if option == whole)
    said = set(whole) - _FILLER
    # «Сон прерывистый» repeats a word of the question.
    own = said - (set(_lemmas(question)) - _DENIALS - {word for option in listed for word in option})
    for matches in (
        [at for at, option in enumerate(listed) if test(own, set(option))] for test in (set.__eq__, _is_part)
    ):
        if matches:
            return _only(matches)
    if len(said) == 1 and (word := min(said)) in _ORDINALS[: len(options)]:
        return _ORDINALS.index(word)
    return _yes_or_no(own, [set(option) for option in listed])


def _is_part(said: set[str], option: set[str]) -> bool:
    """A part must keep the option's denials, numbers and bounds: «нарушен» is not «не нарушен»."""
    decisive = {word for word in option if not word.isalpha()} | option & (_DENIALS | _NO | set(_lemmas(_BOUNDS)))
    return decisive <= said <= option and any(len(word) > 1 and word.isalpha() for word in said - _DENIALS)


def _yes_or_no(said: set[str], options: list[set[str]]) -> int | None:
    yes, no = (_only(at for at, option in enumerate(options) if option and option <= kind) for kind in (_YES, _NO))
    if yes is None or no is None or not said:
        return None
    return yes if said <= _YES else no if said <= _NO or said - _NO == {"не", "быть"} else None


def _lemmas(text: str) -> list[str]:
    return [lemma(word) if word.isalpha() else word.replace(",", ".") for word in _TOKEN.findall(fold(text))]


def _only(places: Iterable[int]) -> int | None:
    found = list(places)
    return found[0] if len(found) == 1 else None
