"""Ending a run without a reply, and letting its task and its schedule know."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

import structlog

from ally.protocol.runs import Failure, Run
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.queries import access_agent
from ally.server.core.errors import STORE_AWAY
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs import stop
from ally.server.runs.notices import SERVER_ERROR
from ally.server.runs.queries import access_run, load_run
from ally.server.runs.tables import LIVE, RunRecord, runs
from ally.server.tasks.schedules.fire import after_firing, miss_firing
from ally.server.tasks.stall import after_end

log = structlog.get_logger(__name__)


def cancel_run(tx: Transaction, actor: Actor, run_id: str) -> Run:
    was_live = access_run(tx, actor, run_id).state in LIVE
    shown = stop.cancel_run(tx, actor, run_id)
    if was_live:
        follow_up(tx, load_run(tx, run_id), by_a_person=True)
    return shown


def withdraw_run(tx: Transaction, run: RunRecord) -> None:
    follow_up(tx, stop.withdraw_run(tx, run))


def fail_run(tx: Transaction, run: RunRecord, failure: Failure) -> None:
    follow_up(tx, stop.fail_run(tx, run, failure))


def expire_run(tx: Transaction, run: RunRecord) -> None:
    if not run.schedule or run.started_at:
        follow_up(tx, stop.expire_run(tx, run))
    elif (agent := access_agent(tx, run.agent_id)).online and not agent.paused:
        # A firing that only waits its turn is not missed, unless its machine goes away too.
        tx.change(runs, run, expires_at=tx.later(tx.settings.catch_up_seconds))
        alert_machine(tx, run.machine_id)
    else:
        miss_firing(tx, run)


def follow_up(tx: Transaction, run: RunRecord, *, by_a_person: bool = False) -> None:
    """For a run that has just ended."""
    after_end(tx, run, by_a_person=by_a_person)
    after_firing(tx, run)


def contained(tx: Transaction, run: RunRecord) -> AbstractContextManager[None]:
    """A fault of ours fails the one run that meets it, and not its machine's whole link."""

    def fail() -> None:
        if run.state in LIVE:
            stop.fail_run(tx, run, Failure.CRASHED, SERVER_ERROR)

    return failing_alone(tx, fail, run_id=run.id)


@contextmanager
def failing_alone(tx: Transaction, instead: Callable[[], object], **ids: str) -> Iterator[None]:
    """A fault of ours undoes the block. One of the store passes, and all is tried again."""
    try:
        with tx.savepoint():
            yield
    except (*STORE_AWAY, OSError):
        raise
    except Exception:
        log.exception("work failed in the server", **ids)
        instead()
