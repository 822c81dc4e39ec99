"""Addresses within a site, which the index keeps so that an answer can link to its unit."""

from klinrek.model.units import Audience, Unit


def unit_address(name: str, unit: Unit, audience: Audience) -> str:
    """Relative to the root of the audience's site."""
    return f"{name}/#{unit.id}"
