"""The PostgreSQL store."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import URL, Connection, Engine, column, create_engine, event, func, select, table
from sqlalchemy.engine.interfaces import DBAPIConnection

from ally.server.core.driver import drop_held, run_held

T = TypeVar("T")

THREADS = 4
# A replica whose host dies in a write would hold its workspace's lock until TCP gave up, for hours.
SILENT_WRITER_SECONDS = 60
_ACTIVITY = table("pg_stat_activity", column("application_name"), column("datname"))


class PostgresStore:
    """Runs transactions on PostgreSQL.

    Reads have threads of their own, so writes that wait for a lock cannot starve them.
    """

    def __init__(self, url: URL) -> None:
        # A write reads what is committed, since its workspace's lock keeps that still.
        self._writers = _engine(url, "READ COMMITTED")
        event.listen(self._writers, "connect", _limit_silence)
        event.listen(self._writers, "before_cursor_execute", lambda each, *_: run_held(each))
        self._readers = _engine(url, "REPEATABLE READ").execution_options(postgresql_readonly=True)
        self._writing = ThreadPoolExecutor(THREADS, "ally-write")
        self._reading = ThreadPoolExecutor(THREADS, "ally-read")

    def read(self, work: Callable[[Connection], T]) -> Future[T]:
        return self._reading.submit(_transact, self._readers, work)

    def write(self, work: Callable[[Connection], T]) -> Future[T]:
        return self._writing.submit(_transact, self._writers, work)

    def close(self) -> None:
        self._reading.shutdown()
        self._writing.shutdown()
        self._readers.dispose()
        self._writers.dispose()


def living_replicas(connection: Connection) -> set[str]:
    """List the ids of the replicas that are connected.

    Each names its listening connection after itself. On SQLite there are no others.
    """
    if connection.dialect.name != "postgresql":
        return set()
    name, ours = _ACTIVITY.c.application_name, _ACTIVITY.c.datname == func.current_database()
    return set(connection.scalars(select(name).where(ours, name.startswith("ally_"))))


def _engine(url: URL, isolation: str) -> Engine:
    return create_engine(
        url.set(drivername="postgresql+psycopg"),
        paramstyle="format",  # By position, as `Prepared` binds values.
        isolation_level=isolation,
        pool_size=THREADS,
        pool_pre_ping=True,
        hide_parameters=True,
    )


def _limit_silence(driver: DBAPIConnection, _: object) -> None:
    driver.cursor().execute(f"SET idle_in_transaction_session_timeout = '{SILENT_WRITER_SECONDS}s'")
    driver.commit()


def _transact(engine: Engine, work: Callable[[Connection], T]) -> T:
    with engine.begin() as connection:
        drop_held(connection)  # What a transaction that failed has left on this connection.
        result = work(connection)
        run_held(connection)
        return result
