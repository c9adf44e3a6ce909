"""A machine's queue of runs: adding to it, and choosing which starts next."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from ally.protocol.runs import RunState
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Lineage
from ally.server.runs.queries import has_firing, runs_where
from ally.server.runs.states import add_run, change_run
from ally.server.runs.tables import Job, RunRecord, runs

# A prompt holds every message that woke its run, so one run takes only so many.
MOST_WAKES = 30


@dataclass(frozen=True)
class Wake:
    seq: int  # 0 for a job that no message asked for.
    chain_id: str
    lineage: Lineage
    best_effort: bool = False
    approved: bool = False
    job: Job | None = None  # With one, it joins no run, and none joins its own.
    task_id: str | None = None
    task_by_person: bool = False
    delay_seconds: float = 0


def enqueue_run(
    tx: Transaction, agent: AgentRecord, conversation: ConversationRecord, wake: Wake
) -> RunRecord:
    """Queue a run for a wake.

    The wake joins a run that has not begun instead, if both are for the same people and task.
    """
    for run in runs_where(
        tx,
        runs.c.agent_id == agent.id,
        runs.c.state == RunState.QUEUED,
        runs.c.conversation_id == conversation.id,
        runs.c.lineage == wake.lineage,
        runs.c.approved == wake.approved,
        runs.c.task_id == wake.task_id,
        runs.c.session_id.is_(None),  # It has neither begun, nor been left to an earlier session.
        runs.c.wakes < MOST_WAKES,
    ):
        if _may_join(tx, run, wake):
            return _join(tx, run, wake)
    return add_run(tx, new_run(tx, agent, conversation, wake))


def new_run(
    tx: Transaction, agent: AgentRecord, conversation: ConversationRecord, wake: Wake
) -> RunRecord:
    """The run that a wake would queue. It is not stored."""
    return RunRecord(
        id=new_id("run"),
        workspace_id=tx.workspace_id,
        position=tx.position + 1,
        agent_id=agent.id,
        machine_id=agent.machine_id,
        conversation_id=conversation.id,
        home_id=conversation.home_id,
        chain_id=wake.chain_id,
        lineage=wake.lineage,
        guest=wake.lineage.is_guest_of(agent.owner_id),
        approved=wake.approved,
        best_effort=wake.best_effort,
        task_id=wake.task_id,
        task_by_person=wake.task_by_person,
        not_before=tx.later(wake.delay_seconds) if wake.delay_seconds else None,
        job=wake.job,
        first_seq=wake.seq,
        last_seq=wake.seq,
        created_at=tx.now,
        expires_at=tx.later(tx.settings.wake_seconds),
    )


def may_merge(tx: Transaction, chain_id: str, other_id: str) -> bool:
    """Whether wakes of two chains may share a run.

    What a firing started stays in its chain, which cannot schedule more.
    """
    return chain_id == other_id or not has_firing(tx, chain_id, other_id)


def _may_join(tx: Transaction, run: RunRecord, wake: Wake) -> bool:
    if wake.job or run.job or run.steering or not may_merge(tx, run.chain_id, wake.chain_id):
        return False
    # Outside a task, a run finds its requests by its span, which must take in no other run's.
    between = select(runs.c.id).where(
        runs.c.conversation_id == run.conversation_id,
        runs.c.agent_id == run.agent_id,
        runs.c.lineage == run.lineage,
        runs.c.id != run.id,
        runs.c.task_id.is_(None) | runs.c.started_at.is_not(None),
        runs.c.first_seq < max(run.last_seq, wake.seq),
        runs.c.last_seq > min(run.first_seq, wake.seq),
    )
    return run.task_id is not None or not tx.exists(between)


def _join(tx: Transaction, run: RunRecord, wake: Wake) -> RunRecord:
    return change_run(
        tx,
        run,
        wakes=run.wakes + 1,
        first_seq=min(run.first_seq, wake.seq),
        last_seq=max(run.last_seq, wake.seq),
        task_by_person=run.task_by_person or wake.task_by_person,
        not_before=run.not_before if wake.delay_seconds else None,
        best_effort=run.best_effort and wake.best_effort,
        expires_at=tx.later(tx.settings.wake_seconds),
    )


def full_queues(tx: Transaction, machine_ids: Collection[str]) -> set[str]:
    query = (
        select(runs.c.machine_id)
        .where(runs.c.state == RunState.QUEUED, runs.c.machine_id.in_(machine_ids))
        .group_by(runs.c.machine_id)
        .having(func.count() >= tx.settings.max_queued_runs)
    )
    return set(tx.scalars(query))


def next_in_line(
    queued: Sequence[RunRecord], busy: Sequence[RunRecord], last_served: Mapping[str, int]
) -> RunRecord | None:
    """Choose the run to start next, taking turns among agents.

    It is the oldest run of the agent that has the least running, and then has waited longest for a
    turn. An agent runs once at a time in a conversation.
    """
    taken = {(run.agent_id, run.conversation_id) for run in busy}
    load = Counter(run.agent_id for run in busy)
    return min(
        (run for run in queued if (run.agent_id, run.conversation_id) not in taken),
        key=lambda run: (load[run.agent_id], last_served.get(run.agent_id, -1), run.position),
        default=None,
    )
