"""Opening a run's sandbox: its private folder, the engine's isolation, and the commands'."""

import asyncio
import os
import shutil
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

from ally.concurrency import whole_in_thread
from ally.daemon.core.folders import remove_unused
from ally.daemon.core.hosts import Host
from ally.daemon.core.sockets import listening_in
from ally.daemon.extensions.store import Extensions
from ally.daemon.hosting import autorun, leftovers, private, shim
from ally.daemon.hosting.approver import Approver, Ask
from ally.daemon.hosting.broker.broker import Broker
from ally.daemon.hosting.command_sandbox import CommandSandbox
from ally.daemon.hosting.file_view import Access, real
from ally.daemon.hosting.launcher import Isolation
from ally.daemon.hosting.policy import Policy
from ally.daemon.hosting.processes import ProcessGroup
from ally.daemon.hosting.shim_scripts import ShimScripts
from ally.daemon.projects.allowances import AllowanceStore
from ally.home import Home, make_private_folder

# Set for every command in the sandbox.
MARK = "AGENT_SANDBOX"
SSH_INCLUDES = Path("/etc/ssh/ssh_config.d")
# Each of these would call a host of its own, and so raise an approval for nothing.
_QUIET = {
    **dict.fromkeys(
        ["DO_NOT_TRACK", "NEXT_TELEMETRY_DISABLED", "PIP_DISABLE_PIP_VERSION_CHECK"], "1"
    ),
    "npm_config_update_notifier": "false",
}


@dataclass(frozen=True)
class SandboxContext:
    """What a sandbox needs of the run that it is for. `server_hosts` are Ally's server."""

    home: Home
    processes: ProcessGroup
    allowances: AllowanceStore
    server_hosts: list[Host]
    ask: Ask
    show_error: Callable[[str], None]
    extensions: Extensions = field(default_factory=Extensions)


@dataclass(frozen=True)
class Sandbox:
    """One run's open sandbox.

    `commands` is None where a command is limited only by the engine's isolation, or by nothing. Of
    the run's `folder`, commands see only `temporary`, and `outputs`, which they cannot change.
    """

    approver: Approver
    isolation: Isolation
    folder: Path
    shims: ShimScripts
    commands: CommandSandbox | None
    processes: ProcessGroup
    broker: Broker
    placeholders: ExitStack

    @property
    def policy(self) -> Policy:
        return self.approver.policy

    @property
    def temporary(self) -> Path:
        return self.folder / "tmp"

    @property
    def outputs(self) -> Path:
        return self.folder / "out"

    @property
    def variables(self) -> dict[str, str]:
        """Extra variables for the engine.

        One that runs its commands itself needs the whole PATH.
        """
        path = os.pathsep.join([*self.broker.path, os.environ.get("PATH", os.defpath)])
        return {} if self.commands else {"PATH": path}

    async def left_running(self) -> list[str]:
        """What the model's commands have left running. It needs a living engine."""
        pid = self.commands.pid if self.commands else None
        return await asyncio.to_thread(leftovers.left_running, pid, self.processes)

    async def wind_down(self) -> None:
        """End the commands and their open requests, tidy the workdir, and have the engine exit."""
        if self.commands:
            await self.commands.stop_all()
        await self.approver.close()
        self.placeholders.close()
        self.processes.hang_up()


@asynccontextmanager
async def open_sandbox(
    policy: Policy, context: SandboxContext, folder: Path
) -> AsyncIterator[Sandbox]:
    """Open a sandbox in a run's private folder, for the block.

    At its end, the commands' sandbox is ended. The engine and the folder are left to the caller.
    """
    async with AsyncExitStack() as stack:
        policy, variables = await whole_in_thread(_make_folders, policy, context, folder)
        approver, commands = Approver(policy, context.allowances, context.ask), None
        stack.push_async_callback(approver.close)
        shims = ShimScripts(folder / "bin", policy)
        placeholders = stack.enter_context(ExitStack())
        if policy.sandboxes_commands:
            placeholders.enter_context(autorun.placeholders(policy.autorun.folders))
            commands = CommandSandbox(approver, variables, context.server_hosts, context.show_error)
            listener = stack.enter_context(listening_in(shims.folder, shim.SOCKET))
            await stack.enter_async_context(commands.serving(listener))
        isolation = Isolation(policy.engine if policy.sandboxed else None)
        broker = Broker(
            home=context.home,
            extensions=context.extensions,
            folder=folder,
            approver=approver,
            isolation=isolation,
            commands=commands,
            processes=context.processes,
            show_error=context.show_error,
        )
        await stack.enter_async_context(broker.opened())
        shims.put_first_on_path(broker.path)
        parts = approver, isolation, folder, shims, commands, context.processes, broker
        yield Sandbox(*parts, placeholders)


def sweep_caches(home: Home, unused_since: float) -> None:
    remove_unused(home.caches.glob("*/*"), unused_since)


def new_run_folder(home: Home, session_id: str | None = None) -> Path:
    """Make a run's private folder, under the same name as its session's last one if that is free.

    Codex tells its model of all its permissions again whenever a path in them changes.
    """
    runs = make_private_folder(real(home.runs))
    name = sha256(session_id.encode()).hexdigest()[:12] if session_id else ""
    folder = runs / (name if name and not (runs / name).exists() else token_hex(6))
    folder.mkdir(mode=0o700)
    return folder


def _make_folders(
    policy: Policy, context: SandboxContext, folder: Path
) -> tuple[Policy, dict[str, str]]:
    """Make the run's folders. Return the policy with them in it, and the commands' variables."""
    temporary, outputs = make_private_folder(folder / "tmp"), make_private_folder(folder / "out")
    if policy.workdir.sealed:
        return policy, {}
    engine = policy.engine.giving(Access.WRITE, [folder]).swapping(_ssh_includes(folder))
    if policy.rights.asks_nobody:
        return replace(policy, engine=engine, commands=engine), {}
    cache = _cache_of(policy, context) if policy.rights.writes else temporary / ".cache"
    commands = policy.commands.giving(Access.WRITE, [temporary, make_private_folder(cache)])
    commands = commands.giving(Access.READ, [outputs]).swapping({Path("/tmp"): temporary})
    for file, text in private.settings_with_tokens(policy.workdir.checkout).items():
        if commands.access(real(file)) >= Access.READ:
            (copy := folder / token_hex(4)).write_text(text, errors="surrogateescape")
            commands = commands.hiding([file]).swapping({file: copy})
    variables = {
        MARK: "1",
        "TMPDIR": str(temporary),
        "XDG_CACHE_HOME": str(cache),
        "npm_config_cache": str(cache / "npm"),
        "CARGO_HOME": str(cache / "cargo"),
        "GOMODCACHE": str(cache / "go-modules"),
        **_large_files_in(temporary / ".lfs", policy.workdir.checkout),
    }
    return replace(policy, engine=engine, commands=commands), variables | _QUIET


def _large_files_in(folder: Path, checkout: Path) -> dict[str, str]:
    """The variables that give Git LFS a folder to write in, which even `git status` needs."""
    if not (checkout / ".git/lfs").is_dir():
        return {}
    setting = {"GIT_CONFIG_KEY_0": "lfs.storage", "GIT_CONFIG_VALUE_0": str(folder)}
    return {"GIT_CONFIG_COUNT": "1", **setting}


def _cache_of(policy: Policy, context: SandboxContext) -> Path:
    """Make the workdir's own package cache.

    The owner's is not shared, since the owner would later run what a command put there.
    """
    key = policy.workdir.top.name if policy.workdir.worktree else "local"
    cache = make_private_folder(real(context.home.caches) / context.allowances.project_id / key)
    cache.touch()
    return cache


def _ssh_includes(folder: Path) -> dict[Path, Path]:
    """Copy SSH's system-wide includes, and return the swap that puts the copies in place.

    In a user namespace, root's files seem to be nobody's, and SSH refuses to include those.
    """
    if os.getuid() == 0 or not any(SSH_INCLUDES.glob("*")):
        return {}
    copies = make_private_folder(folder / "ssh")
    for file in SSH_INCLUDES.iterdir():
        with suppress(OSError):
            shutil.copyfile(file, copies / file.name)
            (copies / file.name).chmod(0o600)
    return {SSH_INCLUDES: copies}
