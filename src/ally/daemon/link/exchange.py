"""Sending and receiving frames on one socket, once the server has welcomed the daemon."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Literal

import structlog
from pydantic import BaseModel, TypeAdapter, ValidationError
from websockets.asyncio.client import ClientConnection

from ally.concurrency import until_first_ends
from ally.daemon.engines.inventory import Inventory
from ally.daemon.errands.runner import ErrandRunner
from ally.daemon.forges.connections import Connections
from ally.daemon.forges.watcher import ForgeWatcher
from ally.daemon.link.capabilities import Capabilities
from ally.daemon.link.project_scanner import SCAN_SECONDS, ProjectScanner
from ally.daemon.link.refused_updates import replace_refused
from ally.daemon.memory.scheduler import DigestScheduler
from ally.daemon.memory.terminal import CATCH_UP_SECONDS, catch_up_all
from ally.daemon.previews.supervisor import Supervisor
from ally.daemon.runs.attempt import SharedServices
from ally.daemon.runs.outbox import PendingUpdate
from ally.daemon.runs.runner import Runner
from ally.protocol.base import Id
from ally.protocol.link.forges import WatchPulls
from ally.protocol.link.frames import (
    Ack,
    DaemonFrame,
    DigestDue,
    EnginesChanged,
    Errand,
    ErrandFailed,
    Heartbeat,
    KeepPreviews,
    OpenPipe,
    ProjectsFound,
    Ready,
    Refusal,
    Renewed,
    ServerFrame,
    Welcome,
    server_frames,
)
from ally.protocol.link.orders import Resolve, Start, Steer, Stop, Warm
from ally.protocol.runs import Failure

log = structlog.get_logger()

# Either side takes the other for gone after this many heartbeats of silence.
SILENT_HEARTBEATS = 3


@dataclass(frozen=True)
class DaemonParts:
    """The parts of a daemon that the link passes frames to and from."""

    machine_id: str
    capacity: int
    shared: SharedServices
    inventory: Inventory
    runner: Runner
    errands: ErrandRunner
    digests: DigestScheduler
    scanner: ProjectScanner
    previews: Supervisor
    forges: Connections
    capability_key: str


class LinkRefused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.message)
        self.code = refusal.code


class _AnyStart(BaseModel):
    """As much of a `Start` as it takes to refuse it."""

    type: Literal["start"]
    attempt_id: Id


class _AnyErrand(BaseModel):
    type: Literal["errand"]
    errand_id: Id


_refusable: TypeAdapter[_AnyStart | _AnyErrand] = TypeAdapter(_AnyStart | _AnyErrand)


class Exchange:
    def __init__(self, parts: DaemonParts, socket: ClientConnection, welcome: Welcome) -> None:
        self._parts = parts
        self._outbox = parts.shared.outbox
        self._socket = socket
        self._welcome = welcome
        self._capabilities = Capabilities(
            parts.machine_id, parts.capability_key, welcome, parts.shared.clock
        )
        self._sent_position = 0
        self._first_update = self._oldest_update()
        self._renewals_asked_at: deque[float] = deque()
        self._answers: asyncio.Queue[DaemonFrame] = asyncio.Queue()
        redactor = parts.shared.redactor()
        self._watcher = ForgeWatcher(parts.forges, redactor, parts.shared.clock, self._send)

    async def serve(self) -> None:
        """Send and receive frames until the socket fails."""
        await until_first_ends(self._listen(), self._send_all())

    async def flush_outbox(self) -> None:
        """Send the outbox, and wait for its acks.

        With no `Ready`, the server starts nothing new.
        """
        await self._send_outbox()
        while self._oldest_update():
            await self._receive()

    def _oldest_update(self) -> PendingUpdate | None:
        return self._outbox.next_after(self._parts.machine_id, 0)

    async def _send_all(self) -> None:
        await self._send_outbox()
        await self._send(projects := await self._parts.scanner.scan())
        previews = self._parts.previews.reports()
        await self._send(await anext(previews))
        await self._ask_renewal(Ready)
        await until_first_ends(
            self._send_updates(),
            self._send_heartbeats(),
            self._send_text(),
            self._send_engines(),
            self._send_projects(projects),
            self._send_previews(previews),
            self._send_answers(),
            self._send_due_digests(),
            self._archive_terminal_sessions(),
            self._watcher.keep_watching(),
        )

    async def _send_outbox(self) -> None:
        while pending := self._outbox.next_after(self._parts.machine_id, self._sent_position):
            await self._socket.send(pending.frame)
            self._sent_position = pending.position

    async def _send_updates(self) -> None:
        while await self._outbox.grown.wait():
            self._outbox.grown.clear()
            await self._send_outbox()

    async def _send_heartbeats(self) -> None:
        while True:
            await asyncio.sleep(self._welcome.heartbeat_seconds)
            await self._ask_renewal(Heartbeat)

    async def _send_text(self) -> None:
        async for frame in self._parts.shared.streams.throttled():
            await self._send(frame)

    async def _send_answers(self) -> None:
        while True:
            await self._send(await self._answers.get())

    async def _send_due_digests(self) -> None:
        while True:
            await asyncio.sleep(self._welcome.heartbeat_seconds)
            for project_id in await asyncio.to_thread(self._parts.digests.due):
                await self._send(DigestDue(project_id=project_id))

    async def _archive_terminal_sessions(self) -> None:
        shared = self._parts.shared
        while True:
            await catch_up_all(shared.home, shared.clock, self._welcome.owner, shared.redactor())
            await asyncio.sleep(CATCH_UP_SECONDS)

    async def _send_engines(self) -> None:
        while True:
            await asyncio.sleep(self._welcome.heartbeat_seconds)
            if await self._parts.inventory.refresh():
                await self._send(EnginesChanged(engines=self._parts.inventory.engines))

    async def _send_projects(self, sent: ProjectsFound) -> None:
        while True:
            await asyncio.sleep(SCAN_SECONDS)
            if (found := await self._parts.scanner.scan()) != sent:
                await self._send(sent := found)

    async def _send_previews(self, reports: AsyncIterator[DaemonFrame]) -> None:
        async for report in reports:
            await self._send(report)

    async def _ask_renewal(self, frame: type[Ready | Heartbeat]) -> None:
        self._renewals_asked_at.append(self._parts.shared.clock.elapsed())
        await self._send(frame(attempt_ids=self._outbox.attempt_ids(self._parts.machine_id)))

    async def _send(self, frame: DaemonFrame) -> None:
        await self._socket.send(frame.model_dump_json())

    async def _listen(self) -> None:
        while True:
            await self._receive()

    async def _receive(self) -> None:
        async with asyncio.timeout(SILENT_HEARTBEATS * self._welcome.heartbeat_seconds):
            text = await self._socket.recv()
        try:
            frame = server_frames.validate_json(text)
        except ValidationError as error:
            self._refuse(text, error)
        else:
            if self._admits(frame):
                self._dispatch(frame)

    def _admits(self, frame: ServerFrame) -> bool:
        """Whether a frame may be acted on.

        An order with a bad capability is refused, since the link's token alone opens no workdir.
        """
        if not isinstance(frame, Start | Warm | Errand):
            return True
        if not (fault := self._capabilities.fault_in(frame)):
            return True
        code = Failure.CAPABILITY_REFUSED
        if isinstance(frame, Start):
            self._parts.runner.refuse(frame.attempt_id, fault, code)
        elif isinstance(frame, Errand):
            failed = ErrandFailed(errand_id=frame.errand_id, code=code.value, message=fault)
            self._answers.put_nowait(failed)
        return False

    def _dispatch(self, frame: ServerFrame) -> None:  # noqa: C901 - one flat list
        runner = self._parts.runner
        match frame:
            case Start():
                runner.start(frame, self._welcome.lease_seconds)
            case Warm():
                runner.warm(frame, self._welcome.lease_seconds)
            case Stop():
                runner.stop(frame.attempt_id, frame.state)
            case Resolve():
                runner.resolve(frame)
            case Steer():
                runner.steer(frame)
            case Errand():
                self._parts.errands.take(frame, self._answers.put_nowait)
            case KeepPreviews():
                self._parts.previews.keep_only(frame.preview_ids)
            case WatchPulls():
                self._watcher.watch(frame.pulls)
            case OpenPipe():
                self._parts.previews.open_pipe(frame)
            case Renewed() if self._renewals_asked_at:
                runner.renew(self._renewals_asked_at.popleft())
            case Ack():
                self._outbox.acknowledge(frame.attempt_id, frame.number)
                if frame.refused:
                    runner.stop(frame.attempt_id)
            case Refusal():
                self._unblock_outbox(frame)
                raise LinkRefused(frame)

    def _unblock_outbox(self, refusal: Refusal) -> None:
        """Replace the update that the server has refused, so that those behind it get through.

        A refusal names no frame. But if this socket's first update has no `Ack`, it is that one.
        One further back is found in the same way, on the later socket where it goes first.
        """
        first = self._first_update
        if refusal.code == "bad_frame" and first and first == self._oldest_update():
            replace_refused(self._outbox, self._parts.runner, first, refusal.message)

    def _refuse(self, text: str | bytes, error: ValidationError) -> None:
        """Answer a frame that cannot be parsed with a failure, and act on no part of it."""
        # The error's own text quotes the frame, and so the run's token.
        field = ".".join(map(str, error.errors()[0]["loc"]))
        log.error("frame from the server not understood", field=field)
        try:
            order = _refusable.validate_json(text)
        except ValidationError:
            return
        sentence = f"This daemon does not understand {field}. Upgrade Ally on this machine."
        if isinstance(order, _AnyStart):
            self._parts.runner.refuse(order.attempt_id, sentence)
        else:
            failed = ErrandFailed(
                errand_id=order.errand_id, code="daemon_too_old", message=sentence
            )
            self._answers.put_nowait(failed)
