"""Editors' reports on the parser, in one table apart from the base. Nothing here touches kb/."""

import datetime
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, NamedTuple, Self

import sqlalchemy as sql
from pydantic import BaseModel, Field, model_validator

from klinrek.base.layout import Base
from klinrek.base.units import unit_data
from klinrek.errors import KlinrekError
from klinrek.model.units import Unit
from klinrek.russian.personal_data import scrub

URL_VARIABLE = "KLINREK_FEEDBACK_URL"
ERROR_TYPES = {
    "wrong_text": "Текст искажён",
    "wrong_number": "Неверное число или доза",
    "wrong_grade": "Неверный УУР или УДД",
    "wrong_type": "Неверный тип единицы",
    "wrong_section": "Неверный раздел",
    "cut_short": "Единица оборвана или разрезана",
    "run_together": "Захвачен чужой текст",
    "wrong_drugs": "Неверные препараты или пометки",
    "wrong_refs": "Неверные ссылки",
    "wrong_table": "Таблица или шкала разобрана неверно",
    "wrong_audience": "Неверная аудитория",
    "wrong_place": "Неверная страница или рамка",
    "not_content": "Лишняя единица",
    "other": "Другое",
}
_Text = Annotated[str, Field(max_length=10_000, pattern=r"^[^\x00]*$")]

FEEDBACK = sql.Table(
    "feedback",
    sql.MetaData(),
    sql.Column("id", sql.Integer, primary_key=True),
    sql.Column("created_at", sql.DateTime(timezone=True), nullable=False),
    sql.Column("scope", sql.Text, nullable=False),
    sql.Column("verdict", sql.Text, nullable=False),
    sql.Column("error_type", sql.Text),
    sql.Column("field", sql.Text),
    sql.Column("guideline", sql.Text, nullable=False),
    sql.Column("unit_id", sql.Text),
    sql.Column("page", sql.Integer),
    sql.Column("parser_version", sql.Text),
    sql.Column("parsed", sql.JSON(none_as_null=True)),
    sql.Column("right_value", sql.JSON(none_as_null=True)),
    sql.Column("comment", sql.Text),
)


class Report(BaseModel, extra="forbid"):
    """An error in a unit, a unit that the parser missed, or a whole guideline found right."""

    scope: Literal["unit", "missed", "document"]
    guideline: str
    unit_id: str | None = None
    error_type: str | None = None
    field: str | None = None
    page: Annotated[int, Field(ge=1, le=100_000)] | None = None
    right_value: _Text | None = None
    comment: _Text | None = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (self.scope == "unit") != (self.unit_id is not None):
            raise ValueError("`unit_id` goes with the scope `unit`, and only with it")
        if self.scope == "unit" and self.error_type not in ERROR_TYPES:
            raise ValueError(f"`error_type` must be one of {', '.join(ERROR_TYPES)}")
        if self.field is not None and self.field not in Unit.model_fields:
            raise ValueError(f"a unit has no field `{self.field}`")
        if self.scope == "missed" and not (self.right_value or "").strip():
            raise ValueError("give the missed text as `right_value`")
        return self


class Count(NamedTuple):
    parser_version: str | None
    error_type: str | None
    """`missed` for a missed unit; None for guidelines found right."""
    reports: int


class Feedback:
    """SQLite in the base's .klinrek/, unless `url` or KLINREK_FEEDBACK_URL names a database."""

    def __init__(self, base: Base, url: str | None = None) -> None:
        self._folder = base.records
        try:
            default = sql.URL.create("sqlite", database=str(base.records / "feedback.sqlite"))
            address = sql.make_url(url or os.environ.get(URL_VARIABLE) or default)
            if address.drivername in ("postgres", "postgresql"):
                address = address.set(drivername="postgresql+psycopg").update_query_dict({"connect_timeout": "10"})
            self._engine = sql.create_engine(address, poolclass=sql.NullPool, json_serializer=_readable_json)
        except (sql.exc.ArgumentError, ValueError):
            raise KlinrekError("the feedback URL is not of the form postgresql://user@host/database") from None
        except ImportError:
            raise KlinrekError("feedback in PostgreSQL needs its driver: pip install 'klinrek[postgres]'") from None

    def add(self, report: Report, unit: Unit | None, parser_version: str | None) -> None:
        """`parser_version` is the document's; a unit's own is used where there is a unit."""
        row = report.model_dump() | {
            "created_at": datetime.datetime.now(datetime.UTC),
            "verdict": "correct" if report.scope == "document" else "error",
            "error_type": {"unit": report.error_type, "missed": "missed", "document": None}[report.scope],
            "parser_version": parser_version,
            "right_value": {"value": scrub(report.right_value)} if report.right_value else None,
            "comment": scrub(report.comment) if report.comment else None,
        }
        if unit:
            row["parser_version"] = unit.origin.parser if unit.origin else None
            row["page"] = min(unit.pages, default=None)
            row["parsed"] = {name: value for name, value in unit_data(unit).items() if name != "corrections"}
        with self._connected() as connection:
            connection.execute(FEEDBACK.insert(), row)

    def counts(self) -> list[Count]:
        keys = FEEDBACK.c.parser_version, FEEDBACK.c.error_type
        with self._connected() as connection:
            counts = [Count(*row) for row in connection.execute(sql.select(*keys, sql.func.count()).group_by(*keys))]
        return sorted(counts, key=lambda count: (count.parser_version or "", -count.reports, count.error_type or ""))

    @contextmanager
    def _connected(self) -> Iterator[sql.Connection]:
        self._folder.mkdir(exist_ok=True)
        try:
            with self._engine.begin() as connection:
                connection.execute(sql.schema.CreateTable(FEEDBACK, if_not_exists=True))
                yield connection
        except sql.exc.DBAPIError as error:
            where = self._engine.url.set(query={})
            raise KlinrekError(f"{where}: {str(error.orig).splitlines()[0]}") from None


def _readable_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
