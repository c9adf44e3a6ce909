"""Share / Forward: attributed, frozen copies of messages."""

from collections.abc import Sequence

from sqlalchemy import select

from ally.protocol.base import Page
from ally.protocol.messages import Message, MessageKind, NewQuotes, Quoted
from ally.server.chat.conversations.access import access_conversation, check_writable
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.access import access_message, check_not_deleted, select_anywhere
from ally.server.chat.messages.queries import show_messages
from ally.server.chat.messages.store import MessageParts, check_text
from ally.server.chat.messages.tables import MessageRecord, messages, quote_sources
from ally.server.core.errors import Invalid, TooLarge
from ally.server.core.paging import split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.posting.post import post
from ally.server.runs.posting.send import sent_before
from ally.server.runs.routing.plan import Plan, plan_message


def share_quotes(
    tx: Transaction, actor: Actor, conversation_id: str, new: NewQuotes
) -> Page[Message]:
    """Post quotes of some messages.

    A share is routed once, by its last message. Mentions in quoted text are only text.
    """
    conversation = access_conversation(tx, actor, conversation_id)
    if earlier := _shared_before(tx, actor, conversation, new):
        return Page(items=show_messages(tx, earlier, conversation))
    check_writable(tx, actor, conversation)
    check_text(tx, new.note, may_be_empty=True)
    copies = [copy_for_quote(source, new.excerpt) for source in _sources(tx, actor, new)]
    groups = [[each for copy in copies for each in copy]] if new.combine else copies
    plan = plan_message(tx, actor, conversation, new.note)
    plan.check(broadcast_confirmed=new.confirm_broadcast)
    has_note = bool(new.note.strip())
    sent = []
    for number, group in enumerate(groups):
        routed = plan if number == len(groups) - 1 and not has_note else Plan()
        sent.append(post_quote(tx, actor, conversation, routed, group, _key(new, number)))
    if has_note:
        sent.append(post(tx, actor, conversation, plan, new.note, client_id=_key(new, len(groups))))
    return Page(items=show_messages(tx, sent, conversation))


def post_quote(
    tx: Transaction,
    actor: Actor,
    conversation: ConversationRecord,
    plan: Plan,
    quoted: Sequence[Quoted],
    client_id: str | None = None,
) -> MessageRecord:
    text = "\n\n".join(each.text for each in quoted)
    if len(quoted) > 1 and len(text.encode()) > tx.settings.max_message_bytes:
        raise TooLarge("message_too_long", "These are too long for one quote. Share them singly.")
    files = {file.id: file for each in quoted for file in each.attachments}
    parts: MessageParts = {
        "quoted": tuple(quoted),
        "attachments": tuple(files.values()),
        "client_id": client_id,
    }
    return post(tx, actor, conversation, plan, text, MessageKind.OWNER_QUOTE, **parts)


def copy_for_quote(source: MessageRecord, excerpt: str | None = None) -> Sequence[Quoted]:
    """Copy a message for quoting.

    A quote of a quote names the true authors, not whoever shared it before.
    """
    check_not_deleted(source)
    if source.author_id is None:
        raise Invalid("notice_not_quotable", "A notice has no author to quote.")
    whole = source.quoted or [
        Quoted(
            message_id=source.id,
            author_id=source.author_id,
            outsider=source.outsider,
            created_at=source.created_at,
            text=source.text,
            excerpt=False,
            attachments=list(source.attachments),
        )
    ]
    if excerpt is None:
        return whole
    for each in whole:
        if excerpt.strip() and excerpt in each.text:
            partial = each.excerpt or excerpt != each.text
            return [
                each.model_copy(update={"text": excerpt, "excerpt": partial, "attachments": []})
            ]
    raise Invalid("bad_excerpt", "The excerpt is not in that message, exactly as it was written.")


def list_quotes_of(tx: Transaction, actor: Actor, message_id: str) -> Page[Message]:
    """List the quotes of a message that the actor may read, newest first."""
    source, size = access_message(tx, actor, message_id), tx.settings.max_page
    quoting = select(quote_sources.c.quote_id).where(quote_sources.c.source_id == source.id)
    query = select_anywhere(tx, actor).where(messages.c.id.in_(quoting))
    newest = query.order_by(messages.c.written_position.desc()).limit(size + 1)
    page, has_more = split_page(tx.all(MessageRecord, newest), size)
    return Page(items=show_messages(tx, page), has_more=has_more)


def _sources(tx: Transaction, actor: Actor, new: NewQuotes) -> list[MessageRecord]:
    ids, most = list(dict.fromkeys(new.message_ids)), tx.settings.max_shared_messages
    if len(ids) > most:
        raise Invalid("too_many_messages", f"One share holds at most {most} messages.")
    if new.excerpt and len(ids) > 1:
        raise Invalid("bad_excerpt", "An excerpt comes from one message. Name only that one.")
    return [access_message(tx, actor, message_id) for message_id in ids]


def _shared_before(
    tx: Transaction, actor: Actor, conversation: ConversationRecord, new: NewQuotes
) -> list[MessageRecord]:
    earlier: list[MessageRecord] = []
    while found := sent_before(tx, actor, conversation, _key(new, len(earlier))):
        earlier.append(found)
    return earlier


def _key(new: NewQuotes, number: int) -> str | None:
    return new.client_id and f"{new.client_id}/{number}"
