"""What changed in the recommendations from one edition to the next."""

from collections.abc import Iterator

from klinrek.model.changes import Aspect, Change, Edit
from klinrek.model.units import Unit
from klinrek.publication.likeness import bare
from klinrek.publication.pairing import pair_units
from klinrek.publication.wording import Comparer, Printing, numbers_in
from klinrek.russian.amounts import find_amounts
from klinrek.russian.citations import without_citations

_ORDER = ("direction", "grade", "numbers", "drugs", "added", "removed", "wording", "comment")
_SHORTEST_PASSAGE = 30
_STEM = 6


def changes_between(old: list[Unit], new: list[Unit]) -> list[Change]:
    """The weightiest first, and otherwise in reading order."""
    before, after = _Edition(old), _Edition(new)
    pairs = pair_units(before.recommendations, after.recommendations)
    changes = [change for pair in pairs if (change := _compare(*pair, tuple(_edits(*pair, before, after))))]
    kept, renewed = {unit.id for unit, _ in pairs}, {unit.id for _, unit in pairs}
    changes += [Change("added", None, u) for u in after.recommendations if u.id not in renewed and not before.says(u)]
    changes += [Change("removed", u, None) for u in before.recommendations if u.id not in kept and not after.says(u)]
    return sorted(changes, key=lambda change: _ORDER.index((*change.aspects, change.kind)[0]))


class _Edition:
    """Two editions are typeset differently, so the same words may fall into different units."""

    def __init__(self, units: list[Unit]) -> None:
        self.recommendations = [unit for unit in units if unit.type == "recommendation"]
        whole = " ".join(unit.body for unit in units)
        others = [unit.body for unit in units if unit.type != "recommendation"]
        headings = dict.fromkeys(heading for unit in units for heading in unit.path)
        self.printing = Printing.of(whole)
        self._whole, self._outside = _letters(whole), _letters(" ".join([*others, *headings]))

    def says(self, unit: Unit) -> bool:
        """Whether the other edition's ungraded recommendation is here too, as other text."""
        return not unit.all_grades and _letters(unit.text) in self._whole

    def has_outside(self, words: str) -> bool:
        """Whether a passage stands outside the recommendations, as the end of a long comment may."""
        return len(letters := _letters(words)) >= _SHORTEST_PASSAGE and letters in self._outside


def _edits(old: Unit, new: Unit, before: _Edition, after: _Edition) -> Iterator[Edit]:
    comparer = Comparer(before.printing, after.printing)
    if old.body == new.body or not comparer.edits(old.body, new.body):  # at most, the comment starts elsewhere
        return
    yield from (Edit("text", *words) for words in comparer.edits(old.text, new.text))
    for was, now in comparer.edits(old.comment or "", new.comment or ""):
        if (was and now) or not (after.has_outside(was) or before.has_outside(now)):
            yield Edit("comment", was, now)


def _compare(old: Unit, new: Unit, edits: tuple[Edit, ...]) -> Change | None:
    found: dict[Aspect, bool] = {
        "direction": old.direction != new.direction and bool(old.direction and new.direction),
        "grade": _grades(old) != _grades(new),
        "numbers": _changes_numbers(old, new, edits),
        "drugs": _drops_a_drug(old, new, [e.old for e in edits]) or _drops_a_drug(new, old, [e.new for e in edits]),
        "wording": any(edit.field == "text" for edit in edits),
        "comment": any(edit.field == "comment" for edit in edits),
    }
    aspects = tuple(aspect for aspect, differs in found.items() if differs)
    return Change("changed", old, new, aspects, edits) if aspects else None


def _grades(unit: Unit) -> list[tuple[str | None, int | None]]:
    return [(grade.uur, grade.udd) for grade in unit.all_grades]


def _changes_numbers(old: Unit, new: Unit, edits: tuple[Edit, ...]) -> bool:
    """A number that took another's place; or one added to or dropped from the thesis; or any amount or its unit."""
    for edit in edits:
        was, now = numbers_in(edit.old), numbers_in(edit.new)
        if was != now and (edit.field == "text" or (was and now)):
            return True
    return bool(edits) and _amounts(old) != _amounts(new) and any(_touches_amount(old, new, edit) for edit in edits)


def _amounts(unit: Unit) -> list[tuple[tuple[float, ...], str]]:
    return sorted((amount.numbers, amount.unit) for amount in find_amounts(unit.body))


def _touches_amount(old: Unit, new: Unit, edit: Edit) -> bool:
    for body, words in ((old.body, edit.old), (new.body, edit.new)):
        printed = [body[amount.start : amount.end] for amount in find_amounts(body)]
        if words and any(words in amount or amount in words for amount in printed):
            return True
    return False


def _drops_a_drug(unit: Unit, other: Unit, edited: list[str]) -> bool:
    """A drug that `unit` names in the edited words, and `other` nowhere."""
    here, there = bare(" ".join(edited)), bare(other.body)
    stems = [bare(word[: max(len(word) - 2, _STEM)]) for drug in unit.drugs for word in drug.split()[:1]]
    return any(stem in here and stem not in there for stem in stems)


def _letters(text: str) -> str:
    return bare(without_citations(text))
