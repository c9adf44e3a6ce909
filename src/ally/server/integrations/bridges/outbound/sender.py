"""Empties one chat's outbox, a letter at a time."""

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
    Deferred,
    Rejected,
    Service,
    Trouble,
    Unanswered,
)
from ally.server.integrations.bridges.tables import BridgeRecord, DeliveryRecord, deliveries

FIRST_PAUSE, LONGEST_PAUSE = 0.25, MINUTE
# A send that begins this near the end of its key's life might land after it.
KEY_MARGIN_SECONDS = 5 * MINUTE
_UNCONFIRMED = "It was sent, but its arrival was never confirmed."


async def deliver_all(lease: Lease, service: Service, remote_chat_id: str) -> None:
    pause = FIRST_PAUSE
    while turn := await lease.write(_begin, remote_chat_id, service.key_seconds):
        delivery, address = turn
        try:
            await _deliver(lease, service, delivery, address)
            pause = FIRST_PAUSE
        except Trouble as trouble:
            if await lease.write(_set_back, delivery, trouble):
                await asyncio.sleep(
                    max(pause, trouble.seconds if isinstance(trouble, Deferred) else 0)
                )
                pause = min(2 * pause, LONGEST_PAUSE)


def _begin(
    tx: Transaction, bridge: BridgeRecord, remote_chat_id: str, key_seconds: float
) -> tuple[DeliveryRecord, Address] | None:
    """The doubt is stored before the send, so that a crash leaves it. The record is as it was."""
    # What is waiting may have been edited or deleted since the log was last followed.
    if bridge.position < tx.position and follow_log(tx, bridge):
        return None
    while delivery := outbox.first_waiting(tx, bridge, remote_chat_id):
        doubted_at = delivery.doubted_at or tx.now
        if doubted_at > tx.later(KEY_MARGIN_SECONDS - key_seconds):
            tx.change(deliveries, delivery, doubted_at=doubted_at)
            return delivery, outbox.address_of(tx, delivery)
        give_up(tx, bridge, delivery, DeliveryFailure.UNCONFIRMED, _UNCONFIRMED)
    return None


async def _deliver(lease: Lease, service: Service, delivery: DeliveryRecord, to: Address) -> None:
    if isinstance(letter := delivery.letter, Overflow):
        parts = await asyncio.to_thread(_read_parts, lease.database.settings, letter)
        await lease.write(outbox.unfold, replace(delivery, doubted_at=None), parts)
    else:
        await lease.write(outbox.confirm, delivery, await service.send(to, letter, delivery.key))


def _set_back(
    tx: Transaction, bridge: BridgeRecord, delivery: DeliveryRecord, trouble: Trouble
) -> bool:
    """Returns whether it will be tried again."""
    if isinstance(trouble, Unanswered):
        return True
    tx.change(deliveries, delivery, doubted_at=delivery.doubted_at)
    if isinstance(trouble, Rejected):
        give_up(tx, bridge, delivery, DeliveryFailure.REFUSED, str(trouble))
    elif delivery.created_at < tx.later(-DAY) and delivery.doubted_at is None:
        give_up(tx, bridge, delivery, DeliveryFailure.EXPIRED, str(trouble))
    else:
        return True
    return False


def read_blob(settings: Settings, digest: str) -> bytes:
    """It may block."""
    try:
        return blob_path(settings, digest).read_bytes()
    except FileNotFoundError:
        raise Rejected("Ally no longer has the file.") from None
    except OSError:
        raise Deferred("Ally could not reach its file store.") from None


def _read_parts(settings: Settings, letter: Overflow) -> list[Prose]:
    return outbox.in_parts(
        letter.heading, read_blob(settings, letter.digest).decode(errors="replace")
    )
