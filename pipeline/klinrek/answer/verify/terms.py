"""The unit of comparison: a number, a drug or a word, with all that the check knows of it."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from klinrek.answer.verify.stems import grammar
from klinrek.russian.words import fold

Kind = Literal["number", "drug", "name", "decisive", "advice", "word"]

DASHES = ("-", "–", "—")
ABBREVIATION = re.compile(r"\w*[A-ZА-Я]\w*[A-ZА-Я\d][\w.]*")
_DOSE_UNITS = ("мг", "мкг", "г", "мл", "МЕ", "ЕД", "раз", "таб")


@dataclass(eq=False)
class Term:
    kind: Kind
    key: str
    """Equal for two forms of one thing."""
    printed: str
    denied: bool = False
    unit: str = ""
    bound: str = ""
    """Of a number: «at most» or «at least»."""
    plain: bool = False
    """It says nothing by itself, as «пациент» and «проведение» do."""
    lead: tuple[str, ...] = ()
    """The small words and marks since the term before. A sentence opens with «.»."""
    clause: int = 0
    depth: int = 0
    """In how many brackets it stands."""
    row: list["Term"] = field(default_factory=list, repr=False)
    """Its sentence."""
    at: int = 0
    against: bool | None = False
    """The advice that governs it is against. None when it opens a sentence that advises both ways."""
    force: str = ""
    """Whether its clause says «must» or «may»."""
    stage: str = ""
    """Of a number: which of a drug's doses it is."""
    drug: str | None = None
    """Of a number: the key of the drug that it belongs to."""
    near: dict[tuple[str, bool], float] = field(default_factory=dict, repr=False)
    """The keys before and after it, the closest weighing most."""

    @cached_property
    def word(self) -> str:
        return fold(self.printed)

    @property
    def part(self) -> str:
        return grammar(self.word).part

    @property
    def cases(self) -> frozenset[str]:
        return grammar(self.word).cases

    @property
    def before(self) -> "Term | None":
        return self.row[self.at - 1] if self.at else None

    @property
    def after(self) -> "Term | None":
        return self.row[self.at + 1] if self.at + 1 < len(self.row) else None

    @property
    def its_clause(self) -> list["Term"]:
        return [other for other in self.row if other.clause == self.clause]

    @property
    def is_dose(self) -> bool:
        """Also «2 раза в сутки», but not «в 2 раза» or «30 мл/мин»."""
        unit, _, per = self.unit.partition("/")
        return unit in _DOSE_UNITS and self.unit != "раз" and per.partition("/")[0] not in ("л", "дл", "мл", "мин")

    @property
    def is_abbreviation(self) -> bool:
        return self.kind == "name" and (self.printed.isupper() or bool(ABBREVIATION.fullmatch(self.printed)))

    @property
    def tells(self) -> bool:
        return not self.plain and self.kind != "advice"

    @property
    def is_fact(self) -> bool:
        """A drug or an amount."""
        return self.kind == "drug" or bool(self.unit)

    @property
    def is_item(self) -> bool:
        """It names a further thing in a list."""
        return self.tells and self.lead[-1:] in ((",",), ("и",), ("или",)) and self.part in ("NOUN", "ADJF")

    @property
    def is_item_number(self) -> bool:
        return self.kind == "number" and self.lead[-2:] == ("•", "(")

    def follows(self, *words: str) -> bool:
        """Whether any of these is in its `lead`."""
        return bool(self.lead) and any(word in words for word in self.lead)
