"""Numbers with their units in a normal form, and which of them are doses."""

import re
from collections.abc import Container
from typing import NamedTuple

from klinrek.russian.lexicon import LETTERS, is_drug_word
from klinrek.russian.measures import FACTORS, NUMBER_WORDS, TIMES, UNIT_NAMES, UNITS

_END = r"(?![^\W\d_²³¹⁰⁴-⁹])"
_UNIT = re.compile("(?:" + "|".join(f"({UNITS[name]})" for name in UNIT_NAMES) + rf")(?:(?<=%)|{_END})")
_NUMBER = re.compile(
    rf"1/[24](?!\d)|\d{{1,3}}(?: \d\d0)+(?![\d,])|\d+(?:[.,]\d+)?|{'|'.join(NUMBER_WORDS)}", re.IGNORECASE
)
_NUMBERS = re.compile(
    rf"(?=[\d½¼]|\b[одтчпшсвОДТЧПШСВ][двреяо])(?<![\dA-ZА-Яa-wyz])(?<!\d[.,])(?:(?P<times>{'|'.join(TIMES)})\b"
    rf"|(?P<numbers>(?i:{_NUMBER.pattern})(?:(?: ?[-–—‒−/+] ?| до )(?i:{_NUMBER.pattern})){{0,5}})"
    r"(?:-?х(?= ))?\s?(?:(?P<factor>тыс|млн|миллион)[а-я]*\.? ?)?)"
)
_PER = re.compile(r"(?: массы(?: тела)?| веса)?(?:\.? ?/ ?(?:1[.,]73 ?)?|\.? (?P<word>в|на) (?:1 (?=кг|м))?)")
_PER_WORD = {"в": ("сут", "нед", "мес", "год", "ч", "мин"), "на": ("кг", "м²")}
# OCR prints «З» for 3, «О» for 0, «б» for 6 and «l» for 1.
_MISREAD = re.compile(
    r"[\dЗзбlIОO](?<![\w.,].)(?:(?<=\D)|(?=\d*[.,]?[ЗзОOоoбlI]))[\dЗзОOоoбl.,]{0,5} ?(мкг|мг|мл|г|МЕ|ЕД)(?![\w-])"
)
_YEAR = re.compile(r"(?:19|20)\d\d(?: ?[-–—/] ?\d{2,4})? ?г")

_OF_MEDICINE = ("мг", "мкг", "МЕ", "ЕД", "таб", "капс", "кап", "амп", "супп", "впрыск", "доза", "МБк", "ГБк", "мКи")
_OF_ANYTHING = ("г", "мл", "л", "нг", "ммоль", "мэкв", "пакетик", "вдох", "ч. л.", "ст. л.")
_MAY_DOSE = frozenset((*_OF_MEDICINE, *_OF_ANYTHING, "%"))
_PER_SAMPLE = frozenset(("л", "дл", "мл", "мкл", "г", "моль", "ммоль", "мкмоль"))
_FORMS = (
    r"раствор|р-р|маз[ьиею]|крем|гел[ьяюе]|сироп|суспензи|эмульси|спре[йя]|лосьон|линимент|паст[аыуо]|капл[иях]|капел"
)
_STRENGTH_OF = re.compile(rf"(?:-?[а-я]{{1,3}})? (?:[а-я]+(?:ый|ой|ого|ая|ую|ым|ые) )?(?:{_FORMS})", re.IGNORECASE)
_GENITIVE = re.compile(r" #?((натрия|калия|кальция|магния|глюкозы|альбумина)\b|[а-яё]+[аыя]\b)")
_FORM_BEFORE = re.compile(rf"(?:(?:{_FORMS})[а-я]*(?: [\w#-]+){{0,2}}|\*\* ?(?=[^(]*$))[ ,(]*$", re.IGNORECASE)
_GIVEN = re.compile(
    rf"\*\*|#|\b(?:доз[аыуеи]|{_FORMS}|препарат|лекарств|внутрь|внутривенн|внутримышечн|подкожн|перорал|в/в|в/м|п/к"
    r"|инфузи|инъекци|ингаляци|болюс|капельн|струйн|введени|ввод|ввест|назнач|принима|таблет|настойк|микстур|инсулин)",
    re.IGNORECASE,
)
_NOT_GIVEN = re.compile(
    r"\b(?:сол[ьи]\b|солью|вод[аыуе]\b|жидкост|пить|выпи|напит|сок[аиу]?\b|ча[йяю]\b|кофе\b|молок|кефир|алкогол|спирта"
    r"|этанол|вин[оа]\b|пив[оа]\b|бел(?:ок|к)|углевод|жир[аоы]|сахар(?:а|ом|е)?\b|клетчатк|волок[он]|овощ|фрукт"
    r"|хлеб|мяс[оа]"
    r"|рыб[аыу]|орех|масл[оа]|продукт|пищ[аеиу]|рацион|диет|потреблен|употребл|порци|стакан|кус(?:ок|к)|штук"
    r"|лож(?:ек|к)|ХЕ\b|масс[аыуео]"
    r"|вес(?:а|ом|е)?\b|объ[её]м|кров[ьи]\b|кровопотер|кровотеч|моч[аиеу]\b|диурез|мокрот|[а-я]+ури[яию]|экскреци"
    r"|СКФ|рСКФ"
    r"|клиренс|фильтраци|ОФВ|уров(?:ень|н)|концентраци|плазм[еы]|сыворотк|ДНК|РНК|титр|выпот|гидратаци|глубок|дыхани)",
    re.IGNORECASE,
)
_EXCRETED_OR_DRUNK = re.compile(
    r"(?:ури[яиюей]+|экскреци[а-я]+|СЭА|белка в моче|алкогол[яь])[^.;:*]{0,25}$", re.IGNORECASE
)
_OXYGEN = re.compile("[Кк]ислород|[Оо]ксиген")
_SENTENCE_END = re.compile(r"(?<=[\w\])]{3})[.!?]\s+(?=[А-ЯЁ#–])")
_REACH = 110
_MOST_GRAMS = 30


class Amount(NamedTuple):
    start: int
    end: int
    numbers: tuple[float, ...]
    """One number, the ends of a range, or the parts of «875/125». Empty when a letter stands for a digit."""
    unit: str
    """In one spelling, such as `мг/кг/сут` for «мг на кг в день» and `раз/сут` for «раза в сутки»."""


def find_amounts(text: str, units: Container[str] = UNITS) -> list[Amount]:
    """Those whose unit, before any «/», is among `units`."""
    amounts: list[Amount] = []
    for found in _NUMBERS.finditer(text):
        if (not amounts or found.start() >= amounts[-1].end) and (amount := _amount(text, found, units)):
            amounts.append(amount)
    misread = [Amount(*found.span(), (), found[1]) for found in _MISREAD.finditer(text) if _is_misread(found[0])]
    return sorted(amounts + misread) if misread else amounts


def find_doses(text: str) -> list[Amount]:
    """The amounts that are, or may be, amounts of a medicine."""
    return [amount for amount in find_amounts(text, _MAY_DOSE) if _is_dose(text, amount)]


def _amount(text: str, found: re.Match[str], units: Container[str]) -> Amount | None:
    if found["times"]:
        unit, end = _with_divisors(text, "раз", found.end())
        return Amount(found.start(), end, (TIMES[found["times"]],), unit) if unit != "раз" and "раз" in units else None
    first = _UNIT.match(text, found.end())
    if not first or _name_of(first) not in units or _is_something_else(text, found, first):
        return None
    unit, end = _with_divisors(text, _name_of(first), first.end())
    factor = FACTORS[found["factor"][:3]] if found["factor"] else 1
    numbers = tuple(round(_value(number) * factor, 9) for number in _NUMBER.findall(found["numbers"]))
    return Amount(found.start(), end, numbers, unit)


def _name_of(unit: re.Match[str]) -> str:
    return UNIT_NAMES[(unit.lastindex or 0) - 1]


def _is_something_else(text: str, numbers: re.Match[str], unit: re.Match[str]) -> bool:
    """A year, a word that begins like a number («полг…», «семид…»), or the start of a compound («5 Г-КСФ»)."""
    if unit[0] in ("г", "года") and _YEAR.match(text, numbers.start()):
        return numbers["numbers"] != "2000" or text[unit.end() : unit.end() + 1] in (".", ")", "") or unit[0] == "года"
    if numbers[0][-1].isalpha() and not numbers["factor"]:
        return numbers[0].lower() != "пол" or len(unit[0]) < len("часа")
    return len(unit[0]) == 1 and unit[0].isascii() and unit[0].isalpha() and numbers[0][-1] != " "


def _with_divisors(text: str, unit: str, end: int) -> tuple[str, int]:
    while (per := _PER.match(text, end)) and (divisor := _UNIT.match(text, per.end())):
        name = _name_of(divisor)
        if per["word"] and name not in _PER_WORD[per["word"]]:
            break
        unit, end = f"{unit}/{name}", divisor.end()
    return unit, end


def _value(number: str) -> float:
    if number[0].isdecimal() and "/" not in number:
        return float(number.replace(",", ".").replace(" ", ""))
    return next(value for words, value in NUMBER_WORDS.items() if re.fullmatch(words, number, re.IGNORECASE))


def _is_misread(printed: str) -> bool:
    """«Зг», «ЗО мг» and «1ОО мл», but not «ОГ», «бог» or «об мг»."""
    return any(map(str.isdecimal, printed)) or bool(re.fullmatch(r"(?:З[ОO]*|[збlI](?= ?м)) ?[а-яМЕД]+", printed))


def _is_dose(text: str, amount: Amount) -> bool:
    unit, *per = amount.unit.split("/")
    if not amount.numbers:
        return True
    if unit == "доза" and not text[amount.start].isdecimal():  # «Имейте при себе одну дозу».
        return False
    if unit == "%":
        return _is_strength(text, amount)
    if not _PER_SAMPLE.isdisjoint(per):
        return unit in _OF_MEDICINE and per[0] in ("мл", "г") and _nearest_cue(text, amount) is True
    if unit in _OF_MEDICINE:
        return not _EXCRETED_OR_DRUNK.search(text, max(amount.start - 50, 0), amount.start)
    if amount.unit == "л/мин":
        return bool(_OXYGEN.search(text, max(amount.start - _REACH, 0), amount.end + _REACH))
    if unit not in _OF_ANYTHING or (unit in ("мл", "л") and per[:1] in (["мин"], ["м²"])):
        return False
    cue = _nearest_cue(text, amount)
    if cue is None:
        around = {given for *_, given in _cues(text[max(amount.start - 3 * _REACH, 0) : amount.end + 3 * _REACH])}
        if around == {False}:  # A row of a table of foods.
            return False
        return unit == "мл" or "кг" in per or (unit == "г" and max(amount.numbers) <= _MOST_GRAMS)
    return cue


def _is_strength(text: str, amount: Amount) -> bool:
    """«0,1% мазь», «крем 1%», «лидокаин 2%», «5% глюкозы»."""
    before = text[max(amount.start - 50, 0) : amount.start]
    if _STRENGTH_OF.match(text, amount.end) or _FORM_BEFORE.search(before):
        return True
    last, following = re.search(r"([А-яЁё]+) $", before), _GENITIVE.match(text, amount.end)
    return bool(last and is_drug_word(last[1])) or bool(following and (following[2] or is_drug_word(following[1])))


def _nearest_cue(text: str, amount: Amount) -> bool | None:
    """Whether the nearest telling word of the sentence speaks of a medicine; None when there is none."""
    before = _SENTENCE_END.split(text[max(amount.start - _REACH, 0) : amount.start])[-1]
    after = _SENTENCE_END.split(text[amount.end : amount.end + _REACH])[0].partition("\n")[0]
    # What is measured stands right after its amount («5 г соли»); failing that, it usually stands before.
    cues = [(len(before) - end + 3, given) for _, end, given in _cues(before)]
    cues += [(start * 3, given) for start, _, given in _cues(after)]
    if not cues:
        return None
    distance, given = min(cues)
    named = any(is_drug_word(word) for word in LETTERS.findall(before)[-8:]) or "**" in before[-60:]
    return given or (named and distance > 3 and "л" not in amount.unit.split("/")[1:])


def _cues(text: str) -> list[tuple[int, int, bool]]:
    cues = [(*found.span(), True) for found in _GIVEN.finditer(text)]
    cues += [(*found.span(), False) for found in _NOT_GIVEN.finditer(text)]
    return cues + [(*word.span(), True) for word in LETTERS.finditer(text) if is_drug_word(word[0])]
