"""The outbox: letters wait here, in order for each chat, until their send is confirmed."""

import uuid
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, func, select

from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.lease import stir
from ally.server.integrations.bridges.outgoing import Letter, Prose, Revision
from ally.server.integrations.bridges.service import Address, Arrival, Sent
from ally.server.integrations.bridges.splitting import split_markdown
from ally.server.integrations.bridges.tables import (
    BridgeRecord,
    ChatRecord,
    CrossingRecord,
    DeliveryRecord,
    crossings,
    deliveries,
)

WAITING = deliveries.c.failure.is_(None)


@dataclass(frozen=True)
class Envelope:
    """Where a letter goes, and who may see it in Ally if it fails."""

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
    queue(tx, bridge, to, *in_parts("", markdown))


def in_parts(heading: str, markdown: str) -> list[Prose]:
    parts = split_markdown(markdown)
    if len(parts) == 1:
        return [Prose(heading=heading, markdown=parts[0])]
    return [
        Prose(heading=f"{heading} ({number}/{len(parts)})".strip(), markdown=part)
        for number, part in enumerate(parts, 1)
    ]


def queue(tx: Transaction, bridge: BridgeRecord, to: Envelope, *letters: Letter) -> None:
    last = tx.scalar(select(func.max(deliveries.c.number)).filter_by(bridge_id=bridge.id)) or 0
    for number, letter in enumerate(letters, last + 1):
        head = (new_id("dlv"), bridge.id, number, 0, new_key())
        tx.add(deliveries, DeliveryRecord(*head, letter, tx.now, **vars(to)))
    stir(tx)


def unfold(tx: Transaction, _: BridgeRecord, delivery: DeliveryRecord, parts: list[Prose]) -> None:
    """The parts take a delivery's place in the queue."""
    if drop(tx, deliveries.c.id == delivery.id):
        _add_parts(tx, delivery, parts)


def reword(tx: Transaction, bridge: BridgeRecord, message_id: str, parts: list[Prose]) -> None:
    """They take the place of what has not left yet of a message's text.

    The first keeps the key of the one that may be on its way, so only one of the two arrives.
    """
    waiting = deliveries_where(tx, bridge, deliveries.c.subject_id == message_id)
    stale = [each for each in waiting if isinstance(each.letter, Prose)]
    if stale and parts and [each.letter for each in stale] != parts[-len(stale) :]:
        first = stale[0]
        drop(tx, deliveries.c.id.in_([each.id for each in stale[1:]]))
        tx.change(deliveries, first, letter=parts[0])
        _add_parts(tx, replace(first, part=first.part + 1, doubted_at=None), parts[1:])


def deliveries_where(
    tx: Transaction, bridge: BridgeRecord, *conditions: ColumnElement[bool]
) -> list[DeliveryRecord]:
    own = select(deliveries).filter_by(bridge_id=bridge.id).where(*conditions)
    return tx.all(DeliveryRecord, own.order_by(deliveries.c.number, deliveries.c.part))


def chats_with_mail(tx: Transaction, bridge: BridgeRecord) -> list[str]:
    waiting = select(deliveries.c.remote_chat_id).filter_by(bridge_id=bridge.id).where(WAITING)
    return tx.scalars(waiting.distinct())


def first_waiting(
    tx: Transaction, bridge: BridgeRecord, remote_chat_id: str
) -> DeliveryRecord | None:
    own = select(deliveries).filter_by(bridge_id=bridge.id, remote_chat_id=remote_chat_id)
    first = own.where(WAITING).order_by(deliveries.c.number, deliveries.c.part).limit(1)
    return tx.find(DeliveryRecord, first)


def address_of(tx: Transaction, delivery: DeliveryRecord) -> Address:
    """Worked out late, because what it hangs on may itself have been waiting.

    A thread whose root never crossed goes on under the first of its replies that did.
    """
    if isinstance(delivery.letter, Revision):
        card_id = _first_remote(tx, delivery, crossings.c.subject_id == delivery.subject_id)
        return Address(delivery.remote_chat_id, card_id)
    if root_id := delivery.root_id:
        of_thread = (crossings.c.subject_id == root_id) | (crossings.c.root_id == root_id)
        return Address(delivery.remote_chat_id, _first_remote(tx, delivery, of_thread), True)
    return Address(delivery.remote_chat_id, delivery.about_id)


def confirm(tx: Transaction, bridge: BridgeRecord, delivery: DeliveryRecord, sent: Sent) -> None:
    if drop(tx, deliveries.c.id == delivery.id) and sent.id and delivery.subject_id:
        carried = (delivery.chat_id, delivery.subject_id, delivery.root_id, sent.topic_id)
        record_crossing(tx, CrossingRecord(bridge.id, sent.id, tx.now, *carried))


def record_crossing(tx: Transaction, crossing: CrossingRecord) -> None:
    """What a remote message stood for before gives way."""
    same = {"bridge_id": crossing.bridge_id, "remote_id": crossing.remote_id}
    tx.execute(crossings.delete().filter_by(**same))
    tx.add(crossings, crossing)


def drop(tx: Transaction, *which: ColumnElement[bool]) -> int:
    return tx.execute(deliveries.delete().where(*which))


def new_key() -> str:
    return uuid.uuid4().hex


def _add_parts(tx: Transaction, like: DeliveryRecord, parts: list[Prose]) -> None:
    for part, letter in enumerate(parts, like.part):
        tx.add(deliveries, replace(like, id=new_id("dlv"), part=part, key=new_key(), letter=letter))


def _first_remote(
    tx: Transaction, delivery: DeliveryRecord, which: ColumnElement[bool]
) -> str | None:
    here = {"bridge_id": delivery.bridge_id, "chat_id": delivery.chat_id}
    found = select(crossings.c.remote_id).filter_by(**here).where(which)
    remote_id: str | None = tx.scalar(found.order_by(crossings.c.created_at).limit(1))
    return remote_id
