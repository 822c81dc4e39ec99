"""Wordings that keep a passage from patients though it has no known drug. An editor may overrule them."""

import re

from klinrek.parse.section import Section
from klinrek.russian.words import is_known, part_of_speech

FOR_DOCTORS = "it is addressed to doctors"

_WHOM = r"\b(?:пациент(?:а|ов|ку|ок)|больн(?:ого|ых|ую)|родителей)\b"
_TO_WHOM = r"\b(?:пациент(?:у|ам|ке|кам)|больн(?:ому|ым)|родителям)\b"
_WARN = r"(?:(?:про)?информировать|(?:за)?мотивировать|(?:про)?консультировать|убедить|обуч[иа]ть|предупре(?:ди|жда)ть)"
_EXPLAIN = r"(?:(?:разъ|объ)ясн[ия]ть|рассказать|предоставить информацию)"
_MUST = r"(?:необходимо|следует|нужно|надо|важно|рекоменд\w+|целесообразно)(?: \w+){0,3}"
# In «пациенту следует рассказать врачу» it is the patient who tells.
_NO_OTHER_LISTENER = (
    r"(?![^.]{0,40}\b(?:врач|доктор|медицинск|персонал|близк|родствен|реб[её]нк|дет[еяи]|партн|член|сво[еи]))"
)
_INSTRUCTS_DOCTOR = re.compile(
    "|".join(
        (
            rf"{_MUST} (?:{_WARN}|направ(?:и|ля)ть) {_WHOM}|\bи {_WARN} {_WHOM}",
            rf"{_MUST} (?:{_EXPLAIN}|сообщ[иа]ть|(?:по)?рекомендовать|назнач[иа]ть) {_TO_WHOM}",
            rf"\b(?:(?:про)?информируйте|убедите|обучите|предупредите|направьте) {_WHOM}",
            rf"\b(?:(?:разъ|объ)ясните|назначьте) {_TO_WHOM}",
            rf"{_WHOM}[^.]{{0,50}}? (?:{_MUST} {_WARN}|информируют)\b{_NO_OTHER_LISTENER}",
            rf"{_TO_WHOM}[^.]{{0,50}}? {_MUST} {_EXPLAIN}\b{_NO_OTHER_LISTENER}",
            r"(?:договор[её]нност\w+|обсудить|провести беседу) с (?:пациент|больн)",
            r"\b(?:в/в|в/м|п/к)\b",
        )
    ),
    re.IGNORECASE,
)
_ABBREVIATION = re.compile(r"\b[А-ЯЁ]{2,5}\b")
_WORD = re.compile(r"[А-ЯЁA-Za-zа-яё]+(?:-[А-ЯЁа-яё]+)*")
_LATIN_WORD = re.compile(r" [a-z]")
_SENTENCE_END = re.compile(r"(?<=[\w)»]{3}[.!?])\s+")

_FORMS = (
    r"препарат|лекарств(?!ен)|медикамент(?!оз)|таблет|капсул"
    r"|маз[ьие]|крем|гел[ьяеи]|капл[ияе]|капел|спре[йяе]|сироп|свеч|суппозитор"
)
_TAKE = r"принима|прим(?:ите|ет)|принять|при[её]м(?:а|е|ом|у)?\b|выпе[йи]|выпить|пропи|закап|зака[пч]ыва|вкол|рассасыва"
_ABOUT_MEDICINE = re.compile(
    rf"\b(?:{_FORMS}|{_TAKE}|средств|раствор|инъекци|укол|ингаля|вакцин|антибиотик|антисептик|сорбент|энтеросорбент|слабительн"
    r"|обезболивающ|жаропонижающ|антигистамин|спазмолитик|антацид|пробиотик|контрацептив|назнач|примен|использ|нан[ео]с"
    r"|смаз|смаж|обраб[ао]т|полоск|полощ|промыв|промо[йи]|вв[ео]д|ввест|да(?:йте|ть|вать|вайте)\b|пейте|помо[гж]|получа[юе]|лечение\b)",
    re.IGNORECASE,
)
# Right after these, even an ordinary word is a name when it has a capital letter.
_NAME_FOLLOWS = re.compile(rf"\b(?i:{_FORMS}|{_TAKE})[а-яё]* (?:[«\"“„](?=[А-ЯЁA-Z])|(?=[А-ЯЁ][а-яё]))([\w-]+)")
_FORM_BEFORE = re.compile(rf"\b(?:{_FORMS}|раствор)[а-яё]* $", re.IGNORECASE)
_TAKEN = re.compile(r" (?:принима|пьют|закапыва|нанос|втира|рассасыва)")
_MEASURED = re.compile(
    r"\b(?:уров(?:ень|н)|содержа|концентраци|анализ|тест|показател|определ|сниж|повыш|выраб[ао]т|дефицит|богат)[^.:(]*$",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(r"В(?:ы|а[мс]|ами|аш\w*)")
_EPONYM_FOLLOWS = re.compile(
    r"\b(?:болезн|синдром|симптом|проб[аыуео]|метод|шкал|операци|тетрад|индекс|упражнени|саркоми?|лимфом|от[её]к|вирус"
    r"|палочк|тест|реакци|диет|по|им)\w{0,3}\.? $",
    re.IGNORECASE,
)
_LIKE_A_DRUG = re.compile(r"[а-яё]{3,}(?:[иое]н|[оиае]л|ам|ан|[еаио]кс|ум|ид|ат)(?:а|у|ом|е)?")
_NOT_A_DRUG = re.compile(r"(?:[иы]ан|оид|глобин|протеин|трансплантат|имплантат?|аллерген|антиген)(?:а|у|ом|е)?$")
_TERSE_LINE = 6


def doubt_about(text: str, section: Section) -> str | None:
    # A clinic writes its page for patients, and fills it with surnames and the short names of tests.
    if section.on_clinic_page:
        return None
    if _INSTRUCTS_DOCTOR.search(text) or _is_shorthand(text):
        return FOR_DOCTORS
    name = next(filter(None, map(_unlisted_name, _SENTENCE_END.split(text))), None)
    return f"may name an unlisted drug: {name}" if name else None


def _is_shorthand(text: str) -> bool:
    """Abbreviations with no sentence around them, as in the boxes of a doctor's flowchart."""
    short, words = _ABBREVIATION.findall(text), _WORD.findall(text)
    terse = len(words) < _TERSE_LINE * (text.count("\n") + 1)
    if not terse or len(set(short)) < 4 or not len(words) / 12 < len(short) < len(words) / 2:
        return False
    return not any(part_of_speech(word) in ("VERB", "INFN") for word in words if word.islower() and len(word) > 2)


def _unlisted_name(sentence: str) -> str | None:
    if not _ABOUT_MEDICINE.search(sentence):
        return None
    called = (found[1] for found in _NAME_FOLLOWS.finditer(sentence) if not _NOT_A_NAME.fullmatch(found[1]))
    strange = (word[0] for word in _WORD.finditer(sentence) if _is_strange(word))
    return next(called, None) or next(strange, None)


def _is_strange(word: re.Match[str]) -> bool:
    """No dictionary has it, and it is written as a name, stands where one would, or ends as those of drugs do."""
    lower, before = word[0].lower(), word.string[max(word.start() - 60, 0) : word.start()]
    if len(lower) < 4 or word[0].isupper() or all(map(is_known, lower.split("-"))):
        return False
    # A name is not also written in lower case and in the plural.
    if word[0][0].isupper() and re.search(rf"\b{lower[:-1]}(?:ей|ов|[ая]ми|[ая]х)\b", word.string):
        return False
    if word[0][0].isupper() and re.search(r"(?:[\w,:] |[«\"“„(])$", before) and not _opens_line(before):
        # A microbe's Latin name has two words.
        return not (_EPONYM_FOLLOWS.search(before) or _LATIN_WORD.match(word.string, word.end()))
    if _TAKEN.match(word.string, word.end()) and word[0][0].isupper():
        return True
    if part_of_speech(lower) != "NOUN" or _NOT_A_DRUG.search(lower) or _MEASURED.search(before):
        return False
    return bool(_LIKE_A_DRUG.fullmatch(lower) or (_FORM_BEFORE.search(before) and not lower.endswith(("ов", "и", "ы"))))


def _opens_line(before: str) -> bool:
    return not any(map(str.isalpha, before.rpartition("\n")[2])) and not before.endswith(("«", '"', "“", "„"))
