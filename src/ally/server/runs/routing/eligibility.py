"""Which agents can read a person's words, and whom that person can mention."""

from sqlalchemy import or_, select

from ally.protocol.agents import OpenTo
from ally.protocol.base import Page
from ally.protocol.sharing import Basis, Eligibility, Grant, MentionCandidate
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import AgentRecord, agents
from ally.server.chat.conversations.access import (
    access_conversation,
    load_conversation,
    top_level_of,
)
from ally.server.chat.conversations.queries import is_in, members_among
from ally.server.chat.messages.access import access_message, on_owners_side
from ally.server.chat.messages.tables import messages
from ally.server.chat.sharing.coverage import granting_owners, owners_sharing_with
from ally.server.chat.sharing.grants import grants_covering
from ally.server.core.names import name_key
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import select_members, show_member
from ally.server.people.tables import MemberRecord, members

MOST_CANDIDATES = 20


def list_eligibility(tx: Transaction, actor: Actor, conversation_id: str) -> Page[Eligibility]:
    """Say for each agent in a conversation whether it could read what the actor writes now."""
    conversation = access_conversation(tx, actor, conversation_id)
    there = agents_where(tx, is_in(top_level_of(tx, conversation)), members.c.active)
    sharing = owners_sharing_with(tx, actor.member_id, conversation.id) if there else set()
    return Page(items=[_judge(a, actor.member_id, a.owner_id in sharing) for a in there])


def message_eligibility(tx: Transaction, actor: Actor, message_id: str) -> Page[Eligibility]:
    """Say for each of the actor's own agents whether it can read a message."""
    message = access_message(tx, actor, message_id)
    here = is_in(top_level_of(tx, load_conversation(tx, message.conversation_id)))
    own = agents_where(tx, here, members.c.active, members.c.owner_id == actor.member_id)
    if not own or message.principal_id is None or message.deleted:
        return Page(items=[])
    this = select(messages.c.id).where(messages.c.id == message.id)
    granted = tx.exists(this.where(on_owners_side(actor.member_id)))
    return Page(items=[_judge(agent, message.principal_id, granted) for agent in own])


def message_grants(tx: Transaction, actor: Actor, message_id: str) -> Page[Grant]:
    """List the grants that covered the person behind a message when it was written."""
    message = access_message(tx, actor, message_id)
    written = (message.conversation_id, message.written_position, message.written_at)
    return grants_covering(tx, actor, message.principal_id or "", *written)


def list_mention_candidates(
    tx: Transaction, actor: Actor, conversation_id: str, prefix: str
) -> Page[MentionCandidate]:
    """List the people, and the agents that the actor could wake, whose names start so.

    Those in the conversation come first.
    """
    conversation = access_conversation(tx, actor, conversation_id)
    here = is_in(top_level_of(tx, conversation))
    sharing = granting_owners(actor.member_id, conversation.id, tx.position, tx.now)
    mentionable = or_(
        members.c.owner_id.is_(None),
        members.c.owner_id == actor.member_id,
        members.c.id.in_(select(agents.c.id).where(agents.c.open_to == OpenTo.MEMBERS)),
        members.c.owner_id.in_(sharing) & here,
    )
    begins = or_(
        members.c.handle_key.startswith(name_key(prefix), autoescape=True),
        members.c.display_name.istartswith(prefix, autoescape=True),
    )
    query = select_members(tx).where(members.c.active, members.c.id != actor.member_id)
    query = query.where(begins, mentionable).order_by(None).order_by(~here, members.c.handle_key)
    found = tx.all(MemberRecord, query.limit(MOST_CANDIDATES + 1))
    present = members_among(tx, conversation, [member.id for member in found])
    return Page(
        items=[
            MentionCandidate(member=show_member(member), present=member.id in present)
            for member in found[:MOST_CANDIDATES]
        ],
        has_more=len(found) > MOST_CANDIDATES,
    )


def _judge(agent: AgentRecord, principal_id: str, granted: bool) -> Eligibility:
    bases = {
        Basis.OWNER: principal_id == agent.owner_id,
        Basis.PUBLIC: agent.public,
        Basis.GRANT: granted,
    }
    basis = next((basis for basis, holds in bases.items() if holds), None)
    return Eligibility(agent_id=agent.id, handle=agent.handle, basis=basis)
