"""The column types that tables are built from, and the table of workspaces."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import BigInteger, Column, Dialect, ForeignKey, MetaData, Table, Text, TypeDecorator

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

_EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)


class Moment(TypeDecorator[datetime]):
    """A time, stored as microseconds since 1970, which both databases compare alike."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else (value - _EPOCH) // _MICROSECOND

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], Any]:
        return lambda value: None if value is None else _EPOCH + value * _MICROSECOND


class Choice(TypeDecorator[Any]):
    """An enum, as plain text, so that a new member needs no migration."""

    impl = Text
    cache_ok = True

    def __init__(self, enum: type[StrEnum]) -> None:
        super().__init__()
        self.enum = enum

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], Any]:
        members: dict[str | None, Any] = {str(member): member for member in self.enum}
        return (members | {None: None}).__getitem__


class Json(TypeDecorator[Any]):
    """A typed value that is only ever read whole, as JSON text."""

    impl = Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], Any]:
        write = _adapter(self.shape).serializer.to_json
        return lambda value: None if value is None else write(value).decode()

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], Any]:
        read = _adapter(self.shape).validator.validate_json
        return lambda value: None if value is None else read(value)


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def identity() -> Column[str]:
    return Column("id", Text, primary_key=True)


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def optional(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=True, **options)


def reference(name: str, table: str, *, nullable: bool = False, **options: Any) -> Column[str]:
    return Column(name, Text, ForeignKey(f"{table}.id"), nullable=nullable, **options)


workspaces = Table(
    "workspaces",
    metadata,
    identity(),
    required("name", Text),
    required("name_key", Text, unique=True),
    # The newest event's position. Every write locks this row first, which orders them all.
    required("position", BigInteger),
    required("created_at", Moment),
    required("secret", Text),  # Keys are derived from it, and it is never used as one.
)
