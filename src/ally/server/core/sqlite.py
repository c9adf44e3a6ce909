"""The SQLite store: one writer, and separate readers.

All writes and checkpoints stay on one connection, because SQLite before 3.51.3 can lose commits
when two connections write and checkpoint at the same instant.
"""

import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event

from ally.home import make_private_folder
from ally.server.core.driver import driver_of
from ally.server.core.errors import StartError

T = TypeVar("T")

READERS = 4
WRITER_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = 1",
    "temp_store = MEMORY",  # Or the undo log of each write's savepoint spills into a file.
    "wal_autocheckpoint = 4000",  # Pages. Sends wait for a checkpoint, and rewrite the same few.
    "cache_size = -8000",  # KiB.
)


class SqliteStore:
    def __init__(self, path: Path) -> None:
        make_private_folder(path.parent)
        self._lock = _lock(path)
        path.touch(mode=0o600)
        self._writer = _engine(path, *WRITER_PRAGMAS)
        self._readers = _engine(path, "query_only = 1")
        # Each thread keeps its own, since a turn through the pool costs as much as three queries.
        self._connections: dict[int, Connection] = {}
        self._reading = ThreadPoolExecutor(READERS, "ally-read")
        self._writing = ThreadPoolExecutor(1, "ally-write")

    def read(self, work: Callable[[Connection], T]) -> Future[T]:
        return self._reading.submit(self._transact, self._readers, "BEGIN", work)

    def write(self, work: Callable[[Connection], T]) -> Future[T]:
        return self._writing.submit(self._transact, self._writer, "BEGIN IMMEDIATE", work)

    def close(self) -> None:
        self._reading.shutdown()
        self._writing.shutdown()
        for connection in self._connections.values():
            connection.close()
        self._readers.dispose()
        self._writer.dispose()
        self._lock.release()

    def _transact(self, engine: Engine, begin: str, work: Callable[[Connection], T]) -> T:
        if (thread := threading.get_ident()) not in self._connections:
            self._connections[thread] = engine.connect()
        connection = self._connections[thread]
        with driver_of(connection) as driver:  # It commits, or else rolls back.
            driver.execute(begin)
            return work(connection)


def copy_file(source: Path, target: Path) -> None:
    """Copy a database consistently, even while it is in use.

    It only reads, so it never checkpoints.
    """
    make_private_folder(target.parent)
    target.touch(mode=0o600)
    with (
        closing(sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True)) as reading,
        closing(sqlite3.connect(target)) as writing,
    ):
        reading.backup(writing)


def _engine(path: Path, *pragmas: str) -> Engine:
    # Autocommit keeps the driver's hands off transactions, which this module opens itself.
    engine = create_engine(
        URL.create("sqlite", database=str(path)), isolation_level="AUTOCOMMIT", hide_parameters=True
    )

    @event.listens_for(engine, "connect")
    def configure(driver: sqlite3.Connection, _: object) -> None:
        for pragma in pragmas:
            driver.execute(f"PRAGMA {pragma}")

    return engine


def _lock(path: Path) -> FileLock:
    lock = FileLock(f"{path}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise StartError(
            f"Another Ally server is using {path}. Stop it, or choose another ALLY_HOME."
        ) from None
    return lock
