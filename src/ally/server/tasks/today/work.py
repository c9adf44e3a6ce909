"""The work that concerns a person: what is running, and what has finished."""

from datetime import datetime

from sqlalchemy import func, select, tuple_

from ally.protocol.messages import Message
from ally.protocol.runs import Purpose, RunState
from ally.protocol.today import Finished, Running
from ally.server.chat.messages.access import select_anywhere
from ally.server.chat.messages.queries import messages_by_id, show_messages
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.paging import split_page
from ally.server.core.planner import broad
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.queries import show_run
from ally.server.runs.tables import EXECUTING, LIVE, RunRecord, runs
from ally.server.tasks.board import show_tasks, tasks_by_id
from ally.server.tasks.tables import CLOSED, TaskRecord, tasks
from ally.server.tasks.today.concern import Concern

MOST = 100


def list_running(tx: Transaction, actor: Actor, concern: Concern) -> tuple[list[Running], bool]:
    """List the live runs, with those at work first. Nobody waits for a digest."""
    query = select(runs).where(concern.runs, runs.c.state.in_(LIVE))
    query = query.order_by(runs.c.state.not_in(EXECUTING), runs.c.position).limit(MOST + 1)
    found, has_more = split_page(tx.all(RunRecord, query), MOST)
    live = [run for run in found if run.purpose is not Purpose.DIGEST]
    known = tasks_by_id(tx, actor, (run.task_id for run in live))
    requests = _requests_of(tx, actor, [run for run in live if run.job is None])

    def row(run: RunRecord) -> Running:
        task = known.get(run.task_id or "")
        return Running(
            task_id=task.id if task else None,
            task=task,
            run=show_run(run),
            message=None if task else requests.get(run.id),
        )

    return [row(run) for run in live], has_more


def list_finished(
    tx: Transaction, actor: Actor, concern: Concern, since: datetime
) -> tuple[list[Finished], bool]:
    """List the tasks that were closed and the answers that were given, newest first."""
    closed, answered = _closed_tasks(tx, concern, since), _answered_runs(tx, concern, since)
    ids = [*(task.status_message_id for task, _ in closed), *(run.reply_id for run in answered)]
    said = messages_by_id(tx, actor, ids)
    shown = show_tasks(tx, [task for task, _ in closed])
    rows = [
        Finished(
            task_id=task.id,
            task=task,
            run=None,
            message=said.get(record.status_message_id or ""),
            finished_at=closed_at,
        )
        for task, (record, closed_at) in zip(shown, closed, strict=True)
    ]
    rows += [
        Finished(task_id=None, task=None, run=show_run(run), message=reply, finished_at=ended_at)
        for run in answered
        if (reply := said.get(run.reply_id or "")) and (ended_at := run.ended_at)
    ]
    return split_page(sorted(rows, key=lambda row: row.finished_at, reverse=True), MOST)


def has_ever_run(tx: Transaction, concern: Concern) -> bool:
    return tx.exists(select(runs.c.id).where(concern.runs, runs.c.started_at.is_not(None)))


def _requests_of(tx: Transaction, actor: Actor, live: list[RunRecord]) -> dict[str, Message]:
    """Find the last of the messages that woke each run."""
    places = {run.id: (run.conversation_id, run.last_seq) for run in live}
    at_places = tuple_(messages.c.conversation_id, messages.c.seq).in_(list(places.values()))
    # SQLite looks a pair up by its first half alone, and would walk the whole conversation.
    at_seqs = messages.c.seq.in_({run.last_seq for run in live})
    found = tx.all(MessageRecord, select_anywhere(tx, actor).where(at_places, at_seqs))
    shown = {(each.conversation_id, each.seq): each for each in show_messages(tx, found)}
    return {run_id: shown[place] for run_id, place in places.items() if place in shown}


def _closed_tasks(
    tx: Transaction, concern: Concern, since: datetime
) -> list[tuple[TaskRecord, datetime]]:
    """A subtask is part of its root's work, and is listed only for the person who did it."""
    closed_at = func.coalesce(messages.c.created_at, tasks.c.updated_at)
    whole = tasks.c.parent_id.is_(None) | (tasks.c.assignee_id == concern.person_id)
    query = (
        select(tasks, closed_at)
        .outerjoin_from(tasks, messages, messages.c.id == tasks.c.status_message_id)
        .where(concern.tasks, broad(whole), tasks.c.status.in_(CLOSED), closed_at > since)
        .where(tasks.c.updated_at > since)  # It follows, and an index has it.
        .order_by(closed_at.desc())
    )
    return [(TaskRecord(*row[:-1]), row[-1]) for row in tx.rows(query.limit(MOST + 1))]


def _answered_runs(tx: Transaction, concern: Concern, since: datetime) -> list[RunRecord]:
    """The latest answer outside any task: of each agent in each conversation, and of each job."""
    latest = (
        select(func.max(runs.c.position))
        .where(concern.runs, runs.c.ended_at > since, broad(runs.c.state == RunState.COMPLETED))
        .where(broad(runs.c.task_id.is_(None)), runs.c.reply_id.is_not(None))
        .group_by(runs.c.conversation_id, runs.c.agent_id, runs.c.job)
        .correlate(None)
    )
    query = select(runs).filter_by(workspace_id=tx.workspace_id).where(runs.c.position.in_(latest))
    return tx.all(RunRecord, query.order_by(runs.c.ended_at.desc()).limit(MOST + 1))
