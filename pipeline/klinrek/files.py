"""Reading the files that people edit, and writing files so that a crash leaves the old or the new, never half."""

import hashlib
import io
import json
import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from klinrek.errors import KlinrekError

if TYPE_CHECKING:
    from pydantic import BaseModel, ValidationError
    from yaml import Node

Model = TypeVar("Model", bound="BaseModel")


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise KlinrekError(f"{path}: not UTF-8 text; save it as UTF-8") from None


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise KlinrekError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None


def parse_yaml(text: str, where: object) -> Any:
    """A key that is given twice is refused, for YAML would silently drop the first."""
    import yaml

    try:
        loader = yaml.SafeLoader(text)
        if (root := loader.get_single_node()) is None:
            return None
        _refuse_repeated_keys(root, where)
        return loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise KlinrekError(f"{where}:{line}: not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise KlinrekError(f"{where}: not valid YAML: {str(error).splitlines()[0]}") from None


def yaml_mappings(root: "Node") -> Iterator["Node"]:
    """Each mapping once, however many aliases lead to it."""
    import yaml

    nodes, seen = [root], set()
    while nodes:
        if (node := nodes.pop()) in seen:
            continue
        seen.add(node)
        if isinstance(node, yaml.SequenceNode):
            nodes += node.value
        elif isinstance(node, yaml.MappingNode):
            yield node
            nodes += [value for _, value in node.value]


def _refuse_repeated_keys(root: "Node", where: object) -> None:
    for mapping in yaml_mappings(root):
        names = set()
        for key, _ in mapping.value:
            if (name := str(key.value)) in names:
                raise KlinrekError(
                    f"{where}:{key.start_mark.line + 1}: `{name}` is given twice; keep one, or add a dash"
                )
            names.add(name)


def read_settings(path: Path, model: type[Model]) -> Model:
    """A YAML file as `model`; a missing or empty file gives the model's defaults."""
    data = parse_yaml(read_text(path), path) if path.exists() else None
    return validated(model, data or {}, path)


def validated(model: type[Model], data: object, where: object) -> Model:
    from pydantic import ValidationError

    try:
        return model.model_validate(data)
    except ValidationError as error:
        field, cause = first_fault(error)
        raise KlinrekError(f"{where}: {field + ': ' if field else ''}{cause}") from None


def first_fault(error: "ValidationError") -> tuple[str, str]:
    """The field and the cause of a validation error."""
    fault = error.errors()[0]
    return ".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")


def write_file(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step. Equal content leaves the file untouched."""
    data = content.encode() if isinstance(content, str) else content
    if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
        return
    with replacing(path) as file:
        file.write(data)


@contextmanager
def replacing(path: Path) -> Iterator[io.BufferedRandom]:
    """A new file, which takes the place of `path` in one step when all has gone well."""
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("w+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise KlinrekError(f"{path}: cannot write: {error.strerror}") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def write_json(path: Path, data: object) -> None:
    write_file(path, json.dumps(data, ensure_ascii=False, indent=1) + "\n")


def replace_folder(new: Path, target: Path) -> None:
    """Put `new` in the place of `target`: in one step, or else in two that `recover_folder` can undo."""
    if _exchange(new, target):
        shutil.rmtree(new, ignore_errors=True)
        return
    recover_folder(target)
    try:
        if target.exists():
            target.rename(_set_aside(target))
        new.rename(target)
    finally:
        recover_folder(target)


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders at once. Linux can, on most file systems, but Python has no call for it."""
    import ctypes

    current_folder, exchange = -100, 2  # AT_FDCWD, RENAME_EXCHANGE
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    return rename is not None and not rename(current_folder, bytes(first), current_folder, bytes(second), exchange)


def recover_folder(target: Path) -> None:
    if target.exists():
        shutil.rmtree(_set_aside(target), ignore_errors=True)
    elif _set_aside(target).exists():
        _set_aside(target).rename(target)


def _set_aside(target: Path) -> Path:
    return target.with_name(f".{target.name}.old")


def files_below(folder: Path | str, prefix: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    """Each with its path from `folder`, in the order of their names. It is several times as fast as `Path.rglob`."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from files_below(entry.path, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(*parts: object) -> str:
    """The sha256 of values as canonical JSON."""
    canonical = json.dumps(parts, ensure_ascii=False, sort_keys=True, separators=(",", ":"), default=str)
    return hashlib.sha256(canonical.encode()).hexdigest()
