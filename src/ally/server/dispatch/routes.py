"""Routes for the daemon link, for steering and continuing a run, and for expecting one."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from fastapi import WebSocket, WebSocketDisconnect

from ally.protocol.base import Empty, storable
from ally.protocol.delivery import Draft
from ally.protocol.link.frames import OpenPipe, Refusal
from ally.protocol.runs import Continuation, Run
from ally.server.agents.machines.access import authenticate_machine
from ally.server.agents.machines.registration import MachineConcerned
from ally.server.core.database import Database
from ally.server.core.errors import STORE_AWAY, Refused
from ally.server.core.hints import Hints, Resync
from ally.server.core.http.requests import CurrentBackend, secret_of
from ally.server.core.http.routers import api_router
from ally.server.core.http.sockets import accept, close, send
from ally.server.dispatch import continuing, steering
from ally.server.dispatch.link import DaemonLink
from ally.server.dispatch.warming import RunExpected, runs_expected_from
from ally.server.people.callers import Participant, Writer
from ally.server.tasks.previews.gateway.pipes import PipeWanted

router = api_router()

_STORE_AWAY = Refusal(
    code="store_away",
    message="The server's disk is full, or its database is unreachable. Tell its operator.",
)


class OpenLinks:
    """The daemon links that are open in this process. It wakes each when its machine has news."""

    def __init__(self, hints: Hints) -> None:
        self._links: dict[str, set[DaemonLink]] = defaultdict(set)
        hints.listen(MachineConcerned, lambda hint: self._notify(hint.machine_id))
        hints.listen(Resync, lambda _: self._notify(*self._links))
        hints.listen(PipeWanted, self._ask_for_pipe)
        hints.listen(RunExpected, self._expect)

    @property
    def count(self) -> int:
        return sum(map(len, self._links.values()))

    @contextmanager
    def connect(self, machine_id: str, link: DaemonLink) -> Iterator[None]:
        self._links[machine_id].add(link)
        try:
            yield
        finally:
            self._links[machine_id].remove(link)

    def _notify(self, *machine_ids: str) -> None:
        for machine_id in machine_ids:
            for link in self._links.get(machine_id, ()):
                link.due.set()

    def _ask_for_pipe(self, wanted: PipeWanted) -> None:
        frame = OpenPipe(preview_id=wanted.preview_id, pipe_id=wanted.pipe_id)
        for link in self._links.get(wanted.machine_id, ()):
            link.wanted_pipes.put_nowait(frame)

    def _expect(self, run: RunExpected) -> None:
        for link in self._links.get(run.machine_id, ()):
            link.expect(run)


@router.websocket("/link")
async def link_daemon(socket: WebSocket, backend: CurrentBackend) -> None:
    with suppress(WebSocketDisconnect):  # The daemon dials again.
        await accept(socket)
        try:
            await _serve(socket, backend.database)
        except Refused as refused:
            fields = {"code": refused.code, "message": storable(refused.message)}
            await send(socket, Refusal.model_validate(fields).model_dump_json())
        except STORE_AWAY:
            await send(socket, _STORE_AWAY.model_dump_json())
    await close(socket)


async def _serve(socket: WebSocket, database: Database) -> None:
    secret = secret_of(socket)
    machine = await database.read(secret.workspace_id, lambda tx: authenticate_machine(tx, secret))
    link = DaemonLink(socket, database, secret)
    await link.greet()
    open_links: OpenLinks = socket.app.state.open_links
    try:
        with open_links.connect(machine.id, link):
            await link.serve()
    finally:
        with suppress(Refused):  # The link has passed to another socket, or been revoked.
            await link.release()


@router.post("/runs/{run_id}/steer", tags=["runs"])
async def steer_run(caller: Participant, run_id: str, _: Empty | None = None) -> Run:
    return await caller.write(steering.steer_run, run_id)


@router.post("/runs/{run_id}/continue", tags=["runs"])
async def continue_run(caller: Participant, run_id: str, on: Continuation) -> Run:
    return await caller.write(continuing.continue_run, run_id, on)


@router.post("/conversations/{conversation_id}/typing", status_code=204, tags=["routing"])
async def note_typing(
    caller: Writer, backend: CurrentBackend, conversation_id: str, draft: Draft
) -> None:
    """Warm the engines of the agents that this draft would wake. Nobody else is told of it."""
    backend.database.hints.publish(*await caller.read(runs_expected_from, conversation_id, draft))
