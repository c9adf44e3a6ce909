"""One daemon's socket. `ally.protocol.link` describes the exchange."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from typing import Concatenate, NoReturn, ParamSpec, TypeVar, assert_never

import structlog
from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from ally.concurrency import until_first_ends
from ally.protocol.events import RunText, RunTextSignal
from ally.protocol.link import frames, updates
from ally.protocol.link.forges import ForgeSeen, IssueSeen, PullSeen
from ally.protocol.link.orders import Start, Warm
from ally.server.agents.errands.carry import answer_errand
from ally.server.agents.machines.access import authenticate_machine
from ally.server.agents.machines.projects import record_projects
from ally.server.agents.machines.tables import MachineRecord
from ally.server.agents.queries import access_agent
from ally.server.core.database import Database
from ally.server.core.errors import Invalid, describe_problems
from ally.server.core.events.log import Signalled
from ally.server.core.http.sockets import send
from ally.server.core.ids import Secret, new_id
from ally.server.core.transaction import Transaction
from ally.server.dispatch import presence, run_updates
from ally.server.dispatch.archived import decisions_since
from ally.server.dispatch.forge_news import apply_forge_news
from ally.server.dispatch.orders import Order, orders_for
from ally.server.dispatch.warming import RunExpected, warm_order
from ally.server.people.queries import access_member
from ally.server.runs.attempts import open_attempts, renew_leases
from ally.server.runs.memory.digests import digest_when_due
from ally.server.runs.queries import load_run
from ally.server.runs.tables import EXECUTING, attempts, runs
from ally.server.runs.transcript import transcript_audience
from ally.server.tasks.delivery.answers import apply_chore_answer
from ally.server.tasks.delivery.work import follow_bases
from ally.server.tasks.previews.machines import record_previews

log = structlog.get_logger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
MOST_EXPECTED = 20
# Work that can wait lets a run's start, or its reply, get through first.
GIVE_WAY_SECONDS = 0.02
_SENT_ONCE = (Start, frames.Errand)


class DaemonLink:
    def __init__(self, socket: WebSocket, database: Database, secret: Secret) -> None:
        self.due = asyncio.Event()
        self.wanted_pipes: asyncio.Queue[frames.OpenPipe] = asyncio.Queue()
        self._expected_runs: asyncio.Queue[RunExpected] = asyncio.Queue()
        self._warms_engines = False
        self._socket = socket
        self._database = database
        self._secret = secret
        self._id = f"{database.replica_id} {new_id('lnk')}"
        self._capacity = 0
        self._ready = False
        self._told: list[Order] = []
        self._owner = ""
        self._archived_position = -1

    async def greet(self) -> None:
        hello = await self._receive()
        if not isinstance(hello, frames.Hello):
            raise Invalid("bad_frame", "The first frame must be `hello`.")
        self._capacity, self._warms_engines = hello.capacity, hello.warms_engines

        def open_link(tx: Transaction) -> str:
            machine = authenticate_machine(tx, self._secret)
            presence.open_link(tx, machine, self._id, hello)
            return access_member(tx, machine.owner_id).handle

        self._owner = await self._database.write(self._secret.workspace_id, open_link)

    async def serve(self) -> None:
        settings = self._database.settings
        await self._send(
            frames.Welcome(
                heartbeat_seconds=settings.heartbeat_seconds,
                lease_seconds=settings.lease_seconds,
                now=self._database.clock(),
                owner=self._owner,
            )
        )
        await until_first_ends(
            self._listen(), self._give_orders(), self._ask_for_pipes(), self._warm_engines()
        )

    def expect(self, run: RunExpected) -> None:
        if self._ready and self._warms_engines and self._expected_runs.qsize() < MOST_EXPECTED:
            self._expected_runs.put_nowait(run)

    async def release(self) -> None:
        await self._write(presence.close_link)

    async def _listen(self) -> NoReturn:  # noqa: C901 - one flat list
        while True:
            match frame := await self._receive():
                case updates.RunUpdate():
                    await self._send(await self._write(run_updates.apply_run_update, frame))
                case frames.Ready() | frames.Heartbeat():
                    await self._write(self._renew, frame)
                    await self._send(frames.Renewed())
                    self._ready |= isinstance(frame, frames.Ready)
                    self.due.set()
                case frames.StreamedText():
                    await self._stream(frame)
                case frames.EnginesChanged():
                    await self._write(presence.record_engines, frame.engines)
                case frames.ErrandDone() | frames.ErrandFailed():
                    await self._write(_take_answer, frame)
                case frames.ProjectsFound():
                    await self._write(_take_projects, frame.projects)
                case frames.PreviewsFound():
                    await self._write(record_previews, frame.previews)
                case ForgeSeen() | PullSeen() | IssueSeen():
                    await self._write(apply_forge_news, frame)
                case frames.DigestDue():
                    await self._write(digest_when_due, frame.project_id)
                case frames.Hello():
                    raise Invalid("bad_frame", "`hello` comes once.")
                case _:
                    assert_never(frame)

    async def _give_orders(self) -> NoReturn:
        while True:
            await self.due.wait()
            self.due.clear()
            orders = await self._write(self._orders)
            for order in orders:
                if order not in self._told:
                    await self._send(order)
            self._told = [order for order in orders if not isinstance(order, _SENT_ONCE)]
            if any(isinstance(order, Start) for order in orders):
                await asyncio.sleep(GIVE_WAY_SECONDS)

    async def _ask_for_pipes(self) -> NoReturn:
        while True:
            await self._send(await self.wanted_pipes.get())

    async def _warm_engines(self) -> NoReturn:
        while True:
            expected = await self._expected_runs.get()
            await asyncio.sleep(GIVE_WAY_SECONDS)
            order_for = partial(self._warm_order, expected)
            if order := await self._database.read(self._secret.workspace_id, order_for):
                await self._send(order)

    def _warm_order(self, expected: RunExpected, tx: Transaction) -> Warm | None:
        machine = self._machine(tx)
        try:
            return warm_order(tx, machine, expected)
        except Exception:
            log.warning("no engine is warmed for a run", agent_id=expected.agent_id, exc_info=True)
        return None

    def _orders(self, tx: Transaction, machine: MachineRecord) -> list[Order]:
        if not self._ready:
            return []
        return [*self._new_decisions(tx, machine), *orders_for(tx, machine, self._capacity)]

    def _new_decisions(self, tx: Transaction, machine: MachineRecord) -> list[frames.Errand]:
        """A new socket sends the latest ones again, and the archive takes each once."""
        position, self._archived_position = self._archived_position, tx.position
        return list(decisions_since(tx, machine, position)) if position < tx.position else []

    def _renew(
        self, tx: Transaction, machine: MachineRecord, frame: frames.Ready | frames.Heartbeat
    ) -> None:
        presence.keep_link(tx, machine)
        renew_leases(tx, machine.id, frame.attempt_ids)
        if isinstance(frame, frames.Ready) and not self._ready:
            run_updates.release_unknown_attempts(tx, machine, frame.attempt_ids)

    async def _stream(self, frame: frames.StreamedText) -> None:
        def signals(tx: Transaction) -> list[Signalled]:
            own = (attempts.c.id == frame.attempt_id, attempts.c.machine_id == self._machine(tx).id)
            live = open_attempts(tx, *own, runs.c.state.in_(EXECUTING))
            return [
                Signalled.of(
                    tx.workspace_id,
                    RunTextSignal(data=RunText(run_id=run.id, text=frame.text)),
                    transcript_audience(access_agent(tx, run.agent_id), run),
                )
                for run in (load_run(tx, attempt.run_id) for attempt in live)
            ]

        self._database.hints.publish(*await self._database.read(self._secret.workspace_id, signals))

    async def _write(
        self,
        verb: Callable[Concatenate[Transaction, MachineRecord, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        return await self._database.write(
            self._secret.workspace_id, lambda tx: verb(tx, self._machine(tx), *args, **kwargs)
        )

    def _machine(self, tx: Transaction) -> MachineRecord:
        """Load the machine, and refuse if this socket no longer holds its link.

        Every transaction does this, since the token or the link can be taken at any time.
        """
        machine = authenticate_machine(tx, self._secret)
        if machine.link_id != self._id:
            raise presence.in_use(machine)
        return machine

    async def _send(self, frame: frames.ServerFrame) -> None:
        await send(self._socket, frame.model_dump_json())

    async def _receive(self) -> frames.DaemonFrame:
        silence = self._database.settings.link_silence_seconds
        try:
            async with asyncio.timeout(silence):
                message = await self._socket.receive()
        except TimeoutError:
            raise WebSocketDisconnect from None
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return _parse(message.get("text") or message.get("bytes") or "")


def _take_answer(tx: Transaction, machine: MachineRecord, answer: frames.ErrandAnswer) -> None:
    answer_errand(tx, machine, answer)
    apply_chore_answer(tx, machine, answer)


def _take_projects(
    tx: Transaction, machine: MachineRecord, found: list[frames.FoundProject]
) -> None:
    record_projects(tx, machine, found)
    follow_bases(tx, machine, found)


def _parse(raw: str | bytes) -> frames.DaemonFrame:
    """Parse a daemon's frame.

    The version is checked first, because another version's frames may not parse.
    """
    try:
        fields = json.loads(raw)
        if isinstance(fields, dict) and fields.get("type") == "hello":
            presence.check_version(fields.get("protocol"), fields.get("version"))
        return frames.daemon_frames.validate_python(fields)
    except ValidationError as invalid:
        raise Invalid("bad_frame", describe_problems(invalid.errors())) from None
    except (ValueError, RecursionError):
        raise Invalid("bad_frame", "A frame was not JSON.") from None
