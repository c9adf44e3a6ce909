"""What follows when a branch cannot be merged, or cannot be made ready for those who need it."""

from sqlalchemy import ColumnElement, select, true

from ally.protocol.entries import Action, Status
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import MessageKind
from ally.protocol.runs import Failure, Obstacle, RunState
from ally.server.agents.machines.access import load_machine
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.store import store_message
from ally.server.core.phrases import Phrase, as_text
from ally.server.core.transaction import Transaction
from ally.server.people.queries import access_member
from ally.server.runs import end
from ally.server.runs.end import end_run
from ally.server.runs.notices import BRANCH_FAILED
from ally.server.runs.queries import runs_where
from ally.server.runs.tables import runs
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.create import source_needed
from ally.server.tasks.branches.record import (
    branches_where,
    change_branch,
    chores_where,
    load_branch,
)
from ally.server.tasks.branches.tables import BranchRecord, branches, chores
from ally.server.tasks.dependencies import waiting_for
from ally.server.tasks.follow_ups import tell_assignee, tell_planner
from ally.server.tasks.record import entry_for, revise_task
from ally.server.tasks.tables import TaskRecord
from ally.server.tasks.watching import tell_watchers

MOST_FILES = 50

_CONFLICT = Phrase("It conflicts with its parent's branch in: {why}", "与父任务的分支冲突：{why}")
_UNMERGED = Phrase(
    "It could not be merged into its parent's branch. {why}", "未能合并到父任务的分支。{why}"
)


def block_on_merge(tx: Transaction, branch: BranchRecord, why: str | None = None) -> None:
    """Block a done task whose branch could not be merged into its parent's.

    With no `why` the cause is its conflicts, and its assignee is woken to resolve them.
    """
    task, files = load_task(tx, branch.task_id), [] if why else list(branch.conflicts[:MOST_FILES])
    if task.status is not Status.DONE:
        return
    language = access_member(tx, load_machine(tx, branch.machine_id).owner_id).language
    reason = (_UNMERGED if why else _CONFLICT).say(language, why=why or ", ".join(files))
    task = revise_task(
        tx, task, status=Status.BLOCKED, blocked_reason=reason, status_message_id=None
    )
    entry = entry_for(task, Action.MERGE_CONFLICT, status=task.status, files=files)
    if files:
        tell_assignee(tx, task, entry, InboxKind.BLOCKER)
    else:  # No agent can mend a machine.
        notice = store_message(
            tx, load_conversation(tx, task.id), MessageKind.ACTIVITY, "", entry=entry
        )
        tell_watchers(tx, task, InboxKind.BLOCKER, notice)
    tell_planner(tx, task, Action.SUBTASK_CHANGED)
    for waiting in waiting_for(tx, task):
        _drop_queued_start(tx, waiting)


def fail_waiting_for(
    tx: Transaction, source: BranchRecord, why: str, *, as_bundle: bool = False
) -> None:
    """Fail the runs and chores that wait for a branch which could not be made ready.

    They would otherwise ask for it again without end. Only other clones wait for a bundle.
    """
    needy = branches.c.project_id != source.project_id if as_bundle else true()
    into_needy = chores.c.branch_id.in_(select(branches.c.id).where(needy))
    _give_up(tx, (chores.c.source_id == source.id) & into_needy, why)
    related = (branches.c.origin_id == source.id) | (branches.c.parent_id == source.id)
    for taker in (
        each for each in branches_where(tx, related, needy) if source_needed(tx, each) == source
    ):
        held = (runs.c.task_id == taker.task_id, runs.c.waits_for == Obstacle.BRANCH)
        for run in runs_where(tx, *held, runs.c.machine_id == taker.machine_id):
            end_run(tx, run.id, end.failed(Failure.WORKDIR_REFUSED, BRANCH_FAILED, as_text(why)))
        if taker.head is None:
            _give_up(tx, chores.c.branch_id == taker.id, why)
            fail_waiting_for(tx, taker, why)


def _drop_queued_start(tx: Transaction, task: TaskRecord) -> None:
    """Drop the queued run of a task's assignee, because its blocker is no longer done.

    The assignee is woken again once it is. Other agents' runs and jobs are left alone.
    """
    own = (runs.c.task_id == task.id, runs.c.agent_id == task.assignee_id, runs.c.job.is_(None))
    for run in runs_where(tx, *own, runs.c.state == RunState.QUEUED, runs.c.started_at.is_(None)):
        end_run(tx, run.id, end.DROPPED)


def _give_up(tx: Transaction, which: ColumnElement[bool], why: str) -> None:
    for chore in chores_where(tx, which):
        tx.execute(chores.delete().filter_by(id=chore.id))
        if chore.source_id:
            block_on_merge(tx, change_branch(tx, load_branch(tx, chore.source_id)), why)
