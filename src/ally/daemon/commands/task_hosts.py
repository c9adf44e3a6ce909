"""The hosts that a task's own runs were free to reach.

Its checks run its set-up again, with nobody to ask, and so get the same.
"""

from collections.abc import Iterable
from pathlib import Path

from pydantic import Field

from ally.daemon.core.state_files import StoredModel, editing_state, read_state
from ally.daemon.workdirs.interface import Workdir, WorktreePaths


class _Stored(StoredModel):
    hosts: list[str] = Field(default_factory=list)  # Those that the owner allowed for its set-up.
    any_host: bool = False  # Its last run that could write had full permission.


def task_may_reach(workdir: Workdir, host: str) -> bool:
    stored = read_state(_path(workdir.worktree), _Stored) if workdir.worktree else _Stored()
    return stored.any_host or host in stored.hosts


def remember_setup_hosts(paths: WorktreePaths, hosts: Iterable[str]) -> None:
    with editing_state(_path(paths), _Stored) as stored:
        stored.hosts = sorted({*stored.hosts, *hosts})


def remember_permission(paths: WorktreePaths, *, is_full: bool) -> None:
    if read_state(_path(paths), _Stored).any_host != is_full:
        with editing_state(_path(paths), _Stored) as stored:
            stored.any_host = is_full


def _path(paths: WorktreePaths) -> Path:
    return paths.record.with_suffix(".hosts")
