"""What makes a unit unfit to publish. The editing commands refuse these, and `check` finds them after a hand edit."""

import re
from collections import Counter
from collections.abc import Iterator

from klinrek.model.patients import patient_fault
from klinrek.model.units import Step, Unit
from klinrek.review.findings import Note
from klinrek.russian.drugs import DrugNames

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_TOKEN = re.compile(rf"{NUMBER.pattern}|[^\W\d]+")


def unit_faults(unit: Unit, drugs: DrugNames) -> Iterator[Note]:
    if "patient" in unit.audience and (fault := patient_fault(unit, drugs)):
        yield Note(
            "patient_medicine",
            f'{fault}; take it out, or set the audience to ["doctor"]',
            "Этот текст нельзя показывать пациентам: им открыта только информация для пациента без препаратов и доз.",
            field="audience",
        )
    yield from _dead_ends(unit.steps)


def _dead_ends(steps: list[Step]) -> Iterator[Note]:
    def note(reason: str, russian: str) -> Note:
        return Note("dead_end", reason, russian, field="steps")

    ids = Counter(step.id for step in steps)
    onward = {step.id: {branch.to for branch in step.branches} for step in steps}
    backward = {key: {step.id for step in steps if key in onward[step.id]} for key in ids}
    reached = _reachable({steps[0].id}, onward) if steps else set()
    ending = _reachable({key for key in ids if not onward[key] or onward[key] - ids.keys()}, backward)
    for step in steps:
        name = f"«{step.id}»"
        if ids[step.id] > 1:
            yield note(f"two steps have the id {name}", f"Два шага названы {name}.")
        for lost in sorted(onward[step.id] - ids.keys()):
            yield note(f"step {name} leads to «{lost}», which is no step", f"Шаг {name} ведёт к «{lost}», а его нет.")
        if step.id not in reached:
            yield note(f"no branch leads to step {name}", f"К шагу {name} не ведёт ни одна ветвь.")
        elif step.id not in ending:
            yield note(f"no outcome can be reached from step {name}", f"От шага {name} нельзя дойти до исхода.")
        if not step.text.strip():
            yield note(f"step {name} has no text", f"У шага {name} нет текста.")
        elif step.text.rstrip().endswith("?") and not step.branches:
            yield note(f"step {name} is a question with no branches", f"Шаг {name} — вопрос без ветвей.")


def _reachable(start: set[str], ways: dict[str, set[str]]) -> set[str]:
    found, unvisited = set(start), list(start)
    while unvisited:
        new = ways.get(unvisited.pop(), set()) - found
        found |= new
        unvisited += new
    return found


def disagreements(unit: Unit) -> Iterator[Note]:
    """The site shows `rows` and `dose` while answers quote `text`, so an edit must change both."""
    in_text = Counter(_TOKEN.findall(unit.body))
    in_rows = Counter(token for row in unit.rows for cell in row for token in _TOKEN.findall(cell))
    # A dose may repeat the unit that the text has once, in the column's header.
    in_dose = [token for token in _TOKEN.findall(unit.dose or "") if token not in in_text]
    for field, extra, where in (("rows", list(in_rows - in_text), "В таблице"), ("dose", in_dose, "В поле «Доза»")):
        if extra:
            reason = f"has «{extra[0]}», which `text` does not; change both"
            yield Note("fields_disagree", reason, f"{where} есть «{extra[0]}», а в тексте нет.", extra[0], field)
