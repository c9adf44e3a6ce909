"""The base classes of errors that are meant for a person, as opposed to bugs."""

from collections.abc import Mapping
from typing import Any


class AllyError(Exception):
    """An error whose text names the cause and the remedy. Commands print just that."""


class DaemonError(AllyError):
    """The daemon cannot start, or cannot go on."""


def validation_message(problem: Mapping[str, Any]) -> str:
    """The message of one Pydantic error, less the label that Pydantic puts before our own."""
    return str(problem["msg"]).removeprefix("Value error, ")
