"""Which units a search may look at."""

from dataclasses import dataclass

from klinrek.model.documents import Edition
from klinrek.model.headings import heading_number, without_number
from klinrek.russian.words import fold

_APPENDIX_LETTERS = str.maketrans("ab", "ав")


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

    def __post_init__(self) -> None:
        """A list or a single value will do for a tuple; a scope must be hashable."""
        for name, given in vars(self).items():
            object.__setattr__(self, name, (given,) if isinstance(given, str) else tuple(given))

    def takes_document(self, name: str, code: int | None, page: str | None) -> bool:
        editions = [Edition.parse(typed) for typed in self.guidelines]
        named = any(found and (found.name == name if found.version else found.code == code) for found in editions)
        path = f"{page or name}/".lower()
        below = any(path.startswith(prefix.lower().replace("\\", "/").strip("/ ") + "/") for prefix in self.paths)
        return (named or name in self.guidelines or not self.guidelines) and (below or not self.paths)

    def takes_section(self, path: list[str]) -> bool:
        return any(_is_heading(wanted.strip(" ."), heading) for wanted in self.sections for heading in path)


def _is_heading(wanted: str, heading: str) -> bool:
    if f"{_plain(heading_number(heading) or '')}.".startswith(f"{_plain(wanted)}."):
        return True
    texts = (heading, without_number(heading))
    is_words = any(map(str.isalpha, wanted[1:]))
    return is_words and any(_plain(text).startswith(_plain(wanted)) for text in texts)


def _plain(text: str) -> str:
    """An appendix's letter is typed in either alphabet."""
    return fold(text).translate(_APPENDIX_LETTERS)
