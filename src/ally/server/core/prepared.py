"""Statements of the hot paths, which on SQLite are compiled once and go straight to the driver.

SQLAlchemy still writes the SQL and converts each value. What is left out is its work around each
execution, which takes several times as long as SQLite does to answer.
"""

import sqlite3
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from sqlalchemy import ClauseElement, Connection, Dialect, Executable, Result
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.selectable import ReturnsRows

Fields = dict[str, Any]
Convert = Callable[[Any], Any]


class Prepared:
    """A statement to pass to `Transaction` in place of a plain one.

    A list among its values is taken as that of an `IN`.
    """

    def __init__(self, statement: Executable) -> None:
        self.statement = statement
        self._plans: dict[tuple[object, ...], _Plan] = {}

    def fetch(self, connection: Connection, values: Fields) -> list[Fields]:
        if connection.dialect.name != "sqlite":
            return fields_of(connection.execute(self.statement, values))
        plan = self._plan(connection.dialect, values)
        return plan.read(plan.run(connection, values)[0])

    def scalar(self, connection: Connection, values: Fields) -> Any:
        return next(iter(self.scalars(connection, values)), None)

    def scalars(self, connection: Connection, values: Fields) -> list[Any]:
        return [next(iter(fields.values())) for fields in self.fetch(connection, values)]

    def execute(self, connection: Connection, values: Fields) -> int:
        if connection.dialect.name != "sqlite":
            return connection.execute(self.statement, values).rowcount
        return self._plan(connection.dialect, values).run(connection, values)[1]

    def _plan(self, dialect: Dialect, values: Fields) -> "_Plan":
        """Compile the statement for these values, or reuse that.

        The SQL depends on which columns are given, and on the length of each list.
        """
        shape = (*values, *[len(each) for each in values.values() if type(each) is list])
        if shape not in self._plans:
            self._plans[shape] = _compile(self.statement, dialect, values)
        return self._plans[shape]


def fields_of(result: Result[Any]) -> list[Fields]:
    names = [str(name) for name in result.keys()]  # noqa: SIM118 - it is no dict
    return [dict(zip(names, row, strict=True)) for row in result.all()]


@dataclass(frozen=True)
class _Plan:
    sql: str
    constants: Fields
    parameters: list[tuple[str, Convert | None, bool]]  # In order, and whether each is a list.
    columns: list[str]
    converted: list[tuple[str, Convert]]

    def run(self, connection: Connection, values: Fields) -> tuple[list[Any], int]:
        """Run the statement, and return the rows that it found and how many it changed."""
        given = self.constants | values
        bound: list[Any] = []
        for name, convert, is_list in self.parameters:
            if is_list:
                bound += map(convert, given[name]) if convert else given[name]
            else:
                bound.append(convert(given[name]) if convert else given[name])
        try:
            cursor = driver_of(connection).execute(self.sql, bound)
            return cursor.fetchall(), cursor.rowcount
        except sqlite3.Error as error:
            raise DBAPIError.instance(self.sql, None, error, sqlite3.Error) from error

    def read(self, rows: Iterable[Any]) -> list[Fields]:
        found = [dict(zip(self.columns, row, strict=True)) for row in rows]
        for name, convert in self.converted:
            for fields in found:
                if (value := fields[name]) is not None:
                    fields[name] = convert(value)
        return found


def driver_of(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.dbapi_connection)


def _compile(statement: Executable, dialect: Dialect, values: Mapping[str, Any]) -> _Plan:
    clause = cast(ClauseElement, statement)
    compiled = cast(SQLCompiler, clause.compile(dialect=dialect, column_keys=list(values)))
    order = [(name, compiled.binds[name]) for name in compiled.positiontup or ()]
    columns = cast(ReturnsRows, statement).exported_columns.items()
    readers = {
        str(name): column.type.dialect_impl(dialect).result_processor(dialect, None)
        for name, column in columns
    }
    return _Plan(
        sql=compiled.construct_expanded_state(values).statement,
        constants={name: bind.effective_value for name, bind in order if not bind.required},
        parameters=[
            (str(name), bind.type.dialect_impl(dialect).bind_processor(dialect), bind.expanding)
            for name, bind in order
        ],
        columns=list(readers),
        converted=[(name, convert) for name, convert in readers.items() if convert],
    )
