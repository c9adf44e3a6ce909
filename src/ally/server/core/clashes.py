"""Refusing an edit that would undo a change which its sender has not seen."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from ally.protocol.base import Change
from ally.server.core.errors import Conflict, Invalid


def check_expected(change: Change, current: BaseModel) -> None:
    """Refuse the change unless what it expects still holds. `current` is as its sender reads it."""
    if not change.expected:
        return
    wanted = change.model_dump(mode="json", exclude_unset=True, exclude={"expected"})
    if clashes := list(_clashes(change.expected, current.model_dump(mode="json"), wanted)):
        raise Conflict(
            "edit_clash",
            f"{', '.join(f'`{name}`' for name in clashes)} changed meanwhile, so nothing was "
            "saved. Read it again, and apply your edit to that.",
        )


def _clashes(
    expected: Mapping[str, Any], current: Mapping[str, Any], wanted: Mapping[str, Any]
) -> Iterator[str]:
    """Yield the fields that hold neither the expected value nor the wanted one."""
    for name, seen in expected.items():
        if name not in current:
            raise Invalid("bad_request", f"`expected` names {name[:40]!r}, which is no field here.")
        now = current[name]
        if isinstance(seen, dict) and isinstance(now, dict):
            yield from (f"{name}.{part}" for part in _clashes(seen, now, wanted.get(name) or {}))
        elif now not in (seen, wanted.get(name, seen)):
            yield name
