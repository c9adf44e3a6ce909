"""Writing messages, with their index entries and events. Whom they wake is decided further up."""

from typing import TypedDict, Unpack

from sqlalchemy import bindparam

from ally.protocol.entries import Entry
from ally.protocol.events import MessageEvent
from ally.protocol.messages import (
    Attachment,
    Message,
    MessageKind,
    Outsider,
    Quoted,
    RoutingMode,
    Verdict,
)
from ally.protocol.reviews import Review
from ally.server.chat.conversations.followers import update_followers
from ally.server.chat.conversations.queries import audience_of
from ally.server.chat.conversations.tables import ConversationRecord, conversations
from ally.server.chat.messages.index import index_message, reindex_message
from ally.server.chat.messages.queries import show_message, show_messages
from ally.server.chat.messages.tables import (
    MessageRecord,
    attachments,
    messages,
    quote_sources,
    reactions,
)
from ally.server.core.errors import Invalid, TooLarge
from ally.server.core.events.log import Audience, append_event, rewrite_events
from ally.server.core.ids import new_id
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import TriggerLabel

_NEXT_SEQ = Prepared(
    conversations.update()
    .where(conversations.c.id == bindparam("conversation_id"))
    .values(last_seq=conversations.c.last_seq + 1, last_message_at=bindparam("now"))
    .returning(conversations.c.last_seq)
)


class MessageParts(TypedDict, total=False):
    """What a message can have besides its text, whoever writes it."""

    id: str
    client_id: str | None
    attachments: tuple[Attachment, ...]
    quoted: tuple[Quoted, ...]
    review: Review | None
    refers_to_id: str | None
    task_id: str | None


class MessageFields(MessageParts, total=False):
    """The parts of a message, with who is behind it and whom it is for."""

    author_id: str | None
    principal_id: str | None
    outsider: Outsider | None
    outsider_led: bool
    untrusted: bool
    run_id: str | None
    schedule: TriggerLabel | None
    notice: str | None
    entry: Entry | None
    cause_id: str
    mention_ids: tuple[str, ...]
    routing_mode: RoutingMode
    verdicts: tuple[Verdict, ...]


def check_text(tx: Transaction, text: str, *, may_be_empty: bool) -> None:
    if not (may_be_empty or text.strip()):
        raise Invalid("empty_message", "A message needs some text or a file.")
    if len(text.encode()) > (most := tx.settings.max_message_bytes):
        raise TooLarge(
            "message_too_long", f"A message holds at most {most} bytes. Send the rest as a file."
        )


def store_message(
    tx: Transaction,
    conversation: ConversationRecord,
    kind: MessageKind,
    text: str,
    **fields: Unpack[MessageFields],
) -> MessageRecord:
    seq = tx.scalar(_NEXT_SEQ, conversation_id=conversation.id, now=tx.now)
    fields.setdefault("id", new_id("msg"))
    if outsider := fields.get("outsider"):
        fields["outsider_led"] = True
        fields["untrusted"] = fields.get("untrusted", False) or not outsider.trusted
    message = MessageRecord(
        conversation_id=conversation.id,
        seq=seq,
        kind=kind,
        text=text,
        created_at=tx.now,
        written_at=tx.now,
        written_position=tx.position,
        **fields,
    )
    tx.add(messages, message)
    index_message(tx, message)
    update_followers(tx, conversation)
    carried = ({"file_id": file.id, "message_id": message.id} for file in message.attachments)
    tx.insert(attachments, *carried)
    sources = {each.message_id for each in message.quoted}
    tx.insert(quote_sources, *({"source_id": each, "quote_id": message.id} for each in sources))
    event = MessageEvent(type="message.created", data=show_message(conversation, message))
    append_event(tx, event, audience_of(conversation), subject_id=message.id)
    return message


def post_notice(
    tx: Transaction,
    conversation: ConversationRecord,
    code: str,
    text: str,
    *,
    run_id: str | None = None,
    schedule: TriggerLabel | None = None,
) -> MessageRecord:
    """Post a notice from Ally itself. It wakes nobody, and no agent reads it."""
    return store_message(
        tx, conversation, MessageKind.SYSTEM, text, notice=code, run_id=run_id, schedule=schedule
    )


def rewrite_message(
    tx: Transaction, message: MessageRecord, text: str, mention_ids: tuple[str, ...]
) -> Message:
    written = {"edited_at": tx.now, "written_at": tx.now, "written_position": tx.position}
    message = tx.change(messages, message, text=text, mention_ids=mention_ids, **written)
    reindex_message(tx, message)
    return _announce(tx, message)


def erase_message(tx: Transaction, message: MessageRecord) -> None:
    """Remove a message's content. Its row stays, to keep its `seq` and its thread."""
    tx.execute(attachments.delete().where(attachments.c.message_id == message.id))
    tx.execute(quote_sources.delete().where(quote_sources.c.quote_id == message.id))
    tx.execute(reactions.delete().where(reactions.c.message_id == message.id))
    nothing = {"text": "", "quoted": (), "attachments": (), "mention_ids": ()}
    message = tx.change(messages, message, deleted=True, review=None, **nothing)
    reindex_message(tx, message)
    _announce(tx, message)


def change_verdict(tx: Transaction, message: MessageRecord, verdict: Verdict) -> MessageRecord:
    verdicts = tuple(verdict if v.agent_id == verdict.agent_id else v for v in message.verdicts)
    message = tx.change(messages, message, verdicts=verdicts)
    _announce(tx, message)
    return message


def change_notice(tx: Transaction, message: MessageRecord, code: str) -> None:
    _announce(tx, tx.change(messages, message, notice=code))


def change_routing(
    tx: Transaction,
    message: MessageRecord,
    mode: RoutingMode,
    verdicts: tuple[Verdict, ...],
    refers_to_id: str,
) -> MessageRecord:
    routing = {"routing_mode": mode, "verdicts": verdicts, "refers_to_id": refers_to_id}
    message = tx.change(messages, message, **routing)
    _announce(tx, message)
    return message


def _announce(tx: Transaction, message: MessageRecord) -> Message:
    """Append the event for a changed message.

    Earlier events take the new state too, so that a replay holds no text that has gone.
    """
    [shown] = show_messages(tx, [message])
    rewrite_events(tx, message.id, shown)
    event = MessageEvent(type="message.updated", data=shown)
    append_event(tx, event, Audience(shown.home_id), subject_id=message.id)
    return shown
