"""The `Driver` for OpenCode."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ally.daemon.engines.acp.connection import Connection
from ally.daemon.engines.acp.driver import AcpDriver, output_of
from ally.daemon.engines.acp.history import MOST_SUBAGENTS, one_page
from ally.daemon.engines.interface import NO_PROJECT, Launcher, Listener, Probe, Turn, as_typed
from ally.daemon.engines.opencode import wire
from ally.daemon.engines.opencode.api import Api, Missing
from ally.daemon.engines.opencode.approvals import Approvals
from ally.daemon.engines.opencode.owners_model import Catalogue
from ally.daemon.engines.opencode.parts import state_after, step_of, subagent_of
from ally.daemon.engines.opencode.process import NAME, running
from ally.daemon.engines.opencode.rules import Rules
from ally.daemon.engines.opencode.sealing import enclosing
from ally.daemon.engines.opencode.settings import (
    BUILT_IN_AGENTS,
    Settings,
    config_folder,
    data_folder,
    rules_for,
)
from ally.daemon.engines.opencode.shell import GuardedShell
from ally.daemon.engines.opencode.turn import OpenCodeTurn
from ally.daemon.errors import AttemptFailed
from ally.daemon.sandbox.bubblewrap import Enclosure
from ally.daemon.workdirs.interface import Seal, Workdir
from ally.protocol.errands import ChangeSession, FoundSubagent, FoundSubagents, ListSubagents
from ally.protocol.machines import Abilities
from ally.protocol.runs import Failure, Step


class OpenCode(AcpDriver):
    name = NAME
    program_name = "opencode"
    npm_package = "opencode-ai"
    pinned_version = "1.19.5"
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

    def login_files(self) -> list[Path]:
        configs = [config_folder() / name for name in ("opencode.json", "opencode.jsonc")]
        return [data_folder() / "auth.json", *configs]

    @asynccontextmanager
    async def connect(self, launcher: Launcher, folder: Path) -> AsyncIterator[Connection]:
        async with running(launcher, folder, Settings()) as (engine, _):
            yield engine

    async def probe(self, launcher: Launcher) -> Probe:
        """It counts as logged in if it has a model to use."""
        launcher = replace(launcher, environment={"OPENCODE_DB": ":memory:"})
        version = await output_of(launcher, "--version")
        if await output_of(launcher, "models"):
            return Probe(version, logged_in=True)
        return Probe(version, logged_in=False, remedy=_how_to_log_in(launcher.program))

    @asynccontextmanager
    async def enclosing(
        self, launcher: Launcher, folder: Path, seal: Seal, turn: Turn | None
    ) -> AsyncIterator[Enclosure]:
        catalogue = await self._catalogue(launcher)
        if not catalogue.providers:
            raise AttemptFailed(Failure.LOGIN_MISSING, _how_to_log_in(launcher.program))
        model = catalogue.choose(turn.model if turn else None)
        async with enclosing(launcher.program, folder, seal, model, turn) as enclosure:
            yield enclosure

    async def take_turn(self, launcher: Launcher, turn: Turn, listener: Listener) -> str:
        if turn.workdir.seal:
            return await _take_sealed_turn(launcher, turn, listener)
        with TemporaryDirectory(prefix="ally-") as private:
            instructions = Path(private, "instructions.md")
            await asyncio.to_thread(instructions.write_text, turn.instructions, "utf-8")
            shell = await asyncio.to_thread(GuardedShell, Path(private))
            agents = BUILT_IN_AGENTS if turn.guest else ()  # Naming them spares a second start.
            settings = Settings(turn, instructions, shell.program, agents)
            async with _under_our_rules(launcher, turn, settings) as (engine, api, rules):
                if not (await api.call("GET", "config", "providers"))["providers"]:
                    raise AttemptFailed(Failure.LOGIN_MISSING, _how_to_log_in(launcher.program))
                if turn.engine_session_id:
                    await _find(api, turn.workdir, turn.engine_session_id)
                approvals = Approvals(api, rules, shell, turn, listener)
                return await OpenCodeTurn(engine, turn, listener, api, approvals).run()

    async def fork_session(self, launcher: Launcher, workdir: Workdir, session_id: str) -> str:
        async with _about(launcher, workdir, session_id) as api:
            fork = await api.call("POST", "session", session_id, "fork", body={})
        return wire.Session.model_validate(fork).id

    async def change_session(
        self, launcher: Launcher, workdir: Workdir, change: ChangeSession
    ) -> None:
        body: dict[str, object] = {} if change.title is None else {"title": change.title}
        if change.archived is not None:
            body["time"] = {"archived": int(time.time() * 1000) if change.archived else 0}
        async with _about(launcher, workdir, change.engine_session_id) as api:
            await api.call("PATCH", "session", change.engine_session_id, body=body)

    async def list_subagents(
        self, launcher: Launcher, workdir: Workdir, page: ListSubagents
    ) -> FoundSubagents:
        found: dict[str, FoundSubagent] = {}
        parents, fault = [page.engine_session_id], ""
        async with _about(launcher, workdir, page.engine_session_id) as api:
            while parents and len(found) <= MOST_SUBAGENTS:
                try:
                    children = await _children(api, parents.pop(0))
                except (AttemptFailed, Missing) as error:
                    children, fault = [], str(error)
                parents += [each.engine_id for each in children if each.engine_id not in found]
                found |= {each.engine_id: each for each in children}
        return one_page(found.values(), page, fault)

    async def read_subagent(
        self, launcher: Launcher, workdir: Workdir, engine_id: str
    ) -> list[Step]:
        async with _about(launcher, workdir, engine_id) as api:
            entries = await api.entries(engine_id)
        parts = [part for each in entries if each.info.role == "assistant" for part in each.parts]
        return [step for part in parts if (step := step_of(part, workdir.folder))]

    async def terminal_command(
        self, launcher: Launcher, workdir: Workdir, session_id: str
    ) -> list[str]:
        return [str(launcher.program), "--session", session_id]

    async def _catalogue(self, launcher: Launcher) -> Catalogue:
        """Only the owner's own OpenCode can say, which takes seconds. So the answer is kept."""
        files = [path for path in (launcher.program, *self.login_files()) if path.exists()]
        stamp = [(path, path.stat().st_mtime_ns) for path in files], dict(os.environ)
        if self._known is None or self._known[0] != stamp:
            async with running(launcher, NO_PROJECT, Settings()) as (_, api):
                self._known = stamp, await Catalogue.read(api)
            await launcher.family.end()
        return self._known[1]


async def _take_sealed_turn(launcher: Launcher, turn: Turn, listener: Listener) -> str:
    """Its rules are all in the configuration that was made for it."""
    async with running(launcher, turn.workdir.folder, Settings()) as (engine, api):
        if turn.engine_session_id:
            await _find(api, turn.workdir, turn.engine_session_id)
        approvals = Approvals(api, Rules([], {}), None, turn, listener)
        return await OpenCodeTurn(engine, turn, listener, api, approvals).run()


@asynccontextmanager
async def _under_our_rules(
    launcher: Launcher, turn: Turn, settings: Settings
) -> AsyncIterator[tuple[Connection, Api, Rules]]:
    """The owner's agents and MCP servers are known only once OpenCode has merged its files.

    If any of them is in the way, it is started once more, with settings that name them.
    """
    for _ in range(2):
        async with running(launcher, turn.workdir.folder, settings) as (engine, api):
            agents = [wire.Agent.model_validate(each) for each in await api.call("GET", "agent")]
            rules = Rules(agents, rules_for(turn))
            escaping = rules.escaping_agents(guest=turn.guest)
            servers = await _servers(api) if turn.guest else []
            if not (escaping or servers):
                yield engine, api, rules
                return
        settings = replace(settings, agents=[*settings.agents, *escaping], servers=servers)
    detail = f"OpenCode's configuration overrides Ally's for: {', '.join(escaping + servers)}."
    raise AttemptFailed(Failure.ENGINE_UNSUPPORTED, detail)


async def _servers(api: Api) -> list[str]:
    config = wire.Config.model_validate(await api.call("GET", "config"))
    return [name for name, server in config.mcp.items() if server.get("enabled", True)]


@asynccontextmanager
async def _about(launcher: Launcher, workdir: Workdir, session_id: str) -> AsyncIterator[Api]:
    async with running(launcher, workdir.folder, Settings()) as (_, api):
        await _find(api, workdir, session_id)
        yield api


async def _find(api: Api, workdir: Workdir, session_id: str) -> None:
    """OpenCode would take a session of another folder, and run its tools there."""
    if not session_id.startswith("ses"):
        raise Missing
    if (await api.session(session_id)).directory != str(workdir.folder.resolve()):
        raise Missing


async def _children(api: Api, parent_id: str) -> list[FoundSubagent]:
    found = []
    for child in await api.children(parent_id):
        entries = await api.entries(child.id)
        found.append(subagent_of(child, state_after(entries[-1].info if entries else None)))
    return found


def _how_to_log_in(program: Path) -> str:
    return f"Run `{as_typed(program)} auth login`."
