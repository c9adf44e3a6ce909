"""Follow-ups: what Ally itself tells those who work on a task, or relays to them."""

from sqlalchemy import select

from ally.protocol.entries import Action, Entry
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import Outcome
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.entries import notify
from ally.server.chat.messages.access import load_message
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.transaction import Transaction
from ally.server.runs.posting.post import Relayed, post_follow_up
from ally.server.runs.routing.plan import Plan
from ally.server.runs.routing.wake import lineage_behind, sender_behind
from ally.server.tasks.access import is_on_board
from ally.server.tasks.record import add_own_entry, change_task_row, entry_for, plan_dispatch
from ally.server.tasks.tables import TaskRecord
from ally.server.tasks.watching import tell_watchers


def tell_assignee(
    tx: Transaction,
    task: TaskRecord,
    entry: Entry,
    inbox: InboxKind | None,
    delay: float = 0,
    *,
    cause: MessageRecord | None = None,
    refers_to_id: str | None = None,
    relayed: Relayed | None = None,
) -> bool:
    """Wake or notify a task's assignee, and say whether that worked."""
    message = follow_up(
        tx, task, entry, delay, cause=cause, refers_to_id=refers_to_id, relayed=relayed
    )
    if message is None or _is_refused(tx, task, message):
        return False
    if inbox and task.assignee_id and not message.verdicts:
        discussion = load_conversation(tx, task.id)
        notify(tx, [task.assignee_id], inbox, discussion, task.creator_id, message_id=message.id)
    return True


def follow_up(
    tx: Transaction,
    task: TaskRecord,
    entry: Entry,
    delay: float = 0,
    *,
    cause: MessageRecord | None = None,
    refers_to_id: str | None = None,
    relayed: Relayed | None = None,
) -> MessageRecord | None:
    """Post an entry for an open task's assignee, which wakes an agent.

    The wake counts toward the limits of the request behind `cause`, which by default is what
    assigned the task. If the assignee can no longer be reached, the task stalls.
    """
    if task.closed or not (task.assignee_id and task.assignment_id):
        return None
    cause = cause or load_message(tx, task.assignment_id)
    discussion = load_conversation(tx, task.id)
    plan = plan_dispatch(tx, sender_behind(tx, cause, follows_up=True), task.id, task.assignee_id)
    message = post_follow_up(tx, discussion, cause, plan, entry, delay, refers_to_id, relayed)
    if _is_refused(tx, task, message) and not task.stalled:
        tell_watchers(tx, task, InboxKind.STALLED, mark_stalled(tx, task))
    return message


def outside_cause(tx: Transaction, task: TaskRecord, news_of: TaskRecord) -> MessageRecord | None:
    """The last word in `news_of`, if an untrusted outsider is behind it and not behind `task`.

    As the cause of a follow-up in `task`, it keeps that outsider from starting a trusted run.
    """
    said = select(messages).filter_by(conversation_id=news_of.id, cause_id=None)
    said = said.where(messages.c.principal_id.is_not(None)).order_by(messages.c.seq.desc())
    last = tx.find(MessageRecord, said.limit(1))
    if not (last and last.outsider_led and task.assignment_id):
        return None
    own = lineage_behind(tx, load_message(tx, task.assignment_id))
    riskier = lineage_behind(tx, last).has_untrusted_outsider and not own.has_untrusted_outsider
    return last if riskier else None


def _is_refused(tx: Transaction, task: TaskRecord, message: MessageRecord) -> bool:
    if message.verdicts:
        return any(verdict.outcome is Outcome.EXCLUDED for verdict in message.verdicts)
    return not is_on_board(tx, task, task.assignee_id or "")


def note_for_assignee(tx: Transaction, task: TaskRecord, entry: Entry) -> None:
    """Leave an entry that a task's agent reads when it is next woken."""
    if task.assignment_id and not task.closed:
        cause = load_message(tx, task.assignment_id)
        post_follow_up(tx, load_conversation(tx, task.id), cause, Plan(), entry, 0)


def mark_stalled(tx: Transaction, task: TaskRecord) -> MessageRecord:
    change_task_row(tx, task, stalled=True)
    return add_own_entry(tx, entry_for(task, Action.STALLED))
