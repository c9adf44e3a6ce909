"""What needs a person: their inbox, and the work that waits for them whatever their inbox says."""

from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import ColumnElement, case, exists, func, select, union_all

from ally.protocol.entries import Status
from ally.protocol.inbox import InboxItem, InboxKind
from ally.protocol.runs import Approval
from ally.protocol.today import Need
from ally.protocol.workdirs import DeliveryState
from ally.server.agents.machines.tables import machines
from ally.server.agents.tables import agents
from ally.server.chat.conversations.tables import conversations
from ally.server.chat.inbox.queries import select_own
from ally.server.chat.inbox.tables import InboxRecord, inbox_entries
from ally.server.core.paging import split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.approvals import inbox_kind, waiting_approvals
from ally.server.runs.routing.tables import decisions
from ally.server.runs.tables import LIVE, RunRecord, runs
from ally.server.tasks.branches.tables import branches
from ally.server.tasks.tables import CLOSED, OPEN, TaskRecord, tasks
from ally.server.tasks.today.concern import Concern
from ally.server.tasks.today.inbox import show_items

MOST = 100  # Of the inbox's entries, and of the tasks that wait.

# The most pressing first. Any other kind comes last.
_ORDER = (
    (InboxKind.APPROVAL, InboxKind.QUESTION),
    (InboxKind.DECISION_REQUEST, InboxKind.BLOCKER),
    (InboxKind.REVIEW_REQUEST,),
    (InboxKind.UNMERGED, InboxKind.NOT_COMMITTED, InboxKind.PULL_REQUEST),
    (InboxKind.FAILED_RUN, InboxKind.STALLED),
)
_RANKS = {kind: rank for rank, kinds in enumerate(_ORDER) for kind in kinds}
# The entries that already say why a task waits, so that it needs no second row.
_TOLD_BY = {
    InboxKind.REVIEW_REQUEST: {InboxKind.REVIEW_REQUEST},
    InboxKind.UNMERGED: {InboxKind.REVIEW_REQUEST, *_ORDER[_RANKS[InboxKind.UNMERGED]]},
    InboxKind.STALLED: {InboxKind.STALLED, InboxKind.FAILED_RUN},
}
# Someone whom a decision request mentions gets only the mention.
_ASKS_FOR_DECISION = inbox_entries.c.message_id.in_(select(decisions.c.id))
_PLAIN_MENTION = (inbox_entries.c.kind == InboxKind.MENTION) & ~_ASKS_FOR_DECISION
_UNDELIVERED = (InboxKind.UNMERGED, InboxKind.NOT_COMMITTED)
# These cannot be marked done, and nothing can be delivered in an archived channel.
_PUT_AWAY = inbox_entries.c.kind.in_(_UNDELIVERED) & conversations.c.archived
_AT_REST = (DeliveryState.UNMERGED, DeliveryState.CHECK_FAILED, DeliveryState.CONFLICTS)


def list_needs(tx: Transaction, actor: Actor, concern: Concern) -> tuple[list[Need], bool]:
    """List the rows, and say whether some were left out."""
    entries, more_entries = _open_entries(tx, actor)
    waiting, more_tasks = _waiting_tasks(tx, concern)
    asked = waiting_approvals(tx, actor)
    in_inbox = {entry.approval_id for entry in entries}
    unlisted = [_for_approval(actor, *each) for each in asked if each[0].id not in in_inbox]
    for_tasks = [_for_task(actor, task, kind) for task, kind in waiting]
    items = show_items(tx, actor, [*entries, *unlisted, *for_tasks])
    listed = len(entries) + len(unlisted)
    approvals = {approval.id: approval for approval, _ in asked}
    rows = _join(items[:listed], items[listed:], approvals)
    ordered = sorted(rows, key=lambda row: (_RANKS.get(row.kind, len(_ORDER)), row.created_at))
    return ordered, more_entries or more_tasks


def count_mentions(tx: Transaction, actor: Actor) -> int:
    own = select_own(tx, actor).where(~inbox_entries.c.done, _PLAIN_MENTION)
    return int(tx.scalar(own.with_only_columns(func.count())))


def _join(
    told: list[InboxItem], waiting: list[InboxItem], approvals: dict[str, Approval]
) -> Iterator[Need]:
    """Make a row of each entry, and of each waiting task that no entry speaks for."""
    staying: set[str] = set()
    for wait in waiting:
        same = [e for e in told if e.task_id == wait.task_id and e.kind in _TOLD_BY[wait.kind]]
        if same:
            staying.add(max(same, key=lambda entry: entry.created_at).id)
        else:
            yield Need(**vars(wait), approval=None, stays=True)
    for item in told:
        approval = approvals.get(item.approval_id or "")
        stays = item.kind in _UNDELIVERED or approval is not None or item.id in staying
        yield Need(**vars(item), approval=approval, stays=stays)


def _open_entries(tx: Transaction, actor: Actor) -> tuple[list[InboxRecord], bool]:
    own = select_own(tx, actor).where(~inbox_entries.c.done, ~_PLAIN_MENTION, ~_PUT_AWAY)
    newest = own.order_by(inbox_entries.c.position.desc()).limit(MOST + 1)
    found, has_more = split_page(tx.all(InboxRecord, newest), MOST)
    return [
        replace(each, kind=InboxKind.DECISION_REQUEST) if each.kind is InboxKind.MENTION else each
        for each in found
    ], has_more


def _waiting_tasks(
    tx: Transaction, concern: Concern
) -> tuple[list[tuple[TaskRecord, InboxKind]], bool]:
    """List the tasks that wait for the person, each with the first reason that applies."""
    is_root = tasks.c.parent_id.is_(None)  # A subtask is its planner's to look after.
    reasons = {
        InboxKind.REVIEW_REQUEST: (tasks.c.status == Status.IN_REVIEW)
        & (tasks.c.reviewer_id == concern.person_id)
        & tasks.c.delivery.is_distinct_from(DeliveryState.MERGING),
        InboxKind.STALLED: tasks.c.stalled
        & tasks.c.status.not_in(CLOSED)
        & is_root
        & concern.answered_for,
        InboxKind.UNMERGED: _is_theirs_to_deliver(concern),
    }
    reason = case(*((holds, kind.value) for kind, holds in reasons.items()))
    # Each reason needs one of these, which indexes find among all the tasks there have been.
    needed = (
        tasks.c.status == Status.IN_REVIEW,
        tasks.c.status.in_(OPEN) & tasks.c.stalled,
        tasks.c.delivery.in_(_AT_REST),
    )
    ids = union_all(*(select(tasks.c.id).where(concern.changeable_tasks, each) for each in needed))
    query = select(tasks, reason).where(tasks.c.id.in_(ids), reason.is_not(None))
    newest = query.order_by(tasks.c.updated_at.desc()).limit(MOST + 1)
    return split_page(
        [(TaskRecord(*row[:-1]), InboxKind(row[-1])) for row in tx.rows(newest)], MOST
    )


def _is_theirs_to_deliver(concern: Concern) -> ColumnElement[bool]:
    """The condition that a task's work is finished, and that the person can merge it."""
    own_machines = select(machines.c.id).filter_by(owner_id=concern.person_id)
    of_maintained_assignee = (
        exists()
        .where(
            agents.c.id.in_(concern.maintained_ids),
            agents.c.id == tasks.c.assignee_id,
            agents.c.project_id == branches.c.project_id,
        )
        .correlate(tasks, branches)
    )
    has_branch = exists().where(
        branches.c.task_id == tasks.c.id,
        branches.c.parent_id.is_(None),
        branches.c.superseded_by.is_(None),
        branches.c.pushed.is_distinct_from(branches.c.head),
        branches.c.machine_id.in_(own_machines) | of_maintained_assignee,
    )
    at_work = exists().where(runs.c.task_id == tasks.c.id, runs.c.state.in_(LIVE))
    finished = tasks.c.status.in_((Status.IN_REVIEW, *CLOSED))
    return tasks.c.delivery.in_(_AT_REST) & finished & has_branch & ~at_work


def _for_approval(actor: Actor, approval: Approval, run: RunRecord) -> InboxRecord:
    """Stand in for the entry of an approval that was marked done, and is still unanswered."""
    return InboxRecord(
        id=approval.id,
        person_id=actor.member_id,
        position=0,
        kind=inbox_kind(approval.request),
        conversation_id=run.conversation_id,
        home_id=run.home_id,
        from_id=run.agent_id,
        created_at=approval.created_at,
        run_id=run.id,
        approval_id=approval.id,
    )


def _for_task(actor: Actor, task: TaskRecord, kind: InboxKind) -> InboxRecord:
    return InboxRecord(
        id=task.id,
        person_id=actor.member_id,
        position=0,
        kind=kind,
        conversation_id=task.id,
        home_id=task.home_id,
        from_id=task.assignee_id or task.creator_id,
        created_at=task.updated_at,
        message_id=None if kind is InboxKind.STALLED else task.status_message_id,
    )
