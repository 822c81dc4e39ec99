"""An example tool: the fictional clinic's bookings, in SQLite."""

import datetime
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from klinrek.conversation.tools import AskAgain, ToolCall

NAME = "example_booking"
FILE = "bookings.sqlite"
_SATURDAY, _SUNDAY = 5, 6
_SATURDAY_CLOSING = "15:00"
_TABLE = """
    CREATE TABLE IF NOT EXISTS bookings (
        id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, doctor TEXT NOT NULL, day TEXT NOT NULL, time TEXT NOT NULL,
        name TEXT NOT NULL, phone TEXT NOT NULL, insurer TEXT, UNIQUE (doctor, day, time)
    )
"""
_INSERT = """
    INSERT INTO bookings (key, doctor, day, time, name, phone, insurer)
    VALUES (:key, :doctor, :day, :time, :name, :phone, :insurer) ON CONFLICT DO NOTHING
"""


@dataclass(frozen=True)
class Bookings:
    path: Path

    def __call__(self, call: ToolCall) -> str:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch(0o600)
        with closing(sqlite3.connect(self.path)) as database, database:
            database.execute(_TABLE)
            if not (row := _booked(database, call.key)):
                _check_hours(call.slots["day"], call.slots["time"])
                database.execute(_INSERT, {"insurer": None, **call.slots, "key": call.key})
                row = _booked(database, call.key)
        if not row:
            raise AskAgain("time", "Это время уже занято.")
        number, doctor, day, time = row
        return f"Вы записаны: {doctor}, {datetime.date.fromisoformat(day):%d.%m.%Y}, {time}. Номер записи: {number}."


def _booked(database: sqlite3.Connection, key: str) -> tuple[int, str, str, str] | None:
    found = database.execute("SELECT id, doctor, day, time FROM bookings WHERE key = ?", [key])
    return next(found, None)


def _check_hours(day: str, time: str) -> None:
    start, now = datetime.datetime.fromisoformat(f"{day}T{time}"), datetime.datetime.now()
    if start.date() < now.date():
        raise AskAgain("day", "Этот день уже прошёл.")
    if start.weekday() == _SUNDAY:
        raise AskAgain("day", "В воскресенье клиника закрыта.")
    if start < now:
        raise AskAgain("time", "Это время уже прошло.")
    if start.weekday() == _SATURDAY and time >= _SATURDAY_CLOSING:
        raise AskAgain("time", f"В субботу клиника работает до {_SATURDAY_CLOSING}.")
