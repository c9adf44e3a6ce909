"""Creating channels and DMs, and changing a channel."""

from typing import TypedDict, Unpack

from ally.protocol.audit import Audited
from ally.protocol.conversations import ChannelChange, Conversation, ConversationKind, NewChannel
from ally.protocol.events import ConversationEvent
from ally.protocol.workdirs import Provider
from ally.server.chat.conversations.access import access_conversation, can_manage, is_member
from ally.server.chat.conversations.membership import add_membership, check_addable
from ally.server.chat.conversations.queries import (
    at_or_above,
    audience_of,
    find_conversation,
    get_conversation,
    show_conversation,
)
from ally.server.chat.conversations.tables import (
    ConversationRecord,
    conversations,
    dm_key,
    memberships,
    source_chains,
)
from ally.server.core.clashes import check_expected
from ally.server.core.errors import Conflict, Forbidden, Invalid
from ally.server.core.events.log import append_event
from ally.server.core.facts import AccessNarrowed
from ally.server.core.ids import new_id
from ally.server.core.names import clean_name, name_key
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.queries import access_member

LONGEST_NAME = 64


class ConversationFields(TypedDict, total=False):
    """What only some kinds of conversation have."""

    name: str
    topic: str
    private: bool
    root_id: str
    provider: Provider | None


def create_channel(tx: Transaction, actor: Actor, new: NewChannel) -> Conversation:
    name = _free_name(tx, new.name)
    channel = add_conversation(
        tx,
        actor,
        ConversationKind.CHANNEL,
        name_key(name),
        name=name,
        topic=new.topic,
        private=new.private,
    )
    add_membership(tx, channel, actor.member_id)
    return get_conversation(tx, actor, channel.id)


def open_dm(tx: Transaction, actor: Actor, member_ids: list[str]) -> Conversation:
    """Find or create the one DM of exactly these members and the actor."""
    key = dm_key(actor.member_id, *(access_member(tx, each).id for each in member_ids))
    if key == actor.member_id:
        raise Invalid("dm_alone", "A DM needs at least one member besides you.")
    dm = find_conversation(tx, ConversationKind.DM, key)
    if dm is None:
        dm = add_conversation(tx, actor, ConversationKind.DM, key, private=True)
        for member_id in dm.member_ids:
            check_addable(tx, actor, access_member(tx, member_id))
            tx.insert(memberships, {"conversation_id": dm.id, "member_id": member_id})
    return get_conversation(tx, actor, dm.id)


def add_conversation(
    tx: Transaction,
    actor: Actor,
    kind: ConversationKind,
    key: str,
    parent: ConversationRecord | None = None,
    **details: Unpack[ConversationFields],
) -> ConversationRecord:
    conversation_id = new_id("con")
    home_id, ancestors = conversation_id, [conversation_id]
    if parent:
        home_id, details["private"] = parent.home_id, parent.private
        ancestors += tx.scalars(at_or_above(parent.id))
    conversation = ConversationRecord(
        conversation_id, tx.workspace_id, kind, key, home_id, actor.member_id, tx.now, **details
    )
    tx.add(conversations, conversation)
    links = ({"conversation_id": conversation.id, "ancestor_id": each} for each in ancestors)
    tx.insert(source_chains, *links)
    event = ConversationEvent(type="conversation.created", data=show_conversation(conversation))
    append_event(tx, event, audience_of(conversation))
    return conversation


def change_channel(
    tx: Transaction, actor: Actor, channel_id: str, change: ChannelChange
) -> Conversation:
    channel = access_conversation(tx, actor, channel_id)
    if channel.kind is not ConversationKind.CHANNEL:
        raise Invalid("not_a_channel", "Only a channel has a name, a topic and an archive.")
    check_expected(change, show_conversation(channel))
    changes = {
        field: value
        for field, value in change.model_dump(exclude_none=True, exclude={"expected"}).items()
        if value != getattr(channel, field)
    }
    if not can_manage(actor, channel):
        if changes.keys() - {"topic"}:
            raise Forbidden("creator_only", "Only its creator or an admin renames or archives it.")
        if not is_member(tx, channel, actor.member_id):
            raise Forbidden("not_a_member", f"Join #{channel.name} to change its topic.")
    if "name" in changes:
        name = _free_name(tx, changes["name"], holder=channel)
        changes |= {"name": name, "key": name_key(name)}
    channel = tx.change(conversations, channel, **changes)
    if "archived" in changes:
        audit(tx, actor.member_id, Audited.CHANNEL_ARCHIVED, channel.id, archived=channel.archived)
        tx.record(AccessNarrowed())
    event = ConversationEvent(type="conversation.updated", data=show_conversation(channel))
    append_event(tx, event, audience_of(channel))
    return get_conversation(tx, actor, channel.id)


def _free_name(tx: Transaction, typed: str, holder: ConversationRecord | None = None) -> str:
    name = clean_name(typed, noun="name", sigil="#", longest=LONGEST_NAME)
    if find_conversation(tx, ConversationKind.CHANNEL, name_key(name)) not in (None, holder):
        raise Conflict("name_taken", f"#{name} is taken. Choose another name.")
    return name
