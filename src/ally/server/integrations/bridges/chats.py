"""The map from chats to conversations, which all routing follows."""

from sqlalchemy import ColumnElement, select

from ally.protocol.audit import Audited
from ally.protocol.base import Page
from ally.protocol.bridges import Binding
from ally.protocol.conversations import ConversationKind
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import check_writable, find_readable, load_conversation
from ally.server.chat.conversations.create import open_dm
from ally.server.chat.conversations.queries import is_in
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.store import post_notice
from ally.server.core.errors import NotFound
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import wording
from ally.server.integrations.bridges.outbox import Envelope, drop, say
from ally.server.integrations.bridges.refusals import WordedRefusal
from ally.server.integrations.bridges.service import Group
from ally.server.integrations.bridges.tables import (
    BridgeRecord,
    ChatRecord,
    bridges,
    chats,
    message_links,
    outbox_items,
)
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.queries import access_member
from ally.server.people.tables import members

BOUND_AS_UNSHARED = ~chats.c.private & ~chats.c.shared


def chats_where(
    tx: Transaction, bridge: BridgeRecord, *conditions: ColumnElement[bool]
) -> list[ChatRecord]:
    query = select(chats).where(chats.c.bridge_id == bridge.id, *conditions)
    return tx.all(ChatRecord, query.order_by(chats.c.created_at))


def find_chat(
    tx: Transaction, bridge: BridgeRecord, *conditions: ColumnElement[bool]
) -> ChatRecord | None:
    """Find a chat.

    One whose maker has lost access counts as ended, even before `end_lapsed` removes it.
    """
    return next((each for each in chats_where(tx, bridge, *conditions) if _stands(tx, each)), None)


def current_chat(tx: Transaction, bridge: BridgeRecord, remote_chat_id: str) -> ChatRecord | None:
    return find_chat(tx, bridge, chats.c.remote_chat_id == remote_chat_id, chats.c.current)


def agents_to_use(
    tx: Transaction, actor: Actor, channel: ConversationRecord | None
) -> list[AgentRecord]:
    """List the agents of a channel or, with none, the actor's.

    The actor's own come first, oldest first.
    """
    among = is_in(channel) if channel else members.c.owner_id == actor.member_id
    found = agents_where(tx, among, members.c.active)
    return sorted(found, key=lambda agent: (agent.owner_id != actor.member_id, agent.id))


def use_in_private(
    tx: Transaction, actor: Actor, bridge: BridgeRecord, remote_chat_id: str, agent_id: str
) -> ChatRecord:
    dm = open_dm(tx, actor, [agent_id])
    here = chats.update().filter_by(bridge_id=bridge.id, remote_chat_id=remote_chat_id)
    tx.execute(here.values(current=chats.c.home_id == dm.id))
    for chat in chats_where(tx, bridge, chats.c.home_id == dm.id):
        return chat
    joined = (bridge.id, remote_chat_id, dm.id, actor.member_id, agent_id)
    return tx.add(chats, ChatRecord(new_id("cht"), *joined, True, "", tx.position, tx.now))


def bind_group(
    tx: Transaction,
    actor: Actor,
    bridge: BridgeRecord,
    remote_chat_id: str,
    group: Group,
    channel: ConversationRecord,
    agent_id: str | None,
) -> ChatRecord:
    """Bind a group to a channel that the actor can read."""
    if channel.kind is not ConversationKind.CHANNEL:
        raise WordedRefusal("bad_binding", wording.say(bridge, actor.language, wording.HOW_TO_BIND))
    check_writable(tx, actor, channel)
    end_lapsed(tx, bridge)
    if current_chat(tx, bridge, remote_chat_id):
        raise WordedRefusal(
            "already_bound", wording.say(bridge, actor.language, wording.GROUP_TAKEN)
        )
    if chats_where(tx, bridge, chats.c.home_id == channel.id):
        taken = wording.say(bridge, actor.language, wording.CHANNEL_TAKEN, channel=channel.name)
        raise WordedRefusal("already_bound", taken)
    person = access_member(tx, actor.member_id).handle
    text = wording.say(bridge, actor.language, wording.BOUND_NOTICE, person=person)
    post_notice(tx, channel, f"{wording.NOTICE}bound", text)
    audit(tx, actor.member_id, Audited.BRIDGE_CHANGED, channel.id, change="bound")
    joined = (bridge.id, remote_chat_id, channel.id, actor.member_id, agent_id)
    since = (tx.position, tx.now)
    chat = ChatRecord(new_id("cht"), *joined, False, group.name, *since, shared=group.shared)
    return tx.add(chats, chat)


def list_bindings(tx: Transaction, actor: Actor, service: str) -> Page[Binding]:
    bridge = find_bridge(tx, service)
    found = chats_where(tx, bridge, ~chats.c.private) if bridge else []
    return Page(
        items=[
            Binding.model_validate(
                vars(chat) | {"channel_id": chat.home_id, "group_name": chat.name}
            )
            for chat in found
            if find_readable(tx, actor.member_id, chat.home_id)
        ]
    )


def unbind_group(tx: Transaction, actor: Actor, service: str, chat_id: str) -> None:
    """End a group's binding. Anyone who can read the channel may."""
    if bridge := find_bridge(tx, service):
        for chat in chats_where(tx, bridge, chats.c.id == chat_id, ~chats.c.private):
            if find_readable(tx, actor.member_id, chat.home_id):
                audit(tx, actor.member_id, Audited.BRIDGE_CHANGED, chat.home_id, change="unbound")
                return end_chat(tx, bridge, chat)
    raise NotFound("binding")


def leave_group(tx: Transaction, bridge: BridgeRecord, remote_chat_id: str) -> None:
    for chat in chats_where(tx, bridge, chats.c.remote_chat_id == remote_chat_id):
        end_chat(tx, bridge, chat)
    drop(tx, outbox_items.c.bridge_id == bridge.id, outbox_items.c.remote_chat_id == remote_chat_id)


def end_as_shared(tx: Transaction, bridge: BridgeRecord, remote_chat_id: str) -> None:
    """End the binding of a group that has been opened to another organisation since it was made."""
    for chat in chats_where(tx, bridge, chats.c.remote_chat_id == remote_chat_id, ~chats.c.private):
        end_chat(tx, bridge, chat)
        language = access_member(tx, chat.maker_id).language
        say(tx, bridge, Envelope(remote_chat_id), wording.NOW_SHARED.say(language))


def end_unless_bound_as_shared(tx: Transaction, bridge: BridgeRecord, remote_chat_id: str) -> None:
    """Act on finding a group shared. Meanwhile it may have been bound anew, by one who knew."""
    if chats_where(tx, bridge, chats.c.remote_chat_id == remote_chat_id, BOUND_AS_UNSHARED):
        end_as_shared(tx, bridge, remote_chat_id)


def end_lapsed(tx: Transaction, bridge: BridgeRecord) -> None:
    for chat in chats_where(tx, bridge):
        if not _stands(tx, chat):
            end_chat(tx, bridge, chat)


def end_chat(tx: Transaction, bridge: BridgeRecord, chat: ChatRecord) -> None:
    """Remove a chat, and drop what has not been sent to it yet."""
    drop(tx, outbox_items.c.bridge_id == bridge.id, outbox_items.c.chat_id == chat.id)
    tx.execute(message_links.delete().filter_by(chat_id=chat.id))
    tx.execute(chats.delete().filter_by(id=chat.id))
    if not chat.private:
        language = access_member(tx, chat.maker_id).language
        text = wording.say(bridge, language, wording.UNBOUND_NOTICE)
        post_notice(tx, load_conversation(tx, chat.home_id), f"{wording.NOTICE}unbound", text)
        say(
            tx,
            bridge,
            Envelope(chat.remote_chat_id),
            wording.say(bridge, language, wording.UNBOUND),
        )


def find_bridge(tx: Transaction, service: str) -> BridgeRecord | None:
    query = select(bridges).filter_by(workspace_id=tx.workspace_id, service=service)
    return tx.find(BridgeRecord, query)


def _stands(tx: Transaction, chat: ChatRecord) -> bool:
    active = access_member(tx, chat.maker_id).active
    return active and find_readable(tx, chat.maker_id, chat.home_id) is not None
