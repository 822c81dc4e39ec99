"""Carrying a correction of a scale's text into its items and key, from which the calculators score."""

from collections.abc import Callable, Iterator
from typing import Any

from klinrek.model.units import Unit
from klinrek.review.faults import NUMBER
from klinrek.review.findings import Refusal

Place = tuple[dict[str, Any], str, str]
"""An option or a band, its field that holds a number, and its words."""


def corrected_scale(unit: Unit, original: str, wording: str, mended: Callable[[str], str]) -> dict[str, Any]:
    """The new `items` and `bands`. It refuses where it cannot tell which of their numbers was corrected."""
    fields = unit.model_dump(mode="json", include={"items", "bands"})
    places, old, new = list(_places(fields)), _numbers(original), _numbers(wording)
    scored = {abs(owner[field]) for owner, field, _ in places}
    lines = [line for line in unit.body.split("\n") if mended(line) != line]
    if len(old) != len(new) and scored & {*old, *new}:
        raise _refusal(unit)
    changes = [(before, after) for before, after in zip(old, new, strict=False) if before != after and before in scored]
    found = [[place for place in places if _is_printed(place, before, lines)] for before, _ in changes]
    for candidates, (_, after) in zip(found, changes, strict=True):
        if len(candidates) != 1:
            raise _refusal(unit)
        owner, field, _ = candidates[0]
        owner[field] = int(after) if after.is_integer() else after
    for part in (*fields["items"], *(option for item in fields["items"] for option in item["options"])):
        part["text"] = mended(part["text"])
    for band in fields["bands"]:
        band["label"] = mended(band["label"])
    return fields


def _places(fields: dict[str, Any]) -> Iterator[Place]:
    for item in fields["items"]:
        yield from ((option, "points", option["text"]) for option in item["options"])
    for band in fields["bands"]:
        yield from ((band, bound, band["label"]) for bound in ("min", "max") if band[bound] is not None)


def _is_printed(place: Place, number: float, lines: list[str]) -> bool:
    """Once in its line: a second such number may be the one that was corrected."""
    owner, field, words = place
    own = [line for line in lines if words.lower() in line.lower()]
    return owner[field] == number and any(_numbers(line).count(number) == 1 for line in own)


def _numbers(text: str) -> list[float]:
    printed = (number.replace(",", ".") for number in NUMBER.findall(text))
    return [float(number) for number in printed if number.count(".") < 2]


def _refusal(unit: Unit) -> Refusal:
    return Refusal(
        f"{unit.id}: this may change the scale's points; change `text`, `items` or `bands`, and `corrections` "
        "together with `klinrek edit`",
        "Это исправление может изменить баллы шкалы. Поправьте текст, пункты и ключ вместе командой klinrek edit.",
    )
