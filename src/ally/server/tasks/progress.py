"""Checkpoints and artifacts. They wake nobody."""

from ally.protocol.entries import ArtifactKind
from ally.protocol.messages import Attachment, Message, MessageKind
from ally.protocol.tasks import NewArtifact, NewCheckpoint
from ally.server.chat.messages.access import files_to_attach
from ally.server.chat.messages.queries import show_messages
from ally.server.chat.messages.store import check_text
from ally.server.core.errors import Invalid
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.access import access_to_write
from ally.server.tasks.record import add_entry, change_task_row, entry_for
from ally.server.tasks.tables import TaskRecord

PROGRESS_CHARACTERS = 200


def add_checkpoint(tx: Transaction, actor: Actor, task_id: str, new: NewCheckpoint) -> Message:
    task = access_to_write(tx, actor, task_id)
    check_text(tx, new.text, may_be_empty=False)
    entry = entry_for(task, focus=new.focus, next_step=new.next_step)
    message = add_entry(tx, actor, entry, new.text, MessageKind.CHECKPOINT)
    change_task_row(tx, task, checkpoint_id=message.id, progress=new.text[:PROGRESS_CHARACTERS])
    return show_messages(tx, [message])[0]


def add_artifact(
    tx: Transaction, actor: Actor, task_id: str, new: NewArtifact, made: tuple[Attachment, ...] = ()
) -> Message:
    """Add an artifact to a task.

    `made` are files that the actor has just had stored, and that no message carries yet.
    """
    task = access_to_write(tx, actor, task_id)
    files = files_to_attach(tx, actor, [new.file_id]) if new.file_id else made
    return record_artifact(tx, actor, task, new, files)


def record_artifact(
    tx: Transaction, actor: Actor, task: TaskRecord, new: NewArtifact, files: tuple[Attachment, ...]
) -> Message:
    if not (new.url or files or new.kind is ArtifactKind.BRANCH):
        raise Invalid("empty_artifact", "An artifact needs a URL or a file, unless it is a branch.")
    entry = entry_for(task, artifact=new.kind, urls=[new.url] if new.url else [])
    message = add_entry(tx, actor, entry, new.title, MessageKind.ARTIFACT, attachments=files)
    return show_messages(tx, [message])[0]
