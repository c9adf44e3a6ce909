"""Acting on a machine's answer to a chore."""

from pydantic import JsonValue, ValidationError

from ally.protocol.base import Problem
from ally.protocol.entries import Action
from ally.protocol.errands.branches import Checked, Cleaned, Landed, Merged, Pushed, Snapshot
from ally.protocol.link.frames import ErrandAnswer, ErrandDone
from ally.protocol.workdirs import CheckState
from ally.server.agents.machines.tables import MachineRecord
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.queries import branches_where, chores_where, has_chore, load_branch
from ally.server.tasks.branches.record import change_branch, drop_chore, stop_following
from ally.server.tasks.branches.tables import (
    BranchRecord,
    Chore,
    ChoreRecord,
    SubmissionRecord,
    branches,
    chores,
    submissions,
)
from ally.server.tasks.delivery.checks import record_check
from ally.server.tasks.delivery.merge_failures import (
    block_on_conflict,
    block_on_failure,
    fail_waiting_for,
)
from ally.server.tasks.delivery.merged import finish_merge, have_dependents_catch_up, refuse_merge
from ally.server.tasks.delivery.pull_record import hold_up, pull_for
from ally.server.tasks.delivery.push import take_unasked_push
from ally.server.tasks.delivery.send_back import block
from ally.server.tasks.delivery.work import note_not_committed, record_snapshot, record_work
from ally.server.tasks.record import add_own_entry, entry_for

_NOT_UNDERSTOOD = Problem(
    code="version_mismatch", message="Its machine's answer was not understood. Update Ally there."
)
_REVOKED = Problem(code="machine_offline", message="Its machine's token was revoked.")
_AWAITED = (Chore.PREPARE, Chore.BUNDLE, Chore.MERGE, Chore.CHECK, Chore.LAND, Chore.PUSH)
_NOT_BUNDLED = "Its commits did not reach the server."
_NOT_CHECKED = Phrase("Its check could not be run. {why}", "未能运行检查。{why}")


def apply_chore_answer(tx: Transaction, machine: MachineRecord, answer: ErrandAnswer) -> None:
    own = (chores.c.id == answer.errand_id, chores.c.machine_id == machine.id, chores.c.sent)
    for chore in chores_where(tx, *own):
        drop_chore(tx, chore)
        branch = load_branch(tx, chore.branch_id)
        try:
            if isinstance(answer, ErrandDone):
                _done(tx, chore, branch, answer.reply)
            else:
                _failed(tx, chore, branch, Problem(code=answer.code, message=answer.message))
        except ValidationError:
            _failed(tx, chore, branch, _NOT_UNDERSTOOD)


def stop_waiting_for(tx: Transaction, machine_id: str) -> None:
    """Fail what a revoked machine was asked, and free the clones that lack its newer work."""
    for chore in chores_where(tx, chores.c.machine_id == machine_id, chores.c.kind.in_(_AWAITED)):
        drop_chore(tx, chore)
        _failed(tx, chore, load_branch(tx, chore.branch_id), _REVOKED)
    for branch in branches_where(tx, branches.c.machine_id == machine_id):
        if branch.has_unmerged_work and branch.bundled != branch.head:
            for copy in branches_where(tx, branches.c.superseded_by == branch.id):
                stop_following(tx, copy)


def _done(tx: Transaction, chore: ChoreRecord, branch: BranchRecord, reply: JsonValue) -> None:
    match chore.kind:
        case Chore.PREPARE | Chore.BUNDLE:
            branch = record_snapshot(tx, branch, Snapshot.model_validate(reply), not_committed="")
            if chore.kind is Chore.BUNDLE and branch.bundled != branch.head:
                fail_waiting_for(tx, branch, _NOT_BUNDLED, as_bundle=True)
        case Chore.INSPECT:
            record_snapshot(tx, branch, Snapshot.model_validate(reply))
        case Chore.MERGE:
            _take_subtask(tx, chore, branch, Merged.model_validate(reply))
        case Chore.FOLLOW:
            _take_newer_work(tx, chore, branch, Merged.model_validate(reply))
        case Chore.CHECK:
            _take_check(tx, chore, branch, Checked.model_validate(reply))
        case Chore.LAND:
            finish_merge(tx, branch, chore.options, Landed.model_validate(reply))
        case Chore.PUSH:
            take_unasked_push(tx, branch, Pushed.model_validate(reply))
        case Chore.CLEAN:
            change_branch(tx, branch, kept=Cleaned.model_validate(reply).kept)


def _failed(tx: Transaction, chore: ChoreRecord, branch: BranchRecord, why: Problem) -> None:
    """Say why a chore failed. A failed inspection leaves the branch as it was last seen."""
    match chore.kind:
        case Chore.PREPARE | Chore.BUNDLE:
            if chore.kind is Chore.PREPARE and branch.head:
                note_not_committed(tx, branch, why.message)
            fail_waiting_for(tx, branch, why.message, as_bundle=chore.kind is Chore.BUNDLE)
        case Chore.MERGE:
            block_on_failure(tx, load_branch(tx, chore.source_id or ""), why.message)
        case Chore.CHECK:
            _take_check(tx, chore, branch, Checked(state=CheckState.FAILED, log=why.message))
            if tx.lookup(SubmissionRecord, submissions, id=branch.task_id):
                entry = entry_for(load_task(tx, branch.task_id), Action.STATUS_CHANGED)
                block(tx, branch, entry, _NOT_CHECKED, why.message)
        case Chore.LAND:
            refuse_merge(tx, branch, why)
        case Chore.PUSH:
            hold_up(tx, pull_for(tx, branch), why)
        case Chore.FOLLOW:
            change_branch(tx, branch, refusal=why)
        case Chore.CLEAN:
            change_branch(tx, branch, kept=why.message)


def _take_subtask(
    tx: Transaction, chore: ChoreRecord, branch: BranchRecord, merged: Merged
) -> None:
    record_work(tx, branch, merged.snapshot, not_committed="")
    source = load_branch(tx, chore.source_id or "")
    if merged.conflicts:
        block_on_conflict(tx, source, merged.conflicts)
    else:
        have_dependents_catch_up(
            tx, change_branch(tx, source, merged=chore.source_head, conflicts=())
        )


def _take_newer_work(
    tx: Transaction, chore: ChoreRecord, branch: BranchRecord, merged: Merged
) -> None:
    """Record a branch that has taken another clone's work, unless that has moved on meanwhile.

    With conflicts, each clone has work that the other lacks, so both are shown.
    """
    source = load_branch(tx, chore.source_id or "")
    newest = load_branch(tx, source.superseded_by or source.id)
    has_its_own = newest.id == branch.id or merged.snapshot.head != chore.source_head
    counts = has_its_own or (newest.head == chore.source_head and newest.has_unmerged_work)
    record_snapshot(tx, branch, merged.snapshot, superseded_by=None if counts else newest.id)


def _take_check(
    tx: Transaction, chore: ChoreRecord, branch: BranchRecord, checked: Checked
) -> None:
    """Record a check, unless a newer one is due. A submission reports its own failure."""
    if has_chore(tx, branch, Chore.CHECK):
        return
    head = chore.source_head or ""
    record_check(tx, branch, checked, head)
    submission = tx.lookup(SubmissionRecord, submissions, id=branch.task_id)
    if checked.state is CheckState.FAILED and submission is None:
        add_own_entry(
            tx, entry_for(load_task(tx, branch.task_id), Action.CHECK_FAILED, commit=head)
        )
