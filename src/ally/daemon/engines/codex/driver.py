"""The `Driver` for Codex."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from typing import TypeVar

from ally import __version__
from ally.daemon.core.errors import AttemptFailed
from ally.daemon.core.folders import file_version
from ally.daemon.engines.codex import background, history, sessions, wire
from ally.daemon.engines.codex.account import account_fault, require_account
from ally.daemon.engines.codex.files import MANAGED_FOLDER, codex_files, codex_folder
from ally.daemon.engines.codex.images import images_readable
from ally.daemon.engines.codex.permissions import guarding_missing_paths, path_with_shim
from ally.daemon.engines.codex.program import installation, without_node
from ally.daemon.engines.codex.review import review
from ally.daemon.engines.codex.rpc import Rpc
from ally.daemon.engines.codex.sealing import isolation_for
from ally.daemon.engines.codex.threads import open_thread
from ally.daemon.engines.codex.turn import TurnFollower
from ally.daemon.engines.interface import NO_PROJECT, Listener, Probe, Turn
from ally.daemon.engines.review_prompt import check_ref
from ally.daemon.engines.startup import Startup
from ally.daemon.hosting.autorun import in_levels
from ally.daemon.hosting.launcher import Isolation, Launcher
from ally.daemon.hosting.policy import OwnerFiles, Policy
from ally.daemon.hosting.processes import safe_path
from ally.daemon.hosting.sandbox import MARK, Sandbox
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.errands.engines import ChangeSession, FoundSession, FoundSubagents, ListSubagents
from ally.protocol.machines import Abilities
from ally.protocol.reviews import Review, ReviewTarget
from ally.protocol.runs import Failure, Step

Result = TypeVar("Result")


_UNUSED_NOTIFICATIONS = [
    "item/commandExecution/outputDelta",
    "item/reasoning/summaryTextDelta",
    "item/reasoning/textDelta",
    "turn/diff/updated",
]


class Codex:
    program_name = "codex"
    npm_package = "@openai/codex"
    pinned_version = "0.177.3"
    can_be_sandboxed = True
    abilities = Abilities(
        resumes=True,
        forks=True,
        lists_sessions=True,
        opens_in_terminal=True,
        steers=True,
        sets_effort=True,
        sees_images=True,
        has_sandbox=True,
        confines_reads=True,
        shows_subagents=True,
        counts_all_tokens=True,
    )

    def __init__(self) -> None:
        self._proven: set[tuple[int, ...]] = set()  # Programs that have used the shim.

    def owner_files(self) -> OwnerFiles:
        return codex_files()

    def login_files(self) -> list[Path]:
        config_folder = codex_folder()
        return [config_folder / "auth.json", config_folder / "config.toml", config_folder / ".env"]

    async def probe(self, launcher: Launcher) -> Probe:
        return await _with_codex(launcher, NO_PROJECT, lambda rpc: _probe(rpc, launcher.program))

    async def try_sandbox(self, launcher: Launcher) -> None:
        await _with_codex(launcher, NO_PROJECT, _try_sandbox)

    @asynccontextmanager
    async def sealing(
        self, outside: Launcher, policy: Policy, turn: Turn | None
    ) -> AsyncIterator[Isolation]:
        yield await asyncio.to_thread(isolation_for, outside.program, policy)

    def startup(
        self, launcher: Launcher, sandbox: Sandbox, tool_seconds: float = 0
    ) -> Startup[Rpc]:
        workdir = sandbox.policy.workdir
        own = [*in_levels(workdir, [".codex"]), without_node(launcher).program]
        files = [*self.login_files(), MANAGED_FOLDER, *own]
        return Startup(_signed_in, _with_shim(launcher, sandbox), workdir.folder, files)

    async def take_turn(self, launcher: Launcher, turn: Turn, listener: Listener) -> str:
        async def work(rpc: Rpc) -> str:
            config = await self._prepare(rpc, launcher, turn)
            thread = await open_thread(rpc, turn, config, launcher.processes.mark)
            listener.session_opened(thread.id)
            follower = TurnFollower(rpc, thread, turn, listener)
            async with images_readable(turn.sandbox.commands, thread.id):
                return await follower.run(ask_for_summaries=not config.model_reasoning_summary)

        with guarding_missing_paths(turn.sandbox.policy, listener.show_error):
            async with turn.slot.engine(self.startup(launcher, turn.sandbox)) as rpc:
                return await rpc.during(work(rpc))

    async def review(
        self, launcher: Launcher, turn: Turn, target: ReviewTarget, listener: Listener
    ) -> Review:
        await check_ref(launcher, turn.workdir.folder, target)

        async def work(rpc: Rpc) -> Review:
            config = await self._prepare(rpc, launcher, turn)
            return await review(rpc, turn, config, launcher.processes.mark, target, listener)

        async with self.startup(launcher, turn.sandbox).started() as rpc:
            return await rpc.during(work(rpc))

    async def connected(
        self, launcher: Launcher, work: Callable[[Rpc], Awaitable[Result]]
    ) -> Result:
        """Do some work with a Codex that is in no project."""
        return await _with_codex(launcher, NO_PROJECT, work)

    async def list_sessions(self, launcher: Launcher, workdir: Workdir) -> list[FoundSession]:
        folder = workdir.folder
        return await _with_codex(launcher, folder, lambda rpc: sessions.list_sessions(rpc, folder))

    async def fork_session(self, launcher: Launcher, workdir: Workdir, session_id: str) -> str:
        return await _with_codex(
            launcher, workdir.folder, lambda rpc: sessions.fork_session(rpc, session_id, workdir)
        )

    async def change_session(
        self, launcher: Launcher, workdir: Workdir, change: ChangeSession
    ) -> None:
        await _with_codex(
            launcher, workdir.folder, lambda rpc: sessions.change_session(rpc, change)
        )

    async def list_subagents(
        self, launcher: Launcher, workdir: Workdir, page: ListSubagents
    ) -> FoundSubagents:
        return await _with_codex(
            launcher, workdir.folder, lambda rpc: history.list_subagents(rpc, page)
        )

    async def read_subagent(
        self, launcher: Launcher, workdir: Workdir, engine_id: str
    ) -> list[Step]:
        folder = workdir.folder
        return await _with_codex(
            launcher, folder, lambda rpc: history.read_subagent(rpc, engine_id, folder)
        )

    async def terminal_command(
        self, launcher: Launcher, workdir: Workdir, session_id: str
    ) -> list[str]:
        """Keep Codex's background server out of it, unless that has the thread already."""
        command = [str(launcher.program), "resume", session_id]
        if await background.holds(session_id):
            return command
        options = await _with_codex(
            launcher, workdir.folder, lambda rpc: sessions.terminal_options(rpc, session_id)
        )
        return [*command, *options, *await background.options_to_avoid(launcher, workdir.folder)]

    async def _prepare(self, rpc: Rpc, launcher: Launcher, turn: Turn) -> wire.Config:
        config = await _read_config(rpc, turn.workdir.folder)
        if commands := turn.sandbox.commands:
            commands.let_read(rpc.installation)
            if (version := file_version(launcher.program)) not in self._proven:
                await _require_shim(rpc)
                self._proven.add(version)
        return config


def _with_shim(launcher: Launcher, sandbox: Sandbox) -> Launcher:
    """Put the shim on PATH as `bwrap`, through which Codex runs each command."""
    if sandbox.commands is None:
        return launcher
    path = path_with_shim(safe_path())
    return launcher.swapping(sandbox.shims.as_bwrap()).setting({"PATH": path})


async def _require_shim(rpc: Rpc) -> None:
    """Fail unless Codex runs its commands through the shim.

    Otherwise they could read what the policy hides.
    """
    result = await _run(rpc, ["/bin/sh", "-c", f'test -n "${MARK}"'])
    if result.exit_code != 0:
        detail = "This Codex does not run its commands in Ally's sandbox. Upgrade it."
        raise AttemptFailed(Failure.SANDBOX_UNAVAILABLE, f"{detail} {result.stderr}".strip())


async def _with_codex(
    launcher: Launcher, folder: Path, work: Callable[[Rpc], Awaitable[Result]]
) -> Result:
    """Start a Codex, and do the work with it, unless it ends first."""
    async with _greeted(launcher, folder) as rpc:
        return await rpc.during(work(rpc))


@asynccontextmanager
async def _greeted(launcher: Launcher, folder: Path) -> AsyncIterator[Rpc]:
    async with aclosing(Rpc(await launcher.launch("app-server", folder=folder))) as rpc:
        await rpc.during(_initialize(rpc))
        rpc.installation = await asyncio.to_thread(installation, rpc.pid)
        yield rpc


@asynccontextmanager
async def _signed_in(launcher: Launcher, folder: Path) -> AsyncIterator[Rpc]:
    """Start a Codex for a turn. Without a login, it would tell of a refused key."""
    async with _greeted(without_node(launcher), folder) as rpc:
        await rpc.during(_require_login(rpc, launcher.program, folder))
        yield rpc


async def _require_login(rpc: Rpc, program: Path, folder: Path) -> None:
    try:
        await require_account(rpc, program)
    except AttemptFailed:
        await _read_config(rpc, folder)  # With a broken one, it lacks the owner's provider.
        raise


async def _probe(rpc: Rpc, program: Path) -> Probe:
    version = rpc.version
    config = await _read_config(rpc, NO_PROJECT)
    if fault := await account_fault(rpc, program):
        logged_out = fault.failure in (Failure.LOGIN_MISSING, Failure.KEY_REFUSED)
        return Probe(version, logged_in=not logged_out, remedy=str(fault))
    provider = (config.model_providers or {}).get(config.model_provider or "")
    if provider and provider.env_key and not os.environ.get(provider.env_key):
        remedy = f"Set {provider.env_key} in the daemon's environment, and start the daemon again."
        return Probe(version, logged_in=False, remedy=remedy)
    return Probe(version, logged_in=True)


async def _try_sandbox(rpc: Rpc) -> None:
    result = await _run(rpc, ["true"])
    if result.exit_code != 0:
        detail = result.stderr.strip() or f"A command ended with status {result.exit_code}."
        raise AttemptFailed(Failure.ENGINE_ERROR, detail)


async def _run(rpc: Rpc, command: list[str]) -> wire.CommandResult:
    params = {"command": command, "sandboxPolicy": {"type": "readOnly"}}
    return wire.CommandResult.model_validate(await rpc.request("command/exec", params))


async def _initialize(rpc: Rpc) -> None:
    """Greet Codex, and note its version, which it gives as in "ally/0.177.3 (Debian ...)"."""
    params = {
        "clientInfo": {"name": sessions.CLIENT_NAME, "version": __version__},
        "capabilities": {
            "experimentalApi": True,
            "optOutNotificationMethods": _UNUSED_NOTIFICATIONS,
        },
    }
    answer = wire.Initialized.model_validate(await rpc.request("initialize", params))
    rpc.notify("initialized")
    rpc.version = answer.user_agent.partition("/")[2].partition(" ")[0]


async def _read_config(rpc: Rpc, folder: Path) -> wire.Config:
    """Read the owner's configuration, and raise if config.toml is broken.

    Codex itself starts on its defaults, and says so only here.
    """
    answer = await rpc.request("config/read", {"cwd": str(folder)})
    return wire.ConfigRead.model_validate(answer).config
