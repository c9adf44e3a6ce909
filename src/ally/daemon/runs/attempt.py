"""One attempt, from the server's `Start` to its ending."""

import asyncio
import sqlite3
import traceback
from collections.abc import Awaitable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, suppress
from dataclasses import dataclass, replace
from typing import Any, NoReturn, TypeVar

import httpx
import structlog

from ally.concurrency import until_first_ends
from ally.daemon.commands.scratch import Scratch, plan_scratch
from ally.daemon.core.clock import Clock, Lease, Stopwatch
from ally.daemon.core.errors import AttemptEnded, AttemptInterrupted
from ally.daemon.core.redaction import Redactor
from ally.daemon.core.server_client import ServerAway, ServerClient
from ally.daemon.engines.drivers import locate_engine
from ally.daemon.engines.interface import Driver, Picture, Steering, Tools, Turn
from ally.daemon.engines.sandbox_builder import SandboxBuilder
from ally.daemon.engines.sandbox_prompt import prompt_after_waiting
from ally.daemon.engines.session_bindings import SessionBindings
from ally.daemon.engines.slot import EngineSlot
from ally.daemon.extensions.store import secrets_to_hide
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.policy import Rights
from ally.daemon.hosting.processes import ProcessGroup
from ally.daemon.hosting.sandbox import Sandbox
from ally.daemon.memory.digest_run import DigestRun
from ally.daemon.memory.run_memory import LoadedMemory, RunMemory, store_of
from ally.daemon.runs.asker import Asker
from ally.daemon.runs.attachments import Attachments
from ally.daemon.runs.extensions import extensions_for, instructions_about
from ally.daemon.runs.file_calls import FileCalls
from ally.daemon.runs.generated_images import reply_with_images
from ally.daemon.runs.images import fetch_images
from ally.daemon.runs.outbox import Outbox
from ally.daemon.runs.outgoing_files import OutgoingFiles
from ally.daemon.runs.publisher import UpdatePublisher
from ally.daemon.runs.review_setup import ReviewSetup
from ally.daemon.runs.sealed_setup import SealedSetup
from ally.daemon.runs.text_streams import TextStreams
from ally.daemon.runs.tool_relay import new_secret, relaying
from ally.daemon.runs.turns import rights_for, turn_for
from ally.daemon.runs.warm_pool import WarmPool
from ally.daemon.runs.workdir_setup import PromptAddition, SetupContext, WorkdirSetup
from ally.daemon.runs.worktree_setup import WorktreeSetup
from ally.daemon.workdirs import resolve_workdir
from ally.daemon.workdirs.interface import Workdir
from ally.home import Home
from ally.protocol.link.orders import Image, Start, Steer
from ally.protocol.link.updates import (
    Completed,
    Ending,
    Failed,
    Interrupted,
    Interruption,
    MemoryLost,
)
from ally.protocol.machines import Abilities
from ally.protocol.runs import Failure, RunState, Step, StepKind, StepState

log = structlog.get_logger()

WATCH_SECONDS = 0.2
# How long uploads may hold up an ending when the server may be gone.
PARTING_SECONDS = 5
_IN_A_HURRY = (Interruption.SHUTDOWN, Interruption.LEASE_LOST)

Result = TypeVar("Result")


@dataclass(frozen=True)
class SharedServices:
    """What all of a daemon's attempts use."""

    home: Home
    outbox: Outbox
    http: httpx.AsyncClient
    clock: Clock
    streams: TextStreams
    secrets: Sequence[str]
    as_machine: ServerClient
    pool: WarmPool

    def redactor(self) -> Redactor:
        """One that hides the daemon's secrets, and those that its agents have now."""
        return Redactor([*self.secrets, *secrets_to_hide(self.home)])


def processes_of(home: Home, attempt_id: str) -> ProcessGroup:
    """The process group of an attempt's set-up. Its engine has a slot, with a group of its own.

    The home is part of its name, so a daemon in a copy of the home ends none of these processes.
    """
    return ProcessGroup(f"{home.path.resolve()} {attempt_id}")


class Attempt:
    def __init__(self, shared: SharedServices, start: Start, lease_seconds: float) -> None:
        self._home = shared.home
        self._clock = shared.clock
        self._server_url = str(shared.http.base_url)
        self.start = start
        self._pool = shared.pool
        self._held = AsyncExitStack()  # Its engine, and all that serves it.
        self._sandbox: Sandbox | None = None
        self._client = ServerClient(shared.http, start.token, lease_seconds)
        self._as_machine = shared.as_machine
        self._bindings = SessionBindings(shared.home, start.engine, start.workdir)
        self._setup: WorkdirSetup | None = None
        self._attachments: Attachments | None = None
        self._secret = new_secret()
        self._stopwatch = Stopwatch(shared.clock)
        self._stopped: asyncio.Future[Interruption] = asyncio.get_running_loop().create_future()
        self._steers: asyncio.Queue[Steer] = asyncio.Queue()
        self._steer_keys: set[str] = set()
        self._log = log.bind(
            run_id=start.run_id, attempt_id=start.attempt_id, project_id=start.workdir.project_id
        )
        self.lease = Lease(shared.clock, lease_seconds)
        self._redactor = shared.redactor().adding([start.token, self._secret])
        self._memory = RunMemory(shared.home, start, shared.clock, self._redactor)
        self.publisher = UpdatePublisher(
            start.attempt_id,
            shared.outbox,
            shared.streams,
            self._stopwatch,
            self._redactor,
            self._memory,
            self._bindings,
        )

    async def run(self) -> None:
        """Run the attempt until it ends or is cut short.

        The server is told of the end only once nothing of the turn is at work. An idle engine's
        exit is not waited for.
        """
        self._log.info("attempt started", engine=self.start.engine.value)
        try:
            ending = await self._finish_workdir(await self._work())
            if not isinstance(ending, Completed):
                await self._guarded(self._post_images(ending))
            await self._report_lost_memory()  # The run itself may have cleaned the folder.
            self.publisher.ended(ending)
        finally:
            await self._guarded(self._held.aclose())
        await asyncio.to_thread(self._memory.keep_copy)
        self._log.info(
            "attempt ended", **ending.model_dump(exclude={"text", "detail", "review"}, mode="json")
        )

    def stop(self, cause: Interruption, state: RunState | None = None) -> None:
        if not self._stopped.done():
            self._stopped.set_result(cause)
            self._memory.stopped(state)

    def steer(self, order: Steer) -> None:
        """Queue a follow-up message for the running turn. A repeat changes nothing."""
        if order.key not in self._steer_keys:
            self._steer_keys.add(order.key)
            self._memory.expect(order)
            self.publisher.expect_steering(order.key)
            self._steers.put_nowait(order)

    async def _work(self) -> Ending:
        """Take the turn, and end whatever of it could still change the workdir."""
        work: asyncio.Task[Ending] = asyncio.create_task(self._guarded(self._take_turn()))
        try:
            ending = await self._watch(work)
        finally:
            work.cancel()
            await asyncio.wait([work])
        is_idle = isinstance(ending, Completed) and self._may_exit_later
        if is_idle and self._sandbox and not await self._guarded(self._sandbox.wind_down()):
            return ending
        return await self._guarded(self._held.aclose()) or ending

    @property
    def _may_exit_later(self) -> bool:
        """Whether the engine is idle, and its workdir is not about to be collected or removed."""
        is_temporary = isinstance(self._setup, SealedSetup | ReviewSetup)
        return not (is_temporary or self.publisher.has_left_work)

    async def _watch(self, work: asyncio.Task[Ending]) -> Ending:
        """Wait until the work ends, is stopped, loses its lease or times out.

        Timers stand still while the machine sleeps, so the limits are polled.
        """
        either: list[asyncio.Future[Any]] = [work, self._stopped]
        while True:
            await asyncio.wait(either, timeout=WATCH_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            ending = work.result() if work.done() else None
            if isinstance(ending, Completed):
                return ending
            # A sleep or a shutdown also breaks the engine, which is then not to blame.
            if ending := self._cut_short() or ending:
                return ending

    def _cut_short(self) -> Ending | None:
        if self._stopped.done():
            return Interrupted(cause=self._stopped.result())
        if self.lease.lapsed:
            return Interrupted(cause=Interruption.LEASE_LOST)
        if self._stopwatch.read() > self.start.timeout_seconds:
            return Failed(failure=Failure.TIMED_OUT)
        return None

    async def _post_images(self, ending: Failed | Interrupted) -> None:
        """Post the images of a turn with no reply to carry them. A stopped run posts nothing."""
        cause = ending.cause if isinstance(ending, Interrupted) else None
        if cause is Interruption.STOPPED or not self._generated:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(PARTING_SECONDS if cause in _IN_A_HURRY else None):
                reply = await reply_with_images(self._client, "", self._generated)
                self.publisher.post(reply.text, reply.file_ids)

    @property
    def _generated(self) -> list[Picture]:
        """The engine's images, less a sealed run's: only its results leave."""
        return [] if isinstance(self._setup, SealedSetup) else self.publisher.pictures

    async def _finish_workdir(self, ending: Ending) -> Ending:
        """Commit or collect the attempt's work.

        If that fails, a sealed run has lost its results, and fails too. A worktree keeps its work.
        """
        if self._setup is None or not (fault := await self._guarded(self._setup.finish(ending))):
            return ending
        self.publisher.show_error(f"Its work stays in its workdir, unreported. {fault.detail}")
        lost = isinstance(self._setup, SealedSetup) and isinstance(ending, Completed)
        return fault if lost else ending

    async def _guarded(self, job: Awaitable[Result]) -> Result | Failed | Interrupted:
        try:
            return await job
        except AttemptEnded as ended:
            return ended.ending
        except ServerAway:
            return Interrupted(cause=Interruption.LEASE_LOST)
        except sqlite3.Error:
            raise  # With no outbox, the daemon cannot go on.
        except Exception as error:  # noqa: BLE001 - a bug costs one run, not those beside it
            self._log.error("attempt broke", trace=self._redactor.text(traceback.format_exc()))
            return Failed(failure=Failure.ENGINE_ERROR, detail=f"{type(error).__name__}: {error}")

    async def _take_turn(self) -> Completed:
        driver, program = locate_engine(self._home, self.start.engine)
        if self.start.engine_session_id and not driver.abilities.resumes:
            raise AttemptInterrupted(Interruption.SESSION_LOST, "This engine cannot resume.")
        if self.start.engine_session_id:
            self._bindings.require(self.start.engine_session_id)
        workdir = await asyncio.to_thread(resolve_workdir, self._home, self.start.workdir)
        scratch = plan_scratch(self._home, workdir) if self.start.reviewed else None
        workdir, rights = scratch.workdir if scratch else workdir, rights_for(self.start)
        asker = Asker(self.publisher, workdir)
        builder = await self._sandbox_builder(workdir, asker).prepared(driver, rights)
        loaded = await self._load_memory()
        rights = replace(rights, reads_memory=loaded.may_read_files)
        addition = await self._prepare_workdir(builder, rights, scratch)
        builder = await self._with_attachments(replace(builder, hidden=addition.hidden))
        builder = await self._with_extensions(builder, rights)
        attached = await self._attached(self.start.file_ids)
        told = [PromptAddition(prompt=each) for each in (loaded.text, attached)]
        told.append(instructions_about(builder.extensions))
        pictures = await self._pictures(self.start.images, driver.abilities)
        slot = await self._pool.slot_for(self.start, rights)
        builder = replace(builder, processes=slot.processes)
        sandbox = await self._open_sandbox(slot, builder, rights)
        tools = await self._held.enter_async_context(self._tool_relay(sandbox))
        additions = [addition, asker.unanswered, *told]
        turn = turn_for(self.start, sandbox, slot, additions, pictures, tools)
        launching = builder.launcher(driver, program, sandbox, turn)
        launcher = await self._held.enter_async_context(launching)
        return await until_first_ends(
            self._drive(driver, launcher, turn), self._pass_on_steers(driver.abilities)
        )

    async def _open_sandbox(
        self, slot: EngineSlot, builder: SandboxBuilder, rights: Rights
    ) -> Sandbox:
        """At the end, the engine goes first, then its sandbox, and then the slot's files."""
        self._held.push_async_callback(slot.close)
        sandbox = await self._held.enter_async_context(builder.sandbox_in(slot.folder, rights))
        self._held.push_async_callback(slot.processes.end)
        self._sandbox = sandbox
        return sandbox

    def _sandbox_builder(self, workdir: Workdir, asker: Asker) -> SandboxBuilder:
        processes = processes_of(self._home, self.start.attempt_id)
        place = self._home, self.start.workdir.project_id, workdir, processes
        ask, show_error = asker.ask, self.publisher.show_error
        waiting = self.publisher.waiting
        return SandboxBuilder(*place, self._server_url, ask, show_error, waiting=waiting)

    async def _prepare_workdir(
        self, builder: SandboxBuilder, rights: Rights, scratch: Scratch | None
    ) -> PromptAddition:
        workdir, clients = builder.workdir, (self._client, self._as_machine)
        context = SetupContext(
            self._home, self.start, workdir, builder, rights, self.publisher, *clients
        )
        if scratch and self.start.reviewed:
            self._setup = ReviewSetup(context, scratch, self.start.reviewed)
        elif workdir.worktree:
            self._setup = WorktreeSetup(context)
        elif workdir.sealed:
            self._setup = SealedSetup(context, workdir.sealed)
        return await self._setup.prepare() if self._setup else PromptAddition()

    async def _with_attachments(self, builder: SandboxBuilder) -> SandboxBuilder:
        """Open the session's folder of attachments. A sealed run has its inputs instead."""
        if builder.workdir.sealed or not self.start.session_id:
            return builder
        self._attachments = Attachments(self._home, self.start.session_id, self._client)
        await self._attachments.open()
        return replace(builder, attachments=[self._attachments.folder])

    async def _with_extensions(self, builder: SandboxBuilder, rights: Rights) -> SandboxBuilder:
        faults: list[str] = []
        run = self._home, self.start, builder.workdir, rights
        extensions = await asyncio.to_thread(extensions_for, *run, faults.append)
        for fault in faults:
            self.publisher.show_error(fault)
        return replace(builder, extensions=extensions)

    async def _attached(self, file_ids: Sequence[str]) -> str:
        return await self._attachments.bring_for_prompt(file_ids) if self._attachments else ""

    def _tool_relay(self, sandbox: Sandbox) -> AbstractAsyncContextManager[Tools]:
        client, redactor, most = self._client, self._redactor, self.start.max_file_bytes
        outgoing = OutgoingFiles(client, sandbox.policy, sandbox.temporary, redactor, most)
        return relaying(client, FileCalls(outgoing, self._attachments), self._secret, redactor)

    async def _load_memory(self) -> LoadedMemory:
        loaded = await asyncio.to_thread(self._memory.open)
        for fault in loaded.faults:
            self.publisher.show_error(fault)
        await self._report_lost_memory()
        if text := loaded.text:
            given = Step(key="memory", kind=StepKind.MEMORY, state=StepState.DONE, output=text)
            self.publisher.step_taken(given)
        return loaded

    async def _report_lost_memory(self) -> None:
        if await asyncio.to_thread(self._memory.has_new_loss):
            self.publisher.workdir_changed(MemoryLost())

    async def _drive(self, driver: Driver, launcher: Launcher, turn: Turn) -> Completed:
        if kind := self.start.digest:
            store = store_of(self._home, self.start.workdir, self._clock)
            for fault in await self._memory.archive_terminal_sessions(store):
                self.publisher.show_error(fault)
            shared = self.start.shared_homes
            digest = DigestRun(driver, launcher, turn, self.publisher, self._stopwatch)
            return Completed(text=await digest.run(store, kind, shared, self._redactor))
        if target := self.start.review:
            review = await driver.review(launcher, turn, target, self.publisher)
            return Completed(text=review.summary, review=review)
        text = await self._converse(driver, launcher, turn)
        return await reply_with_images(self._client, text, self._generated)

    async def _converse(self, driver: Driver, launcher: Launcher, turn: Turn) -> str:
        """Take the turn, and another if a host was allowed after a command gave up waiting for it.

        A command times out sooner than a person answers.
        """
        text = await driver.take_turn(launcher, turn, self.publisher)
        while driver.abilities.resumes and (
            hosts := await turn.sandbox.approver.allowed_too_late()
        ):
            await launcher.processes.end()
            prompt, session_id = prompt_after_waiting(hosts), self.publisher.begin_another_turn()
            turn = replace(turn, prompt=prompt, pictures=[], engine_session_id=session_id)
            text = await driver.take_turn(launcher, turn, self.publisher)
        return text

    async def _pass_on_steers(self, abilities: Abilities) -> NoReturn:
        while True:
            order = await self._steers.get()
            if abilities.steers and not self.start.review:
                prompt = f"{await self._attached(order.file_ids)}\n\n{order.prompt}".lstrip()
                pictures = await self._pictures(order.images, abilities)
                self.publisher.offer(Steering(order.key, prompt, pictures))
            else:
                self.publisher.steered(Steering(order.key, order.prompt, []), taken=False)

    async def _pictures(self, wanted: Sequence[Image], abilities: Abilities) -> list[Picture]:
        fetch = self._attachments.read if self._attachments else self._client.fetch_file
        pictures = await fetch_images(fetch, wanted) if abilities.sees_images else []
        if missing := len(wanted) - len(pictures):
            why = "too large, or deleted" if abilities.sees_images else "it cannot see images"
            self.publisher.show_error(
                f"Attached images not shown to the engine: {missing} ({why})."
            )
        return pictures
