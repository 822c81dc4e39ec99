"""Quality criteria as a spreadsheet to fill in."""

import csv
import io

from klinrek.model.labels import page_ranges
from klinrek.publication.volumes import Shown, Volume
from klinrek.site.wording import STATES, grades_text

_HEADER = ("№", "Раздел", "Критерий", "Уровни", "Выполнено (да/нет)", "Страницы PDF", "Сверка", "Примечания", "ID")
_FORMULA_SIGNS = ("=", "+", "-", "@")


def checklist_csv(volume: Volume, criteria: list[Shown]) -> str:
    """With a BOM and semicolons, which is what a Russian Excel opens without questions."""
    rows = [_HEADER, *(_row(number, shown) for number, shown in enumerate(criteria, 1))]
    if volume.draft:
        rows.append(("", "", "Черновик: текст не сверен с источником."))
    if volume.gaps:
        rows.append(("", "", "Список может быть неполным: часть документа ещё не сверена и не опубликована."))
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=";").writerows([map(_as_text, row) for row in rows])
    return "\ufeff" + sheet.getvalue()


def _row(number: int, shown: Shown) -> tuple[str, ...]:
    unit = shown.unit
    section = " / ".join(filter(None, (*unit.path[1:], unit.title)))
    corrections = (f"Исправлено редактором, в источнике «{each.original}»: {each.note}" for each in unit.corrections)
    notes = "; ".join(filter(None, (unit.comment, *corrections)))
    pages, grades = page_ranges(unit.pages), grades_text(unit.all_grades)
    return str(number), section, unit.text, grades, "", pages, STATES[shown.state], notes, unit.id


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_SIGNS) else cell
