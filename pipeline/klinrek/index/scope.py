"""Which units a search may look at."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Scope:
    """A unit must pass every filter that is given; within a filter, any value will do."""

    guidelines: tuple[str, ...] = ()
    """Ministry ids, `753_1` or `753`."""
    types: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    """Section numbers with all below them, such as `3.2`, or the start of a heading."""
    paths: tuple[str, ...] = ()
    """Prefixes of document paths: `prices` for a clinic's pages in that folder, `kr753_1` for a guideline."""
