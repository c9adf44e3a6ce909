"""Taking a pull request's next step once its task is at rest: to check, to push, or to mend."""

from sqlalchemy import select

from ally.protocol.base import Problem
from ally.protocol.entries import Action, Entry, Status
from ally.protocol.runs import RunState
from ally.protocol.workdirs import CheckState
from ally.server.chat.messages.access import load_message
from ally.server.core.transaction import Transaction
from ally.server.runs.routing.decisions import awaits_answer
from ally.server.runs.tables import runs
from ally.server.tasks.access import has_live_run, load_task
from ally.server.tasks.branches.queries import (
    branches_where,
    check_of,
    has_chore,
    is_in_use,
    load_branch,
)
from ally.server.tasks.branches.record import add_chore, change_branch
from ally.server.tasks.branches.tables import (
    BranchRecord,
    Chore,
    ChoreOptions,
    branches,
    submissions,
)
from ally.server.tasks.delivery.checks import start_check
from ally.server.tasks.delivery.pull_record import hold_up, pull_for
from ally.server.tasks.delivery.push import may_push_unasked
from ally.server.tasks.delivery.send_back import MOST_FILES
from ally.server.tasks.forge.replies import let_replies_go
from ally.server.tasks.forge.rounds import (
    IN_VAIN,
    count_round,
    go_on,
    has_had_round,
    note_progress,
    stop,
)
from ally.server.tasks.forge.waking import can_be_woken, wake_for
from ally.server.tasks.pulls.queries import find_pull, forge_of, opens_since
from ally.server.tasks.pulls.steps import forget, pushing, take, was_taken
from ally.server.tasks.pulls.tables import PASSING, PullRecord, Sighting
from ally.server.tasks.record import entry_for
from ally.server.tasks.status import open_below
from ally.server.tasks.tables import TaskRecord

_BUSY = [each for each in Chore if each is not Chore.CLEAN]
_NOT_PUSHED = Problem(
    code="fix_not_pushed", message="It has new work that is not in its pull request. Push it."
)
_UNCHECKED = Problem(
    code="check_unapproved",
    message="Its check has commands that you have not approved yet, so its work is not pushed.",
)


def advance_pulls(tx: Transaction, task_id: str) -> None:
    """Take the next step for a task's pull request, or towards one. Each is taken only once."""
    for branch in branches_where(tx, branches.c.task_id == task_id, branches.c.parent_id.is_(None)):
        pull = find_pull(tx, branch.id)
        if not (pull or forge_of(tx, branch.project_id).policy.open_pull_requests):
            continue
        task = load_task(tx, task_id)
        if is_at_rest(tx, task, branch):
            _advance(tx, task, branch, pull)
        if pull and is_at_rest(tx, task, branch):
            let_replies_go(tx, pull, is_pushed=branch.head == branch.pushed)


def try_push_again(tx: Transaction, pull: PullRecord) -> None:
    """Forget a push that met a passing fault, now that the forge answers."""
    if pull.problem and pull.problem.code in PASSING:
        forget(tx, pull.task_id, pushing(load_branch(tx, pull.id).head))


def is_at_rest(tx: Transaction, task: TaskRecord, branch: BranchRecord) -> bool:
    submitted = select(submissions.c.id).filter_by(id=task.id)
    busy = is_in_use(tx, branch) or has_chore(tx, branch, *_BUSY)
    return not (busy or has_live_run(tx, task) or tx.exists(submitted))


def _advance(
    tx: Transaction, task: TaskRecord, branch: BranchRecord, pull: PullRecord | None
) -> None:
    if not branch.has_unmerged_work or branch.superseded_by or task.status is Status.CANCELLED:
        return
    if pull and pull.is_open:
        if branch.head != branch.pushed:
            _send_fix(tx, task, branch, pull)
        if pull.current and is_at_rest(tx, task, branch):
            _look_at(tx, task, branch, pull, pull.current)
    elif may_push_unasked(tx, branch) and _is_ready_to_open(tx, task, branch):
        _push(tx, branch)


def _is_ready_to_open(tx: Transaction, task: TaskRecord, branch: BranchRecord) -> bool:
    was_tried = find_pull(tx, branch.id) is not None
    if was_tried and branch.head == branch.pushed:
        return True  # It was pushed, but the forge was away.
    is_due = _is_newly_in_review(tx, task, branch) or (was_tried and task.status is Status.DONE)
    if branch.conflicts or not (is_due and _is_whole(tx, task, branch)):
        return False
    if (checked := _check(tx, branch)) is CheckState.UNAPPROVED:
        hold_up(tx, pull_for(tx, branch), _UNCHECKED)
    return checked is CheckState.PASSED


def _is_newly_in_review(tx: Transaction, task: TaskRecord, branch: BranchRecord) -> bool:
    """Whether it was handed in since its project began to open pull requests unasked."""
    since, asked_id = opens_since(tx, branch.project_id), task.status_message_id
    if not (since and asked_id and task.status is Status.IN_REVIEW):
        return False
    return load_message(tx, asked_id).created_at >= since


def _send_fix(tx: Transaction, task: TaskRecord, branch: BranchRecord, pull: PullRecord) -> None:
    if not _is_whole(tx, task, branch):
        return
    match _check(tx, branch):
        case CheckState.FAILED:
            entry = entry_for(task, Action.CHECK_FAILED, commit=branch.head or "")
            _have_mended(tx, pull, entry, "fails the project's check")
        case CheckState.UNAPPROVED:
            hold_up(tx, pull, _UNCHECKED)
        case CheckState.PASSED if may_push_unasked(tx, branch):
            _push(tx, branch)
        case CheckState.PASSED if take(tx, task.id, f"offer {branch.head}"):
            hold_up(tx, pull, _NOT_PUSHED)


def _is_whole(tx: Transaction, task: TaskRecord, branch: BranchRecord) -> bool:
    """Whether a branch holds finished work, and not that of a run which was cut short."""
    worked = select(runs.c.state).where(
        runs.c.task_id == task.id, runs.c.job.is_(None), runs.c.started_at.is_not(None)
    )
    last = tx.scalar(worked.order_by(runs.c.started_at.desc(), runs.c.position.desc()).limit(1))
    waits = task.status is Status.BLOCKED or awaits_answer(tx, task.id) or open_below(tx, task)
    return last is RunState.COMPLETED and not (waits or branch.not_committed)


def _check(tx: Transaction, branch: BranchRecord) -> CheckState:
    """How a branch's head stands with the project's check, which is started if need be."""
    if not branch.has_check:
        return CheckState.PASSED
    check = check_of(tx, branch)
    if check and check.head == branch.head and check.state is not CheckState.SKIPPED:
        return check.state
    start_check(tx, branch)
    return CheckState.RUNNING


def _push(tx: Transaction, branch: BranchRecord) -> None:
    if not was_taken(tx, branch.task_id, pushing(branch.head)):
        add_chore(tx, branch, Chore.PUSH, ChoreOptions(head=branch.head))


def _look_at(
    tx: Transaction, task: TaskRecord, branch: BranchRecord, pull: PullRecord, seen: Sighting
) -> None:
    """Act on how the forge judges the commit that it has."""
    is_all_there = branch.head == branch.pushed
    if seen.conflicts:
        files = list(seen.conflicts[:MOST_FILES])
        entry = entry_for(task, Action.PULL_CONFLICT, commit=seen.head, files=files)
        if _have_mended(tx, pull, entry, "conflicts with its base", tells=is_all_there):
            change_branch(tx, branch, catch_up=True)
    elif seen.failing:
        if not is_all_there and has_had_round(tx, pull, seen.head):
            return  # A run that saw this failure has newer work.
        entry = entry_for(task, Action.PULL_CHECK_FAILED, commit=seen.head)
        _have_mended(tx, pull, entry, "fails its checks on the forge", tells=is_all_there)
    elif is_all_there:
        note_progress(tx, pull, seen)


def _have_mended(
    tx: Transaction, pull: PullRecord, entry: Entry, trouble: str, *, tells: bool = True
) -> bool:
    """Wake the agent, once for a commit, and say whether it was. Otherwise the owner is told."""
    task, step = load_task(tx, pull.task_id), f"{entry.action} {pull.number} {entry.commit}"
    if not can_be_woken(tx, task):
        why = "It has no agent."
    elif was_taken(tx, task.id, step):
        why = "Its agent was woken for that, and has not mended it."
    elif not count_round(tx, pull, entry.commit):
        why = IN_VAIN
    else:
        take(tx, task.id, step)
        go_on(tx, pull)
        wake_for(tx, entry)
        return True
    if tells:
        stop(tx, pull, f"It {trouble}. {why}")
    return False
