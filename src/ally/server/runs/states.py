"""The one way in which a run changes, so that its event and its agent's state never lag."""

from typing import Any, Literal

from sqlalchemy import bindparam, select

from ally.protocol.agents import AgentState
from ally.protocol.events import RunEvent
from ally.protocol.runs import RunState
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.queries import access_agent
from ally.server.agents.state import set_activity
from ally.server.core.events.log import Audience, append_event
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.runs.queries import show_run
from ally.server.runs.tables import LIVE, RunRecord, runs

# The first that any of its runs is in gives an agent its state.
_ACTIVITY = {
    RunState.WAITING_FOR_APPROVAL: AgentState.WAITING,
    RunState.RUNNING: AgentState.WORKING,
    RunState.WAITING_FOR_QUOTA: AgentState.QUEUED,
    RunState.QUEUED: AgentState.QUEUED,
}

_LIVE_STATES = Prepared(
    select(runs.c.state)
    .where(runs.c.agent_id == bindparam("agent_id"), runs.c.state.in_(LIVE))
    .distinct()
)


def add_run(tx: Transaction, run: RunRecord) -> RunRecord:
    return _announce(tx, "run.created", tx.add(runs, run))


def change_run(tx: Transaction, run: RunRecord, **changes: Any) -> RunRecord:
    if run.state in LIVE and changes.get("state", run.state) not in LIVE:
        changes |= {"ended_at": tx.now, "waits_for": None}
    return _announce(tx, "run.updated", tx.change(runs, run, **changes))


def requeue_run(tx: Transaction, run: RunRecord, **changes: Any) -> RunRecord:
    expires_at = tx.later(tx.settings.wake_seconds)
    queued = {"state": RunState.QUEUED, "not_before": None, "expires_at": expires_at}
    return change_run(tx, run, **queued, **changes)


def _announce(
    tx: Transaction, kind: Literal["run.created", "run.updated"], run: RunRecord
) -> RunRecord:
    append_event(tx, RunEvent(type=kind, data=show_run(run)), Audience(run.home_id))
    alert_machine(tx, run.machine_id)
    states = tx.scalars(_LIVE_STATES, agent_id=run.agent_id)
    activity = next((_ACTIVITY[state] for state in _ACTIVITY if state in states), AgentState.IDLE)
    set_activity(tx, access_agent(tx, run.agent_id), activity)
    return run
