"""Reading members and their workspace."""

from collections.abc import Iterable

from sqlalchemy import Connection, Select, bindparam, select

from ally.protocol.base import Page
from ally.protocol.members import Limits, Me, Member, MemberKind, Workspace
from ally.server.core.database import Database
from ally.server.core.errors import Conflict, NotFound
from ally.server.core.names import name_key
from ally.server.core.prepared import Prepared
from ally.server.core.schema import workspaces
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.tables import MemberRecord, members

_BY_ID = Prepared(
    select(members).where(
        members.c.id == bindparam("id"), members.c.workspace_id == bindparam("workspace_id")
    )
)

_AMONG = Prepared(
    select(members)
    .where(members.c.workspace_id == bindparam("workspace_id"), members.c.id.in_(bindparam("ids")))
    .order_by(members.c.handle_key)
)


def access_member(tx: Transaction, member_id: str) -> MemberRecord:
    """Load a member. Everyone in a workspace sees all its members."""
    member = tx.find(MemberRecord, _BY_ID, id=member_id, workspace_id=tx.workspace_id)
    if member is None:
        raise NotFound("member")
    return member


def actor_for_person(tx: Transaction, person_id: str) -> Actor:
    """Make an actor for an active person, for what Ally does in their name, such as a firing."""
    person = access_member(tx, person_id)
    if not person.active:
        raise Conflict("deactivated", f"@{person.handle} is deactivated.")
    return Actor(person.id, person.language)


def find_by_handle(tx: Transaction, handle: str) -> MemberRecord | None:
    key = name_key(handle).strip().removeprefix("@")
    return tx.find(MemberRecord, select_members(tx).where(members.c.handle_key == key))


def first_admin(tx: Transaction) -> MemberRecord:
    admins = select_members(tx).where(members.c.admin, members.c.active).order_by(None)
    return tx.get(MemberRecord, admins.order_by(members.c.created_at).limit(1))


def members_by_id(tx: Transaction, ids: Iterable[str | None]) -> dict[str, MemberRecord]:
    found = tx.all(MemberRecord, _AMONG, workspace_id=tx.workspace_id, ids=list({*ids} - {None}))
    return {member.id: member for member in found}


def select_members(tx: Transaction) -> Select[*tuple[object, ...]]:
    in_workspace = members.c.workspace_id == tx.workspace_id
    return select(members).where(in_workspace).order_by(members.c.handle_key)


def list_members(tx: Transaction, actor: Actor) -> Page[Member]:
    return Page(items=[show_member(member) for member in tx.all(MemberRecord, select_members(tx))])


def get_me(tx: Transaction, actor: Actor) -> Me:
    return show_me(access_member(tx, actor.member_id))


def get_workspace(tx: Transaction, actor: Actor) -> Workspace:
    return Workspace(
        id=tx.workspace_id,
        name=workspace_name(tx),
        url=tx.settings.url,
        position=tx.position,
        limits=Limits(
            message_bytes=tx.settings.max_message_bytes, file_bytes=tx.settings.max_file_bytes
        ),
    )


def workspace_name(tx: Transaction) -> str:
    name: str = tx.scalar(select(workspaces.c.name).where(workspaces.c.id == tx.workspace_id))
    return name


def workspace_ids(connection: Connection, name: str | None = None) -> list[str]:
    """List the ids of all workspaces, oldest first, or of the one with this name."""
    query = select(workspaces.c.id).order_by(workspaces.c.created_at, workspaces.c.id)
    if name is not None:
        query = query.where(workspaces.c.name_key == name_key(name))
    return list(connection.scalars(query))


async def find_workspace_id(database: Database, name: str | None) -> str | None:
    """Find the workspace that a sign-in is for: the one with this name, or else the first."""
    found = await database.read_all_workspaces(lambda connection: workspace_ids(connection, name))
    return found[0] if found else None


def is_person(member: MemberRecord) -> bool:
    return member.kind is MemberKind.PERSON


def show_member(member: MemberRecord) -> Member:
    return Member.model_validate(vars(member))


def show_me(member: MemberRecord) -> Me:
    return Me.model_validate({**vars(member), "has_password": member.password_hash is not None})
