"""The two ways in which a task changes: its row, with an event, and an entry in its discussion."""

from typing import TypedDict, Unpack

from ally.protocol.entries import Action, AnnouncementKind, ArtifactKind, Entry, Priority, Status
from ally.protocol.events import TaskEvent
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import MessageKind, Outsider, RoutingMode
from ally.protocol.tasks import Output
from ally.protocol.workdirs import DeliveryState
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import agents
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.entries import notify
from ally.server.chat.messages.store import MessageParts, check_text, store_message
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.events.log import Audience, append_event
from ally.server.core.facts import TaskRedirected
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member, is_person
from ally.server.runs.posting.post import post
from ally.server.runs.routing.decide import Sender
from ally.server.runs.routing.plan import Plan, judge_agents, sender_acting
from ally.server.tasks.access import load_task
from ally.server.tasks.board import show_tasks
from ally.server.tasks.tables import TaskRecord, tasks

_CALLS_FOR_WORK = (
    Action.EDITED,
    Action.ASSIGNED,
    Action.READY,
    Action.STATUS_CHANGED,
    Action.CHANGES_REQUESTED,
    Action.MERGE_CONFLICT,
    Action.CHECK_FAILED,
    Action.PULL_CHECK_FAILED,
    Action.PULL_CONFLICT,
)
# After one of these, what an agent asked to do for the task may no longer be wanted.
_REDIRECTS = (
    Action.EDITED,
    Action.ASSIGNED,
    Action.CLAIMED,
    Action.STATUS_CHANGED,
    Action.DEPENDENCIES_CHANGED,
    Action.PROVIDER_CHANGED,
    Action.CHANGES_REQUESTED,
    Action.MERGED,
    Action.DISCARDED,
)


class TaskChanges(TypedDict, total=False):
    """What can change in a task's row."""

    version: int
    title: str
    description: str
    urls: tuple[str, ...]
    message_ids: tuple[str, ...]
    links_id: str | None
    priority: Priority
    output: Output
    status: Status
    blocked_reason: str
    status_message_id: str | None
    progress: str
    checkpoint_id: str
    assignee_id: str | None
    assignment_id: str
    reviewer_id: str
    reviewed_id: str
    stalled: bool
    cost_budget: float | None
    delivery: DeliveryState | None


class EntryFields(TypedDict, total=False):
    """What an entry in a task's discussion can say besides its action."""

    status: Status
    priority: Priority | None
    member_id: str | None
    numbers: list[int]
    announcement: AnnouncementKind
    linked_id: str | None
    artifact: ArtifactKind
    urls: list[str]
    files: list[str]
    line: int | None
    commit: str
    focus: str
    next_step: str


def change_task_row(
    tx: Transaction, task: TaskRecord, **changes: Unpack[TaskChanges]
) -> TaskRecord:
    task = tx.change(tasks, task, updated_at=tx.now, **changes)
    event = TaskEvent(type="task.updated", data=show_tasks(tx, [task])[0])
    append_event(tx, event, Audience(task.home_id))
    return task


def revise_task(tx: Transaction, task: TaskRecord, **changes: Unpack[TaskChanges]) -> TaskRecord:
    """Change a task and raise its version, so that an edit of the version before is refused."""
    changes["version"] = task.version + 1
    return change_task_row(tx, task, **changes)


def entry_for(
    task: TaskRecord, action: Action | None = None, **fields: Unpack[EntryFields]
) -> Entry:
    return Entry(task_id=task.id, number=task.number, action=action, **fields)


def add_entry(
    tx: Transaction,
    actor: Actor,
    entry: Entry,
    text: str = "",
    kind: MessageKind = MessageKind.ACTIVITY,
    *,
    to: tuple[str | None, InboxKind] | None = None,
    **parts: Unpack[MessageParts],
) -> MessageRecord:
    """Post an entry in a task's discussion.

    `to` is who gets a wake or an inbox entry for it, unless that is the actor.
    """
    check_text(tx, text, may_be_empty=True)
    discussion = load_conversation(tx, entry.task_id)
    member_id = to[0] if to and (actor.outsider or to[0] != actor.member_id) else None
    plan = plan_dispatch(tx, sender_acting(actor), entry.task_id, member_id)
    message = post(tx, actor, discussion, plan, text, kind, entry, **parts)
    if entry.action in _REDIRECTS:
        tx.record(TaskRedirected(entry.task_id, message.run_id))
    if to and member_id and not plan.agents:
        notify(tx, [member_id], to[1], discussion, actor.member_id, message_id=message.id)
    return message


def add_own_entry(
    tx: Transaction,
    entry: Entry,
    text: str = "",
    *,
    notice: str | None = None,
    outsider: Outsider | None = None,
) -> MessageRecord:
    """Post an entry by Ally itself. It wakes nobody, and no agent reads it."""
    place, kind = load_conversation(tx, entry.task_id), MessageKind.ACTIVITY
    return store_message(tx, place, kind, text, entry=entry, notice=notice, outsider=outsider)


def plan_dispatch(tx: Transaction, sender: Sender, task_id: str, member_id: str | None) -> Plan:
    if member_id is None or is_person(access_member(tx, member_id)):
        return Plan()
    mode, woken = RoutingMode.TASK_DISPATCH, agents_where(tx, agents.c.id == member_id)
    verdicts = judge_agents(tx, sender, load_conversation(tx, task_id), mode, woken)
    return Plan(mode, tuple(verdicts), {agent.id: agent for agent in woken})


def is_obsolete(tx: Transaction, message: MessageRecord, agent_id: str) -> bool:
    """Whether an entry that woke an agent is out of date, because its task has moved on."""
    if message.entry is None or message.routing_mode is not RoutingMode.TASK_DISPATCH:
        return False
    task, action = load_task(tx, message.entry.task_id), message.entry.action
    if action is Action.REVIEW_REQUESTED:
        return task.status_message_id != message.id
    finished = task.status is Status.CANCELLED or (task.closed and action in _CALLS_FOR_WORK)
    return finished or task.assignee_id != agent_id
