"""Statements of the hot paths, which are compiled once and go straight to the driver.

SQLAlchemy still writes the SQL and converts each value. What is left out is its work around each
execution, which takes several times as long as SQLite does to answer.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from sqlalchemy import ClauseElement, Connection, Dialect, Executable, Float, Result
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.selectable import ReturnsRows
from sqlalchemy.types import TypeEngine

from ally.server.core import driver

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
        rows, read = self.stored(connection, values)
        return list(map(read, rows))

    def stored(
        self, connection: Connection, values: Fields
    ) -> tuple[list[Any], Callable[[Any], Fields]]:
        """The rows as the driver gives them, and the function that converts one."""
        plan = self._plan(connection.dialect, values)
        return driver.run(connection, plan.sql, plan.bind(values))[0], plan.read

    def scalar(self, connection: Connection, values: Fields) -> Any:
        return next(iter(self.scalars(connection, values)), None)

    def scalars(self, connection: Connection, values: Fields) -> list[Any]:
        return [next(iter(fields.values())) for fields in self.fetch(connection, values)]

    def execute(self, connection: Connection, values: Fields) -> int:
        plan = self._plan(connection.dialect, values)
        return driver.run(connection, plan.sql, plan.bind(values))[1]

    def execute_soon(self, connection: Connection, values: Fields) -> None:
        """Execute it no later than the next statement, which may be the one to raise its error."""
        plan = self._plan(connection.dialect, values)
        driver.run_soon(connection, plan.sql, plan.bind(values))

    def _plan(self, dialect: Dialect, values: Fields) -> "_Plan":
        """Compile the statement for these values, or reuse that.

        The SQL depends on which columns are given, and on the length of each list.
        """
        lengths = [len(each) for each in values.values() if type(each) is list]
        shape = (dialect.name, *values, *lengths)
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

    def bind(self, values: Fields) -> list[Any]:
        given = self.constants | values
        bound: list[Any] = []
        for name, convert, is_list in self.parameters:
            if is_list:
                bound += map(convert, given[name]) if convert else given[name]
            else:
                bound.append(convert(given[name]) if convert else given[name])
        return bound

    def read(self, row: Any) -> Fields:
        fields = dict(zip(self.columns, row, strict=True))
        for name, convert in self.converted:
            if (value := fields[name]) is not None:
                fields[name] = convert(value)
        return fields


def _compile(statement: Executable, dialect: Dialect, values: Mapping[str, Any]) -> _Plan:
    clause = cast(ClauseElement, statement)
    compiled = cast(SQLCompiler, clause.compile(dialect=dialect, column_keys=list(values)))
    order = [(name, compiled.binds[name]) for name in compiled.positiontup or ()]
    columns = cast(ReturnsRows, statement).exported_columns.items()
    readers = {str(name): _reader(column.type, dialect) for name, column in columns}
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


def _reader(kind: TypeEngine[Any], dialect: Dialect) -> Convert | None:
    # Both drivers give a float, which SQLAlchemy would want to see a result to be sure of.
    if isinstance(kind, Float):
        return None
    return kind.dialect_impl(dialect).result_processor(dialect, None)
