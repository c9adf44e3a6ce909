"""Showing the owner what a project is allowed, and withdrawing it. The CLI calls this too."""

import asyncio
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from ally.daemon.commands.approval import ProjectCommand, WorktreeCommands
from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.hosting.bubblewrap import sandbox_fault
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.settings import DEFAULT_PULL_REQUEST, read_project_settings
from ally.daemon.projects.trust import FIXED_VALUES, Loosening, approve, read_trust
from ally.daemon.workdirs import resolve_workdir
from ally.home import Home
from ally.protocol.allowances import Allowance, Allowed, ProjectSetting, SettingName
from ally.protocol.base import Empty
from ally.protocol.errands.projects import ListAllowed, WithdrawAllowance
from ally.protocol.workdirs import Selector


@dataclass(frozen=True)
class Approvable:
    """Something in `ally.toml` that takes approval, as it was when the file was read."""

    setting: ProjectSetting
    approved: bool
    subject: Loosening | ProjectCommand


@dataclass(frozen=True)
class ProjectAllowances:
    """Shows, approves and withdraws one folder's allowances, under each of its project ids."""

    home: Home
    folder: Path
    ids: Collection[str]

    def show(self) -> Allowed:
        """List what is allowed.

        Remembered answers are listed even if `ally.toml` cannot be read.
        """
        try:
            found, problem = self.approvables(), ""
        except (FileRefused, OSError) as error:
            found, problem = [], str(error)
        approved = [each.setting for each in found if each.approved]
        named = [each.value for each in approved if each.name is SettingName.NETWORK]
        records = [store.read() for store in self._stores]
        remembered = _listed("host", (host for each in records for host in each.hosts))
        return Allowed(
            hosts=[*remembered, *_listed("setting", named, from_settings=True)],
            prefixes=_listed("prefix", (prefix for each in records for prefix in each.prefixes)),
            approved=[each for each in approved if each.name is not SettingName.NETWORK],
            waiting=[each.setting for each in found if not each.approved],
            problem=problem,
        )

    def withdraw(self, allowance_ids: Collection[str]) -> None:
        for store in self._stores:
            with store.editing() as kept:
                kept.hosts = [x for x in kept.hosts if _id("host", x) not in allowance_ids]
                kept.prefixes = [x for x in kept.prefixes if _id("prefix", x) not in allowance_ids]

    def approvables(self) -> list[Approvable]:
        return [*self._commands(), *self._loosenings()]

    def approve(self, shown: Collection[Approvable]) -> None:
        """Approve these settings as they were read, whatever the file says by now."""
        subjects = [each.subject for each in shown]
        for store in self._stores:
            approve(store, [each for each in subjects if isinstance(each, Loosening)])
        for command in (each for each in subjects if isinstance(each, ProjectCommand)):
            command.approve()

    @property
    def _stores(self) -> list[AllowanceStore]:
        return [AllowanceStore(self.home, project_id) for project_id in sorted(self.ids)]

    def _commands(self) -> Iterable[Approvable]:
        settings = read_project_settings(Folder(self.folder))
        lacks_sandbox = settings.confine and bool(asyncio.run(sandbox_fault()))
        found = WorktreeCommands(self.home, self.folder, settings.worktrees, lacks_sandbox).listed()
        if (line := settings.worktrees.pull_request) not in ("", DEFAULT_PULL_REQUEST):
            found.append(ProjectCommand(self.home, self.folder, SettingName.PULL_REQUEST, line))
        for each in found:
            yield Approvable(ProjectSetting(name=each.name, value=each.line), each.approved, each)

    def _loosenings(self) -> Iterable[Approvable]:
        """The settings that loosen the sandbox. One is approved only if it is so under every id."""
        trusts = [read_trust(store, self.folder) for store in self._stores]
        for each in dict.fromkeys(x for trust in trusts for x in (*trust.approved, *trust.waiting)):
            value = FIXED_VALUES.get(each.setting, each.value)
            setting = ProjectSetting(name=each.setting, value=value)
            yield Approvable(setting, all(each in trust.approved for trust in trusts), each)


async def list_allowed(context: ErrandContext, request: ListAllowed) -> Allowed:
    return await asyncio.to_thread(lambda: _of_project(context.home, request.workdir).show())


async def withdraw_allowance(context: ErrandContext, request: WithdrawAllowance) -> Empty:
    await asyncio.to_thread(_withdraw, context.home, request)
    return Empty()


def _withdraw(home: Home, request: WithdrawAllowance) -> None:
    project = _of_project(home, request.workdir)
    allowed = project.show()
    found = {each.id: each for each in (*allowed.hosts, *allowed.prefixes)}
    if request.allowance_id not in found:
        sentence = "The project has no such allowance. It may be withdrawn already."
        raise ErrandRefused("no_such_allowance", sentence)
    if found[request.allowance_id].from_settings:
        sentence = "This host comes from ally.toml. Take it out of `network.allow` there."
        raise ErrandRefused("allowed_by_settings", sentence)
    project.withdraw([request.allowance_id])


def _of_project(home: Home, selector: Selector) -> ProjectAllowances:
    return ProjectAllowances(home, resolve_workdir(home, selector).project, [selector.project_id])


def _listed(kind: str, values: Iterable[str], *, from_settings: bool = False) -> list[Allowance]:
    return [
        Allowance(id=_id(kind, value), value=value, from_settings=from_settings)
        for value in sorted(set(values))
    ]


def _id(kind: str, value: str) -> str:
    """An allowance's id, which is a hash of its text.

    The text itself would not do, since a secret in it is hidden on its way to the server.
    """
    return sha256(f"{kind}\0{value}".encode()).hexdigest()[:16]
