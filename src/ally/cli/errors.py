"""The one place where an error becomes a sentence and an exit code."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import TYPE_CHECKING, TypeGuard

import click

from ally.cli.output import note
from ally.client import ApiError, Unreachable
from ally.errors import AllyError, validation_message

if TYPE_CHECKING:
    from pydantic import ValidationError


class ExitCode(IntEnum):
    """The exit codes of commands. Scripts depend on these numbers."""

    FAILED = 1
    USAGE = 2
    SIGNED_OUT = 3
    UNREACHABLE = 4
    RUN_FAILED = 5
    RUN_CANCELLED = 6
    NOT_APPROVED = 7
    NOT_WHOLE = 8
    INTERRUPTED = 130


class CommandError(AllyError):
    def __init__(self, sentence: str, exit_code: ExitCode = ExitCode.FAILED) -> None:
        super().__init__(sentence)
        self.exit_code = exit_code


@contextmanager
def explained() -> Iterator[None]:
    """Turn a command's error into a message and an exit code.

    Any other exception is a bug, and keeps its traceback.
    """
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has had enough, as `head` does. Click ends quietly.
    except (KeyboardInterrupt, click.Abort):
        note("")
        raise click.exceptions.Exit(ExitCode.INTERRUPTED) from None
    except (AllyError, ValueError, OSError) as error:
        if not isinstance(error, AllyError | OSError) and not _is_bad_input(error):
            raise
        sentence, exit_code = explain(error)
        note(f"Error: {sentence}")
        raise click.exceptions.Exit(exit_code) from error


def explain(error: Exception) -> tuple[str, ExitCode]:
    match error:
        case CommandError():
            return str(error), error.exit_code
        case ApiError(status=401) if "ALLY_TOKEN" in os.environ:
            return f"{error} The token came from ALLY_TOKEN.", ExitCode.SIGNED_OUT
        case ApiError(status=401):
            return f"{error} To sign in, run `ally login URL`.", ExitCode.SIGNED_OUT
        case Unreachable():
            return str(error), ExitCode.UNREACHABLE
        case ValueError() if _is_bad_input(error):
            # The value is left out, since it may be a password.
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"])) or error.title
            return f"Bad {field}: {validation_message(first)}.", ExitCode.USAGE
        case OSError(filename=str(path), strerror=str(cause)):
            return f"Cannot use {path}: {cause}.", ExitCode.FAILED
        case _:
            return str(error), ExitCode.FAILED


def _is_bad_input(error: Exception) -> TypeGuard["ValidationError"]:
    from pydantic import ValidationError  # noqa: PLC0415 - everyday commands do without it

    return isinstance(error, ValidationError)
