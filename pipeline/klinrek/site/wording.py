"""The site's Russian for things that are counted, shortened or named."""

import re
from functools import lru_cache

from klinrek.model.approvals import State
from klinrek.model.changes import Aspect
from klinrek.model.documents import Edition
from klinrek.model.labels import levels_of
from klinrek.model.units import Doc, Grade, UnitType

STATES: dict[State, str] = {
    "approved": "Сверено",
    "unreviewed": "Не сверено",
    "changed": "Изменено после сверки",
    "needs_work": "На доработке",
    "rejected": "Отклонено",
}
KINDS: dict[UnitType, str] = {
    "recommendation": "Рекомендация",
    "dose_row": "Доза",
    "scale": "Шкала",
    "algorithm": "Алгоритм или рисунок",
    "figure": "Алгоритм или рисунок",
    "criteria": "Критерий диагноза",
    "quality_criterion": "Критерий качества",
    "table": "Таблица",
    "definition": "Термин или сокращение",
    "abbreviation": "Термин или сокращение",
    "patient_info": "Информация для пациента",
    "prose": "Текст",
}
ASPECTS: dict[Aspect, str] = {
    "direction": "направление",
    "grade": "уровни",
    "numbers": "числа",
    "drugs": "препараты",
    "wording": "формулировка",
    "comment": "комментарий",
}
# The legal template pads its headings with these words.
_PADDING = re.compile(
    r"\s*\(групп[аеы] заболеваний,? (?:или )?состояний\)| (?:по )?заболевани[яюи] или состояни[яюи]", re.IGNORECASE
)
# Only a chapter's tail is the template's. That of a subheading may say who the text is about.
_CHAPTER_TAIL = re.compile(r"^((?:\d\.? |Приложение ).*?),? \(?(?:включая|в том числе|медицинские показания) .{25,}")


@lru_cache(maxsize=1024)
def short_heading(heading: str) -> str:
    return _CHAPTER_TAIL.sub(r"\1", _PADDING.sub("", heading)).strip() or heading


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0].rstrip(",;:.") + "…"


def counted(number: int, one: str, few: str, many: str) -> str:
    """«1 фрагмент», «2 фрагмента», «11 фрагментов»."""
    last = 0 if number % 100 // 10 == 1 else number % 10
    return f"{number} {one if last == 1 else few if 2 <= last <= 4 else many}"


def grades_text(grades: list[Grade]) -> str:
    """«УУР A, УДД 1»; stacked grades each say what they apply to."""
    return "; ".join(map(_grade_text, grades))


def _grade_text(grade: Grade) -> str:
    levels = levels_of(grade)
    return f"{grade.applies_to}: {levels}" if grade.applies_to else levels


def edition_of(doc: Doc) -> str | None:
    """The Ministry's id. A clinic's page never has one."""
    return str(Edition(doc.kr_id, doc.version)) if doc.kr_id and not doc.page else None


def title_of(doc: Doc, name: str) -> str:
    return doc.title or doc.page or f"Документ {edition_of(doc) or name}"
