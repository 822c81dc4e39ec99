"""What an editor would do to the parsed samples: correct the source's error, transcribe the flowchart, approve."""

import datetime

from demo.pictures import flowchart_steps
from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import hash_of, read_units, write_units
from klinrek.model.approvals import Review
from klinrek.model.units import Correction, Step, Unit

REVIEWER = "demo"
# Fixed, so that making the base again changes no file.
REVIEWED_ON = datetime.date(2027, 1, 2)
MISPRINT, CORRECTED = "50 мг на ночь", "5 мг на ночь"
_WHY = "Опечатка в источнике: начальная доза выше максимальной суточной. Исправлено по таблице доз в приложении А3."


def edit(base: Base) -> None:
    with base.locked():
        for name in base.names():
            write_units(base, name, [_transcribed(_corrected(unit)) for unit in read_units(base, name)])


def _corrected(unit: Unit) -> Unit:
    if not unit.comment or MISPRINT not in unit.comment:
        return unit
    corrections = [Correction(original=MISPRINT, note=_WHY)]
    return unit.model_copy(update={"comment": unit.comment.replace(MISPRINT, CORRECTED), "corrections": corrections})


def _transcribed(unit: Unit) -> Unit:
    if unit.type != "algorithm":
        return unit
    drawn = flowchart_steps("treatment")
    steps = [Step(id=step["id"], text=step["text"], branches=step.get("branches", [])) for step in drawn]
    return unit.model_copy(update={"steps": steps})


def approve(base: Base) -> None:
    with base.locked():
        reviews = Reviews(base)
        for name in base.names():
            for unit in read_units(base, name):
                review = Review(state="approved", reviewer=REVIEWER, date=REVIEWED_ON, hash=hash_of(base, unit))
                reviews.record(name, {unit.id: review})
        reviews.save()
