"""What `klinrek chat` and `klinrek serve` register as host programs."""

from collections.abc import Iterable
from pathlib import Path

from klinrek.base.layout import Base
from klinrek.conversation import bookings
from klinrek.conversation.tools import Tool, import_tools


def host_tools(root: Path, named: Iterable[str]) -> dict[str, Tool]:
    """klinrek's own example, and those that the operator named. No code is ever taken from a base."""
    return {bookings.NAME: bookings.Bookings(Base(root).records / bookings.FILE)} | import_tools(named)
