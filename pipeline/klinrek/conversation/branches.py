"""config/branches.yml: the topics of a conversation. It is data, and names no code."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, model_validator

from klinrek.conversation.texts import Texts
from klinrek.errors import KlinrekError
from klinrek.files import read_settings
from klinrek.index.scope import Scope
from klinrek.model.fields import AnyCase, Text, TopK, checked_template
from klinrek.model.units import Audience, Record
from klinrek.russian.drugs import DrugNames, medicine_in

FILE = "branches.yml"
GENERAL = "general"
"""The branch of the whole base, which is there without being declared."""
MAX_FILE_KILOBYTES = 256
_NEVER_SHOWN = {"cues", "unless", "paths", "side", "takes", "tool"}
PERSONAL = ("name", "phone", "text")


def _listed(given: object) -> object:
    """One value, or several with commas between them, will do for a list."""
    return [part for part in given.split(",") if part.strip()] if isinstance(given, str) else given


_Listed = BeforeValidator(_listed)
Name = Annotated[str, Field(pattern=r"^[^\W\d][\w-]*$"), AnyCase]
Names = Annotated[list[Name], _Listed]
Phrases = Annotated[list[Text], _Listed]


class _Entry(Record):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _empty_means_absent(cls, data: object) -> object:
        if not isinstance(data, dict | None):
            raise ValueError("expected named fields here")
        return {name: value for name, value in (data or {}).items() if value is not None}


class Step(_Entry):
    slot: Name
    ask: Text
    kind: Annotated[Literal["choice", "time", "date", "name", "phone", "text", "confirm"], AnyCase] = "choice"
    options: dict[Text, Phrases] = {}
    """Each value, with other words for it."""
    side: Names | None = None
    """The branches that answer a short question in place; by default, the branch's own `side`."""

    @model_validator(mode="before")
    @classmethod
    def _options_by_value(cls, data: object) -> object:
        if not isinstance(data, dict) or not isinstance(options := _listed(data.get("options")), list | dict):
            return data
        if not all(type(value) in (str, int, float) for value in options):
            raise ValueError("an option must be text; put it in quotes")
        words = options if isinstance(options, dict) else {}
        is_time = str(data.get("kind")).strip().lower() == "time"
        return data | {"options": {_clock(each) if is_time else each: words.get(each) or [] for each in options}}

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        if self.kind == "choice" and not self.options:
            raise ValueError("give `options`, or another `kind`")
        if self.options and self.kind not in ("choice", "time"):
            raise ValueError(f"a step of kind `{self.kind}` takes no `options`")
        return self


class Branch(_Entry):
    """With `steps` it is a stepped branch; without, a question branch."""

    audience: Annotated[list[Annotated[Audience, AnyCase]], _Listed, Field(min_length=1)] = ["doctor"]
    title: Text | None = None
    paths: Phrases = []
    """Prefixes of document paths."""
    top_k: TopK | None = None
    cues: Phrases = []
    """A message with all the words of one of these is for this branch."""
    unless: Phrases = []
    """With one of these, the cues do not count. A stepped branch takes the message as a question about its slice."""
    cues_only: bool = False
    """Search never leads here, as suits a price list, which names every service."""
    opening: Text | None = None
    no_answer: Text | None = None
    closing: Text | None = None
    side: Names = []
    remembers: list[Step] = []
    """Choices that a question branch notes when they are mentioned."""
    steps: list[Step] = []
    subject: Text | None = None
    """What «это» means in a side question."""
    takes: dict[Name, Annotated[str, Field(pattern=r"^[\w-]+\.[\w-]+$"), AnyCase]] = {}
    """Slots that come along from another branch: `insurer: insurance.insurer`."""
    tool: Name | None = None
    done: Text | None = None

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        given = self.model_fields_set
        if "audience" not in given and given - {"paths", "top_k"}:
            raise ValueError("give `audience`: doctor, patient or both")
        if misplaced := given & ({"remembers"} if self.steps else {"subject", "takes", "tool", "done"}):
            raise ValueError(f"`{min(misplaced)}` is for a branch {'without' if self.steps else 'with'} `steps`")
        if self.steps and not (self.cues and (self.tool or self.done)):
            raise ValueError("a branch with `steps` needs `cues` to start it, and `tool` or `done` to end it")
        if any(step.kind != "choice" for step in self.remembers):
            raise ValueError("`remembers` takes only choices")
        return self

    @model_validator(mode="after")
    def _fills_in_its_own_slots(self) -> Self:
        asked = [step.slot for step in self.steps + self.remembers]
        if twice := [slot for slot in asked if asked.count(slot) > 1]:
            raise ValueError(f"the slot `{twice[0]}` is given twice")
        if any(step.kind == "confirm" and step.slot in self.takes for step in self.steps):
            raise ValueError("a confirmation cannot come from another branch")
        for step in self.steps + self.remembers:
            checked_template(step.ask, self.slots, f"`{step.slot}.ask`")
        checked_template(self.done or "", self.slots, "`done`")
        # The subject goes into a search, and perhaps to a model.
        checked_template(self.subject or "", [step.slot for step in self.steps if step.kind == "choice"], "`subject`")
        return self

    @property
    def slots(self) -> list[str]:
        return [*(step.slot for step in self.steps + self.remembers), *self.takes]

    @property
    def scope(self) -> Scope:
        return Scope(paths=tuple(self.paths))


class Branches(_Entry):
    branches: dict[Name, Branch] = {}
    texts: Texts = Texts()

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        for intent, branch in self.branches.items():
            if intent == GENERAL and branch.steps:
                raise ValueError(f"`{GENERAL}` answers questions, and takes no `steps`")
            for side in [*branch.side, *(name for step in branch.steps for name in step.side or ())]:
                if side != GENERAL and side not in self.branches:
                    raise ValueError(f"branches.{intent}: `side` names `{side}`, which is no branch")
            for source in branch.takes.values():
                other, slot = source.split(".")
                if slot not in self.branches.get(other, Branch()).slots:
                    raise ValueError(f"branches.{intent}: `takes` names `{source}`, which is no branch's slot")
        return self

    @model_validator(mode="after")
    def _patients_read_of_no_medicine(self) -> Self:
        shown = {f"branches.{intent}": branch for intent, branch in self.of("patient").items()}
        drugs = DrugNames()
        for where, part in (shown | {"texts": self.texts}).items():
            for text in _strings(part.model_dump(exclude=_NEVER_SHOWN, exclude_unset=True)):
                if reason := medicine_in(text, drugs):
                    raise ValueError(f"{where}: patients would read this, and it {reason}")
        return self

    def of(self, audience: Audience) -> dict[str, Branch]:
        return {intent: branch for intent, branch in self.branches.items() if audience in branch.audience}


def read_branches(path: Path | None) -> Branches:
    if path is None:
        return Branches()
    if not path.is_file():
        raise KlinrekError(f"{path}: no such file")
    if path.stat().st_size > MAX_FILE_KILOBYTES * 1024:
        raise KlinrekError(f"{path}: larger than {MAX_FILE_KILOBYTES} KB")
    return read_settings(path, Branches)


def branches_in(config: Path) -> Path | None:
    """A base need not have the file."""
    return config / FILE if (config / FILE).exists() else None


def _clock(given: object) -> str:
    """YAML reads a bare 10:30 as the number 630, and 10.30 as 10.3."""
    if isinstance(given, int):
        given = f"{given}:00" if given < 24 else f"{given // 60}:{given % 60:02}"
    text = f"{given:.2f}" if isinstance(given, float) else str(given).strip()
    if not (found := re.fullmatch(r"([01]?\d|2[0-3])[:.-]([0-5]\d)", text)):
        raise ValueError(f"`{given}` is not a time such as 10:00")
    return f"{int(found[1]):02}:{found[2]}"


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for part in [*data, *data.values()] if isinstance(data, dict) else data:
            yield from _strings(part)
