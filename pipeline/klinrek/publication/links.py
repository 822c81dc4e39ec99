"""Addresses within a site, which the index keeps so that an answer can link to its unit."""

from functools import lru_cache

from klinrek.model.headings import heading_number
from klinrek.model.ids import slug
from klinrek.model.units import Audience, Unit

FRONT_PAGE = "index.html"
_LONGEST_SLUG = 40


def unit_address(name: str, unit: Unit, audience: Audience) -> str:
    """Relative to the root of the audience's site."""
    page = unit_page(unit, audience)
    return f"{name}/{'' if page == FRONT_PAGE else page}#{unit.id}"


def unit_page(unit: Unit, audience: Audience) -> str:
    """A guideline has a page for each chapter; patients' information and a clinic's page are one page."""
    if audience == "patient" or unit.doc.page:
        return FRONT_PAGE
    return chapter_page(unit.path[0] if unit.path else "")


@lru_cache(maxsize=256)
def chapter_page(heading: str) -> str:
    return section_page(heading_number(heading) or heading)


def section_page(number: str) -> str:
    return f"section-{slug(number)[:_LONGEST_SLUG].rstrip('-.') or 'text'}.html"
