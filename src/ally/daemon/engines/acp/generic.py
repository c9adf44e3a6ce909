"""The `Driver` for any other ACP program. This machine's settings name it, never the server."""

import shlex
from pathlib import Path

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.acp.connection import Connection
from ally.daemon.engines.acp.driver import AcpDriver
from ally.daemon.engines.acp.turn import AcpTurn
from ally.daemon.engines.interface import NO_PROJECT, Listener, Probe, Turn
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.policy import OwnerFiles
from ally.daemon.hosting.private import forge_tokens
from ally.daemon.machine.settings import load_settings
from ally.protocol.machines import Abilities
from ally.protocol.runs import Failure


class AnyAcp(AcpDriver):
    name = "The ACP program"
    program_name = ""
    npm_package = ""
    pinned_version = ""
    can_be_sandboxed = False
    # The most that one could do. A probe says what this one can.
    abilities = Abilities(
        resumes=True, forks=True, lists_sessions=True, sets_effort=True, sees_images=True
    )

    def arguments(self) -> list[str]:
        return acp_command()[1:]

    def owner_files(self) -> OwnerFiles:
        return OwnerFiles()

    def login_files(self) -> list[Path]:
        return []

    async def probe(self, launcher: Launcher) -> Probe:
        async with self.connect(launcher, NO_PROJECT) as engine:
            return Probe(engine.version or "unknown", logged_in=None, abilities=_abilities(engine))

    async def take_turn(self, launcher: Launcher, turn: Turn, listener: Listener) -> str:
        if not turn.rights.writes and not load_settings().acp_asks_first:
            raise AttemptFailed(
                Failure.ENGINE_UNSUPPORTED,
                "Ally cannot hold this program to a read-only or a guest's run. If it asks before "
                "every command and every write, set ALLY_ACP_ASKS_FIRST=true for the daemon.",
            )
        # Ally cannot tell its shell from the rest of it.
        launcher = launcher.setting(dict.fromkeys(forge_tokens(), ""))
        async with self.connect(launcher, turn.workdir.folder) as engine:
            return await AcpTurn(engine, turn, listener).run()


def acp_command() -> list[str]:
    """The words of `ALLY_ACP_COMMAND`. Empty if it is not set."""
    return shlex.split(load_settings().acp_command)


def _abilities(engine: Connection) -> Abilities:
    """The abilities that an engine declares.

    Effort and subagents are used where they turn up, but no engine declares them.
    """
    can, sessions = engine.can, engine.session_capabilities
    return Abilities(
        resumes=bool(sessions.resume or can.load_session),
        forks=bool(sessions.fork),
        lists_sessions=bool(sessions.list),
        sees_images=bool(can.prompt_capabilities and can.prompt_capabilities.image),
    )
