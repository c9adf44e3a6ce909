"""Serving errands: a few at once, each within a time limit, and each with one answer."""

import asyncio
import traceback
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from uuid import uuid4

import structlog
from pydantic import BaseModel

from ally.concurrency import cancel_all
from ally.daemon.core.clock import Clock
from ally.daemon.core.errors import AttemptEnded
from ally.daemon.core.redaction import Redactor, clip
from ally.daemon.core.server_client import ServerClient
from ally.daemon.errands.failures import TRY_DOCTOR, explain
from ally.daemon.errands.handlers import HANDLERS
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.errands.places import Place
from ally.daemon.extensions.store import secrets_to_hide
from ally.daemon.forges.connections import Connections
from ally.daemon.forges.interface import ForgeFailed
from ally.daemon.hosting.processes import ProcessGroup
from ally.daemon.previews.supervisor import Supervisor
from ally.errors import DaemonError
from ally.home import Home
from ally.protocol.errands.branches import (
    CheckBranch,
    CleanBranch,
    InspectBranch,
    LandBranch,
    MergeIntoBranch,
    PrepareBranch,
    PushBranch,
)
from ally.protocol.link import MAX_FRAME_BYTES
from ally.protocol.link.frames import Errand, ErrandDone, ErrandFailed
from ally.protocol.workdirs import Selector

log = structlog.get_logger()

AT_ONCE = 4
LONG_AT_ONCE = 2
MAX_OPEN = 64
# The wait for a place counts. The rest of the server's own wait is for ending processes.
ERRAND_SECONDS = 35
# Nobody waits for a chore, so none is turned away.
CHORE_SECONDS = 1800
_CHORES = PrepareBranch | InspectBranch | MergeIntoBranch | CleanBranch | CheckBranch | LandBranch
# An answer can be lost with its socket, so the latest are kept for the server's repeats.
KEPT_ANSWERS = 16

Answer = ErrandDone | ErrandFailed


class ErrandRunner:
    """Runs errands. One outlives its socket, so that a lost link leaves nothing half done."""

    def __init__(
        self,
        home: Home,
        secrets: Sequence[str],
        clock: Clock,
        server: ServerClient,
        previews: Supervisor,
        forges: Connections,
        wait_for_exits: Callable[[Selector], Awaitable[None]],
    ) -> None:
        self._wait_for_exits = wait_for_exits
        self._forges = forges
        self._previews = previews
        self._server = server
        self._clock = clock
        self._home = home
        self._secrets = secrets
        self._places = asyncio.Semaphore(AT_ONCE)
        self._chore_places = asyncio.Semaphore(AT_ONCE)
        self._long_places = asyncio.Semaphore(LONG_AT_ONCE)
        self._tasks: dict[asyncio.Task[None], Errand] = {}
        self._senders: dict[str, Callable[[Answer], None]] = {}
        self._answered: deque[Answer] = deque(maxlen=KEPT_ANSWERS)

    @property
    def _redactor(self) -> Redactor:
        return Redactor([*self._secrets, *secrets_to_hide(self._home)])

    def take(self, errand: Errand, send: Callable[[Answer], None]) -> None:
        """Begin an errand. A repeat does not run again, and gets the first one's answer."""
        for answer in self._answered:
            if answer.errand_id == errand.errand_id:
                send(answer)
                return
        if errand.errand_id in self._senders:
            self._senders[errand.errand_id] = send
            return
        urgent = sum(not _is_chore(each) for each in self._tasks.values())
        if urgent >= MAX_OPEN and not _is_chore(errand):
            sentence = "The machine has too much to do. Try again in a moment."
            send(self._failed(errand, "machine_busy", sentence))
            return
        self._senders[errand.errand_id] = send
        task = asyncio.create_task(self._serve(errand))
        self._tasks[task] = errand
        task.add_done_callback(self._tasks.pop)

    async def shut_down(self) -> None:
        await cancel_all(*self._tasks)

    async def _serve(self, errand: Errand) -> None:
        """Run an errand, end its processes, and then send the answer.

        An engine holds its session until it exits, so the answer waits for that, as the errand does
        for the engine of a run that has just ended.
        """
        await self._wait_for_exits(errand.request.workdir)
        processes = ProcessGroup(uuid4().hex)
        try:
            answer = await self._answer(errand, processes)
        finally:
            if processes.has_begun:
                await processes.end()
        if _is_chore(errand):
            self._answered.append(answer)
        self._senders.pop(errand.errand_id)(answer)

    async def _answer(self, errand: Errand, processes: ProcessGroup) -> Answer:
        seconds: float = CHORE_SECONDS if _is_chore(errand) else ERRAND_SECONDS
        seconds += errand.request.extra_seconds
        place = Place(self._chore_places if _is_slow(errand) else self._places, self._long_places)
        shared = self._redactor, self._clock, self._server, self._previews, self._forges
        context = ErrandContext(self._home, processes, *shared, place.long_command, place.in_turn)
        try:
            async with place.taken(seconds):
                reply = await HANDLERS[type(errand.request)](context, errand.request)
            return self._done(errand, reply)
        except ErrandRefused as refused:
            return self._failed(errand, refused.code, str(refused))
        except ForgeFailed as failed:
            return self._failed(errand, failed.fault.value, str(failed))
        except AttemptEnded as ended:
            return self._failed(errand, *explain(ended))
        except DaemonError as error:
            return self._failed(errand, "daemon_error", str(error))
        except TimeoutError:
            sentence = f"The machine did not finish in {seconds:g} seconds. {TRY_DOCTOR}"
            return self._failed(errand, "timed_out", sentence)
        except Exception as error:  # noqa: BLE001 - a bug costs one errand, not the daemon
            log.error("errand broke", trace=self._redactor.text(traceback.format_exc()))
            sentence = f"The daemon met a {type(error).__name__}. Its log has the details."
            return self._failed(errand, "daemon_error", sentence)

    def _done(self, errand: Errand, reply: BaseModel) -> ErrandDone:
        hidden = self._redactor.model(reply).model_dump(mode="json")
        done = ErrandDone(errand_id=errand.errand_id, reply=hidden)
        if len(done.model_dump_json().encode()) > MAX_FRAME_BYTES:
            sentence = "The answer is too large to send. Read it on the machine itself."
            raise ErrandRefused("too_large", sentence)
        return done

    def _failed(self, errand: Errand, code: str, sentence: str) -> ErrandFailed:
        message = clip(self._redactor.text(sentence), 4000)
        return ErrandFailed(errand_id=errand.errand_id, code=code, message=message)


def _is_slow(errand: Errand) -> bool:
    return _is_chore(errand) or errand.request.extra_seconds > 0


def _is_chore(errand: Errand) -> bool:
    request = errand.request
    return isinstance(request, _CHORES) or (isinstance(request, PushBranch) and request.unasked)
