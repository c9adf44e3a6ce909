"""Working out whom grants cover in a conversation.

A grant also covers the threads and tasks below its conversation.
"""

from datetime import datetime
from typing import TypeAlias, TypeVar

from sqlalchemy import ColumnElement, Select, or_, select

from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.queries import at_or_above
from ally.server.chat.conversations.tables import source_chains
from ally.server.chat.sharing.tables import grants, scope_executions
from ally.server.core.transaction import Transaction

T = TypeVar("T")
Given: TypeAlias = ColumnElement[T] | T


def granting_owners(
    person_id: Given[str], conversation_id: Given[str], position: Given[int], at: Given[datetime]
) -> Select[str]:
    """Select the owners whose grants covered a person in a conversation, at one log position."""
    return (
        select(scope_executions.c.owner_id)
        .join(source_chains, source_chains.c.ancestor_id == scope_executions.c.conversation_id)
        .join(grants, grants.c.scope_execution_id == scope_executions.c.id)
        .where(
            source_chains.c.conversation_id == conversation_id,
            grants.c.person_id == person_id,
            grants.c.start_position <= position,
            or_(grants.c.end_position.is_(None), grants.c.end_position > position),
            or_(grants.c.expires_at.is_(None), grants.c.expires_at > at),
        )
    )


def on_side_of(
    owner_id: str,
    person_id: ColumnElement[str],
    conversation_id: Given[str],
    position: ColumnElement[int],
    at: ColumnElement[datetime],
) -> ColumnElement[bool]:
    """The condition that an act was the owner's own, or a collaborator's while their grant held."""
    granting = granting_owners(person_id, conversation_id, position, at)
    return or_(
        person_id == owner_id, granting.where(scope_executions.c.owner_id == owner_id).exists()
    )


def ever_granted(tx: Transaction, owner_id: str, conversation_id: str) -> list[str]:
    """The people whom an owner's grants cover there, or once did."""
    chain = at_or_above(conversation_id)
    given = select(grants.c.person_id).join(scope_executions).filter_by(owner_id=owner_id)
    return tx.scalars(given.where(scope_executions.c.conversation_id.in_(chain)).distinct())


def owners_sharing_with(tx: Transaction, person_id: str, conversation_id: str) -> set[str]:
    return set(tx.scalars(granting_owners(person_id, conversation_id, tx.position, tx.now)))


def may_wake(tx: Transaction, agent: AgentRecord, person_id: str, conversation_id: str) -> bool:
    """Whether a person may wake an agent by addressing it, given that it is a member there."""
    if agent.answers_to(person_id):
        return True
    return agent.owner_id in owners_sharing_with(tx, person_id, conversation_id)
