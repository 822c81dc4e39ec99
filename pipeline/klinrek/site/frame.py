"""A page that MkDocs made, with slots for what the generated pages put into it.

MkDocs renders the frame once for a site. Filling it for each page keeps the cost of a build in step with its text, and
keeps the sources' text away from Markdown and Jinja, where `**` or `{{` would mean something.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from markupsafe import escape

_SLOT = re.compile(r"@@klinrek-(\w+)@@")


def slot(name: str) -> str:
    return f"@@klinrek-{name}@@"


@dataclass(frozen=True)
class Frame:
    """It suits any page that is one folder below the root of the site; the home page has a frame of its own."""

    html: str

    @cached_property
    def _parts(self) -> list[str]:
        return _SLOT.split(self.html)

    def fill(self, content: str, address: str = "", title: str = "", menu: str = "", scope: str = "") -> str:
        """`content` and `menu` are HTML. `scope` is the document that the page's search link is limited to."""
        values = {
            "content": content,
            "menu": menu,
            "address": escape(address),
            "title": escape(title),
            "scope": escape(scope),
        }
        return "".join(values[part] if place % 2 else part for place, part in enumerate(self._parts))
