"""Submissions: an agent's word that a task is done, or ready for review.

It is held until the turn has ended, and the work is committed and has passed its check. So whoever
is then told sees the whole diff, and is not bothered with what the agent can mend by itself.
"""

from dataclasses import replace

from sqlalchemy import or_, select

from ally.protocol.entries import Action, Entry, Status
from ally.protocol.runs import RunState
from ally.protocol.tasks import NewReviewRequest, TaskChange
from ally.protocol.workdirs import CheckState
from ally.server.agents.queries import access_agent
from ally.server.chat.messages.store import check_text
from ally.server.core.errors import Refused
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.attempts import actor_for_run
from ally.server.runs.queries import load_run, runs_where
from ally.server.runs.tables import LIVE, RunRecord, runs
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.queries import branch_for, check_of, has_chore, load_branch
from ally.server.tasks.branches.readiness import is_idle
from ally.server.tasks.branches.record import add_chore, change_branch
from ally.server.tasks.branches.tables import BranchRecord, Chore, SubmissionRecord, submissions
from ally.server.tasks.change import change_task
from ally.server.tasks.delivery.checks import start_check
from ally.server.tasks.delivery.merged_meanwhile import close_if_merged
from ally.server.tasks.delivery.send_back import MOST_FILES, block, send_back
from ally.server.tasks.record import entry_for
from ally.server.tasks.reviews.request import prepare_review, request_review
from ally.server.tasks.status import check_no_open_subtasks, set_status
from ally.server.tasks.tables import TaskRecord
from ally.server.tasks.tell_source import tell_sources

MOST_ROUNDS = 3

_GIVEN_UP = {
    Action.CHECK_FAILED: Phrase(
        "Its check fails, and its agent has not mended that.", "检查未通过，智能体也未能修复。"
    ),
    Action.MERGE_CONFLICT: Phrase(
        "It has conflicts that its agent has not resolved.", "存在冲突，智能体未能解决。"
    ),
}
_REFUSED = Phrase(
    "Its work is ready, but could not be submitted. {why}", "工作已完成，但未能交付。{why}"
)


def branch_to_submit(tx: Transaction, actor: Actor, task: TaskRecord) -> BranchRecord | None:
    """Find the branch of an open task that this agent is assigned to, or has the worktree of."""
    assert actor.run_scope, "only an agent submits work"
    workdir = load_run(tx, actor.run_scope.run_id).workdir
    works_on_it = task.assignee_id == actor.member_id or (workdir and workdir.key == task.id)
    project_id = access_agent(tx, actor.member_id).project_id
    return branch_for(tx, task.id, project_id) if works_on_it and not task.closed else None


def submit(tx: Transaction, actor: Actor, task: TaskRecord, new: SubmissionRecord) -> TaskRecord:
    """Record a submission, unless it would be refused as things stand.

    Once a task has had a reviewer, finishing it means asking that reviewer again.
    """
    check_text(tx, new.text, may_be_empty=True)
    if new.status is Status.DONE:
        check_no_open_subtasks(tx, task)
        if task.reviewer_id:
            new = replace(new, status=Status.IN_REVIEW, reviewer_id=task.reviewer_id)
    if new.reviewer_id:
        prepare_review(tx, actor, task, new.reviewer_id)
    if earlier := tx.lookup(SubmissionRecord, submissions, id=task.id):
        message = new.commit_message or earlier.commit_message
        new = replace(new, rounds=earlier.rounds, commit_message=message)
    if task.status is not Status.IN_REVIEW:
        task = set_status(tx, actor, task, Status.IN_PROGRESS, "")
    tx.execute(submissions.delete().filter_by(id=task.id))
    tx.add(submissions, new)
    return task


def follow_run(tx: Transaction, run: RunRecord) -> None:
    """Carry on the submissions of a run that has ended. Unless it completed, they are dropped."""
    its_tasks = submissions.c.id.in_([run.task_id, run.conversation_id])
    on_task = its_tasks & (submissions.c.agent_id == run.agent_id)
    concerned = select(submissions).where(or_(submissions.c.run_id == run.id, on_task))
    for submission in tx.all(SubmissionRecord, concerned) if not run.job else []:
        if run.state is not RunState.COMPLETED and (run.started_at or not submission.run_id):
            tx.execute(submissions.delete().filter_by(id=submission.id))
        elif run.started_at:
            tx.change(submissions, submission, run_id=run.id, checked=False)
            if submission.commit_message:
                add_chore(tx, load_branch(tx, submission.branch_id), Chore.PREPARE)
        advance_submission(tx, submission.id)
    task = load_task(tx, run.task_id) if run.task_id and run.started_at else None
    if task and task.status is Status.IN_REVIEW and not tx.exists(concerned):
        close_if_merged(tx, run, task)


def advance_submission(tx: Transaction, task_id: str) -> None:
    """Take a task's submission one step further, unless it is waiting for a run or a chore."""
    submission = tx.lookup(SubmissionRecord, submissions, id=task_id)
    if submission is None or _has_to_wait(tx, submission):
        return
    task, branch = load_task(tx, task_id), load_branch(tx, submission.branch_id)
    check = check_of(tx, branch) if submission.checked else None
    if branch.conflicts:
        files = list(branch.conflicts[:MOST_FILES])
        change_branch(tx, branch, catch_up=True)
        _have_mended(tx, submission, entry_for(task, Action.MERGE_CONFLICT, files=files))
    elif not (branch.has_check and branch.has_unmerged_work):
        _complete(tx, submission)
    elif check is None or check.head != branch.head:
        tx.change(submissions, submission, checked=True)
        start_check(tx, branch)
    elif check.state is CheckState.FAILED:
        _have_mended(tx, submission, entry_for(task, Action.CHECK_FAILED, commit=check.commit))
    elif check.state is not CheckState.RUNNING:
        _complete(tx, submission)


def _has_to_wait(tx: Transaction, submission: SubmissionRecord) -> bool:
    branch = load_branch(tx, submission.branch_id)
    on_task = (runs.c.task_id == submission.id) & (runs.c.agent_id == submission.agent_id)
    own = on_task | (runs.c.id == submission.run_id)
    return (
        submission.run_id is None
        or bool(branch.not_committed)
        or bool(runs_where(tx, own, runs.c.state.in_(LIVE)))
        or not is_idle(tx, branch)
        or has_chore(tx, branch, Chore.CHECK)
    )


def _have_mended(tx: Transaction, submission: SubmissionRecord, entry: Entry) -> None:
    branch = load_branch(tx, submission.branch_id)
    is_assignee = load_task(tx, submission.id).assignee_id == submission.agent_id
    if not (
        is_assignee and submission.rounds < MOST_ROUNDS and send_back(tx, branch, entry, submission)
    ):
        assert entry.action
        block(tx, branch, entry, _GIVEN_UP[entry.action])


def _complete(tx: Transaction, submission: SubmissionRecord) -> None:
    """Do what the agent asked for, as its run."""
    run, task = load_run(tx, submission.run_id or ""), load_task(tx, submission.id)
    actor = actor_for_run(tx, access_agent(tx, run.agent_id), run)
    try:
        with tx.savepoint():
            tx.execute(submissions.delete().filter_by(id=submission.id))
            if not close_if_merged(tx, run, task, submission.text):
                _move_on(tx, actor, submission)
    except Refused as refused:
        branch, entry = (
            load_branch(tx, submission.branch_id),
            entry_for(task, Action.STATUS_CHANGED),
        )
        block(tx, branch, entry, _REFUSED, refused.message)
    else:
        tell_sources(tx, run)


def _move_on(tx: Transaction, actor: Actor, submission: SubmissionRecord) -> None:
    if submission.reviewer_id:
        new = NewReviewRequest(reviewer_id=submission.reviewer_id, text=submission.text)
        request_review(tx, actor, submission.id, new)
    else:
        change = TaskChange(status=submission.status, note=submission.text)
        change_task(tx, actor, submission.id, change)
