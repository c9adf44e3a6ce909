"""The root of the errors that are meant for a person, as opposed to bugs."""

from collections.abc import Mapping
from typing import Any


class AllyError(Exception):
    """Its text is a sentence that names the cause and the remedy. Commands print just that."""


class DaemonError(AllyError):
    """The daemon cannot start, or cannot go on."""


def complaint_in(problem: Mapping[str, Any]) -> str:
    """The words of one of Pydantic's findings, less the label that it puts before our own."""
    return str(problem["msg"]).removeprefix("Value error, ")
