"""The unit: one typed, proofreadable piece of a document."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Audience = Literal["doctor", "patient"]
Strength = Literal["A", "B", "C"]
Certainty = Annotated[int, Field(ge=1, le=5)]
Year = Annotated[str, Field(pattern=r"^\d{4}$")]
UnitId = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]*$", max_length=200)]
Points = int | float
UnitType = Literal[
    "recommendation",
    "definition",
    "criteria",
    "abbreviation",
    "dose_row",
    "scale",
    "algorithm",
    "patient_info",
    "quality_criterion",
    "prose",
    "table",
    "figure",
]

AUDIENCES: tuple[Audience, ...] = ("doctor", "patient")
REQUIRED_BY_TYPE: dict[UnitType, tuple[str, ...]] = {
    "abbreviation": ("term",),
    "definition": ("term",),
    "dose_row": ("drugs", "dose"),
    "figure": ("image",),
}


class Record(BaseModel):
    """Stored data. A misspelt field is an error, because ignoring it would lose an edit."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True, defer_build=True)


class Box(NamedTuple):
    """A rectangle on a physical page, in points from its top left corner."""

    page: int
    x0: float
    top: float
    x1: float
    bottom: float


class Span(NamedTuple):
    """A merged table cell. Its text is at `row` and `column`; the cells that it covers are empty."""

    row: int
    column: int
    rows: int
    columns: int


class Doc(Record):
    """The document that a unit belongs to. A fact that the source does not give stays empty."""

    kr_id: int | None = None
    version: int | None = None
    title: str | None = None
    approved: Year | None = None
    revise_by: Year | None = None
    icd10: list[str] = Field(default_factory=list)
    page: str | None = None
    """For a clinic's own page, its document path, such as `prices/mri`."""


class Grade(Record):
    uur: Strength | None = None
    udd: Certainty | None = None
    applies_to: str | None = None


class Option(Record):
    text: str
    points: Points


class Item(Record):
    text: str
    options: Annotated[list[Option], Field(min_length=1)]


class Band(Record):
    """A line of a scale's key. Both bounds are inclusive; an open end is null."""

    min: Points | None = None
    max: Points | None = None
    label: str


class Branch(Record):
    label: str = ""
    to: str


class Step(Record):
    """A box of a flowchart. The first step is the start; a step with no branches is an outcome."""

    id: str
    text: str
    branches: list[Branch] = Field(default_factory=list)


class Correction(Record):
    """A person's correction of the source. Readers see the note beside the original wording."""

    original: Annotated[str, Field(min_length=1)]
    note: Annotated[str, Field(min_length=1)]


class Remark(Record):
    """Something that the parser saw and an editor should look at."""

    code: str
    detail: str = ""


class Origin(Record):
    """How the parser made a unit. A unit that a person added has none."""

    parser: str
    rules: list[str] = Field(default_factory=list)
    ocr: bool = False


class Unit(Record):
    id: UnitId
    doc: Doc
    path: list[str]
    """The headings above the unit, with their printed numbers."""
    type: UnitType
    text: str
    """With `comment`, the unit's whole readable content."""
    comment: str | None = None
    uur: Strength | None = None
    udd: Certainty | None = None
    grades: list[Grade] = Field(default_factory=list)
    """Stacked grades; `uur` and `udd` are then null."""
    grade_printed: str | None = None
    direction: Literal["for", "against"] | None = None
    refs: list[int] = Field(default_factory=list)
    drugs: list[str] = Field(default_factory=list)
    off_label: list[str] = Field(default_factory=list)
    zhnvlp: list[str] = Field(default_factory=list)
    contains_dose: bool = False
    term: str | None = None
    label: str | None = None
    title: str | None = None
    dose: str | None = None
    rows: list[list[str]] = Field(default_factory=list)
    header_rows: Annotated[int, Field(ge=0)] = 0
    spans: list[Span] = Field(default_factory=list)
    items: list[Item] = Field(default_factory=list)
    bands: list[Band] = Field(default_factory=list)
    image: Annotated[str, Field(pattern=r"^[\w-]+/[\w-]+\.(png|jpg|webp)$")] | None = None
    """A file below kb/images/."""
    steps: list[Step] = Field(default_factory=list)
    corrections: list[Correction] = Field(default_factory=list)
    audience: Annotated[list[Audience], Field(min_length=1)]
    withheld: str | None = None
    """Why a passage of patient information is kept from patients."""
    pages: list[Annotated[int, Field(ge=1)]]
    """Physical PDF pages, from 1. Empty when the source has no pages."""
    boxes: list[Box] = Field(default_factory=list)
    replaces: list[UnitId] = Field(default_factory=list)
    """Units that this one succeeds: of an earlier edition, or merged into it."""
    remarks: list[Remark] = Field(default_factory=list)
    origin: Origin | None = None

    @model_validator(mode="after")
    def _has_the_fields_of_its_type(self) -> Self:
        for name in REQUIRED_BY_TYPE.get(self.type, ()):
            if not getattr(self, name):
                raise ValueError(f"a unit of type {self.type} needs `{name}`")
        if self.grades and (self.uur or self.udd):
            raise ValueError("with stacked `grades`, `uur` and `udd` must be null")
        return self

    @property
    def body(self) -> str:
        return f"{self.text}\n{self.comment}" if self.comment else self.text

    @property
    def all_grades(self) -> list[Grade]:
        return self.grades or ([Grade(uur=self.uur, udd=self.udd)] if self.uur or self.udd else [])
