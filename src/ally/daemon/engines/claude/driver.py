"""The `Driver` for Claude Code."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import BaseModel, Field

from ally.daemon.engines.acp.driver import AcpDriver, output_of
from ally.daemon.engines.claude.options import ERRAND_SETTINGS, claude_home, mcp_config
from ally.daemon.engines.claude.turn import ClaudeTurn, how_to_log_in
from ally.daemon.engines.interface import Launcher, Listener, Probe, Turn
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.errands import ChangeSession
from ally.protocol.machines import Abilities


class _Login(BaseModel):
    logged_in: bool = Field(alias="loggedIn")


class Claude(AcpDriver):
    name = "Claude Code"
    program_name = "claude-agent-acp"
    npm_package = "@agentclientprotocol/claude-agent-acp"
    # It declares Node 22, so npm picks a far older one on Node 20 unless told. It runs on both.
    pinned_version = "0.101.0"
    keeps_thoughts = ClaudeTurn.keeps_thoughts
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

    def login_files(self) -> list[Path]:
        home = claude_home()
        return [home / ".credentials.json", home / "settings.json"]

    def errand_settings(self) -> dict[str, Any]:
        return ERRAND_SETTINGS

    async def probe(self, launcher: Launcher) -> Probe:
        version = await output_of(launcher, "--version")
        login = _Login.model_validate_json(await output_of(launcher, "--cli", "auth", "status"))
        remedy = "" if login.logged_in else how_to_log_in(launcher.program)
        return Probe(version, login.logged_in, remedy)

    async def take_turn(self, launcher: Launcher, turn: Turn, listener: Listener) -> str:
        with TemporaryDirectory(prefix="ally-") as private:
            config = Path(private, "mcp.json")
            await asyncio.to_thread(config.write_text, mcp_config(turn.tools))
            async with self.connect(launcher, turn.workdir.folder) as engine:
                return await ClaudeTurn(engine, turn, listener, launcher.program, config).run()

    async def change_session(
        self, launcher: Launcher, workdir: Workdir, change: ChangeSession
    ) -> None:
        """The adapter offers neither names nor an archive, so it is not started for them."""

    async def terminal_command(
        self, launcher: Launcher, workdir: Workdir, session_id: str
    ) -> list[str]:
        return [str(launcher.program), "--cli", "--resume", session_id]
