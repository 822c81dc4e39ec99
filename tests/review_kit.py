"""Helpers for the tests of proofreading."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager

from klinrek.base.documents import read_document, write_document
from klinrek.base.reparse import merge_parse
from klinrek.base.reviews import Reviews
from klinrek.base.units import read_units, write_units
from klinrek.model.units import Origin
from klinrek.review.progress import unit_states
from samples import unit

NAME = "kr9001_1"
TEXTS = [
    "Рекомендуется всем пациентам измерять лунный титр каждое полнолуние для оценки течения болезни.",
    "Не рекомендуется смотреть на луну без защитных очков. Очки подбирает врач на первом приёме.",
    "Рекомендуется вести дневник сна не менее 14 дней подряд и приносить его на осмотр.",
    "Рекомендуется повторный осмотр через 3 месяца после окончания лечения у всех взрослых.",
]


def sound(text, unit_id=NAME, **fields):
    """A recommendation that no rule doubts."""
    defaults = {"uur": "B", "udd": 2, "direction": "against" if text.startswith("Не ") else "for", "refs": [1]}
    return unit(unit_id, text=f"{text} [1]", **defaults | fields)


def parse(base, units=None, parser="1"):
    """Store units as `add` would after parsing them. Texts become recommendations."""
    units = [sound(each) if isinstance(each, str) else each for each in (TEXTS if units is None else units)]
    parsed = [each.model_copy(update={"origin": Origin(parser=parser, rules=["test"])}) for each in units]
    stored = read_units(base, NAME) if base.units_file(NAME).exists() else []
    document = read_document(base, NAME)
    merged = merge_parse(base, NAME, parsed, stored, document.minted)
    write_units(base, NAME, merged.units)
    write_document(base, NAME, document.model_copy(update={"minted": merged.minted, "parser": parser}))
    reviews = Reviews(base)
    reviews.open_slots(NAME, [each.id for each in merged.units])
    reviews.save()
    return merged


def ids(base):
    return [each.id for each in read_units(base, NAME)]


def texts(base):
    return [each.text.removesuffix(" [1]") for each in read_units(base, NAME)]


def states(base, name=NAME):
    return unit_states(base, [name])[name]


def by_hand(base, change):
    """Edit the units file as a person would: `change` alters its lines, given as a list of dicts."""
    lines = [json.loads(line) for line in base.units_file(NAME).read_text("utf-8").splitlines()]
    change(lines)
    base.units_file(NAME).write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines), "utf-8")


@contextmanager
def served(base, *options):
    """The address of a running `klinrek review serve`."""
    command = [sys.executable, "-m", "klinrek", "-C", base.root, "review", "serve", "--port", "0", *options]
    environment = {name: value for name, value in os.environ.items() if name != "KLINREK_FEEDBACK_URL"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()
