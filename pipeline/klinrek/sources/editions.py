"""`klinrek outdated`, `promote` and `diff`."""

from dataclasses import dataclass
from typing import Literal

from klinrek.base.editions import Editions, edition_of, rank
from klinrek.base.layout import Base
from klinrek.base.reviews import Reviews
from klinrek.base.units import read_units, unit_state
from klinrek.errors import KlinrekError
from klinrek.model.changes import Change
from klinrek.model.documents import Edition
from klinrek.publication.changes import changes_between
from klinrek.sources.catalogue import Catalogue
from klinrek.sources.outcome import Outcome
from klinrek.sources.succession import link_editions


@dataclass(frozen=True)
class Outdated:
    edition: str
    """The one that public/ holds."""
    status: Literal["newer", "unpromoted", "unlisted", "unknown"]
    latest: str | None
    title: str | None

    def __str__(self) -> str:
        advice = {
            "newer": f"{self.latest} is in force; `klinrek add {self.latest}`",
            "unpromoted": f"{self.latest} is in the base; `klinrek promote {self.latest}` publishes it",
            "unlisted": "the catalogue does not list it; it may have been withdrawn",
            "unknown": f"its edition is not known, and {self.latest} is in force",
        }
        return f"{self.edition}{f' «{self.title}»' if self.title else ''}: {advice[self.status]}"


def find_outdated(base: Base, catalogue: Catalogue) -> list[Outdated]:
    editions, found = Editions(base), []
    for name in editions.shown(draft=False):
        if not (edition := edition_of(name)):
            continue
        newest, listing = editions.of(name)[-1], catalogue.get(edition.code)
        if not listing:
            found.append(Outdated(str(edition), "unlisted", None, None))
        elif (listing.edition.version or 0) > rank(newest):
            status: Literal["newer", "unknown"] = "newer" if rank(newest) else "unknown"
            found.append(Outdated(str(edition), status, str(listing.edition), listing.facts.title))
        elif newest != name:
            found.append(Outdated(str(edition), "unpromoted", str(edition_of(newest)), listing.facts.title))
    return found


def announce(base: Base, outdated: list[Outdated]) -> None:
    """Have the next build tell readers of the editions that have come out."""
    with base.locked():
        editions = Editions(base)
        for each in outdated:
            if each.status == "newer" and (latest := Edition.parse(each.latest or "")):
                editions.announce(latest)
        editions.save()


def promote(base: Base, typed: str) -> Outcome:
    with base.locked():
        name, editions, reviews = base.name_of(typed), Editions(base), Reviews(base)
        published = editions.published(name)
        if rank(name) < rank(published):
            raise KlinrekError(f"{name}: {published} is published, and a lower edition never supersedes a higher one")
        if name == published:
            return Outcome(f"{name}: already the published edition")
        # Approvals may have been given in the old edition since the new one was added.
        link_editions(base, [each for each in editions.of(name) if rank(each) <= rank(name)], reviews)
        reviews.save()
        editions.publish(name)
        editions.save()
        verdicts, units = reviews.of(name), read_units(base, name)
    waiting = sum(unit_state(base, unit, verdicts) not in ("approved", "rejected") for unit in units)
    warnings = [f"{waiting} of its {len(units)} units are not approved, and stay out of public/"] if waiting else []
    return Outcome(f"{name}: the next build publishes it in place of {published}", False, warnings)


def diff_editions(base: Base, old: str, new: str) -> list[Change]:
    """Between all their units, reviewed or not."""
    return changes_between(read_units(base, base.name_of(old)), read_units(base, base.name_of(new)))
