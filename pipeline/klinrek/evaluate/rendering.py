"""The templates of the report and the evaluation page, and their Russian wording."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

_FIGURES = {
    "passed": "Пройдено",
    "recall": "Полнота поиска (recall)",
    "mrr": "Место в выдаче (MRR)",
    "cited_expected": "Процитирован нужный фрагмент",
    "citation_check": "Ответы, прошедшие сверку с цитатой",
    "traps_refused": "Отказы на ловушках",
    "wrongly_refused": "Ошибочные отказы",
    "cases_passed": "Пройдено кейсов",
    "cases_weighted": "Пройдено кейсов с учётом частоты",
    "dialogues_passed": "Пройдено диалогов",
}
_CAUSES = {
    "unknown_id": "Фрагмент удалён, ждёт вычитки или закрыт для этой аудитории",
    "not_retrieved": "Не найден ожидаемый фрагмент",
    "not_cited": "Фрагмент найден, но в ответе процитирован другой",
    "refused": "Ответ не дан",
    "trap_not_refused": "Вместо отказа дан ответ",
    "citation_check": "Ответ не прошёл сверку с цитатой",
    "section": "Среди найденного нет раздела",
    "keywords": "В ответе нет слов",
    "forbidden": "В ответе есть запрещённые слова",
    "turn": "Реплика привела не туда",
}
_VALUES = {
    "passed": "пройден",
    "failed": "не пройден",
    "error": "ошибка",
    "new": "не запускался",
    "newly_failing": "сломался",
    "newly_passing": "исправился",
    "direct": "прямой",
    "paraphrased": "перефразированный",
    "trap": "ловушка",
    "case": "кейс",
    "dialogue": "диалог",
    "covered": "есть в базе",
    "partial": "есть частично",
    "not_covered": "нет в базе",
    "doctor": "врач",
    "patient": "пациент",
    "cached": "из кэша",
    "asked": "новый ответ",
    "answered": "дан ответ",
    "no_answer": "ответа в базе нет",
    "refused": "отказ по правилам безопасности",
    "crisis": "сценарий экстренной помощи",
}


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def _figure(value: float, figure: str) -> str:
    return (f"{value:.3f}" if figure == "mrr" else f"{round(value * 100, 1):g}%").replace(".", ",")


@cache
def _environment() -> Environment:
    loader = PackageLoader("klinrek.evaluate")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.globals |= {"figure_names": _FIGURES, "causes": _CAUSES}
    environment.filters["ru"] = lambda value: _VALUES.get(value, value)
    environment.filters["figure"] = _figure
    environment.filters["moment"] = lambda moment: f"{moment:%d.%m.%Y %H:%M}"
    return environment
