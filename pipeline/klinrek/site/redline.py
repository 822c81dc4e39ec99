"""Two wordings of a text, each with the words that differ marked."""

import re
from difflib import SequenceMatcher

from markupsafe import Markup, escape

from klinrek.model.changes import Edit
from klinrek.russian.citations import CITATION

# A citation is one token, and any two are alike: renumbered references are not a change.
_TOKEN = re.compile(rf"(?:{CITATION.pattern}|\d+(?:[.,]\d+)+|[^\W\d]+|\d+|\S)\s*")
_PUNCTUATION = {"[]", *".,;:()*«»-–—"}


def redline(old: str, new: str, edits: tuple[Edit, ...]) -> tuple[Markup, Markup]:
    """`edits` are the true changes. A difference that has no word of theirs, such as an OCR slip, stays unmarked."""
    telling = {key for edit in edits for key in _keys(_tokens(f"{edit.old} {edit.new}"))} - _PUNCTUATION
    before, after = _tokens(old), _tokens(new)
    was, now = [], []
    for kind, i, i_end, j, j_end in SequenceMatcher(None, _keys(before), _keys(after), autojunk=False).get_opcodes():
        gone, come = before[i:i_end], after[j:j_end]
        is_change = kind != "equal" and not telling.isdisjoint(_keys(gone + come))
        was.append(_marked(gone, "del" if is_change else None))
        now.append(_marked(come, "ins" if is_change else None))
    return Markup("".join(was)), Markup("".join(now))


def _tokens(text: str) -> list[str]:
    return [found[0] for found in _TOKEN.finditer(text)]


def _keys(tokens: list[str]) -> list[str]:
    return ["[]" if CITATION.match(token) else token.strip().lower() for token in tokens]


def _marked(tokens: list[str], tag: str | None) -> str:
    text = escape("".join(tokens))
    return f"<{tag}>{text}</{tag}>" if tag and text else text
