"""The engines that Ally can drive, and where their programs are."""

from pathlib import Path

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.acp.generic import AnyAcp, acp_command
from ally.daemon.engines.claude.driver import Claude
from ally.daemon.engines.codex.driver import Codex
from ally.daemon.engines.interface import Driver
from ally.daemon.engines.opencode.driver import OpenCode
from ally.daemon.hosting.processes import find_on_path
from ally.home import Home
from ally.protocol.machines import Engine
from ally.protocol.runs import Failure

DRIVERS: dict[Engine, Driver] = {
    Engine.CODEX: Codex(),
    Engine.OPENCODE: OpenCode(),
    Engine.CLAUDE: Claude(),
    Engine.ACP: AnyAcp(),
}
INSTALLABLE = [engine for engine, driver in DRIVERS.items() if driver.npm_package]


def locate_engine(home: Home, engine: Engine) -> tuple[Driver, Path]:
    if program := find_program(home, engine):
        return DRIVERS[engine], program
    raise AttemptFailed(Failure.ENGINE_MISSING, how_to_get(engine))


def how_to_get(engine: Engine) -> str:
    if engine in INSTALLABLE:
        return f"Run `ally engine install {engine}`."
    if command := acp_command():
        return f"ALLY_ACP_COMMAND names {command[0]}, and no such program was found."
    return "Set ALLY_ACP_COMMAND for the daemon, to the program and its arguments."


def find_program(home: Home, engine: Engine) -> Path | None:
    """Find an engine's program. The owner's copy comes before the one that Ally installed."""
    if engine in INSTALLABLE:
        names = [DRIVERS[engine].program_name, str(own_program(home, engine))]
    else:
        names = acp_command()[:1]
    found = next(filter(None, map(find_on_path, names)), None)
    return Path(found).absolute() if found else None


def own_program(home: Home, engine: Engine) -> Path:
    """The path at which `ally engine install` puts an engine's program."""
    return home.engines / engine / "node_modules" / ".bin" / DRIVERS[engine].program_name


def usual_engine(home: Home) -> Engine:
    """The engine for a new agent: the first that is installed, or else Codex."""
    return next((engine for engine in DRIVERS if find_program(home, engine)), Engine.CODEX)
