"""The changes between two editions, as `klinrek diff` prints them."""

from collections import Counter

from klinrek.model.changes import Change
from klinrek.model.units import Unit

_SHOWN_FIELDS = {"id", "path", "text", "comment", "uur", "udd", "grades", "direction", "pages"}


def change_data(change: Change) -> dict[str, object]:
    old, new = (unit and unit.model_dump(mode="json", include=_SHOWN_FIELDS) for unit in (change.old, change.new))
    edits = [edit._asdict() for edit in change.edits]
    return {"kind": change.kind, "aspects": list(change.aspects), "old": old, "new": new, "edits": edits}


def diff_text(changes: list[Change]) -> str:
    counts = Counter(change.kind for change in changes)
    total = f"{counts['changed']} changed, {counts['added']} added, {counts['removed']} removed"
    return "\n\n".join([*map(_described, changes), total])


def _described(change: Change) -> str:
    old, new = change.old, change.new
    units = [unit for unit in (old, new) if unit]
    aspects = f" ({', '.join(change.aspects)})" if change.aspects else ""
    lines = [f"{change.kind}{aspects}: {' → '.join(map(_place, units))}", *units[-1].text.split("\n")]
    if old and new and "direction" in change.aspects:
        lines.append(f"direction: {old.direction} → {new.direction}")
    if "grade" in change.aspects or len(units) == 1:
        lines.append(f"grade: {' → '.join(map(_grade, units))}")
    for edit in change.edits:
        words = " → ".join(f"«{side}»" for side in (edit.old, edit.new) if side)
        lines.append(f"{edit.field}: {'' if edit.old and edit.new else '+ ' if edit.new else '- '}{words}")
    return "\n  ".join(lines)


def _place(unit: Unit) -> str:
    return f"{unit.id} (page {unit.pages[0]})" if unit.pages else unit.id


def _grade(unit: Unit) -> str:
    return ", ".join(f"{grade.uur or '?'}{grade.udd or '?'}" for grade in unit.all_grades) or "none"
