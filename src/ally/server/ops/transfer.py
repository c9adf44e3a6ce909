"""Copying every row of one database into an empty one, of either kind."""

from importlib import import_module
from pathlib import Path

from sqlalchemy import (
    Connection,
    Table,
    TableClause,
    TypeDecorator,
    column,
    func,
    select,
    table,
    text,
)
from sqlalchemy.schema import AddConstraint, DropConstraint

from ally.server.core.errors import StartError
from ally.server.core.schema import metadata, workspaces
from ally.server.migrations import migrate, schema_version

ROWS_AT_ONCE = 1000
_DEFER = text("PRAGMA defer_foreign_keys = 1")


def copy_rows(source: Connection, target: Connection) -> int:
    """Copy all rows, and return how many.

    It runs inside the callers' transactions, so one snapshot is copied whole or not at all.
    """
    check_empty(target)
    if schema_version(source) != schema_version(target):
        raise StartError("That database is of another release. Start this Ally on it once first.")
    # Rows refer to later ones, so references are checked once all are there.
    tables = all_tables()
    keys = [key for each in tables for key in each.foreign_key_constraints]
    is_postgres = target.dialect.name == "postgresql"
    for statement in map(DropConstraint, keys) if is_postgres else [_DEFER]:
        target.execute(statement)
    copied = sum(_copy(source, target, _plain(each)) for each in tables)
    if is_postgres:
        for key in keys:
            target.execute(AddConstraint(key, isolate_from_table=False))
        for each in tables:
            _resume_numbering(target, each)
    return copied


def all_tables() -> list[Table]:
    """Every feature's tables, also in a process that has not imported the feature."""
    server = Path(__file__).parents[1]
    for path in server.rglob("tables.py"):
        import_module(".".join(["ally.server", *path.relative_to(server).with_suffix("").parts]))
    return metadata.sorted_tables


def check_empty(target: Connection) -> None:
    migrate(target)
    if target.scalar(select(func.count()).select_from(workspaces)):
        raise StartError(
            "The database to copy into holds a workspace already, and nothing was changed. "
            "Use a new ALLY_HOME, or an empty PostgreSQL database."
        )


def _copy(source: Connection, target: Connection, rows: TableClause) -> int:
    found = source.execute(select(rows), execution_options={"yield_per": ROWS_AT_ONCE})
    copied = 0
    for part in found.mappings().partitions(ROWS_AT_ONCE):
        target.execute(rows.insert(), [dict(row) for row in part])
        copied += len(part)
    return copied


def _plain(typed: Table) -> TableClause:
    """Describe a table by its stored types, so that no value is parsed and written anew."""
    kinds = {c.name: c.type.impl if isinstance(c.type, TypeDecorator) else c.type for c in typed.c}
    return table(typed.name, *(column(name, kind) for name, kind in kinds.items()))


def _resume_numbering(target: Connection, numbered: Table) -> None:
    if (serial := numbered.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(numbered.name, serial.name)
        target.execute(select(func.setval(sequence, func.max(serial))))
