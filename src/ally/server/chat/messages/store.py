"""Writing messages, with their index entries and events. Whom they wake is decided further up."""

from typing import Any

from sqlalchemy import bindparam

from ally.protocol.events import MessageEvent
from ally.protocol.messages import Message, MessageKind, Verdict
from ally.server.chat.conversations.queries import readers_of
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

_NEXT_SEQ = Prepared(
    conversations.update()
    .where(conversations.c.id == bindparam("conversation_id"))
    .values(last_seq=conversations.c.last_seq + 1, last_message_at=bindparam("now"))
    .returning(conversations.c.last_seq)
)


def check_text(tx: Transaction, text: str, *, may_be_empty: bool) -> None:
    if not (may_be_empty or text.strip()):
        raise Invalid("empty_message", "A message needs some text or a file.")
    if len(text.encode()) > (most := tx.settings.max_message_bytes):
        raise TooLarge(
            "message_too_long", f"A message holds at most {most} bytes. Send the rest as a file."
        )


def store_message(
    tx: Transaction, conversation: ConversationRecord, kind: MessageKind, text: str, **details: Any
) -> MessageRecord:
    seq = tx.scalar(_NEXT_SEQ, conversation_id=conversation.id, now=tx.now)
    message = MessageRecord(
        details.pop("id", None) or new_id("msg"),
        conversation.id,
        seq,
        kind,
        text,
        tx.now,
        tx.now,
        tx.position,
        **details,
    )
    tx.add(messages, message)
    index_message(tx, message)
    carried = ({"file_id": file.id, "message_id": message.id} for file in message.attachments)
    tx.insert(attachments, *carried)
    sources = {each.message_id for each in message.quoted}
    tx.insert(quote_sources, *({"source_id": each, "quote_id": message.id} for each in sources))
    event = MessageEvent(type="message.created", data=show_message(conversation, message))
    append_event(tx, event, readers_of(conversation), subject_id=message.id)
    return message


def post_notice(
    tx: Transaction, conversation: ConversationRecord, code: str, text: str, **about: Any
) -> MessageRecord:
    """A word from Ally itself. It wakes nobody, and no agent reads it."""
    return store_message(tx, conversation, MessageKind.SYSTEM, text, notice=code, **about)


def rewrite_message(
    tx: Transaction, message: MessageRecord, text: str, mention_ids: tuple[str, ...]
) -> Message:
    written = {"edited_at": tx.now, "written_at": tx.now, "written_position": tx.position}
    message = tx.change(messages, message, text=text, mention_ids=mention_ids, **written)
    reindex_message(tx, message)
    return _announce(tx, message)


def erase_message(tx: Transaction, message: MessageRecord) -> None:
    """Its row stays, to keep its `seq` and its thread. Its content goes."""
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


def _announce(tx: Transaction, message: MessageRecord) -> Message:
    """Earlier events take the new state too, so that a replay holds no text that has gone."""
    [shown] = show_messages(tx, [message])
    rewrite_events(tx, message.id, shown)
    event = MessageEvent(type="message.updated", data=shown)
    append_event(tx, event, Audience(shown.home_id), subject_id=message.id)
    return shown
