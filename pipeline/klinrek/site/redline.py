"""Two wordings of a text, each with the words that differ marked."""

import re
from difflib import SequenceMatcher

from markupsafe import Markup, escape

from klinrek.russian.citations import CITATION

# A citation is one token, and any two are alike: renumbered references are not a change.
_TOKEN = re.compile(rf"{CITATION.pattern}\s*|(?:\d+(?:[.,]\d+)+|\w+|\S)\s*")


def redline(old: str, new: str) -> tuple[Markup, Markup]:
    old_tokens, new_tokens = _TOKEN.findall(old), _TOKEN.findall(new)
    was, now = [], []
    for kind, *bounds in SequenceMatcher(None, _keys(old_tokens), _keys(new_tokens), autojunk=False).get_opcodes():
        was.append(_marked(old_tokens[bounds[0] : bounds[1]], None if kind == "equal" else "del"))
        now.append(_marked(new_tokens[bounds[2] : bounds[3]], None if kind == "equal" else "ins"))
    return Markup("".join(was)), Markup("".join(now))


def _keys(tokens: list[str]) -> list[str]:
    return ["[]" if CITATION.match(token) else token.strip() for token in tokens]


def _marked(tokens: list[str], tag: str | None) -> str:
    text = escape("".join(tokens))
    return f"<{tag}>{text}</{tag}>" if tag and text else text
