"""A task's seal: who set it, who can lift it, and which files it holds."""

from dataclasses import replace

from sqlalchemy import select

from ally.server.chat.messages.sealed_files import seal_files, unseal_files
from ally.server.chat.messages.tables import messages
from ally.server.core.errors import Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs.routing.tables import wakes
from ally.server.runs.tables import runs
from ally.server.tasks.tables import SealRecord, TaskRecord, seals


def find_seal(tx: Transaction, task: TaskRecord) -> SealRecord | None:
    return tx.lookup(SealRecord, seals, id=task.id)


def set_seal(tx: Transaction, actor: Actor, task: TaskRecord) -> None:
    """Record the seal of a task that has just got the provider `sealed`, and seal its files."""
    tx.add(seals, SealRecord(task.id, actor.principal_id, owner_of(tx, task.assignee_id)))
    woke = select(wakes.c.message_id).join(runs).where(runs.c.task_id == task.id)
    seal_files(tx, task.id, messages.c.conversation_id == task.id)
    seal_files(tx, task.id, (messages.c.task_id == task.id) | messages.c.id.in_(woke))
    seal_linked_files(tx, task)


def inherit_seal(tx: Transaction, task: TaskRecord, parents: SealRecord) -> None:
    """Give a new subtask its parent's seal, with the same setter whoever opens it."""
    tx.add(seals, replace(parents, id=task.id))
    seal_linked_files(tx, task)


def seal_linked_files(tx: Transaction, task: TaskRecord) -> None:
    """Seal the files of the messages that a task refers to or was made from, if it is sealed."""
    source_id = None if task.parent_id else task.source_message_id
    seal_files(tx, task.id, messages.c.id.in_([*task.message_ids, source_id]))


def remove_seal(tx: Transaction, seal: SealRecord) -> None:
    tx.execute(seals.delete().filter_by(id=seal.id))
    unseal_files(tx, seal.id)


def check_may_lift(tx: Transaction, actor: Actor, task: TaskRecord, seal: SealRecord) -> None:
    if not _may_lift(tx, actor, task, seal):
        setter = access_member(tx, seal.setter_id).handle
        raise Forbidden(
            "seal_not_yours",
            f"@{setter} set this seal. Only they can lift it, or the owner of an agent that had "
            "the task then or was given it by them. Ask one of those.",
        )


def follow_assignment(
    tx: Transaction, actor: Actor, task: TaskRecord, member_id: str | None
) -> None:
    """Give the next assignee's owner a say over the seal, if whoever assigns has one."""
    if (seal := find_seal(tx, task)) and _may_lift(tx, actor, task, seal):
        tx.change(seals, seal, agent_owner_id=owner_of(tx, member_id))


def owner_of(tx: Transaction, member_id: str | None) -> str | None:
    """Return an agent's owner. None for a person, or for nobody."""
    return access_member(tx, member_id).owner_id if member_id else None


def _may_lift(tx: Transaction, actor: Actor, task: TaskRecord, seal: SealRecord) -> bool:
    """Whether the actor may lift a seal. No outsider may, nor a run, which acts as its agent."""
    if actor.outsider:
        return False
    return actor.member_id == seal.setter_id or (
        actor.member_id == seal.agent_owner_id == owner_of(tx, task.assignee_id)
    )
