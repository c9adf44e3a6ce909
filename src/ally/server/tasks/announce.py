"""Announcements: the one way from a task to the thread or channel that it came from."""

from ally.protocol.entries import Action, AnnouncementKind, Status
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import Attachment, Message, MessageKind
from ally.protocol.tasks import NewAnnouncement
from ally.protocol.workdirs import DeliveryState
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.access import files_to_attach
from ally.server.chat.messages.index import unindex_message
from ally.server.chat.messages.queries import show_message
from ally.server.chat.messages.store import MessageParts, check_text
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.errors import Forbidden
from ally.server.core.ids import new_id
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.posting.post import post
from ally.server.runs.routing.plan import Plan, find_mentions
from ally.server.runs.routing.tables import DecisionRecord, decisions
from ally.server.tasks.access import access_to_write, has_agent
from ally.server.tasks.record import add_entry, entry_for
from ally.server.tasks.tables import TaskRecord
from ally.server.tasks.tell_dm import repeat_in_dm
from ally.server.tasks.watching import tell_watchers

_NEEDS_A_PERSON = {
    AnnouncementKind.BLOCKER: InboxKind.BLOCKER,
    AnnouncementKind.DECISION_REQUEST: InboxKind.DECISION_REQUEST,
}
_APPROVED = Phrase("Approved.", "已通过。")
_MERGED = Phrase("Approved and merged.", "已通过并合并。")


def announce(tx: Transaction, actor: Actor, task_id: str, new: NewAnnouncement) -> Message:
    """Post an announcement from a task to its source.

    It wakes no agent, and does not make its author take part in the thread.
    """
    task = access_to_write(tx, actor, task_id)
    check_text(tx, new.text, may_be_empty=bool(new.file_ids))
    if actor.run_scope and new.kind not in task.output.announcements:
        raise Forbidden(
            "announcement_off",
            f"This task does not let agents announce a {new.kind}. Say it in its discussion.",
        )
    files, message_id = files_to_attach(tx, actor, new.file_ids), new_id("msg")
    logged = entry_for(task, Action.ANNOUNCED, announcement=new.kind, linked_id=message_id)
    activity = add_entry(tx, actor, logged, new.text, attachments=files)
    unindex_message(tx, activity.id)  # Search finds the announcement itself.
    source = load_conversation(tx, task.source_id)
    entry = entry_for(task, announcement=new.kind, linked_id=activity.id)
    plan = Plan(mentioned=find_mentions(tx, new.text).members)
    parts: MessageParts = {"id": message_id, "attachments": files}
    message = post(tx, actor, source, plan, new.text, MessageKind.ANNOUNCEMENT, entry, **parts)
    _ask_people(tx, actor, task, message, new.kind)
    repeat_in_dm(tx, actor, task, message)
    return show_message(source, message)


def announce_entry(
    tx: Transaction,
    actor: Actor,
    task: TaskRecord,
    kind: AnnouncementKind,
    said: MessageRecord,
    text: str,
    *,
    files: tuple[Attachment, ...] = (),
    place_id: str | None = None,
) -> None:
    """Announce what has been `said` in a task, if the task's settings allow that kind.

    It goes to the source, unless `place_id` names where on the board it was asked for.
    """
    if kind not in task.output.announcements:
        return
    place = load_conversation(tx, place_id or task.source_id)
    entry = entry_for(task, announcement=kind, linked_id=said.id)
    message = post(
        tx, actor, place, Plan(), text, MessageKind.ANNOUNCEMENT, entry, attachments=files
    )
    unindex_message(tx, message.id)  # Search finds the entry itself.
    repeat_in_dm(tx, actor, task, message)
    if kind is AnnouncementKind.DECISION_REQUEST:  # Blocking a task has told its watchers.
        is_blocker = inbox_entries.c.kind == InboxKind.BLOCKER  # The request takes its place.
        mark_entries_done(tx, is_blocker, inbox_entries.c.message_id == said.id)
        _ask_people(tx, actor, task, message, kind)


def announce_approval(tx: Transaction, actor: Actor, task: TaskRecord, said: MessageRecord) -> None:
    """Tell the source that an agent's root task is done, once someone has approved or merged it."""
    if task.parent_id is None and task.status is Status.DONE and has_agent(tx, task):
        words = _MERGED if task.delivery is DeliveryState.MERGED else _APPROVED
        announce_entry(
            tx, actor, task, AnnouncementKind.COMPLETION, said, words.say(actor.language)
        )


def _ask_people(
    tx: Transaction, actor: Actor, task: TaskRecord, message: MessageRecord, kind: AnnouncementKind
) -> None:
    if actor.run_scope and kind is AnnouncementKind.DECISION_REQUEST and not task.closed:
        place = message.conversation_id, message.seq
        tx.add(decisions, DecisionRecord(message.id, *place, task.id, actor.member_id))
    if inbox := _NEEDS_A_PERSON.get(kind):
        already = (actor.member_id, *message.mention_ids)
        tell_watchers(tx, task, inbox, message, but=already, also=actor.principal_id)
