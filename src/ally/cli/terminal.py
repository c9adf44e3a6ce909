"""Asking the person at the terminal."""

import os
import select
import sys
import termios
from collections.abc import Callable
from pathlib import Path

import click

from ally.cli.output import note
from ally.text import NotText, decode_exactly

# Not standard input, which may have carried the message.
TERMINAL = Path("/dev/tty")
CHECK_SECONDS = 1


class NoLongerWaiting(Exception):
    pass


def has_terminal() -> bool:
    """Whether someone can see a prompt and type at it, which a background job cannot offer."""
    try:
        return os.tcgetpgrp(sys.stderr.fileno()) == os.getpgrp()
    except OSError:
        return False


def can_ask() -> bool:
    """Whether a question can be put, to someone who runs the command by hand."""
    return bool(sys.stdin) and sys.stdin.isatty() and has_terminal()


def confirmed(question: str) -> bool:
    return read_line(f"{question} [y/N] ").lower() in ("y", "yes")


def read_line(prompt: str, still_waiting: Callable[[], bool] = lambda: True) -> str:
    """Ask for one line, and again if what was typed cannot be read without loss."""
    while True:
        try:
            return decode_exactly(_read_typed(prompt, still_waiting)).strip()
        except NotText:
            note("That is not UTF-8 text. Set the terminal to UTF-8, or answer in ASCII.")


def _read_typed(prompt: str, still_waiting: Callable[[], bool]) -> bytes:
    with TERMINAL.open("rb") as terminal:
        # What was typed before the question appeared is no answer to it.
        termios.tcflush(terminal, termios.TCIFLUSH)
        click.echo(prompt, nl=False, err=True)
        while not select.select([terminal], [], [], CHECK_SECONDS)[0]:
            if not still_waiting():
                raise NoLongerWaiting
        return os.read(terminal.fileno(), 4096)
