"""Messages that asked something of an agent, and that no run is going to answer."""

from collections.abc import Sequence

from sqlalchemy import select

from ally.protocol.messages import Outcome
from ally.protocol.runs import RunState
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Lineage
from ally.server.runs.queries import runs_where
from ally.server.runs.routing.tables import wakes
from ally.server.runs.routing.wake import is_woken_by
from ally.server.runs.tables import RunRecord, runs

_ENDINGS = {RunState.CANCELLED: "stopped", RunState.EXPIRED: "expired", RunState.FAILED: "failed"}


def request_marks(tx: Transaction, agent_id: str, page: Sequence[MessageRecord]) -> dict[str, str]:
    """Map each unanswered request to a note, so that no agent takes it for a live one."""
    fates = {key: _ENDINGS[run.state] for key, run in _ended_runs(tx, agent_id, page).items()}
    fates |= {message.id: "held back" for message in page if _is_held(message, agent_id)}
    return {key: f"{fate}: act on it only if asked again" for key, fate in fates.items()}


def stopped_before_start(
    tx: Transaction, agent_id: str, page: Sequence[MessageRecord]
) -> list[MessageRecord]:
    """The requests whose run was stopped before it began. A task's record is not among them."""
    ended = _ended_runs(tx, agent_id, [message for message in page if message.entry is None])
    return [
        message
        for message in page
        if (run := ended.get(message.id)) and run.state is RunState.CANCELLED and not run.started_at
    ]


def _ended_runs(
    tx: Transaction, agent_id: str, page: Sequence[MessageRecord]
) -> dict[str, RunRecord]:
    """Map each message to the run that it woke, if that ended without a reply."""
    if not (asking := [message for message in page if is_woken_by(message, agent_id)]):
        return {}
    rows = select(wakes.c.message_id, wakes.c.run_id).filter_by(agent_id=agent_id)
    named = dict(tx.rows(rows.where(wakes.c.message_id.in_([each.id for each in asking]))))
    spanning = (
        runs.c.conversation_id.in_({each.conversation_id for each in asking})
        & (runs.c.first_seq <= max(each.seq for each in asking))
        & (runs.c.last_seq >= min(each.seq for each in asking))
    )
    ended = runs_where(
        tx,
        runs.c.agent_id == agent_id,
        runs.c.state.in_(_ENDINGS),
        runs.c.id.in_(named.values()) | spanning,
    )
    return {
        message.id: run
        for message in asking
        for run in ended
        if (run.id == named[message.id] if message.id in named else _spans(run, message))
    }


def _spans(run: RunRecord, message: MessageRecord) -> bool:
    """Whether a run was woken by a message that has no row in `wakes`.

    Each one that queued a run in a task has its row.
    """
    return (
        (run.task_id is None or run.started_at is not None)
        and run.conversation_id == message.conversation_id
        and run.lineage == Lineage(message.principal_id or "")
        and run.first_seq <= message.seq <= run.last_seq
    )


def _is_held(message: MessageRecord, agent_id: str) -> bool:
    return any(
        verdict.agent_id == agent_id and verdict.outcome is Outcome.BLOCKED
        for verdict in message.verdicts
    )
