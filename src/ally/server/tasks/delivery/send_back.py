"""Sending a task back to its agent for a failed check or a conflict, or blocking it for people."""

from dataclasses import replace

from ally.protocol.entries import Action, Entry, Status
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import Outsider, OutsideSource
from ally.protocol.runs import RunState
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import agents
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.queries import access_member
from ally.server.runs import end
from ally.server.runs.end import end_run
from ally.server.runs.posting.post import Relayed
from ally.server.runs.queries import load_run, runs_where
from ally.server.runs.tables import runs
from ally.server.tasks.access import has_agent, load_task
from ally.server.tasks.branches.queries import copies_of, owner_of
from ally.server.tasks.branches.tables import BranchRecord, SubmissionRecord, submissions
from ally.server.tasks.dependencies import waiting_for
from ally.server.tasks.follow_ups import tell_assignee
from ally.server.tasks.planner import tell_planner
from ally.server.tasks.record import add_own_entry
from ally.server.tasks.status import enter_status
from ally.server.tasks.tables import TaskRecord
from ally.server.tasks.tell_source import tell_source_of_block
from ally.server.tasks.watching import tell_watchers

MOST_FILES = 50
# A check or a conflict there is nobody's word. Its run has the terms of the task's assignment.
THE_FORGE = Outsider(source=OutsideSource.FORGE, name="forge", trusted=True)


def send_back(
    tx: Transaction,
    branch: BranchRecord,
    entry: Entry,
    submission: SubmissionRecord | None,
    outsider: Outsider | None = None,
) -> bool:
    """Wake a task's agent with an entry that says what to mend, and say whether there is one.

    The submission goes on by itself once the agent's run has ended. Work that an outsider
    asked for is mended on the same terms, and never in the owner's session.
    """
    task = load_task(tx, branch.task_id)
    if task.status is Status.CANCELLED or not has_agent(tx, task):
        return False
    if task.status is not Status.IN_PROGRESS:
        entry = entry.model_copy(update={"status": Status.IN_PROGRESS})
        task = take_status(tx, task, Status.IN_PROGRESS)
    tx.execute(submissions.delete().filter_by(id=task.id))
    if submission and submission.run_id:
        outsider = load_run(tx, submission.run_id).lineage.outsider or outsider
    if tell_assignee(tx, task, entry, None, relayed=Relayed(outsider)) and submission:
        tx.add(submissions, replace(submission, run_id=None, rounds=submission.rounds + 1))
    return True


def return_to(tx: Transaction, branch: BranchRecord, person_id: str) -> SubmissionRecord | None:
    """The submission that brings finished work back to this person, once it is mended."""
    task = load_task(tx, branch.task_id)
    if task.status not in (Status.IN_REVIEW, Status.DONE) or task.assignee_id is None:
        return tx.lookup(SubmissionRecord, submissions, id=task.id)
    reviewer_id = task.reviewer_id if branch.parent_id else person_id
    return SubmissionRecord(
        task.id, branch.id, task.assignee_id, None, Status.IN_REVIEW, reviewer_id
    )


def block(
    tx: Transaction, branch: BranchRecord, entry: Entry, reason: Phrase, why: str = ""
) -> None:
    """Block a task for what its agent cannot mend, and tell its planner, people and source."""
    owner = access_member(tx, owner_of(tx, branch))
    message = add_own_entry(tx, entry.model_copy(update={"status": Status.BLOCKED}))
    task = load_task(tx, branch.task_id)
    submission = tx.lookup(SubmissionRecord, submissions, id=task.id)
    task = take_status(tx, task, Status.BLOCKED, message, reason.say(owner.language, why=why))
    told = tell_planner(tx, task, Action.SUBTASK_CHANGED)
    also = None if told else owner.id
    tell_watchers(tx, task, InboxKind.BLOCKER, message, but=(told,), also=also)
    if submission and submission.run_id:
        tell_source_of_block(tx, load_run(tx, submission.run_id), task)


def take_status(
    tx: Transaction,
    task: TaskRecord,
    status: Status,
    message: MessageRecord | None = None,
    reason: str = "",
) -> TaskRecord:
    """Move a task to an open status. If it was done, what waits for it goes on waiting."""
    for waiting in waiting_for(tx, task) if task.status is Status.DONE else []:
        _drop_queued_start(tx, waiting)
    return enter_status(tx, task, status, message, reason)


def where_its_agent_works(tx: Transaction, branch: BranchRecord) -> BranchRecord:
    """Find a branch's copy in the clone of its task's agent. With none, it is the branch itself."""
    assignee = agents_where(tx, agents.c.id == load_task(tx, branch.task_id).assignee_id)
    theirs = {each.project_id for each in assignee}
    return next((each for each in copies_of(tx, branch) if each.project_id in theirs), branch)


def _drop_queued_start(tx: Transaction, task: TaskRecord) -> None:
    """Drop the queued run of a task's assignee, because its blocker is no longer done.

    The assignee is woken again once it is. Other agents' runs and jobs are left alone.
    """
    own = (runs.c.task_id == task.id, runs.c.agent_id == task.assignee_id, runs.c.job.is_(None))
    for run in runs_where(tx, *own, runs.c.state == RunState.QUEUED, runs.c.started_at.is_(None)):
        end_run(tx, run.id, end.DROPPED)
