"""Recording what a machine says of a branch, and what follows when it has new commits."""

from collections.abc import Sequence
from typing import Unpack

from sqlalchemy import or_

from ally.protocol.entries import Action, Status
from ally.protocol.errands.branches import Snapshot
from ally.protocol.inbox import InboxKind
from ally.protocol.link.frames import FoundProject
from ally.server.agents.machines.tables import MachineRecord
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.entries import mark_entries_done, notify
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.core.transaction import Transaction
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.queries import (
    branches_where,
    check_of,
    copies_of,
    deliverers_of,
    load_branch,
    owner_of,
)
from ally.server.tasks.branches.record import (
    BranchChanges,
    add_chore,
    change_branch,
    close_branches,
)
from ally.server.tasks.branches.tables import (
    BranchRecord,
    Chore,
    SubmissionRecord,
    branches,
    diffs,
    submissions,
)
from ally.server.tasks.delivery.checks import start_check
from ally.server.tasks.delivery.merged import note_merged
from ally.server.tasks.delivery.moved import lapse_with_branch
from ally.server.tasks.delivery.send_back import take_status
from ally.server.tasks.record import add_own_entry, entry_for
from ally.server.tasks.tables import TaskRecord


def record_work(
    tx: Transaction, branch: BranchRecord, snapshot: Snapshot, **more: Unpack[BranchChanges]
) -> None:
    """Record a branch after a run or a merge. Work that comes after `done` reopens its task."""
    task = load_task(tx, branch.task_id)
    is_new = snapshot.head not in (branch.head, snapshot.base) and not snapshot.merged
    if is_new and snapshot.diff.files and task.status is Status.DONE and not task.parent_id:
        message = add_own_entry(
            tx, entry_for(task, Action.CHANGED_SINCE_DONE, status=Status.IN_REVIEW)
        )
        take_status(tx, task, Status.IN_REVIEW, message)
        _tell_deliverers(tx, task, branch, InboxKind.REVIEW_REQUEST, message.id)
    record_snapshot(tx, load_branch(tx, branch.id), snapshot, **more)


def record_snapshot(
    tx: Transaction, branch: BranchRecord, snapshot: Snapshot, **more: Unpack[BranchChanges]
) -> BranchRecord:
    """Store a branch as it stands. If its task is closed, it is then merged or cleaned up."""
    before, branch = branch, change_branch(tx, branch, **_changes(tx, branch, snapshot) | more)
    if branch.head != before.head:
        lapse_with_branch(tx, branch, is_new=before.head is None)
    if branch.head != before.head and branch.has_unmerged_work and not more.get("superseded_by"):
        branch = _pass_on(tx, branch)
    if before.not_committed and not branch.not_committed:
        own = inbox_entries.c.conversation_id == branch.task_id
        mark_entries_done(tx, own, inbox_entries.c.kind == InboxKind.NOT_COMMITTED)
    if snapshot.merged and before.has_unmerged_work and not branch.parent_id:
        note_merged(tx, branch, owner_of(tx, branch))
    elif (task := load_task(tx, branch.task_id)).closed:
        close_branches(tx, task.id, accepted=task.status is Status.DONE)
    return load_branch(tx, branch.id)


def note_not_committed(tx: Transaction, branch: BranchRecord, why: str) -> None:
    """Tell a branch's owner that its worktree's changes could not be committed."""
    change_branch(tx, branch, not_committed=why or "Its machine gave no reason.")
    if branch.head is None:  # With a head, it can be tried again or discarded.
        add_chore(tx, branch, Chore.INSPECT)
    if not branch.not_committed:
        task = load_task(tx, branch.task_id)
        message = add_own_entry(tx, entry_for(task, Action.NOT_COMMITTED))
        _tell_deliverers(tx, task, branch, InboxKind.NOT_COMMITTED, message.id)


def follow_bases(tx: Transaction, machine: MachineRecord, found: Sequence[FoundProject]) -> None:
    """Have the unmerged branches looked at again whose base has moved.

    They may now conflict with it, or have been merged by hand.
    """
    tips = {each.id: each.tip for each in found if each.tip}
    open_work = or_(branches.c.merged.is_(None), branches.c.merged != branches.c.head)
    roots = (branches.c.machine_id == machine.id, branches.c.parent_id.is_(None), open_work)
    for branch in branches_where(tx, *roots, branches.c.changed_files > 0) if tips else []:
        if branch.superseded_by:
            _follow(tx, branch, load_branch(tx, branch.superseded_by))
        elif branch.has_unmerged_work and tips.get(branch.project_id) not in (
            None,
            branch.base_tip,
        ):
            add_chore(tx, branch, Chore.INSPECT)


def _tell_deliverers(
    tx: Transaction, task: TaskRecord, branch: BranchRecord, kind: InboxKind, message_id: str
) -> None:
    discussion, by = load_conversation(tx, task.id), task.assignee_id or task.creator_id
    notify(tx, deliverers_of(tx, branch), kind, discussion, by, message_id=message_id)


def _changes(tx: Transaction, branch: BranchRecord, snapshot: Snapshot) -> BranchChanges:
    """Work out a branch's new row, and store its diff. One that is merged keeps its last diff."""
    changes: BranchChanges = {
        "base": snapshot.base,
        "head": snapshot.head,
        "base_name": snapshot.into,
        "base_tip": snapshot.tip,
        "has_check": snapshot.has_check,
        "conflicts": tuple(snapshot.conflicts),
        "left_out": tuple(snapshot.diff.left_out),
    }
    if snapshot.head != branch.head:
        changes |= {"updated_at": tx.now, "refusal": None}
    if snapshot.on_remote:
        changes |= {"pushed": snapshot.head}
    if snapshot.merged:
        return changes | {"merged": snapshot.head}
    diff = snapshot.diff
    tx.execute(diffs.delete().filter_by(branch_id=branch.id))
    tx.insert(diffs, {"branch_id": branch.id, "diff": diff})
    return changes | {
        "changed_files": len(diff.files) + diff.more_files,
        "additions": sum(each.additions for each in diff.files) + diff.more_additions,
        "deletions": sum(each.deletions for each in diff.files) + diff.more_deletions,
    }


def _pass_on(tx: Transaction, branch: BranchRecord) -> BranchRecord:
    """Send new commits on to the task's other clones, and to its check if it is in review."""
    if branch.superseded_by:
        branch = change_branch(tx, branch, superseded_by=None)
    _supersede_copies(tx, branch)
    in_review = load_task(tx, branch.task_id).status is Status.IN_REVIEW
    check, submission = (
        check_of(tx, branch),
        tx.lookup(SubmissionRecord, submissions, id=branch.task_id),
    )
    unchecked = branch.has_check and not (check and check.head == branch.head)
    due = in_review and unchecked and not (submission or branch.conflicts)
    return start_check(tx, branch) if due else branch


def _supersede_copies(tx: Transaction, branch: BranchRecord) -> None:
    """Have the other clones take a branch's work. One with work that it alone has still counts."""
    copies = copies_of(tx, branch)
    shared = {each.bundled for each in (branch, *copies)}
    for copy in (each for each in copies if each.head not in (None, branch.head)):
        if copy.superseded_by or copy.head in shared or not copy.has_unmerged_work:
            change_branch(tx, copy, superseded_by=branch.id)
        _follow(tx, copy, branch)


def _follow(tx: Transaction, branch: BranchRecord, newer: BranchRecord) -> None:
    if newer.has_unmerged_work and newer.head != branch.head:
        add_chore(tx, branch, Chore.FOLLOW, source_id=newer.id)
