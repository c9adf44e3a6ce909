"""What the owner has approved of `[worktrees]` in `ally.toml`, which an agent can edit."""

import asyncio
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from ally.daemon.core.folders import Folder
from ally.daemon.hosting.bubblewrap import sandbox_fault
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.settings import WorktreeSettings, read_project_settings
from ally.daemon.projects.trust import read_trust
from ally.home import Home, write_private_file
from ally.protocol.allowances import SettingName
from ally.protocol.workdirs import Unapproved

UNCONFINED = "on this machine"
_USES = (
    SettingName.COPY,
    SettingName.SETUP,
    SettingName.CHECK,
    SettingName.PREVIEW,
    SettingName.TEARDOWN,
    SettingName.PULL_REQUEST,
)


@dataclass(frozen=True)
class ProjectCommand:
    """A command of `ally.toml`, or a path to copy. Its exact text is approved, for one use."""

    home: Home
    project: Path
    name: SettingName
    line: str

    def __str__(self) -> str:
        """The setting as one line, which is what the owner is shown."""
        if self.name is SettingName.UNCONFINED:
            return f"{self.name} {self.line}"
        verb = "has" if self.name is SettingName.COPY else "="
        return f"{self.name} {verb} {json.dumps(self.line, ensure_ascii=False)}"

    @property
    def fingerprint(self) -> str:
        use = "" if self.name is SettingName.PULL_REQUEST else f"\0{self.name.rpartition('.')[2]}"
        return sha256(os.fsencode(f"{self.project}\0{self.line}{use}")).hexdigest()

    @property
    def approved(self) -> bool:
        """Whether it is approved. A line that may run with no sandbox may also set up in one."""
        unsandboxed = ProjectCommand(self.home, self.project, SettingName.PULL_REQUEST, self.line)
        return self._mark.exists() or (self.name is SettingName.SETUP and unsandboxed.approved)

    def approve(self) -> None:
        write_private_file(self._mark, self.line)

    @property
    def _mark(self) -> Path:
        return self.home.daemon / "approved" / self.fingerprint


@dataclass(frozen=True)
class WorktreeCommands:
    """A project's `[worktrees]` settings, as they were when read.

    With `lacks_sandbox`, its commands would run unconfined, which takes an approval of its own.
    """

    home: Home
    project: Path
    settings: WorktreeSettings
    lacks_sandbox: bool
    for_hook: bool = False  # Whether a git hook is about to run the branch's code too.

    def listed(self) -> list[ProjectCommand]:
        """All that takes approval, but for the pull request command."""
        lines = [(name, line) for name, line in self._lines().items() if line]
        if (lines or self.for_hook) and self.lacks_sandbox:
            lines.append((SettingName.UNCONFINED, UNCONFINED))
        paths = [(SettingName.COPY, path) for path in dict.fromkeys(self.settings.copies)]
        return [ProjectCommand(self.home, self.project, *each) for each in [*paths, *lines]]

    def waiting(self) -> list[ProjectCommand]:
        return [each for each in self.listed() if not each.approved]

    def allows(self, *names: SettingName) -> bool:
        """Whether nothing that these settings need still waits for approval."""
        runs = any(self._lines().get(name) for name in names)
        needed = {*names, *([SettingName.UNCONFINED] if runs else [])}
        return not any(each.name in needed for each in self.waiting())

    def unapproved(self, *names: SettingName, approve: str | None = None) -> Unapproved | None:
        """All that waits, if any of these settings does. Its fingerprint approves exactly that."""
        found = still_unapproved(self.waiting(), approve)
        return None if self.allows(*names) else found

    def _lines(self) -> dict[SettingName, str]:
        return {
            SettingName.SETUP: self.settings.setup,
            SettingName.CHECK: self.settings.check,
            SettingName.PREVIEW: self.settings.preview,
            SettingName.TEARDOWN: self.settings.teardown,
        }


async def read_commands(home: Home, project_id: str, project: Path) -> WorktreeCommands:
    """Read the owner's `ally.toml`. A worktree's own copy of it is the agent's to change."""
    settings = await asyncio.to_thread(read_project_settings, Folder(project))
    trust = await asyncio.to_thread(read_trust, AllowanceStore(home, project_id), project)
    lacks_sandbox = bool(await sandbox_fault()) and not trust.values(SettingName.CONFINE)
    return WorktreeCommands(home, project, settings.worktrees, lacks_sandbox)


def approved_commands(home: Home, project: Path) -> list[ProjectCommand]:
    """All that is approved for a project, but for running with no sandbox on this very machine."""
    lines = {mark.read_bytes().decode() for mark in (home.daemon / "approved").glob("*")}
    possible = (ProjectCommand(home, project, name, line) for name in _USES for line in lines)
    return [each for each in possible if each.approved]


def still_unapproved(waiting: Sequence[ProjectCommand], approve: str | None) -> Unapproved | None:
    """Approve these commands if `approve` is their fingerprint, and otherwise describe them."""
    fingerprint = sha256(" ".join(each.fingerprint for each in waiting).encode()).hexdigest()
    if waiting and approve != fingerprint:
        return Unapproved(command="\n".join(map(str, waiting)), fingerprint=fingerprint)
    for each in waiting:
        each.approve()
    return None
