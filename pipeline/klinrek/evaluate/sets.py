"""Reading the files of eval/."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import cast

import yaml

from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.evaluate import settings
from klinrek.evaluate.cases import Case
from klinrek.evaluate.checks import Check, Listed
from klinrek.evaluate.dialogues import Dialogue
from klinrek.evaluate.questions import Question
from klinrek.evaluate.results import Label
from klinrek.files import digest, parse_yaml, read_text, validated, yaml_mappings
from klinrek.model.units import Audience

MAX_FILE_MEGABYTES = 10
# The lists that a YAML file may hold, by their key. A file that is a bare list holds questions.
_YAML_LISTS: dict[str, type[Check]] = {"questions": Question, "dialogues": Dialogue}
_OFF_LABEL_MARK = re.compile(r" +#\w")


def read_sets(base: Base, files: Sequence[Path], audience: Audience) -> list[Listed]:
    """The checks of these files or folders, or of all eval/. `audience` is for those that name none."""
    listed: list[Listed] = []
    repeats: Counter[str] = Counter()
    for path in _files(base, files):
        shown = base.shown(path) if path.is_relative_to(base.root) else str(path)
        for line, check in _read(path, shown):
            common = check.model_dump(include={"text", "intent", "note"}) | {"audience": check.audience or audience}
            identity = digest(shown, check.text, check.intent, common["audience"])[:16]
            repeats[identity] += 1
            key, source = f"{identity}-{repeats[identity]}", f"{shown}:{line}"
            listed.append(
                Listed(Label(key=key, number=len(listed) + 1, source=source, **common, **check.traits), check)
            )
    return listed


def _files(base: Base, given: Sequence[Path]) -> list[Path]:
    folder = base.root / settings.FOLDER
    found: list[Path] = []
    for path in [_locate(path, folder) for path in given] or [folder]:
        found += [path] if path.is_file() else sorted(filter(_is_set, path.rglob("[!.]*")))
    return [path for path in dict.fromkeys(found) if path.name != settings.FILE]


def _locate(path: Path, folder: Path) -> Path:
    for candidate in (path, folder.parent / path, folder / path):
        if candidate.exists():
            return candidate.resolve()
    raise KlinrekError(f"{path}: no such file")


def _is_set(path: Path) -> bool:
    return path.suffix.lower() in _READERS and path.is_file()


def _read(path: Path, shown: str) -> Iterator[tuple[int, Check]]:
    if not _is_set(path):
        raise KlinrekError(f"{shown}: expected questions in a .yml file or cases in a .jsonl file")
    if path.stat().st_size > MAX_FILE_MEGABYTES * 2**20:
        raise KlinrekError(f"{shown}: larger than {MAX_FILE_MEGABYTES} MB; split it")
    if not (text := read_text(path)).strip():
        raise KlinrekError(f"{shown}: the file is empty; fill it or delete it")
    return _READERS[path.suffix.lower()](text, shown)


def _read_jsonl(text: str, shown: str) -> Iterator[tuple[int, Check]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                data = json.loads(line)
            except json.JSONDecodeError as error:
                raise KlinrekError(f"{shown}:{number}: not valid JSON: {error.msg}; write a case a line") from None
            yield number, validated(Case, data, f"{shown}:{number}")


def _read_yaml(text: str, shown: str) -> Iterator[tuple[int, Check]]:
    if not (data := parse_yaml(text, shown)):
        return
    root = cast("yaml.Node", yaml.compose(text, yaml.SafeLoader))
    _refuse_lost_marks(root, shown)
    if isinstance(data, list):
        data, nodes = {"questions": data}, {"questions": root}
    else:
        nodes = _fields(root)
    if not nodes or not nodes.keys() <= {"audience", *_YAML_LISTS}:
        raise KlinrekError(
            f"{shown}: expected `questions:` or `dialogues:`, and at the top nothing else but `audience:`"
        )
    for name, model in _YAML_LISTS.items():
        if not (entries := data.get(name)):
            continue
        if not isinstance(entries, list):
            raise KlinrekError(f"{shown}: `{name}` must be a list, each entry starting with a dash")
        for entry, node in zip(entries, nodes[name].value, strict=True):
            line = node.start_mark.line + 1
            if _fields(node):
                entry = entry | {"audience": entry.get("audience") or data.get("audience")}
            yield line, validated(model, entry, f"{shown}:{line}")


def _refuse_lost_marks(root: yaml.Node, shown: str) -> None:
    """Outside quotes, YAML takes the `#` of an off-label drug for a comment and drops the rest of the message."""
    for key, value in (field for mapping in yaml_mappings(root) for field in mapping.value):
        end, is_bare = value.end_mark, not getattr(value, "style", None)
        if key.value in ("text", "say") and is_bare and _OFF_LABEL_MARK.match(end.buffer, end.pointer):
            raise KlinrekError(f"{shown}:{end.line + 1}: YAML takes # for a comment; put the text in quotes")


def _fields(node: yaml.Node) -> dict[str, yaml.Node]:
    return {key.value: value for key, value in node.value} if isinstance(node, yaml.MappingNode) else {}


_READERS: dict[str, Callable[[str, str], Iterator[tuple[int, Check]]]] = {
    ".yml": _read_yaml,
    ".yaml": _read_yaml,
    ".jsonl": _read_jsonl,
}
