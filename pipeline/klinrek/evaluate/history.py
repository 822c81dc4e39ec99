"""The history of runs, in SQLite. Draft runs are compared only with draft runs."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from klinrek.base.layout import Base
from klinrek.errors import KlinrekError
from klinrek.evaluate.results import Outcome, Result, Run, Totals

FILE = "eval.sqlite"
FORMAT = 1
# Older runs keep their totals and outcomes, but not the answers.
DETAILED_RUNS = 100
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started TEXT NOT NULL,
    draft INTEGER NOT NULL,
    complete INTEGER NOT NULL,
    top_k INTEGER NOT NULL,
    passed INTEGER NOT NULL,
    figures TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS checks (key TEXT PRIMARY KEY, text TEXT NOT NULL, audience TEXT NOT NULL, intent TEXT);
CREATE TABLE IF NOT EXISTS results (
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    check_key TEXT NOT NULL REFERENCES checks (key),
    outcome TEXT NOT NULL CHECK (outcome IN ('passed', 'failed', 'error')),
    details TEXT,
    PRIMARY KEY (run_id, check_key)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


@contextmanager
def connect(base: Base) -> Iterator[sqlite3.Connection]:
    """One transaction."""
    path = base.records / FILE
    path.parent.mkdir(exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database, database:
            database.row_factory = sqlite3.Row
            database.execute("PRAGMA foreign_keys = ON")
            stored_format = database.execute("PRAGMA user_version").fetchone()[0]
            if stored_format > FORMAT:
                raise KlinrekError(f"{base.shown(path)}: a newer klinrek wrote this history")
            if not stored_format:
                database.executescript(_SCHEMA)
            yield database
    except sqlite3.DatabaseError as error:
        raise KlinrekError(f"{base.shown(path)}: {error}") from None


def save_run(base: Base, run: Run) -> int:
    totals = run.model_dump(mode="json", exclude={"results"})
    with connect(base) as database:
        (run_id,) = database.execute(
            "INSERT INTO runs VALUES (NULL, :started, :draft, :complete, :top_k, :passed, :figures) RETURNING id",
            totals | {"figures": json.dumps(totals["figures"])},
        ).fetchone()
        for result in run.results:
            described = (result.key, result.text, result.audience, result.intent)
            database.execute("INSERT OR IGNORE INTO checks VALUES (?, ?, ?, ?)", described)
            details = result.model_dump_json(round_trip=True)
            database.execute("INSERT INTO results VALUES (?, ?, ?, ?)", (run_id, result.key, result.outcome, details))
        database.execute("UPDATE results SET details = NULL WHERE run_id = ?", (run_id - DETAILED_RUNS,))
    return int(run_id)


def last_outcomes(base: Base, draft: bool) -> dict[str, Outcome]:
    """For each check, from the last run that included it."""
    # With MAX, SQLite takes the other columns from the row that has the maximum.
    query = (
        "SELECT check_key, outcome, MAX(id) FROM results JOIN runs ON id = run_id WHERE draft = ? GROUP BY check_key"
    )
    with connect(base) as database:
        return {key: outcome for key, outcome, _ in database.execute(query, (draft,))}


def recent_runs(base: Base, up_to: int | None = None) -> list[Totals]:
    """Newest first."""
    query = "SELECT * FROM runs WHERE id <= COALESCE(?, id) ORDER BY id DESC LIMIT ?"
    with connect(base) as database:
        rows = database.execute(query, (up_to, DETAILED_RUNS)).fetchall()
    return [Totals.model_validate(dict(row) | {"figures": json.loads(row["figures"])}) for row in rows]


def load_run(base: Base, run_id: int) -> Run | None:
    query = "SELECT details FROM results WHERE run_id = ? AND details IS NOT NULL ORDER BY rowid"
    with connect(base) as database:
        results = [Result.model_validate_json(details) for (details,) in database.execute(query, (run_id,))]
    return Run(**dict(recent_runs(base, run_id)[0]), results=results) if results else None
