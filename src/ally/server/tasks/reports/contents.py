"""Finding what a report lists, before it is worded for a person or for an agent."""

from datetime import datetime

from sqlalchemy import ColumnElement, select

from ally.protocol.entries import Status
from ally.protocol.messages import MessageKind
from ally.protocol.runs import Purpose, RunState
from ally.protocol.workdirs import UNDELIVERED
from ally.server.chat.messages.access import select_anywhere
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.planner import broad
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.queries import runs_where
from ally.server.runs.routing.tables import decisions
from ally.server.runs.tables import RunRecord, runs
from ally.server.tasks.access import NewestTasks, newest_tasks
from ally.server.tasks.reports.subjects import STUCK, Subject
from ally.server.tasks.reports.wording import LISTED
from ally.server.tasks.tables import CLOSED, tasks


class ReportContents:
    """Each list has the newest first. Its messages have passed the read gate."""

    def __init__(self, tx: Transaction, actor: Actor, subject: Subject, since: datetime) -> None:
        self._tx, self._actor, self._subject, self._since = tx, actor, subject, since
        self._ended = runs_where(tx, subject.runs, runs.c.ended_at >= since)[::-1]

    def finished_tasks(self) -> NewestTasks:
        return self._closed_lately(Status.DONE)

    def cancelled_tasks(self) -> NewestTasks:
        return self._closed_lately(Status.CANCELLED)

    def unmerged_tasks(self) -> NewestTasks:
        return self._tasks(broad(tasks.c.status.in_(CLOSED)), tasks.c.delivery.in_(UNDELIVERED))

    def tasks_in_progress(self) -> NewestTasks:
        going = tasks.c.status.in_((Status.IN_PROGRESS, Status.IN_REVIEW))
        return self._tasks(going, ~tasks.c.stalled)

    def stuck_tasks(self) -> NewestTasks:
        return self._tasks(STUCK)

    def replies(self) -> list[MessageRecord]:
        """The results of the runs outside tasks: each one's reply, or else what it sent."""
        own = [run for run in self._ended if not run.task_id and run.purpose is not Purpose.REVIEW]
        silent = [run.id for run in own if run.reply_id is None]
        sent = messages.c.run_id.in_(silent) & (messages.c.kind == MessageKind.TEXT)
        return self._messages(messages.c.id.in_([run.reply_id for run in own]) | sent)

    def reviews(self) -> list[MessageRecord]:
        replies = [run.reply_id for run in self._ended if run.purpose is Purpose.REVIEW]
        lately = messages.c.created_at >= self._since
        on_tasks = select(messages.c.id).where(
            messages.c.entry.is_not(None),
            messages.c.kind == MessageKind.REVIEW,
            lately,
            self._covers(messages.c.conversation_id),
        )
        return self._messages(messages.c.id.in_([*self._tx.scalars(on_tasks), *replies]), lately)

    def open_questions(self) -> list[MessageRecord]:
        asked = select(decisions.c.id).where(self._covers(decisions.c.task_id))
        return self._messages(messages.c.id.in_(asked))

    def failed_runs(self) -> list[RunRecord]:
        return [run for run in self._ended if run.state is RunState.FAILED]

    def waiting_runs(self) -> list[RunRecord]:
        waiting = runs.c.state == RunState.WAITING_FOR_APPROVAL
        return runs_where(self._tx, self._subject.runs, waiting)[::-1]

    def _closed_lately(self, status: Status) -> NewestTasks:
        lately = select(messages.c.id).where(
            messages.c.id == tasks.c.status_message_id, messages.c.created_at >= self._since
        )
        delivered = tasks.c.delivery.is_(None) | tasks.c.delivery.not_in(UNDELIVERED)
        changed = tasks.c.updated_at >= self._since  # It follows, and an index has it.
        return self._tasks(tasks.c.status == status, changed, lately.exists(), delivered)

    def _covers(self, task_id: ColumnElement[str]) -> ColumnElement[bool]:
        return select(tasks.c.id).where(tasks.c.id == task_id, self._subject.tasks).exists()

    def _tasks(self, *which: ColumnElement[bool]) -> NewestTasks:
        return newest_tasks(self._tx, LISTED, self._subject.tasks, *which)

    def _messages(self, *which: ColumnElement[bool]) -> list[MessageRecord]:
        query = select_anywhere(self._tx, self._actor).where(~messages.c.deleted, *which)
        return self._tx.all(MessageRecord, query.order_by(messages.c.created_at.desc()))
