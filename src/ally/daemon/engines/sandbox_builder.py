"""Building a run's sandbox, and its engine's launcher, from its workdir and its rights."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import urlsplit

from ally.client import ClientError
from ally.client.logins import admin_login, find_login, remembered_url
from ally.daemon.core.folders import FileRefused, Folder, remove_tree
from ally.daemon.core.hosts import Host
from ally.daemon.engines.drivers import DRIVERS
from ally.daemon.engines.interface import Driver, Sealer, Turn
from ally.daemon.extensions.store import Extensions
from ally.daemon.hosting.approver import Ask
from ally.daemon.hosting.bubblewrap import sandbox_fault
from ally.daemon.hosting.file_view import real
from ally.daemon.hosting.instruction_symlinks import unsafe_symlinks_at_top
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.policy import Confinement, Policy, Rights, policy_for
from ally.daemon.hosting.processes import ProcessGroup
from ally.daemon.hosting.sandbox import Sandbox, SandboxContext, new_run_folder, open_sandbox
from ally.daemon.hosting.sealing import CannotSeal
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.asking import Waiting, ask_once
from ally.daemon.projects.settings import read_project_settings
from ally.daemon.projects.trust import Loosening, Trust, approve, read_trust
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused
from ally.daemon.workdirs.keyed import make_folders
from ally.home import Home
from ally.protocol.agents import Permission
from ally.protocol.allowances import SettingName
from ally.protocol.runs import Answer, ApprovalKind, ApprovalRequest, Decision

SEALING_REMEDY = (
    "On Linux, install bubblewrap and allow unprivileged user namespaces. To do without it, set "
    'sandbox = "none" in the project\'s ally.toml.'
)
# For an engine that is started to look after its sessions, and is given no model's turn.
NO_TURN = Rights(Permission.FULL, reads_memory=True)


async def _deny(request: ApprovalRequest) -> Answer:
    return Answer(decision=Decision.DENY)


@dataclass(frozen=True)
class SandboxBuilder:
    """Builds sandboxes for one workdir. Call `prepared` first, to read the project's settings."""

    home: Home
    project_id: str
    workdir: Workdir
    processes: ProcessGroup
    server_url: str = ""
    ask: Ask = _deny
    show_error: Callable[[str], None] = lambda sentence: None
    trust: Trust = field(default_factory=Trust)
    fault: str | None = "The sandbox has not been tried."
    waiting: Waiting = nullcontext  # Entered while another run asks for this one too.
    hidden: Sequence[Path] = ()  # Besides what the policy hides.
    read_only: Sequence[Path] = ()  # Besides what it protects.
    attachments: Sequence[Path] = ()
    extensions: Extensions = field(default_factory=Extensions)
    is_ahead: bool = False  # It is only for starting a warm engine in.

    async def prepared(self, driver: Driver, rights: Rights) -> "SandboxBuilder":
        """Have the owner approve what `ally.toml` loosens, and find out if the sandbox works.

        A sealed run that cannot be sealed is refused here, before anything is made.
        """
        if self.workdir.sealed:
            _sealer(driver)
        prepared = replace(self, trust=await self._trust(rights), fault=await sandbox_fault())
        if self.workdir.sealed and prepared.confinement(rights) is Confinement.ENGINE:
            raise CannotSeal(f"{prepared.fault} {SEALING_REMEDY}")
        return prepared

    async def as_approved(self) -> "SandboxBuilder":
        """Like `prepared`, with nobody asked: only what the owner has approved by now applies."""
        trust = await asyncio.to_thread(read_trust, self._allowances, self.workdir.project)
        return replace(self, trust=trust, fault=await sandbox_fault())

    def confinement(self, rights: Rights) -> Confinement:
        """Whether the run is in Ally's sandbox, in the engine's own, or in none.

        `confine = false` lifts the sandbox for neither a sealed run nor a guest's.
        """
        if self.workdir.sealed:
            lifted = bool(self.trust.values(SettingName.SANDBOX))
        else:
            lifted = bool(self.trust.values(SettingName.CONFINE)) and not rights.guest
        if lifted:
            return Confinement.OFF
        return Confinement.ENGINE if self.fault else Confinement.SANDBOX

    @asynccontextmanager
    async def sandbox(self, rights: Rights) -> AsyncIterator[Sandbox]:
        """Open a sandbox for the block. Then end its processes, and remove its files."""
        async with AsyncExitStack() as stack:
            folder = new_run_folder(self.home)
            stack.push_async_callback(asyncio.to_thread, remove_tree, folder)
            sandbox = await stack.enter_async_context(self.sandbox_in(folder, rights))
            stack.push_async_callback(self.processes.end)
            yield sandbox

    @asynccontextmanager
    async def sandbox_in(self, folder: Path, rights: Rights) -> AsyncIterator[Sandbox]:
        """Like `sandbox`, but the folder and the processes are the caller's, and outlast it."""
        policy, server_hosts = await asyncio.to_thread(self._checked_policy, rights)
        context = SandboxContext(
            self.home,
            self.processes,
            self._allowances,
            server_hosts,
            self.ask,
            self.show_error,
            self.extensions,
        )
        async with open_sandbox(policy, context, folder) as sandbox:
            yield sandbox

    @asynccontextmanager
    async def launcher(
        self, driver: Driver, program: Path, sandbox: Sandbox, turn: Turn | None = None
    ) -> AsyncIterator[Launcher]:
        if (sealed := self.workdir.sealed) is None:
            yield Launcher(
                program, self.processes, sandbox.variables if turn else {}, sandbox.isolation
            )
            return
        await asyncio.to_thread(make_folders, self.workdir, sealed)
        outside = Launcher(program, self.processes)
        async with _sealer(driver).sealing(outside, sandbox.policy, turn) as isolation:
            yield Launcher(real(program), self.processes, isolation=isolation)

    @property
    def _allowances(self) -> AllowanceStore:
        return AllowanceStore(self.home, self.project_id)

    async def _trust(self, rights: Rights) -> Trust:
        try:
            trust = await asyncio.to_thread(read_trust, self._allowances, self.workdir.project)
            has_own_commands = await asyncio.to_thread(self._has_unattended_commands)
        except (FileRefused, OSError) as error:
            self.show_error(f"This run has the default settings. {error}")
            return Trust()
        sealed = self.workdir.sealed is not None
        waiting = [each for each in trust.waiting if each.is_for_sealed_runs is sealed]
        if rights.asks_nobody and not has_own_commands:
            waiting = [each for each in waiting if each.setting is not SettingName.NETWORK]
        if not (waiting and (sealed or rights.writes)):
            return trust
        if not await self._have_approved(waiting):
            self.show_error("This run goes without what ally.toml loosens, which was not approved.")
            return trust
        return Trust(approved=[*trust.approved, *waiting])

    async def _have_approved(self, waiting: list[Loosening]) -> bool:
        store, lines = self._allowances, [str(each) for each in waiting]
        return await ask_once(
            store,
            ApprovalRequest(kind=ApprovalKind.SETTINGS, command="\n".join(lines)),
            self.ask,
            self.waiting,
            lambda: set(lines) <= set(store.read().loosenings),
            lambda: approve(store, waiting),
        )

    def _has_unattended_commands(self) -> bool:
        """Whether the task has a check or the like, which always keeps to the allowed hosts."""
        folder = Folder(self.workdir.project)
        return (
            bool(self.workdir.worktree) and read_project_settings(folder).worktrees.runs_unattended
        )

    def _checked_policy(self, rights: Rights) -> tuple[Policy, list[Host]]:
        _refuse_unsafe_symlinks(policy := self._policy(rights))
        return policy, self._server_hosts()

    def _policy(self, rights: Rights) -> Policy:
        owner_files = [driver.owner_files() for driver in DRIVERS.values()]
        confinement = self.confinement(rights)
        policy = policy_for(self.home, self.workdir, rights, confinement, self.trust, owner_files)
        policy = policy.reading([each.file.parent for each in self.extensions.skills])
        policy = policy.for_engine_alone() if self.is_ahead else policy
        return policy.with_attachments(self.attachments).narrowed(self.hidden, self.read_only)

    def _server_hosts(self) -> list[Host]:
        """The hosts of Ally's servers: the daemon's, and this home's own, which may differ."""
        urls = [self.server_url, remembered_url(self.home)]
        with suppress(ClientError):
            logins = (find_login(self.home), admin_login(self.home))
            urls += [login.url for login in logins if login]
        hosts = [Host.of(urlsplit(url)) for url in urls if url]
        with suppress(ValueError):  # Unset or mistyped, it names no server.
            hosts.append(Host.of(urlsplit(os.environ.get("ALLY_PUBLIC_URL", ""))))
        return hosts


def _refuse_unsafe_symlinks(policy: Policy) -> None:
    if policy.rights.asks_nobody or policy.confinement is Confinement.OFF:
        return
    for symlink in unsafe_symlinks_at_top(policy):
        raise WorkdirRefused(
            f"{symlink} is a link to a file that this run may not read, and its engine would load "
            "that file. Put the text itself there, or remove the link."
        )


def _sealer(driver: Driver) -> Sealer:
    if isinstance(driver, Sealer):
        return driver
    raise CannotSeal(
        "This engine cannot keep its login away from its shell, as a sealed run must. "
        "Give the agent Codex, OpenCode or Claude Code."
    )
