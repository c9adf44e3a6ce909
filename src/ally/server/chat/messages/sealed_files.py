"""Keeping a sealed task's files from unsealed runs, whichever message carries them."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, exists, literal, select

from ally.protocol.workdirs import Provider
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.tables import MessageRecord, attachments, messages, sealed_files
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor


def seal_files(tx: Transaction, task_id: str, which: ColumnElement[bool]) -> None:
    """Put the files of some messages under a task's seal, if it has one."""
    if load_conversation(tx, task_id).provider is not Provider.SEALED:
        return
    already = select(sealed_files.c.file_id).filter_by(task_id=task_id)
    carried = select(attachments.c.file_id, literal(task_id)).join(messages).distinct()
    new = carried.where(which, attachments.c.file_id.not_in(already))
    tx.execute(sealed_files.insert().from_select(["file_id", "task_id"], new))


def seal_files_of(tx: Transaction, message: MessageRecord, *task_ids: str | None) -> None:
    """Put a message's files under the seals of the tasks that it has just reached."""
    for task_id in filter(None, set(task_ids)) if message.attachments else ():
        seal_files(tx, task_id, messages.c.id == message.id)


def unseal_files(tx: Transaction, task_id: str) -> None:
    tx.execute(sealed_files.delete().filter_by(task_id=task_id))


def is_unsealed_run(actor: Actor) -> bool:
    return actor.run_scope is not None and not actor.run_scope.sealed


def withheld_files(tx: Transaction, actor: Actor, file_ids: Sequence[str]) -> set[str]:
    """Return those of these files that a seal keeps from the actor."""
    if not (file_ids and is_unsealed_run(actor)):
        return set()
    held = sealed_files.c.file_id
    return set(tx.scalars(select(held).where(held.in_(set(file_ids)))))


def carries_sealed_file() -> ColumnElement[bool]:
    """The condition on `messages` that they carry a sealed task's file."""
    return exists().where(
        attachments.c.message_id == messages.c.id, sealed_files.c.file_id == attachments.c.file_id
    )
