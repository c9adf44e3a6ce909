"""Git bundles: how commits pass from one machine to another with no shared remote."""

from sqlalchemy import or_

from ally.server.agents.machines.tables import MachineRecord
from ally.server.chat.files.store import discard_blobs
from ally.server.core.errors import NotFound
from ally.server.core.transaction import Transaction
from ally.server.tasks.branches.record import alert_waiting_machines, branches_where
from ally.server.tasks.branches.tables import BranchRecord, branches


def access_own_branch(tx: Transaction, machine: MachineRecord, branch_id: str) -> BranchRecord:
    for branch in branches_where(
        tx, branches.c.id == branch_id, branches.c.machine_id == machine.id
    ):
        return branch
    raise NotFound("branch")


def store_bundle(
    tx: Transaction, machine: MachineRecord, branch_id: str, head: str, digest: str
) -> None:
    branch = access_own_branch(tx, machine, branch_id)
    discard_blobs(tx, branch.bundle_digest)
    tx.change(branches, branch, bundled=head, bundle_digest=digest)
    alert_waiting_machines(tx)


def access_bundle(tx: Transaction, machine: MachineRecord, branch_id: str) -> str:
    """Return a bundle's digest, for a machine whose branch starts from it or is merged with it."""
    for source in branches_where(tx, branches.c.id == branch_id):
        related = or_(
            branches.c.origin_id == source.id,
            branches.c.parent_id == source.id,
            branches.c.id == source.parent_id,
        )
        if source.bundle_digest and branches_where(
            tx, related, branches.c.machine_id == machine.id
        ):
            return source.bundle_digest
    raise NotFound("bundle")
