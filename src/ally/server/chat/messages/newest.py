"""The newest page of a conversation, or the newest before a `seq`, as JSON.

Most of the work is in turning rows into JSON, so that is remembered. It is looked up by the whole
row as it is stored now, after the check of access, so it is never stale on any replica.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from sqlalchemy import bindparam, select

from ally.server.chat.conversations.access import access_conversation
from ally.server.chat.messages.queries import reactions_to, show_in, threads_under
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.paging import page_size, split_page
from ally.server.core.prepared import Fields, Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor

MOST_REMEMBERED = 1000
LONGEST_REMEMBERED = 2000  # Characters.

_ID, _TEXT = (messages.c.keys().index(name) for name in ("id", "text"))
_BEFORE = Prepared(
    select(messages)
    .filter_by(conversation_id=bindparam("conversation_id"))
    .where(messages.c.seq < bindparam("before"))
    .order_by(messages.c.seq.desc())
    .limit(bindparam("most"))
)


def encode_newest(
    tx: Transaction, person: Actor, conversation_id: str, before: int | None, limit: int | None
) -> bytes:
    """What `list_messages` gives a person, who reads every message of a conversation or none."""
    assert person.run_scope is None
    place, size = access_conversation(tx, person, conversation_id), page_size(tx, limit)
    before = place.last_seq + 1 if before is None else before
    which = {"conversation_id": place.id, "before": before, "most": size + 1}
    rows, read = _BEFORE.stored(tx.connection, which)
    page, has_more = split_page(rows, size)
    ids = [row[_ID] for row in page]
    threads, given = threads_under(tx, ids), reactions_to(tx, ids)

    def encode(row: tuple[Any, ...]) -> bytes:
        thread, reactions = threads.get(row[_ID]), given.get(row[_ID], ())
        if thread or reactions or len(row[_TEXT]) > LONGEST_REMEMBERED:
            record = MessageRecord(**read(row))
            shown = show_in(place.home_id, place.root_id, record, thread, reactions)
            return shown.model_dump_json().encode()
        return _encode_plain(place.home_id, place.root_id, row, read)

    items = b",".join(map(encode, reversed(page)))
    return b'{"items":[%b],"has_more":%b}' % (items, b"true" if has_more else b"false")


@lru_cache(maxsize=MOST_REMEMBERED)
def _encode_plain(
    home_id: str, root_id: str | None, row: tuple[Any, ...], read: Callable[[Any], Fields]
) -> bytes:
    return show_in(home_id, root_id, MessageRecord(**read(row))).model_dump_json().encode()
