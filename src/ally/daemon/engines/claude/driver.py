"""The `Driver` for Claude Code."""

import asyncio
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import Any

from ally.daemon.engines.acp.connection import Connection
from ally.daemon.engines.acp.driver import AcpDriver, output_of
from ally.daemon.engines.claude.files import MANAGED_FOLDERS, claude_files, claude_folder, hooks_in
from ally.daemon.engines.claude.options import (
    ERRAND_SETTINGS,
    mcp_config,
    session_options,
    uses_own_sandbox,
)
from ally.daemon.engines.claude.owners_login import is_logged_in
from ally.daemon.engines.claude.sealing import sealing
from ally.daemon.engines.claude.turn import ClaudeTurn, how_to_log_in
from ally.daemon.engines.interface import Listener, Probe, Turn
from ally.daemon.engines.startup import Startup
from ally.daemon.hosting.launcher import Isolation, Launcher
from ally.daemon.hosting.policy import OwnerFiles, Policy
from ally.daemon.hosting.sandbox import Sandbox
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.errands.engines import ChangeSession
from ally.protocol.machines import Abilities


class Claude(AcpDriver):
    name = "Claude Code"
    program_name = "claude-agent-acp"
    npm_package = "@agentclientprotocol/claude-agent-acp"
    # It declares Node 22, so npm picks a far older one on Node 20 unless told. It runs on both.
    pinned_version = "0.101.0"
    keeps_thoughts = ClaudeTurn.keeps_thoughts
    can_be_sandboxed = True
    abilities = Abilities(
        resumes=True,
        forks=True,
        lists_sessions=True,
        opens_in_terminal=True,
        steers=True,
        sets_effort=True,
        sees_images=True,
        shows_subagents=True,
    )

    def owner_files(self) -> OwnerFiles:
        return claude_files()

    def login_files(self) -> list[Path]:
        config_folder = claude_folder()
        return [config_folder / ".credentials.json", config_folder / "settings.json"]

    def errand_settings(self) -> dict[str, Any]:
        return ERRAND_SETTINGS

    async def probe(self, launcher: Launcher) -> Probe:
        version = await output_of(launcher, "--version")
        logged_in = await is_logged_in(launcher)
        return Probe(version, logged_in, "" if logged_in else how_to_log_in(launcher.program))

    def sealing(
        self, outside: Launcher, policy: Policy, turn: Turn | None
    ) -> AbstractAsyncContextManager[Isolation]:
        return sealing(outside, policy, turn)

    def startup(
        self, launcher: Launcher, sandbox: Sandbox, tool_seconds: float = 0
    ) -> Startup[Connection]:
        """Only the adapter starts here. It starts Claude Code itself anew for each session."""
        launcher = launcher.setting(_variables(sandbox))
        files = [*self.login_files(), *MANAGED_FOLDERS]
        return Startup(self.connect, launcher, sandbox.policy.workdir.folder, files)

    async def take_turn(self, launcher: Launcher, turn: Turn, listener: Listener) -> str:
        startup = await asyncio.to_thread(self.startup, launcher, turn.sandbox)
        options = await asyncio.to_thread(_options, turn)
        async with turn.slot.engine(startup) as engine:
            return await ClaudeTurn(engine, turn, listener, launcher.program, options).run()

    async def change_session(
        self, launcher: Launcher, workdir: Workdir, change: ChangeSession
    ) -> None:
        """Do nothing, since the adapter offers neither names nor an archive."""

    async def terminal_command(
        self, launcher: Launcher, workdir: Workdir, session_id: str
    ) -> list[str]:
        return [str(launcher.program), "--cli", "--resume", session_id]


def _options(turn: Turn) -> dict[str, Any]:
    """Write the run's MCP configuration, and return the options of its session."""
    config = (turn.sandbox.outputs if turn.workdir.sealed else turn.sandbox.folder) / "mcp.json"
    config.write_text(mcp_config(turn))
    return session_options(turn, config, _variables(turn.sandbox))


def _variables(sandbox: Sandbox) -> dict[str, str]:
    """Write the run's scripts, and return the variables that make Claude Code use them."""
    workdir, variables = sandbox.policy.workdir, {}
    is_ordinary = not (workdir.sealed or uses_own_sandbox(sandbox.policy))
    if is_ordinary:
        # Its commands' output goes there, which no other run should find.
        variables["CLAUDE_CODE_TMPDIR"] = str(sandbox.outputs)
    if sandbox.commands:
        variables["CLAUDE_CODE_SHELL"] = str(sandbox.shims.as_shell(wraps_lines=True))
        if hooks := hooks_in(workdir.folder) + hooks_in(workdir.checkout):
            variables["CLAUDE_CODE_SHELL_PREFIX"] = str(sandbox.shims.as_prefix(hooks))
    elif is_ordinary and (shell := sandbox.shims.as_tokenless_shell()):
        variables["CLAUDE_CODE_SHELL"] = str(shell)
    return variables
