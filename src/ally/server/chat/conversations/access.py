"""Who can read a conversation, and who can write in it."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from types import SimpleNamespace

from sqlalchemy import ColumnElement, Select, and_, bindparam, exists, or_, select

from ally.server.chat.conversations.tables import ConversationRecord, conversations, memberships
from ally.server.core.errors import Conflict, Forbidden, NotFound
from ally.server.core.planner import broad
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.tables import members

Subject = str | ColumnElement[str]

_OWNED, _JOINED = members.alias("owned"), memberships.alias("joined")
_IN_TOP_LEVEL = exists().where(_JOINED.c.conversation_id == conversations.c.home_id)
_BY_ID = select(conversations).where(conversations.c.id == bindparam("id"))
_MEMBERSHIP = Prepared(
    select(memberships.c.member_id).where(
        memberships.c.conversation_id == bindparam("home_id"),
        memberships.c.member_id == bindparam("member_id"),
    )
)

_PRIVATE_MEMBERS = Prepared(
    select(conversations.c.id.label("home_id"), members.c.id, members.c.owner_id)
    .outerjoin_from(conversations, memberships)
    .outerjoin(members, members.c.id == memberships.c.member_id)
    .where(conversations.c.id.in_(bindparam("ids")), conversations.c.private)
)


def access_conversation(tx: Transaction, actor: Actor, conversation_id: str) -> ConversationRecord:
    if actor.run_scope or actor.limits.home_ids is not None:
        query = _BY_ID.where(readable(tx, actor))
        conversation = tx.find(ConversationRecord, query, id=conversation_id)
    else:
        conversation = find_readable(tx, actor.member_id, conversation_id)
    if conversation is None:
        raise NotFound("conversation")
    return conversation


def find_readable(
    tx: Transaction, person_id: str, conversation_id: str
) -> ConversationRecord | None:
    return tx.find(
        ConversationRecord,
        _by_id_for_person(),
        id=conversation_id,
        workspace_id=tx.workspace_id,
        person_id=person_id,
    )


def check_writable(tx: Transaction, actor: Actor, conversation: ConversationRecord) -> None:
    """Refuse unless the actor may write in a conversation that they can read."""
    top_level, scope = check_open(tx, conversation), actor.run_scope
    if scope and top_level.id != scope.home_id and not scope.in_owners_dm:
        raise Forbidden("out_of_reach", "This run can write only in its own channel or DM.")
    if top_level.member_ids and actor.member_id not in top_level.member_ids:
        raise Forbidden("read_only", "You can read your agent's DMs, but not write in them.")


def can_manage(actor: Actor, channel: ConversationRecord) -> bool:
    """Whether the actor is an admin or the channel's creator. Check that they can read it first."""
    return actor.admin or actor.member_id == channel.creator_id


def check_open(tx: Transaction, conversation: ConversationRecord) -> ConversationRecord:
    """Refuse if the conversation's channel is archived. Returns its channel or DM."""
    top_level = top_level_of(tx, conversation)
    if top_level.archived:
        raise Conflict("archived", f"#{top_level.name} is archived. Restore it to write there.")
    return top_level


def readable(tx: Transaction, actor: Actor) -> ColumnElement[bool]:
    """The condition on `conversations` that the actor can read them."""
    if (scope := actor.run_scope) is None:
        own, home_ids = readable_by(tx.workspace_id, actor.member_id), actor.limits.home_ids
        return own if home_ids is None else and_(own, conversations.c.home_id.in_(home_ids))
    reached = and_(
        has_member(actor.member_id), readable_by(tx.workspace_id, scope.lineage.originator_id)
    )
    if scope.in_owners_dm:
        return reached
    return and_(reached, or_(conversations.c.home_id == scope.home_id, ~conversations.c.private))


def readable_by(workspace_id: Subject, person_id: Subject) -> ColumnElement[bool]:
    """The condition on `conversations` that a person can read them.

    A person reads what is public, what they are in, and what their agents are in.
    """
    their_agents = select(_OWNED.c.id).where(_OWNED.c.owner_id == person_id)
    return and_(
        broad(conversations.c.workspace_id == workspace_id),
        or_(~conversations.c.private, has_member(person_id), _has_any(their_agents)),
    )


def has_member(member_id: Subject) -> ColumnElement[bool]:
    return _IN_TOP_LEVEL.where(_JOINED.c.member_id == member_id)


def _has_any(member_ids: Select[str]) -> ColumnElement[bool]:
    return _IN_TOP_LEVEL.where(_JOINED.c.member_id.in_(member_ids))


@cache
def _by_id_for_person() -> Prepared:
    return Prepared(_BY_ID.where(readable_by(bindparam("workspace_id"), bindparam("person_id"))))


def private_readers(tx: Transaction, home_ids: Collection[str]) -> dict[str, set[str]]:
    """Map each private one of these channels and DMs to the people who can read it."""
    if not home_ids:
        return {}
    readers: dict[str, set[str]] = defaultdict(set)
    for row in tx.all(SimpleNamespace, _PRIVATE_MEMBERS, ids=list(home_ids)):
        readers[row.home_id] |= {row.owner_id or row.id} - {None}
    return dict(readers)


def is_member(tx: Transaction, conversation: ConversationRecord, member_id: str) -> bool:
    return tx.scalar(_MEMBERSHIP, home_id=conversation.home_id, member_id=member_id) is not None


def top_level_of(tx: Transaction, conversation: ConversationRecord) -> ConversationRecord:
    return (
        conversation if conversation.is_top_level else load_conversation(tx, conversation.home_id)
    )


def load_conversation(tx: Transaction, conversation_id: str) -> ConversationRecord:
    """Load a conversation by an id from our own rows, with no access check."""
    return tx.load(ConversationRecord, conversations, conversation_id)
