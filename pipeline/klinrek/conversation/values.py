"""Finding a day, a time, a phone number or a name in a message."""

import datetime
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from klinrek.russian.drugs import DrugNames, medicine_in
from klinrek.russian.words import fold, is_known, morphology


class Found(NamedTuple):
    values: set[str]
    rest: str
    """The text without them."""


_PHONE = re.compile(r"(?<![\d.:])(?:\+\d{1,3}|[78])?(?:[ ()–-]{0,3}\d){10}(?!\d)")
_DAYS_AHEAD = {"сегодня": 0, "завтра": 1, "послезавтра": 2}
_WEEKDAYS = ("понедельник", "вторник", "сред[аыу]", "четверг", "пятниц", "суббот", "воскресень")
_MONTHS = ("янв", "фев", "мар", "апр", "ма[йя]", "июн", "июл", "авг", "сен", "окт", "ноя", "дек")
_DATE = re.compile(
    rf"\b(?:(?P<near>{'|'.join(_DAYS_AHEAD)})|(?:(?:ближайш|следующ)\w+ )?(?P<weekday>{'|'.join(_WEEKDAYS)})\w?"
    rf"|(?P<day>\d\d?)(?:(?:-?(?:го|е))? (?P<month>{'|'.join(_MONTHS)})[а-я]*(?: (?P<year>20\d\d))?"
    r"|[./](?P<number>0[1-9]|1[0-2])(?:[./](?P<digits>(?:20)?\d\d))?))\b"
)
_HOURS = """
    час два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать пятнадцать
    шестнадцать семнадцать восемнадцать девятнадцать двадцать
"""
_HOUR_OF = {word: at for at, name in enumerate(_HOURS.split(), 1) for word in (name, name.replace("ь", "и"))}
_HOUR_OF |= {"полдень": 12, "двум": 2, "трем": 3, "четырем": 4, "восьми": 8}
_TIME = re.compile(
    rf"(?:\b(?P<at>в|на|к) )?\b(?P<hour>[01]?\d|2[0-3]|{'|'.join(_HOUR_OF)})(?:[:. -](?P<minute>[0-5]\d))?"
    r"(?P<unit> ?(?:час\w*|ч))?(?: (?P<part>утра|дня|вечера))?\b"
)
_NOT_A_TIME = re.compile(r"\b(?:после|до|раньше|позже|через|пол|половин\w+|без)\b")
_BEFORE_A_NAME = {"меня", "зовут", "я", "это", "мое", "имя", "фамилия", "фио", "на", "запишите", "пишите", "его", "ее"}
_BEFORE_A_NAME |= {"пожалуйста", "да", "и", "мой", "телефон", "номер", "тел"}
_LONGEST_NAME = 4
_DRUGS = DrugNames()


def phones(text: str) -> Found:
    def number(found: re.Match[str]) -> str:
        digits = re.sub(r"\D", "", found[0])
        return f"+{digits}" if "+" in found[0] else f"+7{digits[-10:]}"

    return _found(_PHONE, text, number)


def dates(text: str, today: datetime.date) -> Found:
    """In ISO form. A day with no year is the next such day; one that is past or does not exist is none."""

    def date(found: re.Match[str]) -> str | None:
        if found["near"]:
            return str(today + datetime.timedelta(_DAYS_AHEAD[found["near"]]))
        if found["weekday"]:
            ahead = _place(found["weekday"], _WEEKDAYS) - today.weekday()
            return str(today + datetime.timedelta(ahead + 7 if ahead <= 0 or "следующ" in found[0] else ahead))
        month = int(found["number"] or _place(found["month"], _MONTHS) + 1)
        year = found["year"] or found["digits"]
        for each in [2000 + int(year) % 100] if year else [today.year, today.year + 1]:
            with suppress(ValueError):
                if (day := datetime.date(each, month, int(found["day"]))) >= today:
                    return str(day)
        return None

    return _found(_DATE, text, date)


def times(text: str, offered: Collection[str], expected: bool) -> Found:
    """A bare number is an hour only where a time is `expected`. «В три» is 15:00."""

    def time(found: re.Match[str]) -> str | None:
        if not (expected or found["at"] or found["minute"] or found["part"]) or _NOT_A_TIME.search(text):
            return None
        hour, minute = _HOUR_OF.get(found["hour"]) or int(found["hour"]), found["minute"] or "00"
        early, late = f"{hour:02}:{minute}", f"{hour % 12 + 12}:{minute}"
        if found["part"] == "утра" or early in offered:
            return late if found["part"] == "вечера" else early
        return late if found["part"] == "вечера" or hour < 8 or late in offered else early

    return _found(_TIME, text, time)


def name_in(text: str) -> str | None:
    """The message as a name, if it is nothing else."""
    typed = re.findall(r"[^\W_]+(?:[-'’][^\W_]+)*", text)
    words = [word for word in typed if (word.isupper() and len(word) == 1) or fold(word) not in _BEFORE_A_NAME]
    words = words[1:] if words[:1] == ["Я"] else words
    if "?" in text or not 0 < len(words) <= _LONGEST_NAME or any(map(str.isdigit, "".join(words))):
        return None
    named = [_can_be_a_name(word) for word in words]
    # «Мария Заяц»: a capital letter will do beside a word that is surely a name.
    if not any(named) or not all(sure or word[0].isupper() for word, sure in zip(words, named, strict=True)):
        return None
    if not any(is_known(word.lower()) for word in words) and medicine_in(text, _DRUGS):
        return None
    return " ".join(word.title() for word in words)


def _can_be_a_name(word: str) -> bool:
    tags = {tag for parse in morphology().parse(word.lower()) for tag in parse.tag.grammemes}
    return len(word) > 1 and (not is_known(word.lower()) or bool(tags & {"Name", "Surn", "Patr"}))


def _place(word: str, patterns: tuple[str, ...]) -> int:
    return next(at for at, pattern in enumerate(patterns) if re.fullmatch(pattern, word))


def _found(pattern: re.Pattern[str], text: str, value_of: Callable[[re.Match[str]], str | None]) -> Found:
    values = set()

    def taken(found: re.Match[str]) -> str:
        if value := value_of(found):
            values.add(value)
        return " " if value else found[0]

    rest = pattern.sub(taken, text)
    return Found(values, rest)
