"""The `Driver` for Codex."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.core.folders import file_version
from ally.daemon.engines.codex import background, history, sessions, wire
from ally.daemon.engines.codex.account import account_fault
from ally.daemon.engines.codex.files import codex_files, login_files, owners_config, read_at_start
from ally.daemon.engines.codex.images import images_readable
from ally.daemon.engines.codex.permissions import guarding_missing_paths, path_with_shim
from ally.daemon.engines.codex.process import read_config, ready_for_turn, with_codex
from ally.daemon.engines.codex.review import review
from ally.daemon.engines.codex.rpc import Rpc
from ally.daemon.engines.codex.sealing import isolation_for
from ally.daemon.engines.codex.threads import Ready, open_thread
from ally.daemon.engines.codex.turn import TurnFollower
from ally.daemon.engines.interface import NO_PROJECT, Listener, Probe, Turn
from ally.daemon.engines.review_prompt import check_ref
from ally.daemon.engines.startup import Startup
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
        return login_files()

    async def probe(self, launcher: Launcher) -> Probe:
        return await with_codex(launcher, NO_PROJECT, lambda rpc: _probe(rpc, launcher.program))

    async def try_sandbox(self, launcher: Launcher) -> None:
        await with_codex(launcher, NO_PROJECT, _try_sandbox)

    @asynccontextmanager
    async def sealing(
        self, outside: Launcher, policy: Policy, turn: Turn | None
    ) -> AsyncIterator[Isolation]:
        yield await asyncio.to_thread(isolation_for, outside.program, policy)

    def startup(
        self, launcher: Launcher, sandbox: Sandbox, tool_seconds: float
    ) -> Startup[Ready] | None:
        """None if its login is in a keyring, where no change of it shows."""
        in_file = owners_config().get("cli_auth_credentials_store", "file") == "file"
        return _startup(launcher, sandbox) if in_file else None

    async def take_turn(self, launcher: Launcher, turn: Turn, listener: Listener) -> str:
        async def work(codex: Ready) -> str:
            await self._join_sandbox(codex, launcher, turn)
            thread = await open_thread(codex, turn)
            listener.session_opened(thread.id)
            follower = TurnFollower(codex.rpc, thread, turn, listener)
            async with images_readable(turn.sandbox.commands, thread.id):
                has_chosen = bool(codex.config.model_reasoning_summary)
                return await follower.run(ask_for_summaries=not has_chosen)

        with guarding_missing_paths(turn.sandbox.policy, listener.show_error):
            async with turn.slot.engine(_startup(launcher, turn.sandbox)) as codex:
                return await codex.rpc.during(work(codex))

    async def review(
        self, launcher: Launcher, turn: Turn, target: ReviewTarget, listener: Listener
    ) -> Review:
        await check_ref(launcher, turn.workdir.folder, target)

        async def work(codex: Ready) -> Review:
            await self._join_sandbox(codex, launcher, turn)
            return await review(codex, turn, target, listener)

        async with _startup(launcher, turn.sandbox).started() as codex:
            return await codex.rpc.during(work(codex))

    async def connected(
        self, launcher: Launcher, work: Callable[[Rpc], Awaitable[Result]]
    ) -> Result:
        """Do some work with a Codex that is in no project."""
        return await with_codex(launcher, NO_PROJECT, work)

    async def list_sessions(self, launcher: Launcher, workdir: Workdir) -> list[FoundSession]:
        folder = workdir.folder
        return await with_codex(launcher, folder, lambda rpc: sessions.list_sessions(rpc, folder))

    async def fork_session(self, launcher: Launcher, workdir: Workdir, session_id: str) -> str:
        return await with_codex(
            launcher, workdir.folder, lambda rpc: sessions.fork_session(rpc, session_id, workdir)
        )

    async def change_session(
        self, launcher: Launcher, workdir: Workdir, change: ChangeSession
    ) -> None:
        await with_codex(launcher, workdir.folder, lambda rpc: sessions.change_session(rpc, change))

    async def list_subagents(
        self, launcher: Launcher, workdir: Workdir, page: ListSubagents
    ) -> FoundSubagents:
        return await with_codex(
            launcher, workdir.folder, lambda rpc: history.list_subagents(rpc, page)
        )

    async def read_subagent(
        self, launcher: Launcher, workdir: Workdir, engine_id: str
    ) -> list[Step]:
        folder = workdir.folder
        return await with_codex(
            launcher, folder, lambda rpc: history.read_subagent(rpc, engine_id, folder)
        )

    async def terminal_command(
        self, launcher: Launcher, workdir: Workdir, session_id: str
    ) -> list[str]:
        """Keep Codex's background server out of it, unless that has the thread already."""
        command = [str(launcher.program), "resume", session_id]
        if await background.holds(session_id):
            return command
        options = await with_codex(
            launcher, workdir.folder, lambda rpc: sessions.terminal_options(rpc, session_id)
        )
        return [*command, *options, *await background.options_to_avoid(launcher, workdir.folder)]

    async def _join_sandbox(self, codex: Ready, launcher: Launcher, turn: Turn) -> None:
        """Let commands read what they need of Codex, and make sure that it sends them there."""
        if commands := turn.sandbox.commands:
            commands.let_read(codex.installation)
            if (version := file_version(launcher.program)) not in self._proven:
                await _require_shim(codex.rpc)
                self._proven.add(version)


def _startup(launcher: Launcher, sandbox: Sandbox) -> Startup[Ready]:
    folder = sandbox.policy.workdir.folder
    return Startup(ready_for_turn, _with_shim(launcher, sandbox), folder, read_at_start(folder))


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


async def _probe(rpc: Rpc, program: Path) -> Probe:
    version = rpc.version
    config = await read_config(rpc, NO_PROJECT)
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
