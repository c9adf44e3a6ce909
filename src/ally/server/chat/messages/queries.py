"""Reading messages."""

from collections.abc import Iterable, Sequence
from types import SimpleNamespace

from sqlalchemy import ColumnElement, bindparam, func, select, union_all

from ally.protocol.base import Page
from ally.protocol.conversations import ConversationKind
from ally.protocol.messages import Message, Reaction, ScheduleLabel, ThreadSummary
from ally.server.chat.conversations.access import access_conversation
from ally.server.chat.conversations.tables import ConversationRecord, conversations
from ally.server.chat.messages.access import (
    access_message,
    eligible,
    is_speech,
    select_anywhere,
    select_in,
)
from ally.server.chat.messages.tables import MessageRecord, messages, reactions
from ally.server.chat.sharing.coverage import ever_granted
from ally.server.core.paging import page_size, split_page
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor

WITHHELD_WINDOW = 1000
MOST_SOUGHT = 20

_NEWEST = Prepared(
    select(messages)
    .where(messages.c.conversation_id == bindparam("conversation_id"))
    .order_by(messages.c.seq.desc())
    .limit(bindparam("most"))
)
_REACTIONS = Prepared(
    select(reactions)
    .where(reactions.c.message_id.in_(bindparam("ids")))
    .order_by(reactions.c.position)
)
_THREADS = Prepared(
    select(conversations).where(
        conversations.c.workspace_id == bindparam("workspace_id"),
        conversations.c.kind == ConversationKind.THREAD,
        conversations.c.key.in_(bindparam("ids")),
    )
)


def list_messages(
    tx: Transaction,
    actor: Actor,
    conversation_id: str,
    *,
    before: int | None = None,
    after: int | None = None,
    limit: int | None = None,
) -> Page[Message]:
    conversation = access_conversation(tx, actor, conversation_id)
    page, has_more = read_page(tx, actor, conversation, before, after, page_size(tx, limit))
    return Page(items=show_messages(tx, page, conversation), has_more=has_more)


def read_page(
    tx: Transaction,
    actor: Actor,
    conversation: ConversationRecord,
    before: int | None,
    after: int | None,
    size: int,
) -> tuple[list[MessageRecord], bool]:
    """Read a page, oldest first: the messages just past `after`, or else those before `before`."""
    which = [] if before is None else [messages.c.seq < before]
    if after is not None:
        query = select_in(actor, conversation).where(messages.c.seq > after, *which)
        return split_page(
            tx.all(MessageRecord, query.order_by(messages.c.seq).limit(size + 1)), size
        )
    page, has_more = split_page(read_newest(tx, actor, conversation, size + 1, *which), size)
    return page[::-1], has_more


def read_newest(
    tx: Transaction,
    actor: Actor,
    conversation: ConversationRecord,
    most: int,
    *which: ColumnElement[bool],
) -> list[MessageRecord]:
    """Read the newest messages that the actor may, newest first.

    A private agent's are looked up by principal, so bystanders' messages cost nothing.
    """
    if actor.run_scope is None and not which:
        return tx.all(MessageRecord, _NEWEST, conversation_id=conversation.id, most=most)
    query = select_in(actor, conversation).where(*which).order_by(messages.c.seq.desc()).limit(most)
    if (scope := actor.run_scope) is None or scope.public:
        return tx.all(MessageRecord, query)
    people = {scope.owner_id, *ever_granted(tx, scope.owner_id, conversation.id)}
    if conversation.brief_id or len(people) > MOST_SOUGHT:  # An adopted brief can be anyone's.
        return tx.all(MessageRecord, query)
    each_ones = (query.where(messages.c.principal_id == each).subquery() for each in people)
    found = tx.all(MessageRecord, union_all(*map(select, each_ones)))
    return sorted(found, key=lambda message: -message.seq)[:most]


def count_withheld(
    tx: Transaction,
    actor: Actor,
    conversation: ConversationRecord,
    after: int,
    through: int,
    *which: ColumnElement[bool],
) -> int:
    """How many messages in a stretch the actor may not read. A long one is counted at its end."""
    stretch = messages.c.seq.between(max(after, through - WITHHELD_WINDOW) + 1, through)
    query = select(func.count()).where(
        messages.c.conversation_id == conversation.id,
        stretch,
        is_speech(),
        ~eligible(actor),
        *which,
    )
    return int(tx.scalar(query))


def get_message(tx: Transaction, actor: Actor, message_id: str) -> Message:
    return show_messages(tx, [access_message(tx, actor, message_id)])[0]


def messages_by_id(tx: Transaction, actor: Actor, ids: Iterable[str | None]) -> dict[str, Message]:
    query = select_anywhere(tx, actor).where(messages.c.id.in_(set(ids) - {None}))
    return {message.id: message for message in show_messages(tx, tx.all(MessageRecord, query))}


def show_messages(
    tx: Transaction, page: Sequence[MessageRecord], known: ConversationRecord | None = None
) -> list[Message]:
    """Turn records into API messages, in a constant number of queries.

    `known` is their conversation, if they share one.
    """
    places = {known.id: known} if known else conversations_of(tx, page)
    ids = [each.id for each in page]
    threads, given = threads_under(tx, ids), reactions_to(tx, ids)
    return [
        show_message(
            places[each.conversation_id], each, threads.get(each.id), given.get(each.id, [])
        )
        for each in page
    ]


def show_message(
    conversation: ConversationRecord,
    message: MessageRecord,
    thread: ThreadSummary | None = None,
    given: Sequence[Reaction] = (),
) -> Message:
    return show_in(conversation.home_id, conversation.root_id, message, thread, given)


def show_in(
    home_id: str,
    root_id: str | None,
    message: MessageRecord,
    thread: ThreadSummary | None = None,
    given: Sequence[Reaction] = (),
) -> Message:
    place = {"home_id": home_id, "root_id": root_id}
    fields = {**vars(message), **place, "thread": thread, "reactions": given}
    if message.cause_id and not message.author_id:  # Ally's words, on an outsider's terms.
        fields["outsider"] = None
    if label := message.schedule:
        fields |= {"schedule": None, label.kind: ScheduleLabel(id=label.id, title=label.title)}
    return Message.model_validate(fields)


def conversations_of(
    tx: Transaction, page: Sequence[MessageRecord]
) -> dict[str, ConversationRecord]:
    query = select(conversations).where(conversations.c.id.in_({m.conversation_id for m in page}))
    return {each.id: each for each in tx.all(ConversationRecord, query)}


def reactions_to(tx: Transaction, ids: list[str]) -> dict[str, list[Reaction]]:
    given: dict[str, dict[str, list[str]]] = {}
    for row in tx.all(SimpleNamespace, _REACTIONS, ids=ids):
        given.setdefault(row.message_id, {}).setdefault(row.emoji, []).append(row.member_id)
    return {
        message_id: [Reaction(emoji=emoji, member_ids=who) for emoji, who in by_emoji.items()]
        for message_id, by_emoji in given.items()
    }


def threads_under(tx: Transaction, ids: list[str]) -> dict[str, ThreadSummary]:
    return {
        thread.key: ThreadSummary(
            id=thread.id, reply_count=thread.last_seq, last_reply_at=thread.last_message_at
        )
        for thread in tx.all(ConversationRecord, _THREADS, workspace_id=tx.workspace_id, ids=ids)
    }
