"""Mirroring a message of Ally's into its chat."""

from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import select

from ally.protocol.conversations import ConversationKind
from ally.protocol.entries import AnnouncementKind
from ally.protocol.messages import Attachment, Message, MessageKind, Quoted
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.files.tables import files
from ally.server.chat.messages.access import load_message
from ally.server.core.phrases import as_text
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import wording
from ally.server.integrations.bridges.chats import find_chat
from ally.server.integrations.bridges.outbox import (
    Envelope,
    drop,
    in_parts,
    mirroring,
    queue,
    reword,
)
from ally.server.integrations.bridges.outgoing import (
    File,
    OutgoingMessage,
    Overflow,
    Prose,
)
from ally.server.integrations.bridges.tables import (
    BridgeRecord,
    ChatRecord,
    chats,
    outbox_items,
)
from ally.server.people.queries import access_member
from ally.server.runs.posting.reply import OVERFLOW_NAME
from ally.server.tasks.access import load_task

# A reply longer than this would flood a chat, and goes as the file that Ally keeps it in.
MOST_OVERFLOW_BYTES = 256 * 2**10


def mirrored(
    tx: Transaction, bridge: BridgeRecord, position: int, conversation_id: str
) -> tuple[ChatRecord, Envelope] | None:
    """Find the chat that mirrors a conversation.

    Channels, DMs and threads can be mirrored, and a task's discussion cannot.
    """
    place = load_conversation(tx, conversation_id)
    if place.kind is ConversationKind.TASK:
        return None
    chat = find_chat(tx, bridge, chats.c.home_id == place.home_id, chats.c.position < position)
    return (chat, mirroring(chat, place.id, place.root_id)) if chat else None


def came_from(chat: ChatRecord, client_id: str | None) -> bool:
    return (client_id or "").startswith(f"{chat.id}/")


def mirror_message(tx: Transaction, bridge: BridgeRecord, position: int, message: Message) -> None:
    own_notice = (message.notice or "").startswith(wording.NOTICE)
    tells_of_task = message.entry and message.kind is not MessageKind.ANNOUNCEMENT
    found = mirrored(tx, bridge, position, message.conversation_id)
    if found and not (own_notice or tells_of_task or came_from(found[0], message.client_id)):
        queue(tx, bridge, replace(found[1], subject_id=message.id), *_outgoing_for(tx, message))


def amend_waiting(tx: Transaction, bridge: BridgeRecord, message: Message) -> None:
    """Make what has not left yet of a message follow its edit or its deletion."""
    if message.deleted:
        drop(tx, outbox_items.c.bridge_id == bridge.id, outbox_items.c.subject_id == message.id)
    else:
        prose = [each for each in _outgoing_for(tx, message) if isinstance(each, Prose)]
        reword(tx, bridge, message.id, prose)


def _outgoing_for(tx: Transaction, message: Message) -> Iterator[OutgoingMessage]:
    author = _author(tx, message) if message.author_id else ""
    heading, text = _heading(tx, message), _text(tx, message)
    announced = message.entry.announcement if message.entry else None
    if message.run_id and announced is AnnouncementKind.DECISION_REQUEST:
        text += f"\n\n{_how_to_answer(tx, message)}"
    is_reply = message.run_id and not announced
    match message.attachments:
        case [file] if is_reply and _is_overflow(file, tx.settings.max_message_bytes):
            yield Overflow(author=author, heading=heading, digest=_digest(tx, file))
            return
    names = as_text(", ".join(each.name for each in message.attachments))
    yield from in_parts(text or names, author, heading)
    for file in message.attachments:
        yield File(name=file.name, digest=_digest(tx, file), image=file.image, author=author)


def _how_to_answer(tx: Transaction, request: Message) -> str:
    asked = access_member(tx, load_message(tx, request.id).principal_id or "")
    return wording.HOW_TO_ANSWER.say(asked.language)


def _is_overflow(file: Attachment, message_bytes: int) -> bool:
    return file.name == OVERFLOW_NAME and message_bytes < file.size <= MOST_OVERFLOW_BYTES


def _heading(tx: Transaction, message: Message) -> str:
    """Write the heading that names what a message comes of: its trigger and its task."""
    if message.author_id is None:
        return ""
    parts = []
    if trigger := message.schedule or message.hook:
        parts.append(trigger.title)
    if message.entry:
        parts.append(f"#{message.entry.number} {load_task(tx, message.entry.task_id).title}")
    return " · ".join(parts)


def _author(tx: Transaction, said: Message | Quoted) -> str:
    member = access_member(tx, said.author_id or "")
    if said.outsider:
        return wording.name_outsider(member.language, said.outsider)
    return f"@{member.handle}"


def _text(tx: Transaction, message: Message) -> str:
    return "\n\n".join(_quote(tx, each) for each in message.quoted) or _with_source(message)


def _quote(tx: Transaction, quoted: Quoted) -> str:
    author = as_text(_author(tx, quoted)) if quoted.outsider else _author(tx, quoted)
    lines = [f"**{author}**:", *_with_source(quoted).splitlines()]
    return "\n".join(f"> {line}" for line in lines)


def _with_source(said: Message | Quoted) -> str:
    url = said.outsider and said.outsider.url
    return f"{said.text}\n\n{url}" if url else said.text


def _digest(tx: Transaction, file: Attachment) -> str:
    return str(tx.scalar(select(files.c.digest).filter_by(id=file.id)))
