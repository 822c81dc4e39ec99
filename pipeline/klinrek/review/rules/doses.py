"""Doses that cannot be right."""

import re
from collections.abc import Iterator

from klinrek.model.units import Unit
from klinrek.review.findings import Note
from klinrek.review.rules.context import Context, Dose, dose_text

_IN_MILLIGRAMS = {"мкг": 0.001, "мг": 1.0, "г": 1000.0}
# Above these, no medicine is given in that unit.
_MOST = {"мкг": 20_000, "мг": 30_000, "г": 200, "мл": 10_000}
_MOST_PER_KILOGRAM = {"мг": 2000, "г": 5}
# A slip between grams, milligrams and micrograms is a thousandfold; honest doses of one drug differ far less.
_SLIP = 100
_RANGE = re.compile(r"[\d.,]+ ?[-–—] ?[\d.,]+ ?[а-яМЕД]")
_GLUED = re.compile(r"([1-9]\d{0,2}[05])([1-9]\d{0,2}[05])(?![\d.,])")
_LOST_COMMA = re.compile(r"0\d+ ?[а-я]")
_DOWNWARD = re.compile(r"сни[жз]|уменьш|отмен|титр|схем|утр[ое]")
_MAXIMUM = re.compile(r"(?:максимальн|высшая)[^.;:\d]{0,60}доз[^.;\d]{0,40}$", re.IGNORECASE)
_NARROWED = re.compile(r"разов|однократ|начальн|стартов|поддерж|дет[еиясь]|пожил|\bпри\b|\bдля\b|\bу\b", re.IGNORECASE)
_NOT_DAILY = re.compile(r"курс|суммарн|кумулятив|нагруз|насыщ|недел|месяц")
_TIMES_A_DAY = re.compile(r"\s*(?:[xх×] ?)?(?:\d[-–])?(\d|два|три|четыре) ?(?:раза?|р\.?) ?(?:в |/ ?)(?:день|сут|д\b)")
_COUNTS = {"два": "2", "три": "3", "четыре": "4"}


def implausible_dose(unit: Unit, context: Context) -> Iterator[Note]:
    for dose in context.doses[unit.id]:
        if doubt := _doubt(dose, unit):
            yield Note(
                "implausible_dose", f"«{dose.printed}»: {doubt[0]}", f"«{dose.printed}»: {doubt[1]}", dose.printed
            )


def _doubt(dose: Dose, unit: Unit) -> tuple[str, str] | None:
    measure, *per = dose.amount.unit.split("/")
    numbers = dose.amount.numbers
    if measure not in _MOST or not numbers:
        return None
    too_large = max(numbers) > (_MOST_PER_KILOGRAM if "кг" in per else _MOST).get(measure, _MOST[measure])
    glued = _GLUED.match(dose.printed)
    if glued and int(glued[1]) < int(glued[2]) <= 10 * int(glued[1]) and (too_large or max(numbers) % 50):
        return f"a range that lost its dash ({glued[1]}–{glued[2]})?", f"потеряно тире ({glued[1]}–{glued[2]})?"
    if too_large:
        return "too much for a medicine", "слишком много для лекарства."
    if _LOST_COMMA.match(dose.printed):
        return "a decimal comma is missing?", "потеряна запятая?"
    around = dose_text(unit)[max(dose.amount.start - 80, 0) : dose.amount.end + 30]
    if _RANGE.match(dose.printed) and len(numbers) == 2 and numbers[0] > numbers[1] and not _DOWNWARD.search(around):
        return "the range runs backwards", "нижняя граница больше верхней."
    return None


def above_own_maximum(unit: Unit, context: Context) -> Iterator[Note]:
    text = dose_text(unit)
    doses = [dose for dose in context.doses[unit.id] if _milligrams(dose)]
    limits = [dose for dose in doses if _MAXIMUM.search(text, max(dose.amount.start - 120, 0), dose.amount.start)]
    for limit in limits:
        lead = _MAXIMUM.search(text, max(limit.amount.start - 120, 0), limit.amount.start)
        if not lead or _NARROWED.search(lead[0]) or sum(other.drug == limit.drug for other in limits) > 1:
            continue
        for dose in doses:
            alike = dose is not limit and dose.drug == limit.drug and _basis(dose) == _basis(limit)
            between = text[min(dose.amount.end, limit.amount.end) : max(dose.amount.start, limit.amount.start)]
            if alike and "\n" not in between and _daily(dose, text) > max(_milligrams(limit)):
                yield Note(
                    "dose_above_maximum",
                    f"«{dose.printed}» comes to more than the maximum given beside it, «{limit.printed}»",
                    f"«{dose.printed}» даёт больше максимальной дозы, указанной рядом: «{limit.printed}».",
                    dose.printed,
                )
                break


def _daily(dose: Dose, text: str) -> float:
    if _NOT_DAILY.search(text, max(dose.amount.start - 40, 0), dose.amount.end + 15):
        return 0
    times = _TIMES_A_DAY.match(text, dose.amount.end)
    return min(_milligrams(dose)) * (int(_COUNTS.get(times[1], times[1])) if times else 1)


def unlike_other_doses(unit: Unit, context: Context) -> Iterator[Note]:
    """Grams printed as milligrams show against the same drug's doses elsewhere in the guideline."""
    for dose in context.doses[unit.id]:
        if not (dose.drug and dose.beside_drug and (own := _milligrams(dose))):
            continue
        others = [
            (where, other)
            for where, other in context.doses_by_drug[dose.drug]
            if other.printed != dose.printed and _milligrams(other) and _basis(other) == _basis(dose)
        ]
        values = [value for _, other in others for value in _milligrams(other)]
        if values and (max(own) * _SLIP <= min(values) or min(own) >= max(values) * _SLIP):
            where, other = others[0]
            page = f" (page {where.pages[0]})" if where.pages else ""
            yield Note(
                "dose_unlike_others",
                f"{dose.drug}: «{dose.printed}» here, and «{other.printed}» elsewhere{page}; a wrong unit?",
                f"{dose.drug.capitalize()}: здесь «{dose.printed}», а в другом месте «{other.printed}»"
                f"{page.replace('page', 'с.')}. Верна ли единица измерения?",
                dose.printed,
            )
            return


def _milligrams(dose: Dose) -> list[float]:
    factor = _IN_MILLIGRAMS.get(dose.amount.unit.split("/")[0], 0)
    return [number * factor for number in dose.amount.numbers if number * factor]


def _basis(dose: Dose) -> set[str]:
    """What the amount is per, besides the day."""
    return set(dose.amount.unit.split("/")[1:]) - {"сут"}
