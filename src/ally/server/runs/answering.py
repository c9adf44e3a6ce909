"""A person's answer to an approval or a question, in time or late. The first one counts."""

from sqlalchemy import select

from ally.protocol.audit import Audited
from ally.protocol.runs import Answer, Approval, ApprovalKind, ApprovalRequest, Decision
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import agents
from ally.server.core.errors import Conflict, Forbidden, Invalid, NotFound
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.scopes import ALL_RIGHTS
from ally.server.runs.approvals import (
    ALLOWED,
    AWAITED,
    approvals_where,
    decidable,
    project_decider,
    resolve_approval,
    show_approval,
)
from ally.server.runs.overdue import answer_late
from ally.server.runs.queries import load_run
from ally.server.runs.tables import ApprovalRecord, RunRecord, approvals, runs


def answer_approval(tx: Transaction, actor: Actor, approval_id: str, answer: Answer) -> Approval:
    """Answer an approval. A late yes that turns out to have lapsed returns it as denied."""
    for approval, run, _ in decidable(tx, actor, approvals.c.id == approval_id):
        _check_open(tx, approval)
        _check_answer(approval, answer)
        if answer.decision is Decision.ALLOW_PROJECT:
            _check_project_decider(tx, actor, run, approval)
        resolve = answer_late if approval.overdue else resolve_approval
        approval = resolve(tx, approval, answer, actor.member_id)
        if approval.decider_id and approval.request.kind is not ApprovalKind.QUESTION:
            answered = {"run": run.id, "kind": approval.request.kind, "decision": answer.decision}
            audit(tx, actor.member_id, Audited.APPROVAL_ANSWERED, run.agent_id, **answered)
        if answer.decision is Decision.ALLOW_PROJECT:
            _allow_the_same(tx, actor, run, approval.request)
        return show_approval(tx, run, approval)
    raise NotFound("approval")


def _allow_the_same(
    tx: Transaction, actor: Actor, run: RunRecord, allowed: ApprovalRequest
) -> None:
    """Answer the project's other runs that wait for a host or a prefix which it now allows."""
    project_id = access_agent(tx, run.agent_id).project_id
    beside = runs.c.agent_id.in_(select(agents.c.id).filter_by(project_id=project_id))
    for approval in approvals_where(tx, beside, AWAITED):
        asked = approval.request
        covered = project_decider(tx, load_run(tx, approval.run_id), approval) is not None
        if covered and (asked.host, asked.prefix) == (allowed.host, allowed.prefix):
            resolve_approval(tx, approval, ALLOWED, actor.member_id)


def _check_open(tx: Transaction, approval: ApprovalRecord) -> None:
    is_final = approval.overdue or approval.request.kind is ApprovalKind.QUESTION
    if not approval.pending or (is_final and approval.expires_at <= tx.now):
        raise Conflict("already_resolved", "This was answered already, or has lapsed.")


def _check_answer(approval: ApprovalRecord, answer: Answer) -> None:
    questions = [] if answer.decision is Decision.DENY else approval.request.questions
    if set(answer.answers) != (expected := {question.id for question in questions}):
        raise Invalid("bad_answers", f"`answers` must have exactly these keys: {sorted(expected)}.")
    if approval.overdue and answer.decision not in (Decision.ALLOW_ONCE, Decision.DENY):
        raise Invalid("once_only", "Its run no longer waits for this. Allow it once, or deny it.")


def _check_project_decider(
    tx: Transaction, actor: Actor, run: RunRecord, approval: ApprovalRecord
) -> None:
    ALL_RIGHTS.check(actor.limits)
    if (decider_id := project_decider(tx, run, approval)) is None:
        raise Invalid(
            "nothing_to_remember",
            "A project remembers only a host or a command's prefix, and none from an untrusted "
            "guest's run. Allow this once instead.",
        )
    if decider_id != actor.member_id:
        raise Forbidden(
            "owner_only",
            "Only the agent's owner can allow this for the project. Allow it once instead.",
        )
