"""The `Driver` for OpenCode."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from glob import glob
from pathlib import Path

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.core.folders import file_version
from ally.daemon.engines.acp.actions import LEAVING
from ally.daemon.engines.acp.connection import Connection
from ally.daemon.engines.acp.driver import AcpDriver
from ally.daemon.engines.acp.history import one_page
from ally.daemon.engines.interface import NO_PROJECT, Listener, Probe, Turn, as_typed
from ally.daemon.engines.opencode import files, wire
from ally.daemon.engines.opencode.api import Api, Missing
from ally.daemon.engines.opencode.approvals import Approvals
from ally.daemon.engines.opencode.owners_model import NONE_CHOSEN, Catalogue
from ally.daemon.engines.opencode.parts import step_of
from ally.daemon.engines.opencode.process import NAME, Running, forget_project, running
from ally.daemon.engines.opencode.rules import Rules
from ally.daemon.engines.opencode.sealing import sealing
from ally.daemon.engines.opencode.settings import (
    BUILT_IN_AGENTS,
    Settings,
    closes_long_outputs,
    rules_for,
)
from ally.daemon.engines.opencode.store import subagents_below
from ally.daemon.engines.opencode.turn import OpenCodeTurn
from ally.daemon.engines.sandbox_prompt import instructions_for
from ally.daemon.engines.startup import Startup
from ally.daemon.hosting.launcher import Isolation, Launcher
from ally.daemon.hosting.policy import OwnerFiles, Policy
from ally.daemon.hosting.sandbox import Sandbox
from ally.daemon.workdirs.interface import Workdir
from ally.home import make_private_folder
from ally.protocol.errands.engines import ChangeSession, FoundSubagents, ListSubagents
from ally.protocol.machines import Abilities
from ally.protocol.runs import Failure, Step


class OpenCode(AcpDriver):
    name = NAME
    program_name = "opencode"
    npm_package = "opencode-ai"
    pinned_version = "1.19.5"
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
        counts_all_tokens=True,
    )

    def __init__(self) -> None:
        self._known: tuple[object, Catalogue] | None = None

    def owner_files(self) -> OwnerFiles:
        return files.opencode_files()

    def login_files(self) -> list[Path]:
        return files.login_files()

    @asynccontextmanager
    async def connect(self, launcher: Launcher, folder: Path) -> AsyncIterator[Connection]:
        async with running(launcher, folder) as (engine, _):
            yield engine

    async def probe(self, launcher: Launcher) -> Probe:
        launcher = launcher.setting({"OPENCODE_DB": ":memory:"})
        async with running(launcher, NO_PROJECT) as (engine, api):
            catalogue = await Catalogue.read(api)
        if not catalogue.logged_in:
            return Probe(engine.version, logged_in=False, remedy=_how_to_log_in(launcher.program))
        return Probe(engine.version, logged_in=True, remedy="" if catalogue.usual else NONE_CHOSEN)

    @asynccontextmanager
    async def sealing(
        self, outside: Launcher, policy: Policy, turn: Turn | None
    ) -> AsyncIterator[Isolation]:
        catalogue = await self._catalogue(outside)
        chosen = turn or catalogue.usual
        model = catalogue.describe(_model_for(turn, catalogue, outside)) if chosen else None
        async with sealing(outside.program, policy, model, turn) as isolation:
            yield isolation

    def startup(
        self, launcher: Launcher, sandbox: Sandbox, tool_seconds: float
    ) -> Startup[Running] | None:
        if files.has_local_plugins(sandbox.policy.workdir.folder):
            return None
        return _startup(*_prepare(launcher, sandbox, tool_seconds))

    async def take_turn(self, launcher: Launcher, turn: Turn, listener: Listener) -> str:
        if turn.workdir.sealed:
            return await _take_sealed_turn(launcher, turn, listener)
        seconds = turn.tools.timeout_seconds
        launcher, settings = await asyncio.to_thread(_prepare, launcher, turn.sandbox, seconds)
        instructions = instructions_for(turn, f"make `{LEAVING}` the command's first line")
        await asyncio.to_thread(settings.instructions.write_text, instructions, "utf-8")
        async with _under_our_rules(launcher, turn, settings) as (engine, api, rules):
            turn = replace(turn, model=_model_for(turn, await Catalogue.read(api), launcher))
            if turn.engine_session_id:
                await _find(api, turn.workdir, turn.engine_session_id)
            approvals = Approvals(api, rules, turn, listener)
            return await OpenCodeTurn(engine, turn, listener, api, approvals).run()

    async def fork_session(self, launcher: Launcher, workdir: Workdir, session_id: str) -> str:
        async with _api_for_session(launcher, workdir, session_id) as api:
            fork = await api.call("POST", "session", session_id, "fork", body={})
        return wire.Session.model_validate(fork).id

    async def change_session(
        self, launcher: Launcher, workdir: Workdir, change: ChangeSession
    ) -> None:
        body: dict[str, object] = {} if change.title is None else {"title": change.title}
        if change.archived is not None:
            body["time"] = {"archived": int(time.time() * 1000) if change.archived else 0}
        async with _api_for_session(launcher, workdir, change.engine_session_id) as api:
            await api.call("PATCH", "session", change.engine_session_id, body=body)

    async def list_subagents(
        self, launcher: Launcher, workdir: Workdir, page: ListSubagents
    ) -> FoundSubagents:
        async with _api_for_session(launcher, workdir, page.engine_session_id) as api:
            found = await subagents_below(api, page.engine_session_id)
        return one_page(found.items, page, found.gap)

    async def read_subagent(
        self, launcher: Launcher, workdir: Workdir, engine_id: str
    ) -> list[Step]:
        async with _api_for_session(launcher, workdir, engine_id) as api:
            entries = await api.entries(engine_id)
        parts = [part for each in entries if each.info.role == "assistant" for part in each.parts]
        return [step for part in parts if (step := step_of(part, workdir.folder))]

    async def terminal_command(
        self, launcher: Launcher, workdir: Workdir, session_id: str
    ) -> list[str]:
        return [str(launcher.program), "--session", session_id]

    async def _catalogue(self, launcher: Launcher) -> Catalogue:
        """The owner's providers and models.

        Only their own OpenCode can list them, which takes seconds, so the answer is cached.
        """
        stamp = [*map(file_version, [launcher.program, *self.login_files()])], dict(os.environ)
        if self._known is None or self._known[0] != stamp:
            async with running(launcher, NO_PROJECT) as (_, api):
                self._known = stamp, await Catalogue.read(api)
            await launcher.processes.end()
        return self._known[1]


def _model_for(turn: Turn | None, catalogue: Catalogue, launcher: Launcher) -> str:
    wanted = turn.model if turn else None
    if not catalogue.providers or not (wanted or catalogue.logged_in):
        raise AttemptFailed(Failure.LOGIN_MISSING, _how_to_log_in(launcher.program))
    return catalogue.choose(wanted)


def _prepare(
    launcher: Launcher, sandbox: Sandbox, tool_seconds: float
) -> tuple[Launcher, Settings]:
    """Write the run's scripts, and return its launcher and settings."""
    if sandbox.policy.sandboxed:
        swap = {make_private_folder(files.long_outputs()): sandbox.outputs}
        launcher = launcher.swapping(swap)
        if sandbox.commands:
            sandbox.commands.swap(swap)
    # Naming them spares a second start.
    agents = BUILT_IN_AGENTS if closes_long_outputs(sandbox.policy) else ()
    shims = sandbox.shims
    shell = shims.as_tokenless_shell() if sandbox.policy.rights.asks_nobody else shims.as_shell()
    return launcher, Settings(sandbox, tool_seconds, shell, agents)


def _startup(launcher: Launcher, settings: Settings) -> Startup[Running]:
    folder = settings.sandbox.policy.workdir.folder
    launcher = launcher.setting(settings.environment())
    return Startup(running, launcher, folder, files.read_at_start(folder), forget_project)


async def _take_sealed_turn(launcher: Launcher, turn: Turn, listener: Listener) -> str:
    """Take a turn in a sealed workdir, whose configuration already holds all of Ally's rules."""
    async with running(launcher, turn.workdir.folder) as (engine, api):
        if turn.engine_session_id:
            await _find(api, turn.workdir, turn.engine_session_id)
        approvals = Approvals(api, Rules([], {}), turn, listener)
        return await OpenCodeTurn(engine, turn, listener, api, approvals).run()


@asynccontextmanager
async def _under_our_rules(
    launcher: Launcher, turn: Turn, settings: Settings
) -> AsyncIterator[tuple[Connection, Api, Rules]]:
    """Start OpenCode, and make sure that Ally's rules have the last word in it.

    The owner's agents, MCP servers and instructions are known only once OpenCode has started. If
    any of them is in the way, it is started once more, with settings that name them.
    """
    hidden: list[Path] = []
    for _ in range(2):
        startup = await asyncio.to_thread(_startup, launcher.hiding(hidden), settings)
        async with turn.slot.engine(startup) as (engine, api):
            agents = [wire.Agent.model_validate(each) for each in await api.call("GET", "agent")]
            rules = Rules(agents, rules_for(turn.sandbox))
            escaping = rules.escaping_agents(strictly=closes_long_outputs(turn.sandbox.policy))
            servers, owners = await _not_for_guests(api, turn) if turn.rights.guest else ([], [])
            if not (escaping or servers or set(owners) - set(hidden)):
                yield engine, api, rules
                return
        hidden += owners
        settings = replace(settings, agents=[*settings.agents, *escaping], servers=servers)
    detail = f"OpenCode's configuration overrides Ally's for: {', '.join(escaping + servers)}."
    raise AttemptFailed(Failure.ENGINE_UNSUPPORTED, detail)


async def _not_for_guests(api: Api, turn: Turn) -> tuple[list[str], list[Path]]:
    """The owner's MCP servers, and the instructions and skills that the sandbox can hide."""
    config = wire.Config.model_validate(await api.call("GET", "config"))
    servers = [name for name, server in config.mcp.items() if server.get("enabled", True)]
    patterns = [*config.instructions, *config.skills.get("paths", [])]
    return servers, await asyncio.to_thread(_outside_the_run, patterns, turn)


def _outside_the_run(patterns: list[str], turn: Turn) -> list[Path]:
    whole = (str(turn.workdir.folder / Path(each).expanduser()) for each in patterns)
    found = [Path(path).resolve() for each in whole for path in glob(each, recursive=True)]  # noqa: PTH207
    own = (turn.workdir.folder, turn.sandbox.folder)
    outside = [each for each in found if not any(map(each.is_relative_to, own))]
    return outside if turn.sandbox.policy.sandboxed else []


@asynccontextmanager
async def _api_for_session(
    launcher: Launcher, workdir: Workdir, session_id: str
) -> AsyncIterator[Api]:
    async with running(launcher, workdir.folder) as (_, api):
        await _find(api, workdir, session_id)
        yield api


async def _find(api: Api, workdir: Workdir, session_id: str) -> None:
    """Raise `Missing` unless the session belongs to this workdir.

    OpenCode would take a session of another folder, and run its tools there.
    """
    if not session_id.startswith("ses"):
        raise Missing
    if (await api.session(session_id)).directory != str(workdir.folder.resolve()):
        raise Missing


def _how_to_log_in(program: Path) -> str:
    return f"Run `{as_typed(program)} auth login`."
