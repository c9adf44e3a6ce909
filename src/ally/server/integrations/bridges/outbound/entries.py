"""Sending each inbox entry to its person as a card, and keeping that card up to date."""

from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select

from ally.protocol import events
from ally.protocol.inbox import InboxEntry, InboxKind
from ally.protocol.runs import Approval, Failure
from ally.protocol.workdirs import Branch, BranchState
from ally.server.chat.inbox.queries import access_entry, show_entry
from ally.server.chat.inbox.tables import InboxRecord, inbox_entries
from ally.server.chat.messages.access import load_message
from ally.server.core.errors import NotFound, Refused
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import wording
from ally.server.integrations.bridges.accounts import private_chat_of
from ally.server.integrations.bridges.outbound.cards import entry_card
from ally.server.integrations.bridges.outbound.messages import came_from, mirrored
from ally.server.integrations.bridges.outbound.work_rows import OF_WORK
from ally.server.integrations.bridges.outbox import (
    Envelope,
    drop,
    heads_shown,
    outbox_items_where,
    queue,
    revise,
    say,
)
from ally.server.integrations.bridges.outgoing import (
    Card,
    Revision,
    Row,
)
from ally.server.integrations.bridges.tables import (
    BridgeRecord,
    outbox_items,
)
from ally.server.people.queries import access_member, actor_for_person


def forward_entry(tx: Transaction, bridge: BridgeRecord, shown: InboxEntry, is_new: bool) -> None:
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
            deliver = queue if is_new else update_card
            deliver(tx, bridge, replace(to, subject_id=entry.id), entry_card(tx, actor, entry))


def update_card(tx: Transaction, bridge: BridgeRecord, to: Envelope, card: Card) -> None:
    """Update an entry's card, or replace it if its buttons would now act on other commits.

    Someone who has read the changes would not notice that the same button had come to mean more.
    """
    if not card.heads or heads_shown(tx, bridge, to.subject_id or "") in (None, card.heads):
        revise(tx, bridge, to, card)
        return
    language = access_member(tx, to.person_id or "").language
    retired = {"rows": [Row(text=wording.REPLACED.say(language))], "form": None}
    queue(tx, bridge, to, Revision(card=card.model_copy(update=retired), retires=True), card)


def follow_branch(tx: Transaction, bridge: BridgeRecord, branch: Branch) -> None:
    """Redraw the open cards of a task's work, and each person's last to say how a merge ended."""
    about = (inbox_entries.c.conversation_id == branch.task_id, inbox_entries.c.kind.in_(OF_WORK))
    entries = tx.all(InboxRecord, select(inbox_entries).where(*about).order_by("position"))
    newest = {(entry.person_id, entry.kind): entry.id for entry in entries}.values()
    has_news = branch.refusal or branch.state in (BranchState.MERGED, BranchState.DISCARDED)
    for entry in entries:
        if not entry.done or (has_news and entry.id in newest):
            forward_entry(tx, bridge, show_entry(entry), is_new=False)


def redraw_cards(tx: Transaction, bridge: BridgeRecord, message_id: str) -> None:
    """Rebuild the unsent cards that show a message's words."""
    about = select(inbox_entries.c.id).filter_by(message_id=message_id)
    for item in outbox_items_where(tx, bridge, outbox_items.c.subject_id.in_(about)):
        try:
            actor = actor_for_person(tx, item.person_id or "")
            card = entry_card(tx, actor, access_entry(tx, actor, item.subject_id or ""))
        except Refused:  # It is no longer theirs to see.
            drop(tx, outbox_items.c.id == item.id)
        else:
            if isinstance(item.letter, Card):
                tx.change(outbox_items, item, letter=card)
            elif isinstance(item.letter, Revision) and not item.letter.retires:
                tx.change(outbox_items, item, letter=Revision(card=card))


def _has_seen(tx: Transaction, bridge: BridgeRecord, entry: InboxEntry) -> bool:
    """Whether the person has seen the entry's message in the service already.

    A mention made in the service was announced by it, and a mirrored DM shows its own.
    """
    if entry.kind not in (InboxKind.MENTION, InboxKind.FAILED_RUN) or entry.message_id is None:
        return False
    message = load_message(tx, entry.message_id)
    if message.notice == Failure.TIMED_OUT:  # Its card has the button that continues the run.
        return False
    found = mirrored(tx, bridge, tx.position + 1, entry.conversation_id)
    return found is not None and (found[0].private or came_from(found[0], message.client_id))


def follow_approval(tx: Transaction, bridge: BridgeRecord, event: events.ApprovalEvent) -> None:
    """Tell of a new approval, or redraw its cards for a change that its inbox entries lack."""
    if event.type == "approval.created":
        _tell_of_approval(tx, bridge, event.position, event.data)
    elif event.type == "approval.updated" or event.data.lapse:
        for entry in tx.matching(InboxRecord, inbox_entries, approval_id=event.data.id):
            forward_entry(tx, bridge, show_entry(entry), is_new=False)


def _tell_of_approval(
    tx: Transaction, bridge: BridgeRecord, position: int, approval: Approval
) -> None:
    found = mirrored(tx, bridge, position, approval.conversation_id)
    if found and not found[0].private:
        language = access_member(tx, found[0].maker_id).language
        agent = access_member(tx, approval.agent_id).handle
        say(tx, bridge, found[1], wording.AWAITS_OWNER.say(language, agent=agent))
