"""Whether a unit agrees with its source page, and with itself."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import Any

from klinrek.base import marks
from klinrek.model.approvals import content_hash
from klinrek.model.units import Band, Remark, Unit
from klinrek.parse.facts import text_facts
from klinrek.parse.round_citations import round_citations
from klinrek.parse.wording import is_against
from klinrek.read.blocks import Table
from klinrek.review.faults import NUMBER, disagreements
from klinrek.review.findings import Note
from klinrek.review.rules.context import Context

# A page with less text than this is a picture, and proves nothing.
_LEAST_TEXT = 100
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹]|\*+ |Примечани")
_REMARKS = {
    "swapped_grade_columns": "В таблице перепутаны столбцы УУР и УДД; уровни расставлены по смыслу.",
    "scale_unreadable": "Баллы шкалы прочитать не удалось: сохранён только её текст.",
    "not_on_page": "Этот текст не найден на страницах PDF.",
    "off_template": "Документ не следует форме Минздрава и разобран как обычный текст.",
    "unlabelled_grades": "Указано несколько уровней, и не сказано, к чему относится каждый.",
    "picture_missing": "Рисунок из источника получить не удалось.",
    "scale_points_repeat": "В пункте шкалы у первого и последнего ответа одинаковые баллы.",
    "cover_unread": "Титульный лист — скан, и прочитать его не удалось.",
    "page_unread": "Некоторые страницы — сканы, и прочитать их не удалось: их текста нет в базе.",
    "ocr": "Часть страниц распознана с изображения: сверяйте каждое число.",
    "id_mismatch": "На титульном листе стоит другой номер рекомендаций.",
    "pdf_differs": "Текст из рубрикатора расходится с PDF.",
    "addressed_to_doctors": "Похоже, этот текст обращён к врачу, а не к пациенту.",
    "struck_out": "Зачёркнутый текст источника пропущен.",
}


def remarks(unit: Unit, context: Context) -> Iterator[Note]:
    return map(_remark, unit.remarks)


def document_remarks(context: Context) -> Iterator[Note]:
    return map(_remark, context.document.remarks)


def _remark(remark: Remark) -> Note:
    name = remark.code.replace("_", " ")
    reason = remark.detail if remark.detail[:1].islower() else f"{name}: {remark.detail}".strip(": ")
    return Note(remark.code, reason, _REMARKS.get(remark.code, f"Замечание парсера: {reason}"))


def number_not_on_page(unit: Unit, context: Context) -> Iterator[Note]:
    if not context.page_texts or not unit.pages:
        return
    if max(unit.pages) > len(context.page_texts):
        last = len(context.page_texts)
        yield Note("number_not_on_page", f"the PDF has only {last} pages", f"В PDF всего {last} с.", field="pages")
        return
    pages = [context.page_texts[page - 1] for page in unit.pages]
    if unit.image or (unit.origin and unit.origin.ocr) or min(map(len, pages)) < _LEAST_TEXT:
        return
    printed = set().union(*(context.page_numbers[page - 1] for page in unit.pages))
    numbers = NUMBER.findall(re.sub(r"\d+(?=[⁰¹²³⁴-⁹])", "", _own_text(unit, context)))
    if absent := list(dict.fromkeys(number for number in numbers if number not in printed)):
        listed = "; ".join(absent[:5])
        yield Note("number_not_on_page", f"not on the source page: {listed}", f"На странице нет: {listed}.", absent[0])


def _own_text(unit: Unit, context: Context) -> str:
    """A piece of a table repeats the caption, header and footnotes, which may stand on another page."""
    if unit.type not in ("table", "dose_row"):
        return unit.body
    borrowed = {unit.title, *Table(unit.rows[: unit.header_rows]).text.split("\n")}
    lines = [line for line in unit.body.split("\n") if line not in borrowed and not _FOOTNOTE.match(line)]
    return "\n".join([unit.dose or "", *(line for line in lines if context.lines[line] == 1)])


def stale_fields(unit: Unit, context: Context) -> Iterator[Note]:
    """After a hand edit of the text, the fields that were read from it may no longer hold."""
    mark = context.document.minted.get(unit.id, marks.BY_PERSON)
    if unit.image or marks.content_in(mark) == content_hash(unit):
        return
    facts: dict[str, Any] = text_facts(unit.body, context.drugs)
    if unit.refs and unit.refs == round_citations(unit.body):
        del facts["refs"]
    if unit.type == "recommendation" and unit.direction:
        facts["direction"] = "against" if is_against(unit.text) else "for"
    for field, expected in facts.items():
        stored = getattr(unit, field)
        if unit.type == "dose_row" and field == "contains_dose":
            continue
        if set(stored) != set(expected) if isinstance(expected, list) else stored != expected:
            shown = [_shown(stored), _shown(expected)]
            yield Note(
                "stale_field",
                "is {}, but the text gives {}".format(*shown),
                "Поле {} не совпадает с текстом: в нём {}, а по тексту {}.".format(field, *shown),
                field=field,
            )
    if mark and (unit.items or unit.bands):
        yield Note(
            "stale_field",
            "the scale was edited; see that its items and key say what its text says",
            "Шкалу правили: проверьте, что пункты и ключ совпадают с её текстом.",
            field="items",
        )
    # In a unit that the parser made, this is an error.
    yield from disagreements(unit) if not mark else ()


def _shown(value: object) -> str:
    return f"[{', '.join(map(str, value))}]" if isinstance(value, list) else str(value).lower()


def scale_key(unit: Unit, context: Context) -> Iterator[Note]:
    bands = sorted(unit.bands, key=_bounds)
    whole = all(bound is None or bound == int(bound) for band in bands for bound in (band.min, band.max))
    for lower, upper in pairwise(bands):
        end, start = _bounds(lower)[1], _bounds(upper)[0]
        names = f"«{lower.label[:40]}»", f"«{upper.label[:40]}»"
        if start <= end:
            yield Note(
                "scale_overlap",
                "the key overlaps: {} and {}".format(*names),
                "Диапазоны ключа пересекаются: {} и {}.".format(*names),
                field="bands",
            )
        elif start - end > (1 if whole else 0.1001):
            yield Note(
                "scale_gap",
                f"the key says nothing between {end:g} and {start:g}",
                f"В ключе пропуск между {end:g} и {start:g}.",
                field="bands",
            )


def _bounds(band: Band) -> tuple[float, float]:
    low, high = sorted((-inf if band.min is None else band.min, inf if band.max is None else band.max))
    return low, high
