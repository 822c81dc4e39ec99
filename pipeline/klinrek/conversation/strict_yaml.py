"""Refusing what YAML would silently drop: the first of two equal keys, and a message's end after « #»."""

import re
from typing import Any

import yaml

from klinrek.errors import KlinrekError
from klinrek.files import parse_yaml

_OFF_LABEL_MARK = re.compile(r" +#\w")
_MESSAGES = ("text", "say")


def parse_strict_yaml(text: str, where: object) -> Any:
    data = parse_yaml(text, where)
    nodes, seen = [yaml.compose(text, yaml.SafeLoader)], set()
    while nodes:
        if id(node := nodes.pop()) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, yaml.SequenceNode):
            nodes += node.value
        elif isinstance(node, yaml.MappingNode):
            _check(node, where)
            nodes += [value for _, value in node.value]
    return data


def _check(mapping: yaml.MappingNode, where: object) -> None:
    keys = set()
    for key, value in mapping.value:
        if key.value in keys:
            raise KlinrekError(f"{where}:{key.start_mark.line + 1}: `{key.value}` is given twice; is a dash missing?")
        keys.add(key.value)
        end, is_bare = value.end_mark, not getattr(value, "style", None)
        if key.value in _MESSAGES and is_bare and _OFF_LABEL_MARK.match(end.buffer, end.pointer):
            raise KlinrekError(f"{where}:{end.line + 1}: YAML takes # for a comment; put the text in quotes")
