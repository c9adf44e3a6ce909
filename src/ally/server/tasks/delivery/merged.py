"""What follows from a merge into the base branch, or from one that did not happen."""

from ally.protocol.base import Problem
from ally.protocol.entries import Action, Status
from ally.protocol.errands.branches import Landed
from ally.protocol.workdirs import UNDELIVERED, CheckState
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.tasks.access import has_live_run, load_task
from ally.server.tasks.announce import announce_approval
from ally.server.tasks.branches.queries import branches_where, copies_of, has_chore, load_branch
from ally.server.tasks.branches.record import change_branch, close_branches
from ally.server.tasks.branches.tables import BranchRecord, Chore, ChoreOptions, branches
from ally.server.tasks.delivery.checks import record_check
from ally.server.tasks.delivery.send_back import (
    MOST_FILES,
    return_to,
    send_back,
    where_its_agent_works,
)
from ally.server.tasks.dependencies import waiting_for
from ally.server.tasks.record import add_entry, add_own_entry, entry_for
from ally.server.tasks.status import after_status_change, enter_status, open_below
from ally.server.tasks.tables import TaskRecord

MOST_NAMED = 10


def finish_merge(
    tx: Transaction, branch: BranchRecord, asked: ChoreOptions, landed: Landed
) -> None:
    """Act on a machine's answer to a merge."""
    assert asked.by_id, "a person asks for a merge"
    assert asked.head, "a merge is of one commit"
    branch, state = change_branch(tx, branch, base_name=landed.into), landed.check.state
    is_news = branch.merged != asked.head
    if state is CheckState.SKIPPED and not is_news:
        state = None  # It was merged before, so this request had no check to skip.
    if state:
        branch = record_check(tx, branch, landed.check, asked.head, landed.commit)
    if landed.conflicts:
        refuse_merge(
            tx, change_branch(tx, branch, conflicts=tuple(landed.conflicts)), _conflict(landed)
        )
    elif state is CheckState.FAILED:
        _fail_check(tx, branch, asked.by_id, landed)
    elif state is CheckState.UNAPPROVED:
        sentence = "Its check has commands that you have not approved yet. Nothing was changed."
        refuse_merge(tx, branch, Problem(code="check_unapproved", message=sentence))
    else:
        if state is CheckState.SKIPPED:
            entry = entry_for(load_task(tx, branch.task_id), Action.CHECK_SKIPPED)
            add_entry(tx, as_actor(tx, asked.by_id), entry)
        branch = change_branch(tx, branch, merged=asked.head, conflicts=())
        if is_news:
            note_merged(tx, branch, asked.by_id)


def refuse_merge(tx: Transaction, branch: BranchRecord, why: Problem) -> None:
    """Record why a merge did not happen, which also puts the task in its owner's inbox."""
    files = list(branch.conflicts[:MOST_FILES]) if why.code == "merge_conflict" else []
    add_own_entry(tx, entry_for(load_task(tx, branch.task_id), Action.MERGE_FAILED, files=files))
    change_branch(tx, branch, refusal=why)


def note_merged(tx: Transaction, branch: BranchRecord, by_id: str, pull_url: str = "") -> None:
    """Say that a branch is merged, and close its task if nothing more is to come of it."""
    for copy in copies_of(tx, branch):
        if copy.head == branch.head:
            change_branch(tx, copy, superseded_by=branch.id)
    if branch.superseded_by:
        change_branch(tx, branch, superseded_by=None)
    task, actor = load_task(tx, branch.task_id), as_actor(tx, by_id)
    have_dependents_catch_up(tx, branch)
    urls = [pull_url] if pull_url else []
    if task.closed or not _is_finished(tx, task, branch):
        add_entry(tx, actor, entry_for(task, Action.MERGED, urls=urls), branch.base_name)
        if task.closed:
            close_branches(tx, task.id, accepted=False)
        return
    entry = entry_for(task, Action.MERGED, status=Status.DONE, urls=urls)
    message = add_entry(tx, actor, entry, branch.base_name)
    task = enter_status(tx, task, Status.DONE, message)
    after_status_change(tx, actor, task, message)
    announce_approval(tx, actor, task, message)


def _is_finished(tx: Transaction, task: TaskRecord, branch: BranchRecord) -> bool:
    more_work = task.delivery in UNDELIVERED or has_chore(tx, branch, Chore.MERGE)
    return not (more_work or open_below(tx, task) or has_live_run(tx, task))


def have_dependents_catch_up(tx: Transaction, merged: BranchRecord) -> None:
    """Give a merged branch's code to the tasks that wait for it, and have a branch without it."""
    waiting = [each.id for each in waiting_for(tx, load_task(tx, merged.task_id))]
    beside = (branches.c.repository == merged.repository, branches.c.head.is_not(None))
    for branch in branches_where(tx, branches.c.task_id.in_(waiting), *beside):
        change_branch(tx, branch, catch_up=True)


def _fail_check(tx: Transaction, branch: BranchRecord, by_id: str, landed: Landed) -> None:
    """Send the task back with the base brought in, so that its agent sees the same failure."""
    sentence = f"Its check failed once merged with {landed.into}. Nothing was changed."
    theirs = change_branch(tx, where_its_agent_works(tx, branch), catch_up=True)
    entry = entry_for(
        load_task(tx, branch.task_id), Action.CHECK_FAILED, commit=landed.commit or ""
    )
    if send_back(tx, theirs, entry, return_to(tx, theirs, by_id)):
        sentence += " Its agent has been given the log."
    else:
        add_own_entry(tx, entry)
    refusal = Problem(code="check_failed", message=sentence)
    change_branch(tx, load_branch(tx, branch.id), refusal=refusal)


def _conflict(landed: Landed) -> Problem:
    named, more = landed.conflicts[:MOST_NAMED], len(landed.conflicts) - MOST_NAMED
    files = ", ".join([*named, *[f"and {more} more"] * (more > 0)])
    return Problem(
        code="merge_conflict",
        message=f"It conflicts with {landed.into} in: {files}. Nothing was changed. "
        "Resolve it with the agent.",
    )


def as_actor(tx: Transaction, person_id: str) -> Actor:
    return Actor(person_id, access_member(tx, person_id).language)
