"""The files that go along with what Ally announces for a task, since a chat app shows no task."""

from sqlalchemy import select

from ally.protocol.entries import AnnouncementKind, ArtifactKind
from ally.protocol.messages import MOST_FILES, Attachment
from ally.server.chat.files.tables import files
from ally.server.chat.messages.access import select_anywhere
from ally.server.chat.messages.sealed_files import carries_sealed_file
from ally.server.chat.messages.tables import MessageRecord, attachments, messages
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.access import subtree_of
from ally.server.tasks.tables import TaskRecord

_RAW_OUTPUT = (ArtifactKind.LOG, ArtifactKind.DIFF)


def files_to_announce(
    tx: Transaction, actor: Actor, task: TaskRecord, place_id: str
) -> tuple[Attachment, ...]:
    """The files that agents made in a task or below it, less those that this place has already."""
    if AnnouncementKind.ARTIFACT not in task.output.announcements:
        return ()
    if not (made := _newest_versions(tx, actor, task)):
        return ()
    named = select(files.c.id, files.c.digest).where(files.c.id.in_([each.id for each in made]))
    digests = dict[str, str](tx.rows(named))
    sent = select(files.c.name, files.c.digest).select_from(files.join(attachments).join(messages))
    there = {tuple(each) for each in tx.rows(sent.where(messages.c.conversation_id == place_id))}
    distinct = {(file.name, digests[file.id]): file for file in made}
    return tuple(file for key, file in distinct.items() if key not in there)[-MOST_FILES:]


def _newest_versions(tx: Transaction, actor: Actor, task: TaskRecord) -> list[Attachment]:
    """A message's files replace those of the same names in earlier messages of the same task."""
    carriers = select_anywhere(tx, actor).where(
        messages.c.conversation_id.in_(subtree_of(task)),
        messages.c.run_id.is_not(None),
        messages.c.id.in_(select(attachments.c.message_id)),
        ~carries_sealed_file(),
    )
    found = tx.all(MessageRecord, carriers.order_by(messages.c.created_at, messages.c.seq))
    results = [each for each in found if not (each.entry and each.entry.artifact in _RAW_OUTPUT)]
    carried = [(message, file) for message in results for file in message.attachments]
    last = {(message.conversation_id, file.name): message for message, file in carried}
    return [file for each, file in carried if last[each.conversation_id, file.name] is each]
