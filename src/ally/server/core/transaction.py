"""The transaction that every verb and query is handed."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from sqlalchemy import Connection, Executable, Select, Table, bindparam, exists, select

from ally.server.core import driver
from ally.server.core.facts import Fact
from ally.server.core.hints import Hint
from ally.server.core.prepared import Fields, Prepared, fields_of
from ally.server.core.settings import Settings

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    class _Identified(DataclassInstance, Protocol):
        @property
        def id(self) -> str: ...


Consequences = Callable[["Transaction", Fact], None]
Query = Executable | Prepared
R = TypeVar("R")
Row = TypeVar("Row", bound="_Identified")


@dataclass
class Transaction:
    """One workspace at one moment. A *record* is a dataclass with a field for each column."""

    connection: Connection
    workspace_id: str
    now: datetime
    settings: Settings
    position: int  # The log's newest. `append_event` advances it.
    consequences: Consequences
    hints: list[Hint] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)  # Those whose consequences are still to come.

    def record(self, fact: Fact) -> None:
        """Note a fact, whose consequences are applied before the commit. A repeat counts once."""
        self.facts = [*(each for each in self.facts if each != fact), fact]

    def apply_facts(self) -> None:
        """Apply the consequences of the recorded facts, and of those that these record in turn.

        Every write ends with this. A verb calls it only where they must come before its next step.
        """
        while self.facts:
            self.consequences(self, self.facts.pop(0))

    def later(self, seconds: float) -> datetime:
        return self.now + timedelta(seconds=seconds)

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Undo the block on an exception, with its events, hints and facts, and leave the rest."""
        position, hints, facts = self.position, len(self.hints), list(self.facts)
        driver.run(self.connection, "SAVEPOINT part")
        try:
            yield
            driver.run(self.connection, "RELEASE part")
        except Exception:
            if driver.roll_back_to(self.connection, "part"):
                self.position, self.hints, self.facts = position, self.hints[:hints], facts
                driver.run(self.connection, "RELEASE part")
            raise

    def find(self, record: Callable[..., R], query: Query, **values: Any) -> R | None:
        if isinstance(query, Prepared):
            return next(iter(self.all(record, query, **values)), None)
        result = self.connection.execute(query, values)
        row = result.first()
        return None if row is None else record(**dict(zip(result.keys(), row, strict=True)))

    def get(self, record: Callable[..., R], query: Query, **values: Any) -> R:
        """Like `find`, for a row that a foreign key promises."""
        [found] = self.all(record, query, **values)
        return found

    def all(self, record: Callable[..., R], query: Query, **values: Any) -> list[R]:
        if isinstance(query, Prepared):
            found = query.fetch(self.connection, values)
        else:
            found = fields_of(self.connection.execute(query, values))
        return [record(**fields) for fields in found]

    def load(self, record: Callable[..., R], table: Table, row_id: str) -> R:
        """Load a record by an id from our own rows, with no access check."""
        [found] = self.matching(record, table, id=row_id)
        return found

    def lookup(self, record: Callable[..., R], table: Table, /, **columns: Any) -> R | None:
        return next(iter(self.matching(record, table, **columns)), None)

    def matching(self, record: Callable[..., R], table: Table, /, **columns: Any) -> list[R]:
        """The rows whose columns have these values, in no order. None matches NULL."""
        given = {name: value for name, value in columns.items() if value is not None}
        return self.all(record, _select(table, tuple(columns), tuple(given)), **given)

    def scalar(self, query: Query, **values: Any) -> Any:
        if isinstance(query, Prepared):
            return query.scalar(self.connection, values)
        return self.connection.execute(query, values).scalar()

    def scalars(self, query: Query, **values: Any) -> list[Any]:
        if isinstance(query, Prepared):
            return query.scalars(self.connection, values)
        return list(self.connection.execute(query, values).scalars())

    def rows(self, query: Executable, **values: Any) -> list[Any]:
        return list(self.connection.execute(query, values))

    def exists(self, query: Select[Any]) -> bool:
        return bool(self.scalar(select(exists(query))))

    def execute(self, statement: Query, **values: Any) -> int:
        """Run a statement, and return how many rows it changed."""
        if isinstance(statement, Prepared):
            return statement.execute(self.connection, values)
        return self.connection.execute(statement, values).rowcount

    def insert(self, table: Table, *rows: Mapping[str, Any]) -> None:
        if len(rows) == 1:
            _insert(table).execute_soon(self.connection, dict(rows[0]))
        elif rows:
            self.connection.execute(table.insert(), list(rows))

    def put(self, table: Table, row: Mapping[str, Any]) -> None:
        """Insert a row, or overwrite the one that has its primary key."""
        _upsert(table, self.connection.dialect.name).execute_soon(self.connection, dict(row))

    def add(self, table: Table, record: R) -> R:
        self.insert(table, vars(record))
        return record

    def change(self, table: Table, record: Row, **changes: Any) -> Row:
        """Update a record's row, and return the record as it now is."""
        if changes:
            _update(table).execute_soon(self.connection, {"row_id": record.id, **changes})
        return replace(record, **changes)


@cache
def _select(table: Table, columns: tuple[str, ...], given: tuple[str, ...]) -> Prepared:
    wanted: Fields = {name: bindparam(name) if name in given else None for name in columns}
    return Prepared(select(table).filter_by(**wanted))


@cache
def _insert(table: Table) -> Prepared:
    return Prepared(table.insert().inline())


@cache
def _upsert(table: Table, dialect: str) -> Prepared:
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table).inline()
    rest = {each.name: insert.excluded[each.name] for each in table.c if not each.primary_key}
    return Prepared(insert.on_conflict_do_update(index_elements=table.primary_key, set_=rest))


@cache
def _update(table: Table) -> Prepared:
    return Prepared(table.update().where(table.c.id == bindparam("row_id")))
