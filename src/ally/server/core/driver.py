"""Sending SQL straight to the driver, with the errors that SQLAlchemy would raise.

On PostgreSQL a statement costs less than the trip to the server. One whose answer nobody reads is
therefore held back, and travels with the next. If it fails, that next one raises its error.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

MOST_CURSORS = 32


def run(connection: Connection, sql: str, values: Sequence[Any] = ()) -> tuple[list[Any], int]:
    """Run a statement, and return the rows that it found and how many it changed."""
    driver = driver_of(connection)
    try:
        if connection.dialect.name == "sqlite":
            cursor = driver.execute(sql, values)
            return cursor.fetchall(), cursor.rowcount
        cursor_for = connection.info.get("cursors") or _keep_cursors(connection)
        cursor = cursor_for(sql)
        if held := connection.info.get("held"):
            with driver.pipeline():
                while held:
                    earlier, its_values = held[0]
                    cursor_for(earlier).execute(earlier, its_values)
                    del held[0]  # One that cannot be sent stays, so nothing commits without it.
                cursor.execute(sql, values)
        else:
            cursor.execute(sql, values)
        return [] if cursor.rownumber is None else cursor.fetchall(), cursor.rowcount
    except connection.dialect.loaded_dbapi.Error as error:
        if getattr(driver, "closed", False):
            connection.invalidate(error)
        base = connection.dialect.loaded_dbapi.Error
        raise DBAPIError.instance(sql, None, error, base) from error


def run_soon(connection: Connection, sql: str, values: Sequence[Any] = ()) -> None:
    """Run a statement no later than the next one, or the commit."""
    if connection.dialect.name == "sqlite":
        run(connection, sql, values)
    else:
        connection.info.setdefault("held", []).append((sql, values))


def move_savepoint(connection: Connection, savepoint: str) -> None:
    """Keep all since a savepoint, and set it again here.

    Each open one slows SQLite's writes. To PostgreSQL, releasing it is only one more statement.
    """
    if connection.dialect.name == "sqlite":
        run(connection, f"RELEASE {savepoint}")
    run(connection, f"SAVEPOINT {savepoint}")


def roll_back_to(connection: Connection, savepoint: str) -> bool:
    """Undo all since a savepoint. False if the whole transaction is undone already.

    That is so after a lost connection, or a full disk on SQLite. A second error would hide why.
    """
    if connection.invalidated or not getattr(driver_of(connection), "in_transaction", True):
        return False
    drop_held(connection)
    run(connection, f"ROLLBACK TO {savepoint}")
    return True


def run_held(connection: Connection) -> None:
    if held := connection.info.get("held"):
        run(connection, *held.pop())


def drop_held(connection: Connection) -> None:
    connection.info.pop("held", None)


def _keep_cursors(connection: Connection) -> Callable[[str], Any]:
    """Give each statement a cursor of its own, which remembers how to convert its values."""
    driver = driver_of(connection)
    connection.info["cursors"] = cursor_for = lru_cache(MOST_CURSORS)(lambda _: driver.cursor())
    return cursor_for


def driver_of(connection: Connection) -> Any:
    return connection.connection.dbapi_connection
