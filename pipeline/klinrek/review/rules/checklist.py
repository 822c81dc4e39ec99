"""The Ministry's own checklist for a guideline."""

import re
from collections.abc import Iterator

from klinrek.model.headings import heading_number, without_number
from klinrek.model.units import Unit
from klinrek.publication.patients import why_closed
from klinrek.review.findings import Note
from klinrek.review.rules.context import Context

_YEARS_IN_FORCE = 3
_MANY = 20
_OF_THE_PATIENT = re.compile(
    r"\b(?:(?:пациент(?:у|а|ам|ов|ке|ку)|больн(?:ому|ого|ым|ых)|родител(?:ям|ей))\b[^.:\n]{0,70}?\b(?:рассказать|объяснить"
    r"|разъяснить|информиру[юе]т|(?:про)?информировать|предупре(?:дить|ждать|ждают)|обуч[иа]ть|разъясняют|объясняют)"
    r"|(?:рассказать|объясн[ия]ть|разъясн[ия]ть|сообщ[иа]ть|(?:про|за)?(?:информ|мотив)ировать|предупре(?:дить|ждать)"
    r"|обуч[иа]ть|убедить|рекомендовать|назнач[иа]ть|(?:обсудить|договоренности) с)"
    r"(?: (?:кажд|все)[а-я]+)? (?:пациент|больн[оы])[а-я]*"
    r"|информация для (?:врач|медицинск)[а-я]+)\b",
    re.IGNORECASE,
)


def weak_evidence(unit: Unit, context: Context) -> Iterator[Note]:
    for grade in unit.all_grades:
        if grade.udd in (4, 5) and grade.uur in ("A", "B"):
            pair = f"УДД {grade.udd}", f"УУР {grade.uur}"
            yield Note(
                "weak_evidence",
                "{} goes with УУР C, and here is {}".format(*pair),
                "При {} положен УУР C, а указан {}.".format(*pair),
                field="uur",
            )


def missing_grade(unit: Unit, context: Context) -> Iterator[Note]:
    if unit.type != "recommendation":
        return
    if not unit.all_grades:
        yield Note("missing_grade", "the recommendation has no grade", "У рекомендации нет УУР и УДД.", field="uur")
    for field, name in (("uur", "УУР"), ("udd", "УДД")):
        if any(not getattr(grade, field) for grade in unit.all_grades):
            yield Note("missing_grade", f"the grade has no {name}", f"Не указан {name}.", field=field)


def missing_reference(unit: Unit, context: Context) -> Iterator[Note]:
    """An ungraded thesis is reported already, and a guideline that hardly ever cites is reported once."""
    if unit.type == "recommendation" and unit.all_grades and not unit.refs and not _uncited_throughout(context):
        yield Note("missing_reference", "the recommendation cites no source", "Нет ссылки на литературу.", field="refs")


def _uncited_throughout(context: Context) -> int:
    uncited = context.uncited
    return uncited if uncited >= max(_MANY, len(context.recommendations) / 2) else 0


def few_references(context: Context) -> Iterator[Note]:
    if uncited := _uncited_throughout(context):
        total = len(context.recommendations)
        yield Note(
            "missing_reference",
            f"{uncited} of {total} recommendations cite no source",
            f"Рекомендаций без ссылок на литературу: {uncited} из {total}.",
        )


def reference_beyond_list(unit: Unit, context: Context) -> Iterator[Note]:
    last = context.last_reference
    if last and context.citing_beyond < _MANY and (beyond := [number for number in unit.refs if number > last]):
        yield Note(
            "reference_beyond_list",
            f"cites [{beyond[-1]}], and the list ends at {last}",
            f"Ссылка [{beyond[-1]}], а список литературы кончается на {last}.",
            str(beyond[-1]),
            "refs",
        )


def short_reference_list(context: Context) -> Iterator[Note]:
    """When many units cite past its end, the fault is in the list."""
    if (last := context.last_reference) and (count := context.citing_beyond) >= _MANY:
        yield Note(
            "reference_beyond_list",
            f"the reference list was read only up to {last}, and {count} units cite beyond it",
            f"Список литературы прочитан только до № {last}; единиц со ссылками дальше: {count}.",
        )


def off_label_without_dose(unit: Unit, context: Context) -> Iterator[Note]:
    if unit.direction != "for" or unit.contains_dose:
        return
    if bare := [drug for drug in unit.off_label if drug not in context.dosed_drugs and drug[:-2] in unit.text.lower()]:
        yield Note(
            "off_label_without_dose",
            f"{bare[0]} is off-label, and the guideline gives no dose for it",
            f"{bare[0].capitalize()} применяется вне инструкции (#), а доза нигде не указана.",
            field="off_label",
        )


def addresses_doctors(unit: Unit, context: Context) -> Iterator[Note]:
    if "patient" in unit.audience and (found := _OF_THE_PATIENT.search(unit.body)):
        yield Note(
            "addresses_doctors",
            f"patient text that speaks to a doctor: «{found[0]}»",
            "Текст для пациентов обращён к врачу.",
            found[0],
        )


def repeated_section(unit: Unit, context: Context) -> Iterator[Note]:
    if clash := context.repeated_sections.get(unit.id):
        number, first, second = heading_number(clash[0]), *(without_number(heading)[:60] for heading in clash)
        yield Note(
            "repeated_section",
            f"the section number {number} is used twice: «{first}» and «{second}»",
            f"Номер {number} стоит у двух разделов: «{first}» и «{second}».",
            field="path",
        )


def closed_to_patients(context: Context) -> Iterator[Note]:
    if not any("patient" in unit.audience for unit in context.units):
        return
    if cause := why_closed(context.units[0].doc, context.document.age_group, context.known_drugs):
        yield Note(
            "closed_to_patients",
            f"patients see none of this document, for its title or code {cause}",
            "В названии документа есть препарат или доза, поэтому пациентам он не показывается.",
        )


def overdue_revision(context: Context) -> Iterator[Note]:
    doc = context.units[0].doc if context.units else context.document.doc
    if doc.revise_by and int(doc.revise_by) < context.year:
        yield Note(
            "overdue_revision",
            f"its revision was due by {doc.revise_by}",
            f"Срок пересмотра истёк в {doc.revise_by} году.",
        )
    elif not doc.revise_by and doc.approved and int(doc.approved) + _YEARS_IN_FORCE < context.year:
        yield Note(
            "overdue_revision",
            f"approved in {doc.approved}, and a guideline is due for revision within three years",
            f"Утверждены в {doc.approved} году, а пересматривать их положено не реже раза в три года.",
        )
