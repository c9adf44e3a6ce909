"""Working out who reads a channel or DM, so that memory from it reaches nobody else."""

from sqlalchemy import Boolean, Text, bindparam, column, or_, select, table

from ally.protocol.link.orders import SharedChannels
from ally.server.chat.conversations.access import private_readers, readable_by
from ally.server.chat.conversations.queries import TOP_LEVEL_KINDS
from ally.server.chat.conversations.tables import conversations
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import RunScope
from ally.server.people.tables import members

# Named here, since bridges lie above this package. A private chat is one person's own.
_CHATS = table("bridge_chats", column("home_id", Text), column("private", Boolean))
_BRIDGED = Prepared(
    select(_CHATS.c.home_id)
    .join(conversations, conversations.c.id == _CHATS.c.home_id)
    .where(conversations.c.workspace_id == bindparam("workspace_id"), ~_CHATS.c.private)
)
_PEOPLE = Prepared(
    select(members.c.id).where(
        members.c.workspace_id == bindparam("workspace_id"),
        members.c.owner_id.is_(None),
        members.c.active,
    )
)
_TOP_LEVELS = Prepared(
    select(conversations.c.id).where(
        conversations.c.workspace_id == bindparam("workspace_id"),
        readable_by(bindparam("workspace_id"), bindparam("person_id")),
        or_(*(conversations.c.kind == kind for kind in TOP_LEVEL_KINDS)),
    )
)


def readable_homes(tx: Transaction, scope: RunScope) -> list[str] | None:
    """The channels and DMs that all of a run's readers can read. None if only its owner reads it.

    The people in a bridged group can read no channel but that one.
    """
    if scope.in_owners_dm:
        return None
    if scope.home_id in _bridged(tx):
        return [scope.home_id]
    people = _people(tx)
    readers = people & private_readers(tx, [scope.home_id]).get(scope.home_id, people)
    readers |= scope.lineage.people
    if readers <= {scope.owner_id}:
        return None
    top_levels = _top_levels_of(tx, scope.owner_id)
    private = private_readers(tx, top_levels)
    return [top_level for top_level in top_levels if readers <= private.get(top_level, readers)]


def shared_homes(tx: Transaction, owner_id: str) -> SharedChannels:
    """The channels and DMs that the owner reads together with someone else."""
    others, top_levels = _people(tx) - {owner_id}, _top_levels_of(tx, owner_id)
    private, bridged = private_readers(tx, top_levels), _bridged(tx)
    return SharedChannels(
        public=[top_level for top_level in top_levels if others and top_level not in private],
        private=[top_level for top_level in top_levels if others & private.get(top_level, set())],
        bridged=[top_level for top_level in top_levels if top_level in bridged],
    )


def _people(tx: Transaction) -> set[str]:
    return set(tx.scalars(_PEOPLE, workspace_id=tx.workspace_id))


def _top_levels_of(tx: Transaction, person_id: str) -> list[str]:
    return tx.scalars(_TOP_LEVELS, workspace_id=tx.workspace_id, person_id=person_id)


def _bridged(tx: Transaction) -> set[str]:
    return set(tx.scalars(_BRIDGED, workspace_id=tx.workspace_id))
