"""What an editor would do to the parsed samples: correct the source's error, transcribe the flowchart, approve."""

import datetime

from demo.pictures import flowchart_steps
from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import hash_of, read_units
from klinrek.model.approvals import Review
from klinrek.review.edits import correct_source, transcribe

REVIEWER = "demo"
# Fixed, so that making the base again changes no file.
REVIEWED_ON = datetime.date(2027, 1, 2)
MISPRINT, CORRECTED = "50 мг на ночь", "5 мг на ночь"
_WHY = "Опечатка в источнике: начальная доза выше максимальной суточной. Исправлено по таблице доз в приложении А3."


def edit(base: Base) -> None:
    for unit in read_units(base, "kr9001_1"):
        if MISPRINT in unit.body:
            correct_source(base, unit.id, MISPRINT, CORRECTED, _WHY)
        if unit.type == "algorithm":
            drawn = flowchart_steps("treatment")
            transcribe(base, unit.id, [{key: value for key, value in step.items() if key != "at"} for step in drawn])


def approve(base: Base) -> None:
    with base.locked():
        reviews = Reviews(base)
        for name in base.names():
            for unit in read_units(base, name):
                review = Review(state="approved", reviewer=REVIEWER, date=REVIEWED_ON, hash=hash_of(base, unit))
                reviews.record(name, {unit.id: review})
        reviews.save()
