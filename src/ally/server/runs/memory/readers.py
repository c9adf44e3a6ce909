"""Who reads a channel or DM, for keeping what memory has learnt to those who could read it."""

from sqlalchemy import Boolean, Text, bindparam, column, or_, select, table

from ally.protocol.link import SharedHomes
from ally.server.chat.conversations.access import private_readers, readable_by
from ally.server.chat.conversations.queries import HOMES
from ally.server.chat.conversations.tables import conversations
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Mandate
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
_HOMES = Prepared(
    select(conversations.c.id).where(
        readable_by(bindparam("workspace_id"), bindparam("person_id")),
        or_(*(conversations.c.kind == kind for kind in HOMES)),
    )
)


def readable_homes(tx: Transaction, mandate: Mandate) -> list[str] | None:
    """The channels and DMs that all of a run's readers can read. None if only its owner reads it.

    The people in a bridged group can read no channel but that one.
    """
    if mandate.in_owners_dm:
        return None
    if mandate.home_id in _bridged(tx):
        return [mandate.home_id]
    people = _people(tx)
    readers = people & private_readers(tx, [mandate.home_id]).get(mandate.home_id, people)
    readers |= mandate.lineage.people
    if readers <= {mandate.owner_id}:
        return None
    homes = _homes_of(tx, mandate.owner_id)
    private = private_readers(tx, homes)
    return [home for home in homes if readers <= private.get(home, readers)]


def shared_homes(tx: Transaction, owner_id: str) -> SharedHomes:
    """The channels and DMs that the owner reads together with someone else."""
    others, homes = _people(tx) - {owner_id}, _homes_of(tx, owner_id)
    private, bridged = private_readers(tx, homes), _bridged(tx)
    return SharedHomes(
        public=[home for home in homes if others and home not in private],
        private=[home for home in homes if others & private.get(home, set())],
        bridged=[home for home in homes if home in bridged],
    )


def _people(tx: Transaction) -> set[str]:
    return set(tx.scalars(_PEOPLE, workspace_id=tx.workspace_id))


def _homes_of(tx: Transaction, person_id: str) -> list[str]:
    return tx.scalars(_HOMES, workspace_id=tx.workspace_id, person_id=person_id)


def _bridged(tx: Transaction) -> set[str]:
    return set(tx.scalars(_BRIDGED, workspace_id=tx.workspace_id))
