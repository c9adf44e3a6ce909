"""What a daemon is to be told now, worked out from the tables each time."""

from sqlalchemy import bindparam, select

from ally.protocol.link.forges import WatchPulls
from ally.protocol.link.frames import Errand, KeepPreviews
from ally.protocol.link.orders import Resolve, Start, Steer, Stop
from ally.protocol.runs import RunState
from ally.server.agents.errands.carry import take_errands
from ally.server.agents.machines.tables import MachineRecord
from ally.server.agents.tables import agents
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.dispatch.containment import fail_run_on_error
from ally.server.dispatch.start import start_run
from ally.server.dispatch.steering import steers_for, wake_sleepers
from ally.server.runs.approvals import AWAITED, DENIED, approvals_where
from ally.server.runs.queries import load_run
from ally.server.runs.queue import next_in_line
from ally.server.runs.tables import EXECUTING, AttemptRecord, RunRecord, approvals, attempts, runs
from ally.server.tasks.delivery.chores import take_chores
from ally.server.tasks.forge.watching import pulls_to_watch
from ally.server.tasks.previews.machines import previews_to_keep

Order = Start | Stop | Resolve | Steer | Errand | KeepPreviews | WatchPulls

_HELD = select(agents.c.id).where(
    agents.c.machine_id == bindparam("machine_id"), agents.c.paused | agents.c.stopped
)
_WAITING = Prepared(
    select(runs).where(
        runs.c.state.in_((RunState.QUEUED, RunState.WAITING_FOR_QUOTA)),
        runs.c.machine_id == bindparam("machine_id"),
        runs.c.agent_id.not_in(_HELD),
    )
)


def orders_for(tx: Transaction, machine: MachineRecord, capacity: int) -> list[Order]:
    """List the orders for a machine's daemon.

    Each `Start` opens an attempt. `Stop`, `Resolve` and `Steer` only repeat the tables.
    """
    orders: list[Order] = [previews_to_keep(tx, machine)]
    orders += [*take_errands(tx, machine), *take_chores(tx, machine)]
    busy = []
    if going := tx.matching(AttemptRecord, attempts, machine_id=machine.id, open=True):
        wake_sleepers(tx, machine.id)
    for attempt in going:
        busy.append(run := load_run(tx, attempt.run_id))
        if run.state in EXECUTING:
            orders += [*_answers(tx, attempt), *steers_for(tx, attempt)]
        else:
            orders.append(Stop(attempt_id=attempt.id, state=run.state))
    queued = _startable(tx, machine) if len(busy) < capacity else []
    last_served = _last_served(tx, {run.agent_id for run in queued}) if len(queued) > 1 else {}
    while len(busy) < capacity and (chosen := next_in_line(queued, busy, last_served)):
        queued.remove(chosen)
        with fail_run_on_error(tx, chosen):
            # Read anew, since the end of a run ahead of it may have added a wake to it.
            if start := start_run(tx, load_run(tx, chosen.id), busy):
                orders.append(start)
                busy.append(load_run(tx, chosen.id))
    return [*orders, pulls_to_watch(tx, machine)]


def _answers(tx: Transaction, attempt: AttemptRecord) -> list[Order]:
    """An overdue approval stays unanswered for the request that waited, whatever is said later."""
    return [
        Resolve(
            attempt_id=attempt.id,
            key=each.key,
            answer=DENIED if each.overdue else each.answer or DENIED,
            unanswered=each.overdue or not each.decider_id,
            overdue=each.overdue,
        )
        for each in approvals_where(tx, approvals.c.attempt_id == attempt.id, ~AWAITED)
    ]


def _startable(tx: Transaction, machine: MachineRecord) -> list[RunRecord]:
    """List the machine's queued runs that could start now.

    A run that waits for a quota keeps its place ahead of its follow-ups.
    """
    found = sorted(tx.all(RunRecord, _WAITING, machine_id=machine.id), key=lambda run: run.position)
    waiting = {(run.agent_id, run.conversation_id) for run in found if run.resumes_at}
    return [
        run
        for run in found
        if run.not_before is None
        and run.expires_at > tx.now
        and (run.agent_id, run.conversation_id) not in waiting
    ]


def _last_served(tx: Transaction, agent_ids: set[str]) -> dict[str, int]:
    """The agents that have had a run started, in the order of their last one, earliest first."""
    latest = (
        select(runs.c.started_at)
        .where(runs.c.agent_id == agents.c.id, runs.c.started_at.is_not(None))
        .order_by(runs.c.position.desc())
        .limit(1)
        .scalar_subquery()
    )
    query = select(agents.c.id).where(agents.c.id.in_(agent_ids), latest.is_not(None))
    return {agent_id: rank for rank, agent_id in enumerate(tx.scalars(query.order_by(latest)))}
