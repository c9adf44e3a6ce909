"""The outbox: messages wait here, in order for each chat, until their send is confirmed."""

import uuid
from dataclasses import dataclass, replace
from itertools import takewhile

from sqlalchemy import ColumnElement, func, select

from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.lease import alert_bridge
from ally.server.integrations.bridges.outgoing import Card, OutgoingMessage, Prose, Revision
from ally.server.integrations.bridges.service import Address, Arrival, Sent
from ally.server.integrations.bridges.splitting import split_markdown
from ally.server.integrations.bridges.tables import (
    BridgeRecord,
    ChatRecord,
    MessageLinkRecord,
    OutboxRecord,
    message_links,
    outbox_items,
)

WAITING = outbox_items.c.failure.is_(None)


@dataclass(frozen=True)
class Envelope:
    """Where an outgoing message goes, and who may see it in Ally if it fails."""

    remote_chat_id: str
    about_id: str | None = None
    chat_id: str | None = None
    conversation_id: str | None = None
    person_id: str | None = None
    subject_id: str | None = None  # The message or inbox entry that it carries.
    root_id: str | None = None


def answering(arrival: Arrival, person_id: str | None = None) -> Envelope:
    return Envelope(arrival.chat_id, about_id=arrival.id, person_id=person_id)


def mirroring(chat: ChatRecord, conversation_id: str, root_id: str | None = None) -> Envelope:
    return Envelope(
        chat.remote_chat_id, chat_id=chat.id, conversation_id=conversation_id, root_id=root_id
    )


def say(tx: Transaction, bridge: BridgeRecord, to: Envelope, markdown: str) -> None:
    queue(tx, bridge, to, *in_parts(markdown))


def in_parts(markdown: str, author: str = "", heading: str = "") -> list[Prose]:
    parts = split_markdown(markdown)
    count = f"({{}}/{len(parts)})" if len(parts) > 1 else ""
    return [
        Prose(markdown=part, author=author, heading=heading, part=count.format(number))
        for number, part in enumerate(parts, 1)
    ]


def queue(
    tx: Transaction, bridge: BridgeRecord, to: Envelope, *outgoing_messages: OutgoingMessage
) -> None:
    last = tx.scalar(select(func.max(outbox_items.c.number)).filter_by(bridge_id=bridge.id)) or 0
    for number, outgoing in enumerate(outgoing_messages, last + 1):
        head = (new_id("dlv"), bridge.id, number, 0, new_key())
        tx.add(outbox_items, OutboxRecord(*head, outgoing, tx.now, **vars(to)))
    alert_bridge(tx)


def revise(tx: Transaction, bridge: BridgeRecord, to: Envelope, card: Card) -> None:
    """Queue an update to an entry's newest card, in place of any that still waits."""
    waiting = outbox_items_where(tx, bridge, outbox_items.c.subject_id == to.subject_id)
    outdated = takewhile(lambda each: isinstance(each.letter, Revision), reversed(waiting))
    drop(tx, outbox_items.c.id.in_([each.id for each in outdated]))
    queue(tx, bridge, to, Revision(card=card))


def heads_shown(tx: Transaction, bridge: BridgeRecord, entry_id: str) -> str | None:
    """The commits on an entry's newest card, whether it has left or not. None if it has no card."""
    for item in reversed(outbox_items_where(tx, bridge, outbox_items.c.subject_id == entry_id)):
        if isinstance(item.letter, Card) and item.failure is None:
            return item.letter.heads
    sent = select(message_links.c.heads).filter_by(bridge_id=bridge.id, subject_id=entry_id)
    heads: str | None = tx.scalar(sent)
    return heads


def replace_with_parts(
    tx: Transaction, _: BridgeRecord, item: OutboxRecord, parts: list[Prose]
) -> None:
    """Replace an item in the outbox with its parts, in the same place in the queue."""
    if drop(tx, outbox_items.c.id == item.id):
        _add_parts(tx, item, parts)


def reword(tx: Transaction, bridge: BridgeRecord, message_id: str, parts: list[Prose]) -> None:
    """Replace the unsent parts of an edited message with its new text.

    The first part keeps the key of the one that may be on its way, so only one of the two arrives.
    """
    waiting = outbox_items_where(tx, bridge, outbox_items.c.subject_id == message_id)
    stale = [each for each in waiting if isinstance(each.letter, Prose)]
    if stale and parts and [each.letter for each in stale] != parts[-len(stale) :]:
        first = stale[0]
        drop(tx, outbox_items.c.id.in_([each.id for each in stale[1:]]))
        tx.change(outbox_items, first, letter=parts[0])
        _add_parts(tx, replace(first, part=first.part + 1, doubted_at=None), parts[1:])


def outbox_items_where(
    tx: Transaction, bridge: BridgeRecord, *conditions: ColumnElement[bool]
) -> list[OutboxRecord]:
    own = select(outbox_items).filter_by(bridge_id=bridge.id).where(*conditions)
    return tx.all(OutboxRecord, own.order_by(outbox_items.c.number, outbox_items.c.part))


def chats_with_outgoing(tx: Transaction, bridge: BridgeRecord) -> list[str]:
    waiting = select(outbox_items.c.remote_chat_id).filter_by(bridge_id=bridge.id).where(WAITING)
    return tx.scalars(waiting.distinct())


def first_waiting(
    tx: Transaction, bridge: BridgeRecord, remote_chat_id: str
) -> OutboxRecord | None:
    own = select(outbox_items).filter_by(bridge_id=bridge.id, remote_chat_id=remote_chat_id)
    first = own.where(WAITING).order_by(outbox_items.c.number, outbox_items.c.part).limit(1)
    return tx.find(OutboxRecord, first)


def address_of(tx: Transaction, item: OutboxRecord) -> Address:
    """Work out where an item goes, just before it is sent.

    The message that it answers may itself have been waiting until now. A thread whose root was
    never mirrored goes on under the first of its replies that was.
    """
    if isinstance(item.letter, Revision):
        card_id = _first_remote(tx, item, message_links.c.subject_id == item.subject_id)
        return Address(item.remote_chat_id, card_id)
    if root_id := item.root_id:
        of_thread = (message_links.c.subject_id == root_id) | (message_links.c.root_id == root_id)
        return Address(item.remote_chat_id, _first_remote(tx, item, of_thread), True)
    return Address(item.remote_chat_id, item.about_id)


def confirm(tx: Transaction, bridge: BridgeRecord, item: OutboxRecord, sent: Sent) -> None:
    if not (drop(tx, outbox_items.c.id == item.id) and sent.id and item.subject_id):
        return
    carried = (item.chat_id, item.subject_id, item.root_id, sent.topic_id)
    message_link = MessageLinkRecord(bridge.id, sent.id, tx.now, *carried)
    if isinstance(item.letter, Card):  # Updates go to the newest card from now on.
        earlier = message_links.delete().filter_by(bridge_id=bridge.id, subject_id=item.subject_id)
        tx.execute(earlier)
        message_link = replace(message_link, heads=item.letter.heads)
    record_message_link(tx, message_link)


def record_message_link(tx: Transaction, message_link: MessageLinkRecord) -> None:
    """Record what a remote message stands for in Ally, replacing any earlier record of it."""
    same = {"bridge_id": message_link.bridge_id, "remote_id": message_link.remote_id}
    tx.execute(message_links.delete().filter_by(**same))
    tx.add(message_links, message_link)


def drop(tx: Transaction, *which: ColumnElement[bool]) -> int:
    return tx.execute(outbox_items.delete().where(*which))


def new_key() -> str:
    return uuid.uuid4().hex


def _add_parts(tx: Transaction, like: OutboxRecord, parts: list[Prose]) -> None:
    for part, outgoing in enumerate(parts, like.part):
        tx.add(
            outbox_items, replace(like, id=new_id("dlv"), part=part, key=new_key(), letter=outgoing)
        )


def _first_remote(tx: Transaction, item: OutboxRecord, which: ColumnElement[bool]) -> str | None:
    here = {"bridge_id": item.bridge_id, "chat_id": item.chat_id}
    found = select(message_links.c.remote_id).filter_by(**here).where(which)
    remote_id: str | None = tx.scalar(found.order_by(message_links.c.created_at).limit(1))
    return remote_id
