"""A unit as YAML, for editing in a text editor."""

import re
from collections.abc import Callable
from typing import Any

import yaml

from klinrek.base.layout import Base
from klinrek.base.units import find_unit, unit_data
from klinrek.errors import KlinrekError
from klinrek.files import parse_yaml, write_file
from klinrek.model.units import Unit
from klinrek.review.edits import edit_unit
from klinrek.review.reshape import empty_value
from klinrek.review.store import Edit, Stale, version_of

_HIDDEN = ("id", "doc", "boxes", "origin")
_HELP = """\
# {id}. Save and close to apply; close without saving to leave it as it is.
# refs, drugs and direction follow the text unless you change them. To correct the author's own words, add
#   corrections: [{{original: the printed wording, note: why}}]
# An algorithm takes
#   steps: [{{id: s1, text: ..., branches: [{{label: ..., to: s2}}]}}, ...]
"""
_ERROR = "# ERROR: "
# An $EDITOR that is a script would otherwise be asked for ever.
_MOST_ATTEMPTS = 10


class _Block(str):
    """Written as a literal block, where the `#` of an off-label drug does not start a comment."""


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(_Block, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", str(text), "|"))


def as_yaml(unit: Unit) -> str:
    data = {name: value for name, value in unit_data(unit).items() if name not in _HIDDEN}
    prose = {name: _Block(data[name]) for name in ("text", "comment", "dose") if data.get(name)}
    return _HELP.format(id=unit.id) + yaml.dump(
        data | prose, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=10**6
    )


def fields_in(text: str, unit: Unit) -> dict[str, Any]:
    """A field that was deleted from the YAML is emptied."""
    data = parse_yaml(text, unit.id)
    if not isinstance(data, dict):
        raise KlinrekError(f"{unit.id}: expected the unit's fields, one a line, as `name: value`")
    _refuse_lost_marks(text, unit)
    emptied = {name: empty_value(name) for name in unit_data(unit) if name not in _HIDDEN}
    return emptied | {str(name): value for name, value in data.items() if value is not None or name not in emptied}


def _refuse_lost_marks(text: str, unit: Unit) -> None:
    """Outside quotes, YAML takes the `#` of an off-label drug for a comment and drops the rest of the line."""
    scalars: list[Any] = [token for token in yaml.scan(text) if isinstance(token, yaml.ScalarToken)]
    texts = [range(scalar.start_mark.index, scalar.end_mark.index) for scalar in scalars]
    for mark in re.finditer(r"(?<=[ \t])#.{0,20}", text):
        in_own_comment = text.startswith("# ", text.rfind("\n", 0, mark.start()) + 1)
        if not in_own_comment and not any(mark.start() in span for span in texts):
            raise KlinrekError(f"{unit.id}: «{mark[0].strip()}» would be read as a comment; put the value in quotes")


def edit_in_editor(base: Base, unit_id: str, editor: Callable[[str], str | None]) -> Edit | None:
    """`editor` returns the saved text, or None. It is opened again, with the cause on top, until the unit is valid."""
    _, unit = find_unit(base, unit_id)
    text = as_yaml(unit)
    attempts = 0
    refused: tuple[str, KlinrekError] | None = None
    while (saved := editor(f"{_ERROR}{refused[1]}\n{text}" if refused else text)) is not None:
        text = "".join(line for line in saved.splitlines(keepends=True) if not line.startswith(_ERROR))
        if refused and (refused[0] == text or attempts >= _MOST_ATTEMPTS):
            break
        attempts += 1
        try:
            edit = edit_unit(base, unit_id, fields_in(text, unit), version_of(unit))
            return edit if edit.before != edit.after else None
        except KlinrekError as error:
            refused = text, error
            if isinstance(error, Stale):
                break
    if refused:
        draft = base.records / "unsaved" / f"{unit_id}.yml"
        write_file(draft, text)
        raise KlinrekError(f"{refused[1]} (your text is kept in {base.shown(draft)})")
    return None
