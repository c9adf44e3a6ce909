"""Refusals. Each has a stable code, and a sentence that names the remedy."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from sqlalchemy.exc import OperationalError

from ally.errors import AllyError, validation_message
from ally.protocol.base import storable

# The store is unreachable or full. The same work may succeed later.
STORE_AWAY = (OperationalError, sqlite3.OperationalError)


class StartError(AllyError):
    """The server cannot start, for a reason that its operator can mend."""


class FilesAway(OSError):
    """The bucket could not be reached, or refused."""


class Refused(Exception):
    status: ClassVar[int]

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Unauthenticated(Refused):
    status = 401


class Forbidden(Refused):
    """The caller can see the thing, but may not do this. What they cannot see is `NotFound`."""

    status = 403


class NotFound(Refused):
    status = 404

    def __init__(self, noun: str) -> None:
        super().__init__("not_found", f"There is no such {noun}, or it is not yours to see.")


class Conflict(Refused):
    status = 409


class TooLarge(Refused):
    status = 413


class Invalid(Refused):
    status = 422


class RateLimited(Refused):
    status = 429

    def __init__(self, seconds: int) -> None:
        super().__init__("rate_limited", f"Too many requests. Try again in {seconds} s.")
        self.seconds = seconds


def bad_token() -> Unauthenticated:
    return Unauthenticated("bad_token", "This needs a valid token. Sign in again.")


def describe_problems(problems: Sequence[Mapping[str, Any]]) -> str:
    """Pydantic's findings as sentences, with none of the input but the names of its fields."""

    def sentence(problem: Mapping[str, Any]) -> str:
        field = ".".join(str(part)[:40] for part in problem["loc"])
        return f"{field}: {validation_message(problem)}.".lstrip(": ")

    return storable(" ".join(map(sentence, problems[:5])))
