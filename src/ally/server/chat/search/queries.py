"""Searching messages. People and agents get what the gate lets each of them read."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, Text, and_, or_, select, type_coerce

from ally.protocol.base import Page
from ally.protocol.messages import Message, MessageSearch
from ally.server.chat.conversations.access import access_conversation
from ally.server.chat.conversations.queries import at_or_below
from ally.server.chat.messages.access import is_speech, select_anywhere
from ally.server.chat.messages.index import has_terms
from ally.server.chat.messages.queries import show_messages
from ally.server.chat.messages.sealed_files import carries_sealed_file, is_unsealed_run
from ally.server.chat.messages.tables import MessageRecord, messages, search_entries
from ally.server.chat.messages.terms import Query, parse_query
from ally.server.core.errors import Invalid
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor


def search(tx: Transaction, actor: Actor, asked: MessageSearch) -> Page[Message]:
    page, has_more = find_messages(tx, actor, asked)
    return Page(items=show_messages(tx, page), has_more=has_more)


def find_messages(
    tx: Transaction, actor: Actor, asked: MessageSearch
) -> tuple[list[MessageRecord], bool]:
    """Find a page of the messages that match, newest first."""
    wanted, size = parse_query(asked.q), page_size(tx, asked.limit)
    if not (wanted.terms or wanted.literals):
        raise Invalid("empty_query", "Give something to search for.")
    query = (
        select_anywhere(tx, actor)
        .join(search_entries, search_entries.c.message_id == messages.c.id)
        .where(is_speech(), *_filters(tx, actor, asked))
        .where(*(_holds(each, or_in_names=bool(wanted.terms)) for each in wanted.literals))
        .order_by(search_entries.c.number.desc())
    )
    if wanted.terms:
        query = query.where(has_terms(tx, wanted.terms))
    if is_unsealed_run(actor):  # Or it could spell out the name of a file that is kept from it.
        query = query.where(~carries_sealed_file() | _in_text_alone(wanted))
    return split_page(tx.all(MessageRecord, query.limit(size + 1)), size)


def _holds(spellings: tuple[str, ...], *, or_in_names: bool) -> ColumnElement[bool]:
    """The condition that a message's text, or a file's name, holds one of these spellings.

    File names are searched as the JSON that holds them, so not for bare punctuation.
    """
    names = type_coerce(messages.c.attachments, Text)
    places = [messages.c.text, names] if or_in_names else [messages.c.text]
    return or_(*(place.contains(each, autoescape=True) for place in places for each in spellings))


def _in_text_alone(wanted: Query) -> ColumnElement[bool]:
    terms = (messages.c.text.icontains(each.text, autoescape=True) for each in wanted.terms)
    return and_(*terms, *(_holds(each, or_in_names=False) for each in wanted.literals))


def _filters(tx: Transaction, actor: Actor, asked: MessageSearch) -> Iterator[ColumnElement[bool]]:
    if asked.conversation_id:
        top = access_conversation(tx, actor, asked.conversation_id)
        yield messages.c.conversation_id.in_(at_or_below(top.id))
    if asked.author_id:
        yield messages.c.author_id == asked.author_id
    if asked.since:
        yield messages.c.created_at >= asked.since
    if asked.until:
        yield messages.c.created_at < asked.until
    if asked.before:
        last = search_entries.alias()
        number = select(last.c.number).where(last.c.message_id == asked.before)
        yield search_entries.c.number < number.scalar_subquery()
