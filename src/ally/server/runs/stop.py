"""Stopping a run short of its reply. Each way of ending one says why."""

from typing import Any

from sqlalchemy import ColumnElement

from ally.protocol.inbox import InboxKind
from ally.protocol.runs import Failure, Run, RunState
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.entries import notify
from ally.server.core.errors import Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs.approvals import drop_approvals
from ally.server.runs.notices import WITHDRAWN, post_run_notice
from ally.server.runs.queries import access_run, runs_where, show_run
from ally.server.runs.states import change_run, requeue_run
from ally.server.runs.tables import LIVE, RunRecord, runs


def cancel_run(tx: Transaction, actor: Actor, run_id: str) -> Run:
    """It takes effect at once; the daemon ends the engine when it hears. A run ends only once."""
    run = access_run(tx, actor, run_id)
    if actor.member_id not in (run.originator_id, access_agent(tx, run.agent_id).owner_id):
        raise Forbidden("not_yours", "Only the agent's owner, or whoever asked, can stop a run.")
    if run.state in LIVE:
        person = access_member(tx, actor.member_id).handle
        post_run_notice(tx, run, RunState.CANCELLED, person=person)
        run = _end(tx, run, RunState.CANCELLED)
    return show_run(run)


def withdraw_run(tx: Transaction, run: RunRecord) -> RunRecord:
    post_run_notice(tx, run, WITHDRAWN)
    return _end(tx, run, RunState.CANCELLED)


def expire_run(tx: Transaction, run: RunRecord) -> RunRecord:
    _report(tx, run, RunState.EXPIRED)
    return _end(tx, run, RunState.EXPIRED)


def interrupt_run(tx: Transaction, run: RunRecord) -> None:
    """Its engine is stopped, and it is queued again. A result that is on its way still counts."""
    drop_approvals(tx, run)
    requeue_run(tx, run)


def drop_broadcasts(tx: Transaction, *which: ColumnElement[bool]) -> None:
    """For machines whose link has ended. Each broadcast's delivery shows this, with no notice."""
    waiting = (runs.c.state == RunState.QUEUED, runs.c.best_effort, runs.c.started_at.is_(None))
    for run in runs_where(tx, *waiting, *which):
        drop_run(tx, run, RunState.EXPIRED)


def drop_run(tx: Transaction, run: RunRecord, state: RunState) -> None:
    """With no notice: for one that never began, and whose end is on record elsewhere."""
    _end(tx, run, state)


def fail_run(
    tx: Transaction, run: RunRecord, failure: Failure, notice: str | None = None, **blanks: str
) -> RunRecord:
    _report(tx, run, notice or failure, **blanks)
    return _end(tx, run, RunState.FAILED, failure=failure)


def told_of_failure(tx: Transaction, run: RunRecord) -> tuple[str, str]:
    """Whoever asked, and the owner, who can mend it."""
    return run.originator_id, access_agent(tx, run.agent_id).owner_id


def _report(tx: Transaction, run: RunRecord, code: str, **blanks: str) -> None:
    about = {"message_id": post_run_notice(tx, run, code, **blanks).id, "run_id": run.id}
    conversation = load_conversation(tx, run.conversation_id)
    notify(tx, told_of_failure(tx, run), InboxKind.FAILED_RUN, conversation, run.agent_id, **about)


def _end(tx: Transaction, run: RunRecord, state: RunState, **changes: Any) -> RunRecord:
    drop_approvals(tx, run)
    return change_run(tx, run, state=state, **changes)
