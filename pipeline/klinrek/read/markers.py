"""Bullets and item numbers typed at the start of a line."""

import re

BULLETS = "•●○◦▪■□▫►▶➢➤✓✔✔️◆♦◊❖·∙⚫‣"
DASHES = "-–—−‒―⎯─"
# Symbol fonts keep their bullets in the private use area.
_MARKER = re.compile(
    rf"(?P<bullet>[{BULLETS}\uf000-\uf8ff])[\s{BULLETS}]*"
    rf"|(?P<dash>[{DASHES}])(?:\s+|(?=[^\W\d]|#)|$)"
    r"|(?P<number>\d{1,3}\)|\d{1,3}\.(?!\d)|[а-иa-h]\))\s*(?=\S)"
    r"|(?P<bullet2>o)\s+"
)


def split_marker(text: str) -> tuple[str, int]:
    """The marker that `text` opens with, or "", and where the text after it starts."""
    found = _MARKER.match(text)
    return (found[found.lastgroup or 0], found.end()) if found else ("", 0)


def is_number(marker: str) -> bool:
    return marker[-1:] in (".", ")")


def is_dash(marker: str) -> bool:
    return bool(marker) and marker in DASHES + "\uf02d\uf0be"
