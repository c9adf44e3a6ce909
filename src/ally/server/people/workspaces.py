"""Creating a workspace with its first admin, and who looks after what all workspaces share."""

from ally.protocol.audit import Audited
from ally.protocol.members import Link, LinkPurpose, MemberKind
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.facts import WorkspaceCreated
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, require_admin
from ally.server.people.audit import audit
from ally.server.people.callers import Caller
from ally.server.people.one_time_links import issue_one_time_link
from ally.server.people.profiles import create_member
from ally.server.people.queries import workspace_ids
from ally.server.people.tables import MemberRecord


def set_up_workspace(tx: Transaction) -> MemberRecord:
    """Give a new workspace its admin, who is returned."""
    admin = create_member(tx, MemberKind.PERSON, "admin", admin=True)
    tx.record(WorkspaceCreated(admin.id))
    return admin


async def create_workspace(caller: Caller, name: str) -> Link:
    """Create another workspace. Returns the link that signs in its admin."""
    admin = await caller.write(lambda _, actor: actor)
    require_admin(admin)
    database = caller.backend.database
    if await database.read_all_workspaces(lambda connection: workspace_ids(connection, name)):
        raise Conflict("name_taken", "A workspace has that name already. Choose another.")
    workspace_id, link = await database.create_workspace(name, _set_up_with_link)
    # It goes in the creator's own log, since nothing of theirs is known in the new workspace.
    await database.write(
        caller.secret.workspace_id,
        lambda tx: audit(tx, admin.member_id, Audited.WORKSPACE_CREATED, workspace_id),
    )
    return link


def is_operator(tx: Transaction, actor: Actor) -> bool:
    """Whether this is an admin of the server's first workspace."""
    return actor.admin and tx.workspace_id == workspace_ids(tx.connection)[0]


def require_operator(tx: Transaction, actor: Actor) -> None:
    require_admin(actor)
    if not is_operator(tx, actor):
        raise Forbidden("admin_only", "Only an admin of this server's first workspace can.")


def _set_up_with_link(tx: Transaction) -> tuple[str, Link]:
    return tx.workspace_id, issue_one_time_link(tx, LinkPurpose.SIGN_IN, set_up_workspace(tx).id)
