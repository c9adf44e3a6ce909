"""Messages that could not be sent: telling people of them, and retrying or discarding them."""

from sqlalchemy import Select, and_, or_, select

from ally.protocol.base import Page
from ally.protocol.bridges import DeliveryFailure, FailedDelivery
from ally.server.chat.conversations.access import load_conversation, readable
from ally.server.chat.conversations.tables import conversations
from ally.server.chat.messages.store import post_notice
from ally.server.core.errors import NotFound
from ally.server.core.paging import split_page
from ally.server.core.phrases import as_text
from ally.server.core.settings import HOUR
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import wording
from ally.server.integrations.bridges.lease import alert_bridge
from ally.server.integrations.bridges.outbox import WAITING, drop, new_key
from ally.server.integrations.bridges.outgoing import gist
from ally.server.integrations.bridges.tables import (
    BridgeRecord,
    OutboxRecord,
    bridges,
    chats,
    outbox_items,
)
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member

EXCERPT = 200


def give_up(
    tx: Transaction,
    bridge: BridgeRecord,
    item: OutboxRecord,
    failure: DeliveryFailure,
    reason: str,
) -> None:
    """Mark an outgoing message as failed.

    Its conversation is told, but only of the first of several in an hour.
    """
    lately = select(outbox_items).filter_by(bridge_id=bridge.id, chat_id=item.chat_id)
    told = tx.exists(lately.where(outbox_items.c.failed_at > tx.later(-HOUR)))
    tx.change(outbox_items, item, failure=failure, reason=reason, failed_at=tx.now)
    maker_id = tx.scalar(select(chats.c.maker_id).filter_by(id=item.chat_id))
    if maker_id and item.conversation_id and not told:
        text = wording.say(
            bridge,
            access_member(tx, maker_id).language,
            wording.UNDELIVERED,
            reason=as_text(reason),
            url=wording.settings_url(tx, bridge),
        )
        conversation = load_conversation(tx, item.conversation_id)
        post_notice(tx, conversation, f"{wording.NOTICE}undelivered", text)


def list_failed(tx: Transaction, actor: Actor, service: str) -> Page[FailedDelivery]:
    newest = _select_failed(tx, actor, service).order_by(outbox_items.c.failed_at.desc())
    size = tx.settings.max_page
    page, has_more = split_page(tx.all(OutboxRecord, newest.limit(size + 1)), size)
    return Page(items=[_show(each) for each in page], has_more=has_more)


def retry_failed(tx: Transaction, actor: Actor, service: str, delivery_id: str) -> None:
    afresh = dict.fromkeys(("failure", "reason", "failed_at", "doubted_at"))
    item = _access_failed(tx, actor, service, delivery_id)
    tx.change(outbox_items, item, key=new_key(), created_at=tx.now, **afresh)
    alert_bridge(tx)


def discard_failed(tx: Transaction, actor: Actor, service: str, delivery_id: str) -> None:
    drop(tx, outbox_items.c.id == _access_failed(tx, actor, service, delivery_id).id)


def _access_failed(tx: Transaction, actor: Actor, service: str, delivery_id: str) -> OutboxRecord:
    query = _select_failed(tx, actor, service).where(outbox_items.c.id == delivery_id)
    if (item := tx.find(OutboxRecord, query)) is None:
        raise NotFound("failed delivery")
    return item


def _select_failed(tx: Transaction, actor: Actor, service: str) -> Select[*tuple[object, ...]]:
    """Select the failed messages that the actor may see.

    Those are their own, those of conversations that they can read and, for an admin, those that are
    nobody's.
    """
    person_id, conversation_id = outbox_items.c.person_id, outbox_items.c.conversation_id
    read = select(conversations.c.id).where(readable(tx, actor))
    visible = [person_id == actor.member_id, conversation_id.in_(read)]
    if actor.admin:
        visible.append(and_(person_id.is_(None), conversation_id.is_(None)))
    bridge = select(bridges.c.id).filter_by(workspace_id=tx.workspace_id, service=service)
    return select(outbox_items).where(outbox_items.c.bridge_id.in_(bridge), ~WAITING, or_(*visible))


def _show(item: OutboxRecord) -> FailedDelivery:
    message_id = item.subject_id if item.conversation_id else None
    shown = {"excerpt": gist(item.letter)[:EXCERPT], "message_id": message_id}
    return FailedDelivery.model_validate(vars(item) | shown)
