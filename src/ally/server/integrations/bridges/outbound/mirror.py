"""Follows the event log from a stored cursor, and queues what each chat should get."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import structlog
from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from ally.protocol import events
from ally.protocol.conversations import ConversationKind
from ally.protocol.entries import AnnouncementKind
from ally.protocol.inbox import InboxEntry, InboxKind
from ally.protocol.messages import Attachment, Message, MessageKind, Quoted
from ally.protocol.runs import Approval, Failure, Run, RunState
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.files.tables import files
from ally.server.chat.inbox.queries import access_entry, show_entry
from ally.server.chat.inbox.tables import InboxRecord, inbox_entries
from ally.server.chat.messages.access import load_message
from ally.server.core.errors import NotFound, Refused
from ally.server.core.events.log import read_log
from ally.server.core.phrases import Phrase, as_text
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import wording
from ally.server.integrations.bridges.accounts import private_chat_of
from ally.server.integrations.bridges.chats import end_lapsed, find_chat
from ally.server.integrations.bridges.outbound.cards import entry_card
from ally.server.integrations.bridges.outbox import (
    Envelope,
    drop,
    in_parts,
    mirroring,
    outbox_items_where,
    queue,
    reword,
    say,
)
from ally.server.integrations.bridges.outgoing import (
    File,
    OutgoingMessage,
    Overflow,
    Prose,
    Revision,
)
from ally.server.integrations.bridges.tables import (
    BridgeRecord,
    ChatRecord,
    bridges,
    chats,
    outbox_items,
)
from ally.server.people.queries import access_member, actor_for_person
from ally.server.runs.posting.reply import OVERFLOW_NAME
from ally.server.tasks.access import load_task, task_url

log = structlog.get_logger(__name__)
PAGE = 200
# A reply longer than this would flood a chat, and goes as the file that Ally keeps it in.
MOST_OVERFLOW_BYTES = 256 * 2**10
_FRAME: TypeAdapter[events.Frame] = TypeAdapter(events.Frame)


def follow_log(tx: Transaction, bridge: BridgeRecord) -> bool:
    """Queue what the next page of events calls for, and move the cursor past it.

    Returns whether there may be more.
    """
    page = read_log(tx, bridge.position, PAGE)
    for entry in page:
        try:
            with tx.savepoint():
                _react(tx, bridge, _FRAME.validate_json(entry.frame))
        except OperationalError:
            raise
        except Exception:  # It would otherwise hold up every later event for ever.
            log.exception("a bridge could not mirror an event", position=entry.position)
    tx.change(bridges, bridge, position=page[-1].position if page else tx.position)
    return len(page) == PAGE


def _react(tx: Transaction, bridge: BridgeRecord, event: events.Frame) -> None:
    match event:
        case events.MessageEvent(data=Message(deleted=True)):
            drop(
                tx,
                outbox_items.c.bridge_id == bridge.id,
                outbox_items.c.subject_id == event.data.id,
            )
            _redraw_cards(tx, bridge, event.data.id)
        case events.MessageEvent(type="message.created"):
            _mirror(tx, bridge, event.position, event.data)
        case events.MessageEvent() if event.data.edited_at:
            prose = [each for each in _outgoing_for(tx, event.data) if isinstance(each, Prose)]
            reword(tx, bridge, event.data.id, prose)
            _redraw_cards(tx, bridge, event.data.id)
        case events.InboxEvent():
            _forward_entry(tx, bridge, event.data, is_new=event.type == "inbox.created")
        case events.ApprovalEvent():
            _follow_approval(tx, bridge, event)
        case events.TaskEvent(type="task.created") if event.data.parent_id is None:
            source_id = load_task(tx, event.data.id).source_id
            _point_to(tx, bridge, event.position, source_id, event.data.id, wording.TASK_OPENED)
        case events.RunEvent(data=Run(state=RunState.COMPLETED) as run) if run.task_id:
            if run.reply_id:
                moved = (run.conversation_id, run.task_id, wording.TASK_ANSWERED)
                _point_to(
                    tx, bridge, event.position, *moved, access_member(tx, run.agent_id).handle
                )
        case events.MemberEvent() | events.MembershipEvent(type="conversation.member_removed"):
            end_lapsed(tx, bridge)


def _mirrored(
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


def _mirror(tx: Transaction, bridge: BridgeRecord, position: int, message: Message) -> None:
    own_notice = (message.notice or "").startswith(wording.NOTICE)
    tells_of_task = message.entry and message.kind is not MessageKind.ANNOUNCEMENT
    found = _mirrored(tx, bridge, position, message.conversation_id)
    if found and not (own_notice or tells_of_task or _came_from(found[0], message.client_id)):
        queue(tx, bridge, replace(found[1], subject_id=message.id), *_outgoing_for(tx, message))


def _came_from(chat: ChatRecord, client_id: str | None) -> bool:
    return (client_id or "").startswith(f"{chat.id}/")


def _outgoing_for(tx: Transaction, message: Message) -> Iterator[OutgoingMessage]:
    heading, text = _heading(tx, message), _text(tx, message)
    announced = message.entry.announcement if message.entry else None
    if message.run_id and announced is AnnouncementKind.DECISION_REQUEST:
        text += f"\n\n{_how_to_answer(tx, message)}"
    is_reply = message.run_id and not announced
    match message.attachments:
        case [file] if is_reply and _is_overflow(file, tx.settings.max_message_bytes):
            yield Overflow(heading=heading, digest=_digest(tx, file))
            return
    if text:
        yield from in_parts(heading, text)
    else:
        yield from in_parts(heading, as_text(", ".join(each.name for each in message.attachments)))
    for file in message.attachments:
        yield File(name=file.name, digest=_digest(tx, file), image=file.image)


def _how_to_answer(tx: Transaction, request: Message) -> str:
    asked = access_member(tx, load_message(tx, request.id).principal_id or "")
    return wording.HOW_TO_ANSWER.say(asked.language)


def _is_overflow(file: Attachment, message_bytes: int) -> bool:
    return file.name == OVERFLOW_NAME and message_bytes < file.size <= MOST_OVERFLOW_BYTES


def _heading(tx: Transaction, message: Message) -> str:
    """Write the heading that says whose a message is, since one bot speaks for everyone."""
    if message.author_id is None:
        return ""
    parts = [_author(tx, message)]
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


def _forward_entry(tx: Transaction, bridge: BridgeRecord, shown: InboxEntry, is_new: bool) -> None:
    """Send an inbox entry's card to its person, or update it.

    The card is of the entry as it is now, which may be later than the event.
    """
    person_id = tx.scalar(select(inbox_entries.c.person_id).filter_by(id=shown.id))
    to = private_chat_of(tx, bridge, person_id)
    if to is None or _has_seen(tx, bridge, shown):
        return
    actor = actor_for_person(tx, person_id)
    with suppress(NotFound):  # They can no longer read what it is about.
        entry = access_entry(tx, actor, shown.id)
        if not (is_new and entry.done):
            card = entry_card(tx, actor, entry)
            outgoing = card if is_new else Revision(card=card)
            queue(tx, bridge, replace(to, subject_id=entry.id), outgoing)


def _redraw_cards(tx: Transaction, bridge: BridgeRecord, message_id: str) -> None:
    """Rebuild the unsent cards that show a message's words."""
    about = select(inbox_entries.c.id).filter_by(message_id=message_id)
    for item in outbox_items_where(tx, bridge, outbox_items.c.subject_id.in_(about)):
        try:
            actor = actor_for_person(tx, item.person_id or "")
            card = entry_card(tx, actor, access_entry(tx, actor, item.subject_id or ""))
        except Refused:  # It is no longer theirs to see.
            drop(tx, outbox_items.c.id == item.id)
        else:
            revises = isinstance(item.letter, Revision)
            tx.change(outbox_items, item, letter=Revision(card=card) if revises else card)


def _has_seen(tx: Transaction, bridge: BridgeRecord, entry: InboxEntry) -> bool:
    """Whether the person has seen the entry's message in the service already.

    A mention made in the service was announced by it, and a mirrored DM shows its own.
    """
    if entry.kind not in (InboxKind.MENTION, InboxKind.FAILED_RUN) or entry.message_id is None:
        return False
    message = load_message(tx, entry.message_id)
    if message.notice == Failure.TIMED_OUT:  # Its card has the button that continues the run.
        return False
    found = _mirrored(tx, bridge, tx.position + 1, entry.conversation_id)
    return found is not None and (found[0].private or _came_from(found[0], message.client_id))


def _follow_approval(tx: Transaction, bridge: BridgeRecord, event: events.ApprovalEvent) -> None:
    """Tell of a new approval, or redraw its cards for a change that its inbox entries lack."""
    if event.type == "approval.created":
        _tell_of_approval(tx, bridge, event.position, event.data)
    elif event.type == "approval.updated" or event.data.lapse:
        for entry in tx.matching(InboxRecord, inbox_entries, approval_id=event.data.id):
            _forward_entry(tx, bridge, show_entry(entry), is_new=False)


def _tell_of_approval(
    tx: Transaction, bridge: BridgeRecord, position: int, approval: Approval
) -> None:
    found = _mirrored(tx, bridge, position, approval.conversation_id)
    if found and not found[0].private:
        language = access_member(tx, found[0].maker_id).language
        agent = access_member(tx, approval.agent_id).handle
        say(tx, bridge, found[1], wording.AWAITS_OWNER.say(language, agent=agent))


def _point_to(
    tx: Transaction,
    bridge: BridgeRecord,
    position: int,
    from_id: str,
    task_id: str,
    phrase: Phrase,
    agent: str = "",
) -> None:
    if found := _mirrored(tx, bridge, position, from_id):
        task, language = load_task(tx, task_id), access_member(tx, found[0].maker_id).language
        name, url = as_text(f"#{task.number} {task.title}"), task_url(tx, task.id)
        say(tx, bridge, found[1], phrase.say(language, task=name, url=url, agent=agent))
