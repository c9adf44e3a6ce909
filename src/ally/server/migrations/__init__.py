"""Brings a database to this release's schema. Each file's name begins with its revision."""

from pathlib import Path

from sqlalchemy import Connection, func, inspect, select, text

from ally.server.core.errors import StartError
from ally.server.core.sqlite import copy_file

FOLDER = Path(__file__).parent
_MIGRATION_LOCK = 0x616C6C79


def migrate(connection: Connection) -> None:
    """Apply the migrations that are due.

    They run inside the caller's transaction, so they happen whole or not at all.
    """
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    known = sorted(path.name[:4] for path in (FOLDER / "versions").glob("[0-9]*.py"))
    current = schema_version(connection)
    if current == known[-1]:
        return
    if current and current not in known:
        raise StartError(
            f"This database was written by a newer Ally (schema {current}). Update Ally to open it."
        )
    if current and connection.dialect.name == "sqlite":
        path = Path(connection.engine.url.database or "")
        copy_file(path, path.with_name(f"{path.name}.schema-{current}.bak"))
    _upgrade(connection)


def schema_version(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return version


def _upgrade(connection: Connection) -> None:
    from alembic import command, config  # noqa: PLC0415 - it takes 10 MiB, and few starts need it

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(settings, "head")
