"""Telling SQLite which conditions are no way to find rows.

It keeps no statistics, and takes any equality on an indexed column to leave about ten rows. So it
would walk a whole workspace to find fifty messages by their ids. PostgreSQL needs no telling.
"""

from typing import Any

from sqlalchemy import ColumnElement
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


def broad(condition: ColumnElement[bool]) -> ColumnElement[bool]:
    """Mark a condition that many rows meet. It is checked on the rows that the others find."""
    return _Broad(condition)


class _Broad(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Broad)
def _as_it_is(element: _Broad, compiler: SQLCompiler, **options: Any) -> str:
    return f"({compiler.process(element.clauses, **options)})"


@compiles(_Broad, "sqlite")
def _without_index(element: _Broad, compiler: SQLCompiler, **options: Any) -> str:
    return f"+{_as_it_is(element, compiler, **options)}"
