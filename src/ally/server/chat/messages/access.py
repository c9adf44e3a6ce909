"""The one gate for reading messages and their files. Prompts and tools pass it like anyone."""

from collections.abc import Sequence
from functools import cache, lru_cache

from sqlalchemy import ColumnElement, Select, and_, select, true

from ally.protocol.messages import Attachment, MessageKind
from ally.server.chat.conversations.access import load_conversation, readable
from ally.server.chat.conversations.queries import at_or_below
from ally.server.chat.conversations.tables import ConversationRecord, conversations
from ally.server.chat.files.store import own_upload, show_file
from ally.server.chat.files.tables import FileRecord, files
from ally.server.chat.messages.sealed_files import withheld_files
from ally.server.chat.messages.tables import MessageRecord, attachments, messages
from ally.server.chat.sharing.adoption import adopted_by
from ally.server.chat.sharing.coverage import on_side_of
from ally.server.core.errors import Conflict, Forbidden, Invalid, NotFound
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor


def eligible(actor: Actor) -> ColumnElement[bool]:
    """The condition on `messages` that the actor may read them, in a conversation it can read.

    People read everything there. Agents read no notices, and private ones only their owner's side.
    A run that has its rights from a trusted outsider, with no person at hand, reads no other one.
    """
    if (scope := actor.run_scope) is None:
        return true()
    read = is_speech() if scope.public else and_(is_speech(), on_owners_side(scope.owner_id))
    if scope.lineage.has_outsider and not scope.lineage.has_untrusted_outsider:
        read &= ~messages.c.untrusted | (messages.c.kind == MessageKind.BRIEF)
    if scope.only_below_id:
        read &= messages.c.conversation_id.in_(at_or_below(scope.only_below_id))
    return read


@lru_cache(maxsize=256)  # It takes longer to build than to run, and every prompt needs it often.
def on_owners_side(owner_id: str) -> ColumnElement[bool]:
    written = (messages.c.written_position, messages.c.written_at)
    said = on_side_of(owner_id, messages.c.principal_id, messages.c.conversation_id, *written)
    return said | adopted_by(owner_id, messages.c.id)


@cache
def is_speech() -> ColumnElement[bool]:
    """The condition on `messages` that they are neither notices nor deleted."""
    return and_(messages.c.principal_id.is_not(None), ~messages.c.deleted)


def select_in(actor: Actor, conversation: ConversationRecord) -> Select[*tuple[object, ...]]:
    """Select the messages that the actor may read in a conversation from `access_conversation`."""
    return select(messages).where(messages.c.conversation_id == conversation.id, eligible(actor))


def select_anywhere(tx: Transaction, actor: Actor) -> Select[*tuple[object, ...]]:
    placed = select(messages).join(conversations, conversations.c.id == messages.c.conversation_id)
    return placed.where(readable(tx, actor), eligible(actor))


def find_message(tx: Transaction, actor: Actor, message_id: str) -> MessageRecord | None:
    return tx.find(MessageRecord, select_anywhere(tx, actor).where(messages.c.id == message_id))


def access_message(tx: Transaction, actor: Actor, message_id: str) -> MessageRecord:
    message = find_message(tx, actor, message_id)
    if message is None:
        raise NotFound("message")
    return message


def access_within(tx: Transaction, actor: Actor, home_id: str, message_id: str) -> MessageRecord:
    """Load a message, and refuse unless it is within this channel or DM.

    All who read there can read it, so it is safe to refer to.
    """
    message = access_message(tx, actor, message_id)
    if load_conversation(tx, message.conversation_id).home_id != home_id:
        raise Invalid("other_conversation", "That message is from elsewhere. Quote it here first.")
    return message


def load_message(tx: Transaction, message_id: str) -> MessageRecord:
    """Load a message by an id from our own rows, with no access check.

    Its text must be shown to nobody.
    """
    return tx.load(MessageRecord, messages, message_id)


def check_not_deleted(message: MessageRecord) -> None:
    if message.deleted:
        raise Conflict("message_deleted", "That message has been deleted.")


def access_file(tx: Transaction, actor: Actor, file_id: str) -> FileRecord:
    """Load a file that the actor uploaded, or that a message which they can read carries.

    A sealed task's file is refused to every run that is not sealed.
    """
    file = tx.find(FileRecord, _select_files(tx, actor).where(files.c.id == file_id))
    if file is None:
        raise NotFound("file")
    if withheld_files(tx, actor, [file.id]):
        raise Forbidden("sealed", "That file is a sealed task's. Only a sealed run can read it.")
    return file


def readable_files(tx: Transaction, actor: Actor, file_ids: Sequence[str]) -> list[FileRecord]:
    """Those of these files that `access_file` gives the actor, in the same order."""
    query = _select_files(tx, actor).where(files.c.id.in_(file_ids))
    found = {file.id: file for file in tx.all(FileRecord, query)}
    given = found.keys() - withheld_files(tx, actor, list(found))
    return [found[each] for each in file_ids if each in given]


def files_to_attach(
    tx: Transaction, actor: Actor, file_ids: Sequence[str]
) -> tuple[Attachment, ...]:
    """Load the files for a new message: a person's by the gate, and a run's from its uploads.

    A run names files by their paths, and its daemon uploads them.
    """
    if actor.run_scope is None:
        return tuple(show_file(access_file(tx, actor, each)) for each in dict.fromkeys(file_ids))
    if file_ids and actor.run_scope.sealed:
        raise Forbidden("sealed", "Only its two results leave a sealed workdir.")
    return tuple(own_upload(tx, actor, each) for each in dict.fromkeys(file_ids))


def _select_files(tx: Transaction, actor: Actor) -> Select[*tuple[object, ...]]:
    carrying = select(attachments.c.message_id).where(attachments.c.file_id == files.c.id)
    carried = messages.c.id.in_(carrying.correlate(files))
    allowed: ColumnElement[bool] = select_anywhere(tx, actor).where(carried).exists()
    if not actor.limits.has_all_rights:
        allowed |= files.c.token_id == actor.token_id
    elif actor.run_scope is None:
        allowed |= files.c.uploader_id == actor.member_id
    return select(files).where(allowed)
