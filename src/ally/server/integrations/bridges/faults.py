"""Refusals that last, such as a spent quota: keeping them for the status, and telling the admins.

Each is kept under the activity that met it, until that activity succeeds again.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import select

from ally.protocol.conversations import ConversationKind
from ally.protocol.inbox import InboxKind
from ally.server.chat.conversations.tables import ConversationRecord, conversations
from ally.server.chat.inbox.entries import mark_entries_done, notify
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.store import post_notice
from ally.server.chat.messages.tables import messages
from ally.server.core.phrases import as_text
from ally.server.core.settings import MINUTE
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import wording
from ally.server.integrations.bridges.lease import Lease
from ally.server.integrations.bridges.service import BridgeError, NotPermitted, Suspended
from ally.server.integrations.bridges.tables import BridgeRecord, Fault, bridges
from ally.server.people.queries import first_admin
from ally.server.people.tables import members

CONNECTING, SENDING, CATCHING_UP = "connecting", "sending", "catching up"
LOOKING_UP, DOWNLOADING = "looking up", "downloading"
# A suspended app is tried this seldom.
PROBE_SECONDS = 10 * MINUTE


def note_fault(tx: Transaction, bridge: BridgeRecord, activity: str, error: BridgeError) -> None:
    """Keep an error if it is one that lasts, and tell the admins unless they know of it."""
    if not isinstance(error, Suspended | NotPermitted):
        return
    reason = str(error)
    if reason not in reasons_of(bridge):
        _tell_admins(tx, bridge, reason)
    tx.change(bridges, bridge, faults=bridge.faults | {activity: Fault(reason, tx.now)})


def clear_faults(tx: Transaction, bridge: BridgeRecord, *activities: str) -> None:
    """Forget the faults of activities that work again, and any others with the same cause."""
    mended = {bridge.faults[each].reason for each in activities if each in bridge.faults}
    if not mended:
        return
    left = {name: fault for name, fault in bridge.faults.items() if fault.reason not in mended}
    tx.change(bridges, bridge, faults=left)
    if not left:
        notice = select(messages.c.id).filter_by(id=inbox_entries.c.message_id)
        ours = notice.filter_by(notice=_notice_code(bridge)).exists()
        people = select(members.c.id).filter_by(workspace_id=tx.workspace_id)
        told = (
            inbox_entries.c.person_id.in_(people),
            inbox_entries.c.kind == InboxKind.BRIDGE_REFUSED,
        )
        mark_entries_done(tx, *told, ours)


@asynccontextmanager
async def watching(lease: Lease, activity: str) -> AsyncIterator[None]:
    """Note a lasting error that leaves the block, or clear the activity's if none does."""
    try:
        yield
    except (Suspended, NotPermitted) as error:
        await lease.write(note_fault, activity, error)
        raise
    if await lease.read(lambda _, bridge: activity in bridge.faults):
        await lease.write(clear_faults, activity)


def is_held_back(tx: Transaction, bridge: BridgeRecord, activity: str) -> bool:
    """Whether an activity was suspended too lately to be worth another try."""
    fault = bridge.faults.get(activity)
    return fault is not None and tx.later(-PROBE_SECONDS) < fault.at <= tx.now


def reasons_of(bridge: BridgeRecord) -> list[str]:
    return list(dict.fromkeys(fault.reason for fault in bridge.faults.values()))


def _tell_admins(tx: Transaction, bridge: BridgeRecord, reason: str) -> None:
    """Post a notice in the workspace's first channel, and put it in each admin's inbox."""
    here = {"workspace_id": tx.workspace_id}
    order = (conversations.c.private, conversations.c.archived, conversations.c.id)
    channels = select(conversations).filter_by(**here, kind=ConversationKind.CHANNEL)
    channel = tx.get(ConversationRecord, channels.order_by(*order).limit(1))
    admin, url = first_admin(tx), wording.settings_url(tx, bridge)
    text = wording.say(bridge, admin.language, wording.REFUSED, reason=as_text(reason), url=url)
    notice = post_notice(tx, channel, _notice_code(bridge), text)
    admins = tx.scalars(select(members.c.id).filter_by(**here, admin=True, active=True))
    notify(tx, admins, InboxKind.BRIDGE_REFUSED, channel, admin.id, message_id=notice.id)


def _notice_code(bridge: BridgeRecord) -> str:
    return f"{wording.NOTICE}refused_by_{bridge.service.lower()}"
