"""The hosts that the owner has allowed for a task's set-up.

Its checks run that set-up again, with nobody to ask.
"""

from collections.abc import Iterable
from pathlib import Path

from pydantic import Field

from ally.daemon.core.state_files import StoredModel, editing_state, read_state
from ally.daemon.workdirs.interface import Workdir, WorktreePaths


class _Stored(StoredModel):
    hosts: list[str] = Field(default_factory=list)


def setup_hosts(workdir: Workdir) -> list[str]:
    return read_state(_path(workdir.worktree), _Stored).hosts if workdir.worktree else []


def remember_setup_hosts(paths: WorktreePaths, hosts: Iterable[str]) -> None:
    with editing_state(_path(paths), _Stored) as stored:
        stored.hosts = sorted({*stored.hosts, *hosts})


def _path(paths: WorktreePaths) -> Path:
    return paths.record.with_suffix(".hosts")
