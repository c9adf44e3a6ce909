"""Taking a member out of a conversation or the workspace, and letting one back in."""

from ally.protocol.audit import Audited
from ally.protocol.conversations import ConversationKind
from ally.protocol.members import Member
from ally.server.actions.resets import shut_out
from ally.server.agents.configure import announce_agent
from ally.server.agents.queries import access_own_agent, agents_where
from ally.server.chat.conversations.access import access_conversation, home_of
from ally.server.chat.conversations.create import looks_after
from ally.server.chat.conversations.membership import unenrol
from ally.server.chat.sharing.grants import end_grants_of
from ally.server.core.errors import Conflict, Forbidden, Invalid
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, require_admin
from ally.server.people.audit import audit
from ally.server.people.profiles import change_member
from ally.server.people.queries import access_member, is_person, show_member
from ally.server.people.tables import MemberRecord, members


def remove_member(tx: Transaction, actor: Actor, conversation_id: str, member_id: str) -> None:
    """A person's agents leave a private channel with them, and their grants there end."""
    conversation = access_conversation(tx, actor, conversation_id)
    member = access_member(tx, member_id)
    home = home_of(tx, conversation)
    if conversation.kind is ConversationKind.DM:
        raise Invalid("not_a_channel", "A DM keeps its members. Start a new DM instead.")
    if conversation.kind is ConversationKind.TASK:
        raise Invalid("in_a_task", "A task has watchers, not members. Change those instead.")
    in_charge = home.kind is ConversationKind.CHANNEL and looks_after(actor, home)
    if not (in_charge or actor.member_id in (member.id, member.owner_id)):
        raise Forbidden("creator_only", "Only the channel's creator or an admin removes others.")
    if conversation.is_home and conversation.private:
        end_grants_of(tx, actor, member.id, conversation.id)
        for agent in agents_where(tx, members.c.owner_id == member.id):
            unenrol(tx, conversation, agent.id)
    unenrol(tx, conversation, member.id)
    if conversation.is_home:
        audit(tx, actor.member_id, Audited.MEMBER_REMOVED, member.id, conversation=conversation.id)


def deactivate_member(tx: Transaction, actor: Actor, member_id: str) -> Member:
    """What they wrote stays. An agent is deactivated by its owner, or along with its owner."""
    member = access_member(tx, member_id)
    if is_person(member):
        member = _deactivate_person(tx, actor, member)
    else:
        member = _deactivate_agent(tx, access_own_agent(tx, actor, member.id).id)
    audit(tx, actor.member_id, Audited.DEACTIVATED, member.id)
    return show_member(member)


def reactivate_member(tx: Transaction, actor: Actor, member_id: str) -> Member:
    """Nothing that ended with a person comes back with them: not even their agents."""
    member = access_member(tx, member_id)
    if is_person(member):
        require_admin(actor)
    else:
        access_own_agent(tx, actor, member.id)
    if not member.active:
        member = change_member(tx, member, active=True)
        if not is_person(member):
            announce_agent(tx, member.id)
        audit(tx, actor.member_id, Audited.REACTIVATED, member.id)
    return show_member(member)


def _deactivate_person(tx: Transaction, actor: Actor, person: MemberRecord) -> MemberRecord:
    require_admin(actor)
    if person.id == actor.member_id:
        raise Conflict("own_account", "An admin cannot deactivate themselves.")
    shut_out(tx, person)
    end_grants_of(tx, actor, person.id)
    for agent in agents_where(tx, members.c.owner_id == person.id):
        _deactivate_agent(tx, agent.id)
    return change_member(tx, person, active=False)


def _deactivate_agent(tx: Transaction, agent_id: str) -> MemberRecord:
    member = change_member(tx, access_member(tx, agent_id), active=False)
    announce_agent(tx, agent_id)
    return member
