"""Saying that a project's memory has vanished from its folder, and how to get it back."""

import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ally.cli.checks import Check, State
from ally.cli.output import note
from ally.daemon.core.clock import Clock
from ally.daemon.memory.loss import describe_loss, find_loss
from ally.daemon.memory.store import open_store
from ally.daemon.projects.registry import project_folders
from ally.errors import AllyError
from ally.home import Home


def mention_lost_memory(home: Home, project: Path) -> None:
    if check := _check(home, project):
        note(f"Memory {check.detail}. {check.remedy}")


def check_memory(home: Home) -> Iterator[Check]:
    with suppress(AllyError):  # A damaged list of projects is named by the command that needs it.
        folders = sorted(set(project_folders(home).values()))
        yield from filter(None, (_check(home, folder) for folder in folders))


def _check(home: Home, project: Path) -> Check | None:
    """Memory that cannot be read is left for `ally memory` and runs to name."""
    with suppress(AllyError, OSError):
        if loss := find_loss(open_store(home, project, Clock())):
            command = f"ally memory restore --project {shlex.quote(str(project))}"
            detail = f"has vanished from {project} ({describe_loss(loss)})"
            return Check("memory", State.WARNING, detail, f"To put it back, run `{command}`.")
    return None
