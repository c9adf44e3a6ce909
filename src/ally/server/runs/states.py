"""Changing a live run, together with its event and its agent's state."""

from datetime import datetime
from typing import Literal, TypedDict, Unpack

from sqlalchemy import bindparam, select

from ally.protocol.agents import AgentState
from ally.protocol.events import RunEvent
from ally.protocol.runs import Obstacle, RunState
from ally.protocol.workdirs import Selector
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.queries import access_agent
from ally.server.agents.state import set_activity
from ally.server.core.events.log import Audience, append_event
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.runs.queries import show_run
from ally.server.runs.tables import LIVE, RunPermissions, RunRecord, runs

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


class RunChanges(TypedDict, total=False):
    """What can change in a run. Its final states are left out: only `end_run` gives those."""

    state: Literal[
        RunState.QUEUED, RunState.RUNNING, RunState.WAITING_FOR_APPROVAL, RunState.WAITING_FOR_QUOTA
    ]
    machine_id: str
    terms: RunPermissions
    maintainer_ids: tuple[str, ...]
    task_id: str | None
    task_by_person: bool
    best_effort: bool
    wakes: int
    first_seq: int
    last_seq: int
    crashes: int
    quota_waits: int
    workdir: Selector | None
    unsandboxed: bool
    waits_for: Obstacle | None
    steerable: bool
    steering: bool
    session_id: str | None
    not_before: datetime | None
    expires_at: datetime
    started_at: datetime


def add_run(tx: Transaction, run: RunRecord) -> RunRecord:
    return announce_run(tx, "run.created", tx.add(runs, run))


def change_run(tx: Transaction, run: RunRecord, **changes: Unpack[RunChanges]) -> RunRecord:
    return announce_run(tx, "run.updated", tx.change(runs, run, **changes))


def requeue_run(tx: Transaction, run: RunRecord, **changes: Unpack[RunChanges]) -> RunRecord:
    changes["state"], changes["not_before"] = RunState.QUEUED, None
    changes["expires_at"] = tx.later(tx.settings.wake_seconds)
    return change_run(tx, run, **changes)


def announce_run(
    tx: Transaction, kind: Literal["run.created", "run.updated"], run: RunRecord
) -> RunRecord:
    append_event(tx, RunEvent(type=kind, data=show_run(run)), Audience(run.home_id))
    alert_machine(tx, run.machine_id)
    states = tx.scalars(_LIVE_STATES, agent_id=run.agent_id)
    activity = next((_ACTIVITY[state] for state in _ACTIVITY if state in states), AgentState.IDLE)
    set_activity(tx, access_agent(tx, run.agent_id), activity)
    return run
