"""The values of `Document.minted`: what the parser gave each id, so that a person's edit can be told from it."""

from klinrek.files import digest
from klinrek.model.units import Unit

BY_PERSON = ""
# What a person can correct without touching the content hash.
SIDE_FIELDS = ("path", "refs", "contains_dose", "withheld", "pages")
_RETIRED = "retired "


def mark_of(unit: Unit, content: str) -> str:
    """`content` is the unit's content hash."""
    return f"{content}/{digest([getattr(unit, name) for name in SIDE_FIELDS])[:8]}"


def content_in(mark: str) -> str:
    return mark.removeprefix(_RETIRED).partition("/")[0]


def retired(mark: str) -> str:
    """The mark of an id whose content the parser no longer gives."""
    return _RETIRED + mark.removeprefix(_RETIRED)


def is_retired(mark: str) -> bool:
    return mark.startswith(_RETIRED)


def side_edited(unit: Unit, mark: str) -> bool:
    return "/" in mark and not mark.endswith(mark_of(unit, ""))


def is_edited(unit: Unit, content: str, mark: str) -> bool:
    """Whether a person wrote or changed this unit."""
    return content_in(mark) != content or side_edited(unit, mark)
