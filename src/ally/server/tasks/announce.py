"""Announcements: the one way from a task to the thread or channel that it came from."""

from ally.protocol.entries import Action, AnnouncementKind
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import Message, MessageKind
from ally.protocol.tasks import NewAnnouncement
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.access import files_to_attach
from ally.server.chat.messages.index import unindex_message
from ally.server.chat.messages.queries import show_message
from ally.server.chat.messages.store import check_text
from ally.server.core.errors import Forbidden
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.posting.post import post
from ally.server.runs.routing.plan import Plan, find_mentions
from ally.server.runs.routing.tables import DecisionRecord, decisions
from ally.server.tasks.access import access_to_write
from ally.server.tasks.record import add_entry, entry_for
from ally.server.tasks.watching import tell_watchers

_NEEDS_A_PERSON = {
    AnnouncementKind.BLOCKER: InboxKind.BLOCKER,
    AnnouncementKind.DECISION_REQUEST: InboxKind.DECISION_REQUEST,
}


def announce(tx: Transaction, actor: Actor, task_id: str, new: NewAnnouncement) -> Message:
    """Post an announcement from a task to its source.

    It wakes no agent, and does not make its author take part in the thread.
    """
    task = access_to_write(tx, actor, task_id)
    check_text(tx, new.text, may_be_empty=bool(new.file_ids))
    files = files_to_attach(tx, actor, new.file_ids)
    if actor.run_scope and new.kind not in task.output.announcements:
        raise Forbidden(
            "announcement_off",
            f"This task does not let agents announce a {new.kind}. Say it in its discussion.",
        )
    source, message_id = load_conversation(tx, task.source_id), new_id("msg")
    logged = entry_for(task, Action.ANNOUNCED, announcement=new.kind, linked_id=message_id)
    activity = add_entry(tx, actor, logged, new.text, attachments=files)
    unindex_message(tx, activity.id)  # Search finds the announcement itself.
    entry = entry_for(task, announcement=new.kind, linked_id=activity.id)
    plan = Plan(mentioned=find_mentions(tx, new.text).members)
    kind = MessageKind.ANNOUNCEMENT
    message = post(
        tx, actor, source, plan, new.text, kind, id=message_id, entry=entry, attachments=files
    )
    if actor.run_scope and new.kind is AnnouncementKind.DECISION_REQUEST and not task.closed:
        tx.add(
            decisions, DecisionRecord(message.id, source.id, message.seq, task.id, actor.member_id)
        )
    if inbox := _NEEDS_A_PERSON.get(new.kind):
        already = (actor.member_id, *message.mention_ids)
        tell_watchers(tx, task, inbox, message, but=already, also=actor.principal_id)
    return show_message(source, message)
