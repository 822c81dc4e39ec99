"""A person's verdict on a unit, bound to the content that they saw."""

import datetime
import hashlib
from typing import Annotated, Literal

from pydantic import Field

from klinrek.files import digest
from klinrek.model.headings import without_number
from klinrek.model.units import Record, Unit

HASH_SCHEME = "1"
# A field that readers see must be listed here, and adding one needs a new scheme unless it is empty by default.
SEEN_FIELDS = {
    *("type", "text", "comment", "uur", "udd", "grades", "grade_printed", "direction"),
    *("drugs", "off_label", "zhnvlp", "dose", "term", "label", "title"),
    *("rows", "header_rows", "spans", "items", "bands", "steps", "corrections"),
}

Verdict = Literal["approved", "needs_work", "rejected"]
State = Literal["approved", "needs_work", "rejected", "unreviewed", "changed"]


class Review(Record):
    state: Verdict
    reviewer: Annotated[str, Field(min_length=1)]
    date: datetime.date
    hash: str
    note: str | None = None


def content_hash(unit: Unit, image: bytes | None = None) -> str:
    """The hash of what a reader sees. `image` is the content of the file that `unit.image` names."""
    seen = unit.model_dump(mode="json", include=SEEN_FIELDS, exclude_defaults=True)
    seen["audience"] = sorted(set(unit.audience))
    seen["headings"] = [without_number(heading) for heading in unit.path]
    seen["image"] = hashlib.sha256(image).hexdigest() if image else None
    return f"{HASH_SCHEME}:{digest({name: value for name, value in seen.items() if value})[:32]}"


def state_of(review: Review | None, current_hash: str) -> State:
    """A verdict holds only for the content it was given on; after any change the unit is `changed`."""
    if review is None:
        return "unreviewed"
    return review.state if review.hash == current_hash else "changed"
