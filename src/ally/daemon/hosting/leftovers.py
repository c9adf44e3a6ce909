"""Finding what a model's commands have left running, which is ended with its turn."""

import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress

import psutil

from ally.daemon.hosting import bubblewrap
from ally.daemon.hosting.processes import ProcessGroup

_BACKGROUND = re.compile(
    r"(?<![&<>|])&(?![&>])|\b(nohup|setsid|disown|tmux|screen|pm2|start|serve)\b"
    r"|\s--(daemon|detach|background|fork)"
)


def uses_background(command: str) -> bool:
    """Whether a command line, by its words, starts something that is to outlast it."""
    return bool(_BACKGROUND.search(command))


def left_running(sandbox_pid: int | None, processes: ProcessGroup) -> list[str]:
    """The command lines of what runs in the commands' sandbox, and of orphans outside it."""
    inside = _commands_in(sandbox_pid) if sandbox_pid else []
    return _command_lines([*inside, *_orphans_among(processes.members())])


def _orphans_among(members: Collection[psutil.Process]) -> list[psutil.Process]:
    """The processes of a living engine's group that have outlived the command that started them.

    Engines give each command a Unix session, and keep their own helpers in theirs. In a sandbox,
    an orphan passes to bubblewrap.
    """
    parents, sessions, reapers = {}, {}, {os.getpid()}
    for each in members:
        with suppress(psutil.Error, OSError):
            if each.name() == bubblewrap.PROGRAM:
                reapers.add(each.pid)
            parents[each], sessions[each.pid] = each.ppid(), os.getsid(each.pid)
    started = [each.pid for each in parents if parents[each] == os.getpid()]
    engines = {sessions.get(pid) for pid in [*started, *reapers]}
    return [
        each
        for each, parent in parents.items()
        if (parent in reapers or parent not in sessions) and sessions[each.pid] not in engines
    ]


def _commands_in(sandbox_pid: int) -> list[psutil.Process]:
    """The children of the first process in the commands' sandbox."""
    with suppress(psutil.Error):
        return [
            each for first in psutil.Process(sandbox_pid).children() for each in first.children()
        ]
    return []


def _command_lines(trees: Iterable[psutil.Process]) -> list[str]:
    """What runs at the tips of these trees, below the shells and the engines' wrappers."""
    lines = []
    for process in trees:
        with suppress(psutil.Error):
            lines += _command_lines(process.children()) or [" ".join(process.cmdline())]
    return [*filter(None, lines)]
