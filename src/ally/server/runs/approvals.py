"""Approvals and questions from an engine. Each resolves once, and no answer means no."""

from sqlalchemy import ColumnElement, select

from ally.protocol.audit import Audited
from ally.protocol.base import Page
from ally.protocol.events import ApprovalEvent
from ally.protocol.inbox import InboxKind
from ally.protocol.runs import Answer, Approval, ApprovalKind, ApprovalRequest, Decision, RunState
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import agents
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.entries import mark_entries_done, notify
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.core.errors import Conflict, Forbidden, Invalid, NotFound
from ally.server.core.events.log import append_event, only
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.runs.queries import load_run
from ally.server.runs.states import change_run
from ally.server.runs.tables import (
    EXECUTING,
    ApprovalRecord,
    AttemptRecord,
    RunRecord,
    approvals,
    runs,
)

DENIED = Answer(decision=Decision.DENY)


def ask_approval(
    tx: Transaction, run: RunRecord, attempt: AttemptRecord, key: str, request: ApprovalRequest
) -> None:
    asked = (approvals.c.attempt_id == attempt.id, approvals.c.key == key)
    if run.state not in EXECUTING or approvals_where(tx, *asked):
        return
    expires_at = tx.later(tx.settings.approval_seconds)
    approval = ApprovalRecord(new_id("apr"), run.id, attempt.id, key, request, tx.now, expires_at)
    tx.add(approvals, approval)
    if earlier := _allowed_for_session(tx, run, request):
        answer = Answer(decision=Decision.ALLOW_ONCE)
        tx.change(approvals, approval, pending=False, answer=answer, decider_id=earlier.decider_id)
        alert_machine(tx, run.machine_id)
        return
    event = ApprovalEvent(type="approval.created", data=_show(tx, run, approval))
    people = deciders(tx, run, request)
    append_event(tx, event, only(*people, within_id=run.home_id))
    kind = InboxKind.QUESTION if request.kind is ApprovalKind.QUESTION else InboxKind.APPROVAL
    conversation = load_conversation(tx, run.conversation_id)
    notify(tx, people, kind, conversation, run.agent_id, run_id=run.id, approval_id=approval.id)
    _follow_approvals(tx, run)


def withdraw_approval(tx: Transaction, attempt: AttemptRecord, key: str) -> None:
    asked = (approvals.c.attempt_id == attempt.id, approvals.c.key == key)
    for approval in approvals_where(tx, *asked, approvals.c.pending):
        resolve_approval(tx, approval, DENIED)


def answer_approval(tx: Transaction, actor: Actor, approval_id: str, answer: Answer) -> Approval:
    for approval, run in _decidable(tx, actor, approvals.c.id == approval_id):
        if not approval.pending or approval.expires_at <= tx.now:
            raise Conflict("already_resolved", "This was answered already, or has lapsed.")
        _check_answer(approval.request, answer)
        if answer.decision is Decision.ALLOW_PROJECT:
            _check_project_decider(tx, actor, run, approval.request)
        if approval.request.kind is not ApprovalKind.QUESTION:
            answered = {"run": run.id, "kind": approval.request.kind, "decision": answer.decision}
            audit(tx, actor.member_id, Audited.APPROVAL_ANSWERED, run.agent_id, **answered)
        approval = resolve_approval(tx, approval, answer, actor.member_id)
        if answer.decision is Decision.ALLOW_PROJECT:
            _allow_the_same(tx, actor, run, approval.request)
        return _show(tx, run, approval)
    raise NotFound("approval")


def list_approvals(tx: Transaction, actor: Actor) -> Page[Approval]:
    waiting = _decidable(tx, actor, approvals.c.pending)
    return Page(items=[_show(tx, run, approval) for approval, run in waiting])


def resolve_approval(
    tx: Transaction, approval: ApprovalRecord, answer: Answer, decider_id: str | None = None
) -> ApprovalRecord:
    run = load_run(tx, approval.run_id)
    approval = _close(tx, run, approval, answer, decider_id)
    _follow_approvals(tx, run)
    return approval


def drop_approvals(tx: Transaction, run: RunRecord) -> None:
    """Deny a run's pending approvals. The caller then sets the run's state."""
    for approval in approvals_where(tx, approvals.c.run_id == run.id, approvals.c.pending):
        _close(tx, run, approval, DENIED, None)


def approvals_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[ApprovalRecord]:
    query = select(approvals).join(runs).where(runs.c.workspace_id == tx.workspace_id, *conditions)
    return tx.all(ApprovalRecord, query.order_by(approvals.c.id))


def deciders(tx: Transaction, run: RunRecord, request: ApprovalRequest) -> set[str]:
    owner_id = access_agent(tx, run.agent_id).owner_id
    trusted = run.trusted and not request.is_about_settings
    asker_too = trusted or request.kind is ApprovalKind.QUESTION
    return {owner_id, run.originator_id} if asker_too else {owner_id}


def project_decider(tx: Transaction, run: RunRecord, request: ApprovalRequest) -> str | None:
    """Who may allow this for the whole project. Nothing of an untrusted guest's is remembered."""
    if not (request.host or request.prefix) or (run.guest and not run.trusted):
        return None
    return access_agent(tx, run.agent_id).owner_id


def _allow_the_same(
    tx: Transaction, actor: Actor, run: RunRecord, allowed: ApprovalRequest
) -> None:
    """Answer the project's other runs that wait for a host or a prefix which it now allows."""
    project_id = access_agent(tx, run.agent_id).project_id
    beside = runs.c.agent_id.in_(select(agents.c.id).filter_by(project_id=project_id))
    for approval in approvals_where(tx, beside, approvals.c.pending):
        asked = approval.request
        covered = project_decider(tx, load_run(tx, approval.run_id), asked) is not None
        if covered and (asked.host, asked.prefix) == (allowed.host, allowed.prefix):
            resolve_approval(tx, approval, Answer(decision=Decision.ALLOW_ONCE), actor.member_id)


def _decidable(
    tx: Transaction, actor: Actor, which: ColumnElement[bool]
) -> list[tuple[ApprovalRecord, RunRecord]]:
    found = [(each, load_run(tx, each.run_id)) for each in approvals_where(tx, which)]
    return [
        (each, run) for each, run in found if actor.member_id in deciders(tx, run, each.request)
    ]


def _close(
    tx: Transaction, run: RunRecord, approval: ApprovalRecord, answer: Answer, by: str | None
) -> ApprovalRecord:
    approval = tx.change(approvals, approval, pending=False, answer=answer, decider_id=by)
    event = ApprovalEvent(type="approval.resolved", data=_show(tx, run, approval))
    append_event(tx, event, only(*deciders(tx, run, approval.request), within_id=run.home_id))
    mark_entries_done(
        tx, inbox_entries.c.run_id == run.id, inbox_entries.c.approval_id == approval.id
    )
    alert_machine(tx, run.machine_id)
    return approval


def _follow_approvals(tx: Transaction, run: RunRecord) -> None:
    waiting = approvals_where(tx, approvals.c.run_id == run.id, approvals.c.pending)
    if waiting and run.state is RunState.RUNNING:
        change_run(tx, run, state=RunState.WAITING_FOR_APPROVAL)
    elif not waiting and run.state is RunState.WAITING_FOR_APPROVAL:
        change_run(tx, run, state=RunState.RUNNING)


def _allowed_for_session(
    tx: Transaction, run: RunRecord, request: ApprovalRequest
) -> ApprovalRecord | None:
    """Find an earlier "allow for this session" that covers this request too.

    An engine forgets such answers with each run. The machine remembers what is approved in
    `ally.toml`, so a request about that is never covered.
    """
    if request.is_about_settings or not (request.command or request.changes or request.host):
        return None
    for earlier in approvals_where(
        tx,
        runs.c.conversation_id == run.conversation_id,
        runs.c.session_id == run.session_id,
        approvals.c.answer == Answer(decision=Decision.ALLOW_SESSION),
        approvals.c.decider_id.in_(deciders(tx, run, request)),
    ):
        if _subject(earlier.request) == _subject(request):
            return earlier
    return None


def _subject(request: ApprovalRequest) -> tuple[object, ...]:
    paths = {each.path for each in request.changes}
    return request.kind, request.command, request.folder, request.host, paths


def _check_answer(request: ApprovalRequest, answer: Answer) -> None:
    expected = set() if answer.decision is Decision.DENY else {q.id for q in request.questions}
    if set(answer.answers) != expected:
        raise Invalid("bad_answers", f"`answers` must have exactly these keys: {sorted(expected)}.")


def _check_project_decider(
    tx: Transaction, actor: Actor, run: RunRecord, request: ApprovalRequest
) -> None:
    if (decider_id := project_decider(tx, run, request)) is None:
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


def _show(tx: Transaction, run: RunRecord, approval: ApprovalRecord) -> Approval:
    derived = {
        "agent_id": run.agent_id,
        "conversation_id": run.conversation_id,
        "project_decider_id": project_decider(tx, run, approval.request),
        "decision": approval.answer.decision if approval.answer else None,
    }
    return Approval.model_validate(vars(approval) | derived)
