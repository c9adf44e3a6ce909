"""The part of a `Driver` that is the same for all ACP engines."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ally.daemon.core.errors import AttemptFailed, AttemptInterrupted
from ally.daemon.core.redaction import output_tail
from ally.daemon.engines.acp.connection import NOT_FOUND, Connection, RequestRefused, connected
from ally.daemon.engines.acp.history import Replay, one_page
from ally.daemon.engines.interface import NO_PROJECT, Listener, Turn
from ally.daemon.engines.json_lines import plain
from ally.daemon.engines.review import parse_review
from ally.daemon.engines.review_prompt import review_prompt
from ally.daemon.engines.startup import Startup
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.sandbox import Sandbox
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.errands.engines import ChangeSession, FoundSession, FoundSubagents, ListSubagents
from ally.protocol.link.updates import Interruption
from ally.protocol.reviews import Review, ReviewTarget
from ally.protocol.runs import Failure, Step
from ally.text import decode


class AcpDriver(ABC):
    name: str
    keeps_thoughts = False

    @abstractmethod
    async def take_turn(self, launcher: Launcher, turn: Turn, listener: Listener) -> str: ...

    def startup(
        self, launcher: Launcher, sandbox: Sandbox, tool_seconds: float
    ) -> Startup[Any] | None:
        """None, since Ally cannot know which files just any program reads as it starts."""
        return None

    def arguments(self) -> Sequence[str]:
        return []

    def errand_settings(self) -> dict[str, Any]:
        """The settings of a session that is opened only to be read or copied."""
        return {}

    @asynccontextmanager
    async def connect(self, launcher: Launcher, folder: Path) -> AsyncIterator[Connection]:
        process = await launcher.launch(*self.arguments(), folder=folder)
        async with connected(self.name, process) as engine:
            yield engine

    async def try_sandbox(self, launcher: Launcher) -> None:
        raise self.cannot("run commands in a sandbox")

    async def review(
        self, launcher: Launcher, turn: Turn, target: ReviewTarget, listener: Listener
    ) -> Review:
        prompt = await review_prompt(launcher, turn, target)
        fresh = replace(turn, prompt=prompt, engine_session_id=None)
        return parse_review(await self.take_turn(launcher, fresh, listener), turn.workdir.folder)

    async def list_sessions(self, launcher: Launcher, workdir: Workdir) -> list[FoundSession]:
        async with self.connect(launcher, workdir.folder) as engine:
            if not engine.session_capabilities.list:
                raise self.cannot("list its sessions")
            listed = await engine.request(engine.agent.list_sessions(str(workdir.folder)))
        found = []
        for each in listed.sessions:
            given = {"title": each.title or "", "used_at": each.updated_at}
            with suppress(ValidationError):  # Its id is not one that Ally could resume by.
                found.append(
                    FoundSession.model_validate({"engine_session_id": each.session_id, **given})
                )
        return found

    async def fork_session(self, launcher: Launcher, workdir: Workdir, session_id: str) -> str:
        async with self.connect(launcher, workdir.folder) as engine, _mapping_not_found():
            if not engine.session_capabilities.fork:
                raise self.cannot("fork a session")
            settings = {"mcp_servers": [], **self.errand_settings()}
            forking = engine.agent.fork_session(session_id, str(workdir.folder), **settings)
            return (await engine.request(forking)).session_id

    async def change_session(
        self, launcher: Launcher, workdir: Workdir, change: ChangeSession
    ) -> None:
        session_id = change.engine_session_id
        async with self.connect(launcher, workdir.folder) as engine, _mapping_not_found():
            agent = engine.agent
            if change.title is not None and engine.session_capabilities.title:
                await engine.request(agent.set_session_title(session_id, change.title))
            if change.archived and engine.session_capabilities.archive:
                await engine.request(agent.archive_session(session_id))
            if change.archived is False and engine.session_capabilities.archive:
                await engine.request(agent.unarchive_session(session_id))

    async def list_subagents(
        self, launcher: Launcher, workdir: Workdir, page: ListSubagents
    ) -> FoundSubagents:
        replay = await self._replay(launcher, workdir, page.engine_session_id)
        return one_page(replay.subagents.values(), page)

    async def read_subagent(
        self, launcher: Launcher, workdir: Workdir, engine_id: str
    ) -> list[Step]:
        replay = await self._replay(launcher, workdir, engine_id.partition("/")[0])
        if engine_id not in replay.subagents:
            raise AttemptInterrupted(
                Interruption.SESSION_LOST, f"{self.name} has no such subagent."
            )
        return list(replay.steps[engine_id].values())

    async def terminal_command(
        self, launcher: Launcher, workdir: Workdir, session_id: str
    ) -> list[str]:
        raise self.cannot("open a session in the terminal")

    def cannot(self, what: str) -> AttemptFailed:
        return AttemptFailed(Failure.ENGINE_UNSUPPORTED, f"{self.name} cannot {what}.")

    async def _replay(self, launcher: Launcher, workdir: Workdir, root: str) -> Replay:
        replay = Replay(root, workdir.folder, keeps_thoughts=self.keeps_thoughts)
        async with self.connect(launcher, workdir.folder) as engine, _mapping_not_found():
            if not engine.can.load_session:
                raise self.cannot("show a session's history")
            await replay.load(engine, self.errand_settings())
        return replay


async def output_of(launcher: Launcher, *arguments: str) -> str:
    """Run a short command of the engine, and return its output.

    It raises if the command fails and prints nothing.
    """
    process = await launcher.launch(*arguments, folder=NO_PROJECT)
    assert process.stdin
    process.stdin.close()
    output, stderr = await process.communicate()
    if process.returncode != 0 and not output.strip():
        detail = f"{launcher.program} did not start. {plain(output_tail(stderr))}"
        raise AttemptFailed(Failure.ENGINE_ERROR, detail)
    return plain(decode(output))


@asynccontextmanager
async def _mapping_not_found() -> AsyncIterator[None]:
    try:
        yield
    except RequestRefused as refusal:
        if refusal.code != NOT_FOUND:
            raise
        raise AttemptInterrupted(Interruption.SESSION_LOST, str(refusal)) from None
