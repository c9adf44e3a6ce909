"""Sending one chat's outbox, a message at a time."""

import asyncio
from dataclasses import replace

from ally.protocol.bridges import DeliveryFailure
from ally.server.chat.files.blobs import blob_path
from ally.server.core.settings import DAY, MINUTE, Settings
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import outbox
from ally.server.integrations.bridges.lease import Lease
from ally.server.integrations.bridges.outbound.failures import give_up
from ally.server.integrations.bridges.outbound.mirror import follow_log
from ally.server.integrations.bridges.outgoing import Overflow, Prose
from ally.server.integrations.bridges.service import (
    Address,
    BridgeError,
    Deferred,
    Rejected,
    Service,
    Unanswered,
)
from ally.server.integrations.bridges.tables import BridgeRecord, OutboxRecord, outbox_items
from ally.text import decode

FIRST_PAUSE, LONGEST_PAUSE = 0.25, MINUTE
# A send that begins this near the end of its key's life might land after it.
KEY_MARGIN_SECONDS = 5 * MINUTE
_UNCONFIRMED = "It was sent, but its arrival was never confirmed."


async def send_all(lease: Lease, service: Service, remote_chat_id: str) -> None:
    pause = FIRST_PAUSE
    while turn := await lease.write(_begin, remote_chat_id, service.key_seconds):
        item, address = turn
        try:
            await _send(lease, service, item, address)
            pause = FIRST_PAUSE
        except BridgeError as error:
            if await lease.write(_record_failure, item, error):
                await asyncio.sleep(max(pause, error.seconds if isinstance(error, Deferred) else 0))
                pause = min(2 * pause, LONGEST_PAUSE)


def _begin(
    tx: Transaction, bridge: BridgeRecord, remote_chat_id: str, key_seconds: float
) -> tuple[OutboxRecord, Address] | None:
    """Pick the next message, and mark it as possibly sent, so that a crash cannot double it.

    The record that is returned is as it was before that mark.
    """
    # What is waiting may have been edited or deleted since the log was last followed.
    if bridge.position < tx.position and follow_log(tx, bridge):
        return None
    while item := outbox.first_waiting(tx, bridge, remote_chat_id):
        doubted_at = item.doubted_at or tx.now
        if doubted_at > tx.later(KEY_MARGIN_SECONDS - key_seconds):
            tx.change(outbox_items, item, doubted_at=doubted_at)
            return item, outbox.address_of(tx, item)
        give_up(tx, bridge, item, DeliveryFailure.UNCONFIRMED, _UNCONFIRMED)
    return None


async def _send(lease: Lease, service: Service, item: OutboxRecord, to: Address) -> None:
    if isinstance(outgoing := item.letter, Overflow):
        parts = await asyncio.to_thread(_read_parts, lease.database.settings, outgoing)
        await lease.write(outbox.replace_with_parts, replace(item, doubted_at=None), parts)
    else:
        await lease.write(outbox.confirm, item, await service.send(to, outgoing, item.key))


def _record_failure(
    tx: Transaction, bridge: BridgeRecord, item: OutboxRecord, error: BridgeError
) -> bool:
    """Record a failed send, and return whether it will be tried again."""
    if isinstance(error, Unanswered):
        return True
    tx.change(outbox_items, item, doubted_at=item.doubted_at)
    if isinstance(error, Rejected):
        give_up(tx, bridge, item, DeliveryFailure.REFUSED, str(error))
    elif item.created_at < tx.later(-DAY) and item.doubted_at is None:
        give_up(tx, bridge, item, DeliveryFailure.EXPIRED, str(error))
    else:
        return True
    return False


def read_blob(settings: Settings, digest: str) -> bytes:
    """Read a stored file's content, for sending. It may block."""
    try:
        return blob_path(settings, digest).read_bytes()
    except FileNotFoundError:
        raise Rejected("Ally no longer has the file.") from None
    except OSError:
        raise Deferred("Ally could not reach its file store.") from None


def _read_parts(settings: Settings, outgoing: Overflow) -> list[Prose]:
    return outbox.in_parts(outgoing.heading, decode(read_blob(settings, outgoing.digest)))
