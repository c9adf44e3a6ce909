"""Chooses the store that the settings name."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from ally.server.core.database import Store
from ally.server.core.errors import StartError
from ally.server.core.postgres import PostgresStore
from ally.server.core.settings import Settings
from ally.server.core.sqlite import SqliteStore

_FORMS = "ALLY_DATABASE_URL must be postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH."


def open_store(settings: Settings) -> Store:
    place = locate_store(settings)
    return SqliteStore(place) if isinstance(place, Path) else PostgresStore(place)


def locate_store(settings: Settings) -> Path | URL:
    """Return the SQLite file or the PostgreSQL address that the settings name."""
    if settings.database_url is None:
        return settings.folder / "ally.db"
    try:
        url = make_url(settings.database_url)
    except (ArgumentError, ValueError):
        raise StartError(_FORMS) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return Path(url.database).absolute()
    raise StartError(_FORMS)


@contextmanager
def explained_store() -> Iterator[None]:
    """Turn a database error into a message for the operator.

    The driver's first line names the cause, and holds no password.
    """
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise StartError(f"Cannot open the database: {cause}") from None
