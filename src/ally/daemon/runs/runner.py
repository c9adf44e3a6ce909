"""The attempts that a daemon is running, and the server's orders to them."""

import asyncio

import structlog

from ally.concurrency import wait_for_all
from ally.daemon.commands.process import all_commands
from ally.daemon.core.errors import AttemptEnded
from ally.daemon.core.folders import remove_tree
from ally.daemon.core.redaction import Redactor
from ally.daemon.engines.slot import slots_left_behind
from ally.daemon.runs.attempt import Attempt, SharedServices, processes_of
from ally.daemon.runs.awake import kept_awake
from ally.daemon.runs.outbox import Outbox
from ally.daemon.runs.worktree_setup import save_work
from ally.daemon.workdirs import resolve_workdir
from ally.home import Home
from ally.protocol.link.orders import Resolve, Start, Steer, Warm
from ally.protocol.link.updates import Failed, Interrupted, Interruption, NotCommitted
from ally.protocol.runs import Failure, NoAnswer, RunState
from ally.protocol.workdirs import Provider, Selector

log = structlog.get_logger()


async def reap(home: Home, outbox: Outbox) -> None:
    """End the processes that an earlier daemon left running, and remove its runs' folders."""
    set_ups = [processes_of(home, attempt_id) for attempt_id in outbox.unended()]
    for processes in [*slots_left_behind(home), *set_ups, all_commands(home)]:
        await processes.end()
    await asyncio.to_thread(remove_tree, home.runs)


async def publish_reaped(home: Home, outbox: Outbox, redactor: Redactor) -> None:
    for attempt_id in outbox.unended():
        await _rescue_work(home, outbox, attempt_id, redactor)
        ending = Interrupted(cause=Interruption.CRASH, detail="The daemon ended without warning.")
        outbox.append(attempt_id, ending)
        log.warning("attempt reaped", attempt_id=attempt_id)


async def _rescue_work(home: Home, outbox: Outbox, attempt_id: str, redactor: Redactor) -> None:
    """Commit the worktree of an attempt that a crash cut short.

    What cannot be committed now stays in the worktree, for the next attempt.
    """
    if (selector := outbox.workdir_of(attempt_id)) and selector.provider == Provider.WORKTREE:
        try:
            saved = await save_work(await asyncio.to_thread(resolve_workdir, home, selector))
        except AttemptEnded as ended:
            saved = NotCommitted(detail=str(ended))
        if saved:
            outbox.append(attempt_id, redactor.model(saved))


async def _run_awake(attempt: Attempt, after: list[asyncio.Task[None]]) -> None:
    with kept_awake():
        await wait_for_all(after)
        await attempt.run()


class Runner:
    """Starts attempts, and passes the server's orders on to them.

    It queues nothing: the server keeps the queue, and keeps to the machine's capacity.
    """

    def __init__(self, shared: SharedServices, machine_id: str) -> None:
        self._shared = shared
        self._machine_id = machine_id
        self._attempts: dict[str, Attempt] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._faults: asyncio.Queue[BaseException] = asyncio.Queue()

    async def supervise(self) -> None:
        """Wait until an attempt fails to store its ending, and raise its error."""
        raise await self._faults.get()

    def start(self, start: Start, lease_seconds: float) -> None:
        to_rescue = None if start.reviewed else start.workdir
        if not self._shared.outbox.begin(self._machine_id, start.attempt_id, to_rescue):
            return
        attempt = self._attempts[start.attempt_id] = Attempt(self._shared, start, lease_seconds)
        running = _run_awake(attempt, after=self._exiting(start.workdir))
        task = asyncio.create_task(running, name=start.attempt_id)
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    def warm(self, order: Warm, lease_seconds: float) -> None:
        """Have an engine started ahead, unless its session is at work."""
        at_work = (each.start for each in self._attempts.values() if not each.publisher.has_ended)
        if all(start.session_id != order.session_id for start in at_work):
            self._shared.pool.warm(order, lease_seconds, after=self._exiting(order.workdir))

    async def wait_for_exits(self, workdir: Selector) -> None:
        await wait_for_all(self._exiting(workdir))

    def refuse(
        self, attempt_id: str, sentence: str, failure: Failure = Failure.ENGINE_ERROR
    ) -> None:
        if self._shared.outbox.begin(self._machine_id, attempt_id):
            ending = Failed(failure=failure, detail=sentence)
            self._shared.outbox.append(attempt_id, ending)

    def stop(self, attempt_id: str, state: RunState | None = None) -> None:
        if attempt := self._attempts.get(attempt_id):
            attempt.stop(Interruption.STOPPED, state)

    def resolve(self, order: Resolve) -> None:
        if attempt := self._attempts.get(order.attempt_id):
            attempt.publisher.resolve(
                order.key, NoAnswer(overdue=order.overdue) if order.unanswered else order.answer
            )

    def steer(self, order: Steer) -> None:
        if attempt := self._attempts.get(order.attempt_id):
            attempt.steer(order)

    def renew(self, asked_at: float) -> None:
        for attempt in self._attempts.values():
            attempt.lease.renew(asked_at)

    async def shut_down(self) -> None:
        for attempt in self._attempts.values():
            attempt.stop(Interruption.SHUTDOWN)
        await wait_for_all(self._tasks)

    def _exiting(self, workdir: Selector) -> list[asyncio.Task[None]]:
        """The ended attempts in a workdir, whose engines may still hold their sessions."""
        attempts = ((task, self._attempts[task.get_name()]) for task in self._tasks)
        return [
            task
            for task, attempt in attempts
            if attempt.publisher.has_ended and attempt.start.workdir == workdir
        ]

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        del self._attempts[task.get_name()]
        if not task.cancelled() and (error := task.exception()):
            self._faults.put_nowait(error)
