"""Giving an ended run another attempt in its session: after a late yes, or to **Continue**."""

from dataclasses import replace

from ally.protocol.inbox import InboxKind
from ally.protocol.runs import Lapse, RunState
from ally.server.agents.queries import access_agent
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.core.transaction import Transaction
from ally.server.runs.permissions import is_still_allowed
from ally.server.runs.sessions.current import load_session
from ally.server.runs.states import requeue_run
from ally.server.runs.tables import RunRecord, runs
from ally.server.runs.workdirs import workdir_for


def reopen_run(tx: Transaction, run: RunRecord) -> RunRecord:
    """Queue an ended run again. What it said and did stays, and its failure is dealt with."""
    failure = (inbox_entries.c.run_id == run.id, inbox_entries.c.kind == InboxKind.FAILED_RUN)
    mark_entries_done(tx, *failure)
    run = tx.change(runs, run, failure=None, reply_id=None, ended_at=None)
    return requeue_run(tx, run, crashes=0, quota_waits=0, best_effort=False)


def obstacle_to_reopening(tx: Transaction, run: RunRecord) -> Lapse | None:
    """What has changed, so that a run which has begun cannot go on where it stopped."""
    agent, session = access_agent(tx, run.agent_id), load_session(tx, run.session_id or "")
    if not run.resumable:
        return Lapse.TASK
    if run.workdir and run.workdir.project_id != agent.project_id:  # Its agent has moved.
        return Lapse.SESSION
    is_allowed = is_still_allowed(tx, replace(run, state=RunState.QUEUED))
    if not is_allowed or workdir_for(tx, agent, run) != run.workdir:
        return Lapse.PERMISSION
    is_there = session.conversation_id == run.conversation_id and not session.archived
    fits = session.engine is agent.engine and session.public <= agent.public
    return None if is_there and fits else Lapse.SESSION
