"""Overdue approvals: how one becomes so, what a late answer does, and when it lapses."""

from dataclasses import replace

from sqlalchemy import ColumnElement

from ally.protocol.agents import Permission
from ally.protocol.runs import Answer, ApprovalKind, Decision, Lapse, RunState
from ally.server.agents.queries import access_agent
from ally.server.core.facts import ApprovalGivenUp
from ally.server.core.transaction import Transaction
from ally.server.runs.approvals import (
    DENIED,
    OVERDUE,
    UNUSED,
    announce_approval,
    approvals_where,
    follow_approvals,
    lapse_approval,
    resolve_approval,
)
from ally.server.runs.notices import (
    APPROVAL_UNANSWERED,
    UNANSWERED_FOR_GOOD,
    post_approval_notice,
)
from ally.server.runs.permissions import permissions_for
from ally.server.runs.queries import load_run
from ally.server.runs.reopen import obstacle_to_reopening, reopen_run
from ally.server.runs.sessions.modes import mode_settings_for
from ally.server.runs.tables import (
    EXECUTING,
    LIVE,
    ApprovalRecord,
    LateYes,
    RunRecord,
    approvals,
    runs,
)

# Those that a run could still come to act on.
STANDING = (approvals.c.pending | UNUSED) & approvals.c.lapse.is_(None)


def time_out_approval(tx: Transaction, approval: ApprovalRecord) -> None:
    """Act on the deadline of an approval or a question that nobody has answered."""
    run = load_run(tx, approval.run_id)
    if approval.overdue:
        lapse_approval(tx, approval, Lapse.AGE)
    elif approval.request.kind is ApprovalKind.QUESTION:
        resolve_approval(tx, approval, DENIED)
    elif approval.lapse or not run.keeps_its_session:
        post_approval_notice(tx, run, APPROVAL_UNANSWERED, UNANSWERED_FOR_GOOD)
        resolve_approval(tx, approval, DENIED)
    else:
        notice = post_approval_notice(tx, run, APPROVAL_UNANSWERED)
        until = tx.later(tx.settings.overdue_approval_seconds)
        approval = tx.change(approvals, approval, notice_id=notice.id, expires_at=until)
        announce_approval(tx, "approval.updated", run, approval)
        follow_approvals(tx, run)


def answer_late(
    tx: Transaction, approval: ApprovalRecord, answer: Answer, decider_id: str
) -> ApprovalRecord:
    """Answer an overdue approval. A yes gives its run another attempt, and a no wakes nobody."""
    run = load_run(tx, approval.run_id)
    if answer.decision is Decision.DENY:
        tx.record(ApprovalGivenUp(run.id))
        return resolve_approval(tx, approval, answer, decider_id)
    if why := _what_has_changed(tx, run):
        return lapse_approval(tx, approval, why)
    late_yes = LateYes.UNTOLD if run.state in EXECUTING else LateYes.TOLD
    approval = tx.change(approvals, approval, late_yes=late_yes)
    if run.state not in LIVE:
        reopen_run(tx, run)
    return resolve_approval(tx, approval, answer, decider_id)


def settle_overdue(tx: Transaction, run: RunRecord) -> None:
    """Carry an ended run on if it was allowed something meanwhile that it has not heard of.

    A yes that it had heard of and did not use ends here. If it was stopped, all of them lapse.
    """
    stopped, untold = run.state is RunState.CANCELLED, False
    for approval in approvals_where(tx, approvals.c.run_id == run.id, OVERDUE | UNUSED):
        if approval.late_yes is LateYes.TOLD:
            tx.change(approvals, approval, late_yes=None)
        elif why := Lapse.STOPPED if stopped else _what_has_changed(tx, run):
            lapse_approval(tx, approval, why)
        elif approval.late_yes:
            tx.change(approvals, approval, late_yes=LateYes.TOLD)
            untold = True
    if untold:
        reopen_run(tx, run)


def lapse_where(tx: Transaction, why: Lapse, *which: ColumnElement[bool]) -> None:
    for approval in approvals_where(tx, STANDING, *which):
        lapse_approval(tx, approval, why)


def lapse_with_task(tx: Transaction, task_id: str, by_run_id: str | None) -> None:
    """Lapse what was asked for a task that has changed, except by the run that changed it."""
    for_task = (runs.c.task_id == task_id) | (runs.c.conversation_id == task_id)
    lapse_where(tx, Lapse.TASK, for_task, runs.c.id != (by_run_id or ""))


def lapse_disallowed(tx: Transaction) -> None:
    for approval in approvals_where(tx, STANDING):
        if why := _what_has_changed(tx, load_run(tx, approval.run_id)):
            lapse_approval(tx, approval, why)


def _what_has_changed(tx: Transaction, run: RunRecord) -> Lapse | None:
    agent = access_agent(tx, run.agent_id)
    permissions = permissions_for(agent, run)
    if mode_settings_for(tx, agent, run).read_only:
        permissions = replace(permissions, permission=Permission.READ_ONLY)
    return Lapse.PERMISSION if permissions != run.terms else obstacle_to_reopening(tx, run)
