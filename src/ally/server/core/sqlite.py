"""The SQLite store: one writer with group commit, and separate readers.

All writes and checkpoints stay on one connection, because SQLite before 3.51.3 can lose commits
when two connections write and checkpoint at the same instant.
"""

import queue
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event

from ally.home import make_private_folder
from ally.server.core.errors import StartError
from ally.server.core.prepared import driver_of

T = TypeVar("T")

READERS = 4
LARGEST_BATCH = 64
WRITER_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = 1",
    "temp_store = MEMORY",  # Or the undo log of each write's savepoint spills into a file.
    "wal_autocheckpoint = 4000",  # Pages. Sends wait for a checkpoint, and rewrite the same few.
    "cache_size = -8000",  # KiB.
)


@dataclass
class _Write:
    work: Callable[[Connection], Any]
    future: Future[Any] = field(default_factory=Future)
    result: Any = None
    error: Exception | None = None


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
        self._waiting: queue.SimpleQueue[_Write | None] = queue.SimpleQueue()
        self._writing = threading.Thread(target=self._write_all, name="ally-write", daemon=True)
        self._writing.start()

    def read(self, work: Callable[[Connection], T]) -> Future[T]:
        return self._reading.submit(self._read, work)

    def write(self, work: Callable[[Connection], T]) -> Future[T]:
        write = _Write(work)
        write.future.set_running_or_notify_cancel()  # A cancelled future would refuse its result.
        self._waiting.put(write)
        return write.future

    def close(self) -> None:
        self._reading.shutdown()
        self._waiting.put(None)
        self._writing.join()
        for connection in self._connections.values():
            connection.close()
        self._readers.dispose()
        self._writer.dispose()
        self._lock.release()

    def _read(self, work: Callable[[Connection], T]) -> T:
        connection = self._connection_to(self._readers)
        driver = driver_of(connection)
        driver.execute("BEGIN")
        try:
            return work(connection)
        finally:
            driver.rollback()

    def _connection_to(self, engine: Engine) -> Connection:
        if (thread := threading.get_ident()) not in self._connections:
            self._connections[thread] = engine.connect()
        return self._connections[thread]

    def _write_all(self) -> None:
        """Commit whatever has queued up, never waiting for more: a lone writer pays nothing."""
        while True:
            taken = [self._waiting.get()]
            while len(taken) < LARGEST_BATCH and not self._waiting.empty():
                taken.append(self._waiting.get())
            if batch := [write for write in taken if write is not None]:
                self._settle(batch)
            if len(batch) < len(taken):
                return

    def _settle(self, batch: list[_Write]) -> None:
        try:
            _commit(self._connection_to(self._writer), batch)
        except Exception as error:  # noqa: BLE001 - raised again in each caller
            for write in batch:
                write.error = write.error or error
        for write in batch:
            if write.error:
                write.future.set_exception(write.error)
            else:
                write.future.set_result(write.result)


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


def _commit(connection: Connection, batch: list[_Write]) -> None:
    driver = driver_of(connection)
    driver.execute("BEGIN IMMEDIATE")
    try:
        for write in batch:
            driver.execute("SAVEPOINT write")
            try:
                write.result = write.work(connection)
            except Exception as error:
                if not driver.in_transaction:  # A full disk undoes the whole batch.
                    raise
                write.error = error
                driver.execute("ROLLBACK TO write")
            driver.execute("RELEASE write")
        driver.commit()
    finally:
        driver.rollback()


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
