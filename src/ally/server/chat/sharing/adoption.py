"""Adoption: an owner who sends their agent to a task lets it read the brief, whoever wrote it."""

from sqlalchemy import ColumnElement, select

from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.sharing.tables import adoptions
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor


def adopt_brief(tx: Transaction, actor: Actor, task_id: str) -> None:
    """Let the actor's private agents read a task's brief as it stands.

    Only a person can do this, or an agent or an outsider could unlock what is withheld.
    """
    row = {"owner_id": actor.member_id, "message_id": load_conversation(tx, task_id).brief_id}
    if actor.in_person and not tx.exists(select(adoptions.c.owner_id).filter_by(**row)):
        tx.insert(adoptions, row)


def adopted_by(owner_id: str, message_id: ColumnElement[str]) -> ColumnElement[bool]:
    return message_id.in_(select(adoptions.c.message_id).filter_by(owner_id=owner_id))
