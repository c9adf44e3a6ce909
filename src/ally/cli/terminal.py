"""Asking the person at the terminal."""

import os
import select
import sys
import termios
from collections.abc import Callable
from pathlib import Path

import click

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


def read_line(prompt: str, still_waiting: Callable[[], bool] = lambda: True) -> str:
    with TERMINAL.open("rb") as terminal:
        # What was typed before the question appeared is no answer to it.
        termios.tcflush(terminal, termios.TCIFLUSH)
        click.echo(prompt, nl=False, err=True)
        while not select.select([terminal], [], [], CHECK_SECONDS)[0]:
            if not still_waiting():
                raise NoLongerWaiting
        return os.read(terminal.fileno(), 4096).decode(errors="replace").strip()
