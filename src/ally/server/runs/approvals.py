"""Approvals and questions from an engine: raising, listing and closing them. Each resolves once.

An approval that nobody answers in time is *overdue*: its run goes on without it, and it stays open.
If a person then allows it, that *late yes* answers the run's next request for exactly the same.
"""

from typing import Literal

from sqlalchemy import ColumnElement, bindparam, select

from ally.protocol.agents import Permission
from ally.protocol.base import Page
from ally.protocol.events import ApprovalEvent
from ally.protocol.inbox import InboxKind
from ally.protocol.link.updates import ApprovalAsked
from ally.protocol.runs import (
    Answer,
    Approval,
    ApprovalKind,
    ApprovalRequest,
    Decision,
    Lapse,
    RunState,
)
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.queries import access_agent, agents_where
from ally.server.agents.tables import AgentRecord, agents
from ally.server.chat.conversations.access import load_conversation, private_readers
from ally.server.chat.inbox.entries import mark_entries_done, notify
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.core.events.log import append_event, only
from ally.server.core.facts import ApprovalGivenUp
from ally.server.core.ids import new_id
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.maintainers import maintainers_of, maintainers_still_reading
from ally.server.runs.notices import post_lapse_notice
from ally.server.runs.queries import load_run, runs_where
from ally.server.runs.states import change_run
from ally.server.runs.tables import (
    EXECUTING,
    ApprovalRecord,
    AttemptRecord,
    RunRecord,
    approvals,
    runs,
)

ApprovalEventType = Literal["approval.created", "approval.updated", "approval.resolved"]

ALLOWED = Answer(decision=Decision.ALLOW_ONCE)
DENIED = Answer(decision=Decision.DENY)

AWAITED = approvals.c.pending & approvals.c.notice_id.is_(None)
_AWAITED_BY = Prepared(
    select(approvals).filter_by(run_id=bindparam("run_id")).where(AWAITED).order_by(approvals.c.id)
)
OVERDUE = approvals.c.pending & approvals.c.notice_id.is_not(None)
UNUSED = approvals.c.late_yes.is_not(None)


def ask_approval(
    tx: Transaction, run: RunRecord, attempt: AttemptRecord, asked: ApprovalAsked
) -> None:
    same = (approvals.c.attempt_id == attempt.id, approvals.c.key == asked.key)
    if run.state not in EXECUTING or approvals_where(tx, *same):
        return
    times = tx.now, tx.later(tx.settings.approval_seconds)
    approval = ApprovalRecord(
        new_id("apr"), run.id, attempt.id, asked.key, asked.request, *times, branch=asked.branch
    )
    tx.add(approvals, approval)
    if yes := _use_late_yes(tx, run, approval) or _allowed_for_session(tx, run, asked.request):
        tx.change(approvals, approval, pending=False, answer=ALLOWED, decider_id=yes.decider_id)
    elif twins := _same_as(tx, approval, OVERDUE, approvals.c.attempt_id == attempt.id):
        # Nobody is there, so the run does not wait for it a second time.
        tx.change(approvals, approval, pending=False, answer=DENIED, notice_id=twins[0].notice_id)
    else:
        _put_to_people(tx, run, approval)
    alert_machine(tx, run.machine_id)


def withdraw_approval(tx: Transaction, attempt: AttemptRecord, key: str) -> None:
    asked = (approvals.c.attempt_id == attempt.id, approvals.c.key == key)
    for approval in approvals_where(tx, *asked, AWAITED):
        resolve_approval(tx, approval, DENIED)


def list_approvals(tx: Transaction, actor: Actor) -> Page[Approval]:
    return Page(items=[approval for approval, _ in waiting_approvals(tx, actor)])


def waiting_approvals(tx: Transaction, actor: Actor) -> list[tuple[Approval, RunRecord]]:
    waiting = decidable(tx, actor, approvals.c.pending)
    return [(_show(agent, run, approval), run) for approval, run, agent in waiting]


def resolve_approval(
    tx: Transaction, approval: ApprovalRecord, answer: Answer, decider_id: str | None = None
) -> ApprovalRecord:
    run = load_run(tx, approval.run_id)
    approval = _close(tx, run, approval, answer, decider_id)
    follow_approvals(tx, run)
    return approval


def lapse_approval(tx: Transaction, approval: ApprovalRecord, why: Lapse) -> ApprovalRecord:
    """Close an overdue approval, or take back its late yes, and say why.

    One that its run still waits for can be answered as ever, and lapses when its time is up.
    """
    approval = tx.change(approvals, approval, lapse=why, late_yes=None)
    if not approval.overdue:
        return approval
    run = load_run(tx, approval.run_id)
    if why not in (Lapse.STOPPED, Lapse.REPLACED):  # Those show as a notice, or as the new request.
        post_lapse_notice(tx, run, why)
    tx.record(ApprovalGivenUp(run.id, quietly=why is Lapse.STOPPED))
    return _close(tx, run, approval, DENIED, None)


def drop_approvals(tx: Transaction, run: RunRecord) -> None:
    """Deny the approvals that a run waits for. The caller then sets the run's state."""
    for approval in _awaited_by(tx, run):
        _close(tx, run, approval, DENIED, None)


def take_approvals_from(tx: Transaction, agent_id: str, person_ids: frozenset[str]) -> None:
    """Clear from these people's inboxes the agent's approvals that they can no longer answer."""
    for approval in approvals_where(tx, approvals.c.pending, runs.c.agent_id == agent_id):
        lost = person_ids - deciders(tx, load_run(tx, approval.run_id), approval.request)
        theirs = inbox_entries.c.person_id.in_(lost)
        mark_entries_done(tx, inbox_entries.c.approval_id == approval.id, theirs)


def follow_approvals(tx: Transaction, run: RunRecord) -> None:
    """Give a run the state that its approvals call for."""
    waiting = _awaited_by(tx, run)
    if waiting and run.state is RunState.RUNNING:
        change_run(tx, run, state=RunState.WAITING_FOR_APPROVAL)
    elif not waiting and run.state is RunState.WAITING_FOR_APPROVAL:
        change_run(tx, run, state=RunState.RUNNING)


def _awaited_by(tx: Transaction, run: RunRecord) -> list[ApprovalRecord]:
    return tx.all(ApprovalRecord, _AWAITED_BY, run_id=run.id)


def approvals_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[ApprovalRecord]:
    query = select(approvals).join(runs).where(runs.c.workspace_id == tx.workspace_id, *conditions)
    return tx.all(ApprovalRecord, query.order_by(approvals.c.id))


def decidable(
    tx: Transaction, actor: Actor, which: ColumnElement[bool]
) -> list[tuple[ApprovalRecord, RunRecord, AgentRecord]]:
    """List the approvals that the actor can answer. More of them take no more queries."""
    if not actor.limits.is_full or not (found := approvals_where(tx, which)):
        return []
    asking = {run.id: run for run in runs_where(tx, runs.c.id.in_({a.run_id for a in found}))}
    its_agents = agents_where(tx, agents.c.id.in_({run.agent_id for run in asking.values()}))
    by_id = {agent.id: agent for agent in its_agents}
    readers = private_readers(tx, {run.home_id for run in asking.values()})

    def may_answer(approval: ApprovalRecord, run: RunRecord, agent: AgentRecord) -> bool:
        maintainers = maintainers_of(agent, run)
        reading = maintainers & readers.get(run.home_id, maintainers)
        people = _deciders(agent, run, approval.request, reading)
        return actor.member_id in people and actor.limits.reaches(run.home_id)

    asked = ((each, asking[each.run_id], by_id[asking[each.run_id].agent_id]) for each in found)
    return [each for each in asked if may_answer(*each)]


def deciders(tx: Transaction, run: RunRecord, request: ApprovalRequest) -> set[str]:
    agent = access_agent(tx, run.agent_id)
    return _deciders(agent, run, request, maintainers_still_reading(tx, agent, run))


def project_decider(tx: Transaction, run: RunRecord, approval: ApprovalRecord) -> str | None:
    """Who may allow this for the whole project. Nothing of an untrusted guest's is remembered."""
    return access_agent(tx, run.agent_id).owner_id if _can_be_remembered(run, approval) else None


def announce_approval(
    tx: Transaction, kind: ApprovalEventType, run: RunRecord, approval: ApprovalRecord
) -> None:
    event = ApprovalEvent(type=kind, data=show_approval(tx, run, approval))
    append_event(tx, event, only(*deciders(tx, run, approval.request), within_id=run.home_id))
    alert_machine(tx, run.machine_id)


def show_approval(tx: Transaction, run: RunRecord, approval: ApprovalRecord) -> Approval:
    return _show(access_agent(tx, run.agent_id), run, approval)


def inbox_kind(request: ApprovalRequest) -> InboxKind:
    return InboxKind.QUESTION if request.kind is ApprovalKind.QUESTION else InboxKind.APPROVAL


def _deciders(
    agent: AgentRecord, run: RunRecord, request: ApprovalRequest, maintainers: set[str]
) -> set[str]:
    if request.is_about_settings:
        return {agent.owner_id}
    trusted = run.trusted and (request.stays_in_sandbox or agent.trusts_fully(run.lineage))
    is_question = request.kind is ApprovalKind.QUESTION
    asker = {run.originator_id} if trusted or is_question else set()
    # An answer is free text, and under `full` it would be acted on outside the sandbox.
    confined = request.stays_in_sandbox and not (
        is_question and run.terms.permission is Permission.FULL
    )
    return {agent.owner_id, *asker, *(maintainers if confined else ())}


def _can_be_remembered(run: RunRecord, approval: ApprovalRecord) -> bool:
    request, untrusted = approval.request, run.guest and not run.trusted
    return bool(request.host or request.prefix) and not (approval.overdue or untrusted)


def _show(agent: AgentRecord, run: RunRecord, approval: ApprovalRecord) -> Approval:
    derived = {
        "agent_id": run.agent_id,
        "conversation_id": run.conversation_id,
        "project_decider_id": agent.owner_id if _can_be_remembered(run, approval) else None,
        "decision": approval.answer.decision if approval.answer else None,
        "overdue": approval.overdue,
        "lapse": approval.lapse if approval.overdue else None,
    }
    return Approval.model_validate(vars(approval) | derived)


def _put_to_people(tx: Transaction, run: RunRecord, approval: ApprovalRecord) -> None:
    """Raise an approval. It replaces an overdue one for the same, so nothing is done twice."""
    here = (runs.c.agent_id == run.agent_id, runs.c.conversation_id == run.conversation_id)
    for earlier in _same_as(tx, approval, OVERDUE, *here, runs.c.lineage == run.lineage):
        lapse_approval(tx, earlier, Lapse.REPLACED)
    announce_approval(tx, "approval.created", run, approval)
    request, conversation = approval.request, load_conversation(tx, run.conversation_id)
    kind, people = inbox_kind(request), deciders(tx, run, request)
    notify(tx, people, kind, conversation, run.agent_id, run_id=run.id, approval_id=approval.id)
    follow_approvals(tx, run)


def _close(
    tx: Transaction, run: RunRecord, approval: ApprovalRecord, answer: Answer, by: str | None
) -> ApprovalRecord:
    approval = tx.change(approvals, approval, pending=False, answer=answer, decider_id=by)
    announce_approval(tx, "approval.resolved", run, approval)
    mark_entries_done(
        tx, inbox_entries.c.run_id == run.id, inbox_entries.c.approval_id == approval.id
    )
    return approval


def _use_late_yes(tx: Transaction, run: RunRecord, asked: ApprovalRecord) -> ApprovalRecord | None:
    for allowed in _same_as(tx, asked, approvals.c.run_id == run.id, UNUSED):
        if allowed.branch == asked.branch:
            return tx.change(approvals, allowed, late_yes=None)
        lapse_approval(tx, allowed, Lapse.BRANCH)
    return None


def _same_as(
    tx: Transaction, asked: ApprovalRecord, *among: ColumnElement[bool]
) -> list[ApprovalRecord]:
    """List the approvals for exactly the same action, whatever reason was given for each."""

    def action(request: ApprovalRequest) -> tuple[object, ...]:
        return _subject(request), request.changes

    found = approvals_where(tx, *among)
    return [each for each in found if action(each.request) == action(asked.request)]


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
