"""Sending one chat's outbox, a message at a time."""

import asyncio
from dataclasses import dataclass, replace

import structlog

from ally.protocol.bridges import DeliveryFailure
from ally.server.chat.files.blobs import blob_path
from ally.server.core.settings import DAY, MINUTE, Settings
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import outbox
from ally.server.integrations.bridges.chats import (
    BOUND_AS_UNSHARED,
    chats_where,
    end_unless_bound_as_shared,
)
from ally.server.integrations.bridges.faults import SENDING, clear_faults, is_held_back, note_fault
from ally.server.integrations.bridges.lease import Lease
from ally.server.integrations.bridges.outbound.failures import give_up
from ally.server.integrations.bridges.outbound.mirror import follow_log
from ally.server.integrations.bridges.outgoing import Overflow, Prose, Revision
from ally.server.integrations.bridges.service import (
    Address,
    BridgeError,
    Deferred,
    Doubt,
    Rejected,
    Sending,
    Sent,
    Service,
    Suspended,
    Unanswered,
)
from ally.server.integrations.bridges.tables import BridgeRecord, OutboxRecord, chats, outbox_items
from ally.text import decode

log = structlog.get_logger(__name__)
FIRST_PAUSE, LONGEST_PAUSE = 0.25, MINUTE
_UNCONFIRMED = "It was sent, but its arrival was never confirmed."


@dataclass(frozen=True)
class _Turn:
    item: OutboxRecord  # As it was before this turn marked it.
    to: Address
    own_url: str
    doubt: Doubt | None
    must_be_unshared: bool


class _NeverKnown(Rejected):
    pass


async def send_all(lease: Lease, service: Service, remote_chat_id: str) -> None:
    pause = FIRST_PAUSE
    while turn := await lease.write(_begin, remote_chat_id):
        try:
            await _send(lease, service, turn)
            pause = FIRST_PAUSE
        except BridgeError as error:
            if await lease.write(_record_failure, turn.item, error):
                await asyncio.sleep(max(pause, error.seconds if isinstance(error, Deferred) else 0))
                pause = min(2 * pause, LONGEST_PAUSE)


def _begin(tx: Transaction, bridge: BridgeRecord, remote_chat_id: str) -> _Turn | None:
    """Pick the next message, and mark it as possibly sent, so that a crash cannot double it."""
    # What is waiting may have been edited or deleted since the log was last followed.
    if bridge.position < tx.position and follow_log(tx, bridge):
        return None
    if is_held_back(tx, bridge, SENDING):
        return None
    if fault := bridge.faults.get(SENDING):  # A month's backlog would spend a new quota at once.
        old = (outbox.WAITING, outbox_items.c.created_at < tx.later(-DAY))
        for expired in outbox.outbox_items_where(tx, bridge, *old):
            give_up(tx, bridge, expired, _too_late(expired.doubted_at is not None), fault.reason)
    if (item := outbox.first_waiting(tx, bridge, remote_chat_id)) is None:
        return None
    since = item.doubted_at
    tx.change(outbox_items, item, doubted_at=since or tx.now)
    doubt = Doubt(since, (tx.now - since).total_seconds()) if since else None
    unshared = chats_where(tx, bridge, chats.c.id == item.chat_id, BOUND_AS_UNSHARED)
    return _Turn(item, outbox.address_of(tx, item), tx.settings.url, doubt, bool(unshared))


async def _send(lease: Lease, service: Service, turn: _Turn) -> None:
    item = turn.item
    if isinstance(item.letter, Overflow):
        parts = await asyncio.to_thread(_read_parts, lease.database.settings, item.letter)
        await lease.write(outbox.replace_with_parts, replace(item, doubted_at=None), parts)
    elif turn.must_be_unshared and await service.is_shared(turn.to.chat_id):
        await lease.write(end_unless_bound_as_shared, turn.to.chat_id)
    else:
        sending = Sending(turn.to, item.letter, item.key, turn.own_url)
        await lease.write(_record_success, turn, await _send_once(service, sending, turn.doubt))


async def _send_once(service: Service, sending: Sending, doubt: Doubt | None) -> Sent:
    try:
        if doubt and not isinstance(sending.message, Revision):  # Made twice, that shows once.
            try:
                if found := await service.find_sent(sending, doubt):
                    return found
            except Rejected:
                raise _NeverKnown(_UNCONFIRMED) from None
        return await service.send(sending)
    except BridgeError:
        raise
    except Exception:  # It would otherwise hold up its chat for ever.
        log.exception("could not send a message across a bridge")
        raise _NeverKnown("Ally's server failed on it, and its log says why.") from None


def _record_success(tx: Transaction, bridge: BridgeRecord, turn: _Turn, sent: Sent) -> None:
    outbox.confirm(tx, bridge, turn.item, sent)
    # A service may take a mark or a revision, and yet refuse the messages that still wait.
    if sent.id or (turn.to.about_id and not outbox.chats_with_outgoing(tx, bridge)):
        clear_faults(tx, bridge, SENDING, _activity_of(turn.item))


def _record_failure(
    tx: Transaction, bridge: BridgeRecord, item: OutboxRecord, error: BridgeError
) -> bool:
    """Record a failed send, and return whether it will be tried again."""
    in_doubt = item.doubted_at is not None or isinstance(error, Unanswered)
    if not in_doubt:
        tx.change(outbox_items, item, doubted_at=None)
    note_fault(tx, bridge, SENDING if isinstance(error, Suspended) else _activity_of(item), error)
    if isinstance(error, Rejected):
        never_known = isinstance(error, _NeverKnown)
        failure = DeliveryFailure.UNCONFIRMED if never_known else DeliveryFailure.REFUSED
    elif item.created_at < tx.later(-DAY):
        failure = _too_late(in_doubt)
    else:
        return True
    give_up(tx, bridge, item, failure, str(error))
    return False


def _too_late(in_doubt: bool) -> DeliveryFailure:
    return DeliveryFailure.UNCONFIRMED if in_doubt else DeliveryFailure.EXPIRED


def _activity_of(item: OutboxRecord) -> str:
    return f"{SENDING} {item.letter.kind}"


def read_blob(settings: Settings, digest: str) -> bytes:
    """Read a stored file's content, for sending. It may block."""
    try:
        return blob_path(settings, digest).read_bytes()
    except FileNotFoundError:
        raise Rejected("Ally no longer has the file.") from None
    except OSError:
        raise Deferred("Ally could not reach its file store.") from None


def _read_parts(settings: Settings, outgoing: Overflow) -> list[Prose]:
    text = decode(read_blob(settings, outgoing.digest))
    return outbox.in_parts(text, outgoing.author, outgoing.heading)
