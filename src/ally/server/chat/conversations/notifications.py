"""How much of a conversation enters a person's inbox. With no row, all of it does."""

from collections.abc import Iterable

from sqlalchemy import select

from ally.protocol.conversations import NotificationLevel
from ally.server.chat.conversations.tables import notification_levels
from ally.server.core.transaction import Transaction


def set_notification_level(
    tx: Transaction, conversation_id: str, person_id: str, level: NotificationLevel
) -> None:
    key = {"conversation_id": conversation_id, "person_id": person_id}
    tx.execute(notification_levels.delete().filter_by(**key))
    tx.insert(notification_levels, {**key, "level": level})


def notification_level(tx: Transaction, conversation_id: str, person_id: str) -> NotificationLevel:
    return _chosen(tx, conversation_id).get(person_id, NotificationLevel.ALL)


def at_level(
    tx: Transaction, conversation_id: str, people: Iterable[str], *levels: NotificationLevel
) -> list[str]:
    chosen = _chosen(tx, conversation_id)
    return [each for each in people if chosen.get(each, NotificationLevel.ALL) in levels]


def _chosen(tx: Transaction, conversation_id: str) -> dict[str, NotificationLevel]:
    query = select(notification_levels).filter_by(conversation_id=conversation_id)
    return {row.person_id: row.level for row in tx.rows(query)}
