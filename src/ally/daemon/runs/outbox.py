"""The outbox on disk, which keeps each attempt's updates until the server acknowledges them."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ally.errors import DaemonError
from ally.protocol.link.updates import Ending, RunUpdate, UpdateBody
from ally.protocol.workdirs import Selector

_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE attempts (
    id TEXT PRIMARY KEY,
    machine_id TEXT NOT NULL,
    workdir TEXT,
    last_number INTEGER NOT NULL DEFAULT 0,
    ended INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE reports (
    position INTEGER PRIMARY KEY AUTOINCREMENT,
    attempt_id TEXT NOT NULL REFERENCES attempts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    frame TEXT NOT NULL,
    UNIQUE (attempt_id, number)
);
PRAGMA user_version = {_VERSION};
COMMIT;
"""


class OutboxDamaged(DaemonError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"{path} is damaged: {cause}. The daemon sets it aside, and the runs that it held are "
            "started again."
        )


class OutboxUnwritable(DaemonError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(f"Cannot write to {path}: {cause}. Make room if the disk is full.")


class PendingUpdate(NamedTuple):
    position: int
    frame: str


class Outbox:
    """Stores attempts and their updates in SQLite. A change is on disk when its method returns.

    One outbox serves all of a home's identities, and a server is sent only its own machine's part.
    """

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.grown = asyncio.Event()

    def begin(self, machine_id: str, attempt_id: str, workdir: Selector | None = None) -> bool:
        """Record an attempt before its engine starts. False if it is recorded already."""
        sql = "INSERT OR IGNORE INTO attempts (id, machine_id, workdir) VALUES (?, ?, ?)"
        row = [attempt_id, machine_id, workdir and workdir.model_dump_json()]
        with self._database:
            return self._database.execute(sql, row).rowcount == 1

    def append(self, attempt_id: str, body: UpdateBody) -> None:
        with self._database:
            [(number,)] = self._database.execute(
                "UPDATE attempts SET last_number = last_number + 1, ended = ?"
                " WHERE id = ? AND NOT ended RETURNING last_number",
                [isinstance(body, Ending), attempt_id],
            )
            frame = RunUpdate(attempt_id=attempt_id, number=number, news=body).model_dump_json()
            self._database.execute(
                "INSERT INTO reports (attempt_id, number, frame) VALUES (?, ?, ?)",
                [attempt_id, number, frame],
            )
        self.grown.set()

    def acknowledge(self, attempt_id: str, number: int) -> None:
        """Drop an acknowledged update and, if it was the attempt's ending, the attempt."""
        key = [attempt_id, number]
        with self._database:
            self._database.execute("DELETE FROM reports WHERE attempt_id = ? AND number = ?", key)
            self._database.execute(
                "DELETE FROM attempts WHERE id = ? AND last_number = ? AND ended", key
            )

    def replace(self, position: int, update: RunUpdate) -> None:
        sql = "UPDATE reports SET frame = ? WHERE position = ?"
        with self._database:
            self._database.execute(sql, [update.model_dump_json(), position])

    def next_after(self, machine_id: str, position: int) -> PendingUpdate | None:
        row = self._database.execute(
            "SELECT position, frame FROM reports JOIN attempts ON id = attempt_id"
            " WHERE machine_id = ? AND position > ? ORDER BY position LIMIT 1",
            [machine_id, position],
        ).fetchone()
        return PendingUpdate(*row) if row else None

    def attempt_ids(self, machine_id: str) -> list[str]:
        """The attempts that are running, or have updates that are not acknowledged."""
        rows = self._database.execute("SELECT id FROM attempts WHERE machine_id = ?", [machine_id])
        return [attempt_id for (attempt_id,) in rows]

    def workdir_of(self, attempt_id: str) -> Selector | None:
        sql = "SELECT workdir FROM attempts WHERE id = ?"
        [(stored,)] = self._database.execute(sql, [attempt_id])
        return Selector.model_validate_json(stored) if stored else None

    def unended(self) -> list[str]:
        rows = self._database.execute("SELECT id FROM attempts WHERE NOT ended")
        return [attempt_id for (attempt_id,) in rows]


@contextmanager
def open_outbox(path: Path) -> Iterator[Outbox]:
    """Open the outbox for the block. A database error at any time becomes a `DaemonError`."""
    path.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path)) as database:
            _prepare(database, path)
            yield Outbox(database)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise OutboxDamaged(path, error) from error
        raise OutboxUnwritable(path, error) from error


def set_outbox_aside(path: Path) -> Path:
    """Make way for a new outbox, and return where the damaged one is kept."""
    kept = path.with_suffix(".damaged")
    for journal in ("-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{journal}").replace(f"{kept}{journal}")
    return path.replace(kept)


def _prepare(database: sqlite3.Connection, path: Path) -> None:
    [(version,)] = database.execute("PRAGMA user_version")
    if version > _VERSION:
        raise DaemonError(f"{path} was written by a newer Ally. Upgrade Ally on this machine.")
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    )
    if (verdict := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise OutboxDamaged(path, " ".join(verdict.split()))
    if version == 0:
        database.executescript(_SCHEMA)
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    if not tables >= {"attempts", "reports"}:
        raise OutboxDamaged(path, "a table is missing")
