"""Deactivating a person or an agent, and letting one back in."""

from ally.protocol.audit import Audited
from ally.protocol.members import Member
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.facts import AccessNarrowed, AgentActivationChanged, PersonDeactivated
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, require_admin
from ally.server.people.audit import audit
from ally.server.people.profiles import change_member
from ally.server.people.queries import access_member, is_person, select_members, show_member
from ally.server.people.resets import lock_out
from ally.server.people.tables import MemberRecord


def deactivate_member(tx: Transaction, actor: Actor, member_id: str) -> Member:
    """Deactivate an agent, or a person with all their agents. What they wrote stays."""
    member = _access_to_manage(tx, actor, member_id)
    if member.id == actor.member_id:
        raise Conflict("own_account", "An admin cannot deactivate themselves.")
    if is_person(member):
        lock_out(tx, member)
        tx.record(PersonDeactivated(member.id, by_id=actor.member_id))
        for agent in tx.all(MemberRecord, select_members(tx).filter_by(owner_id=member.id)):
            _set_active(tx, agent, False)
    member = _set_active(tx, member, False)
    tx.record(AccessNarrowed())
    tx.apply_facts()  # The audit log lists the grants that end first.
    audit(tx, actor.member_id, Audited.DEACTIVATED, member.id)
    return show_member(member)


def reactivate_member(tx: Transaction, actor: Actor, member_id: str) -> Member:
    """Let a member back in. Nothing that ended with a person returns, not even their agents."""
    member = _access_to_manage(tx, actor, member_id)
    if not member.active:
        member = _set_active(tx, member, True)
        audit(tx, actor.member_id, Audited.REACTIVATED, member.id)
    return show_member(member)


def _access_to_manage(tx: Transaction, actor: Actor, member_id: str) -> MemberRecord:
    """Load a person for an admin, or an agent for its owner."""
    member = access_member(tx, member_id)
    if is_person(member):
        require_admin(actor)
    elif member.owner_id != actor.member_id:
        raise Forbidden("owner_only", f"Only the owner of @{member.handle} can do this.")
    return member


def _set_active(tx: Transaction, member: MemberRecord, active: bool) -> MemberRecord:
    if not is_person(member):
        tx.record(AgentActivationChanged(member.id))
    return change_member(tx, member, active=active)
