"""Git bundles: how commits pass from one machine to another with no shared remote."""

from sqlalchemy import or_, select

from ally.server.agents.machines.tables import MachineRecord
from ally.server.chat.files.store import discard_blobs
from ally.server.core.errors import NotFound
from ally.server.core.transaction import Transaction
from ally.server.runs.attempts import open_attempts
from ally.server.runs.queries import load_run
from ally.server.runs.tables import runs
from ally.server.tasks.branches.queries import branches_where
from ally.server.tasks.branches.record import alert_waiting_machines
from ally.server.tasks.branches.tables import BranchRecord, branches
from ally.server.tasks.tables import dependencies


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
    """Return a bundle's digest, for a machine whose branch takes it in, or that reviews it."""
    for source in branches_where(tx, branches.c.id == branch_id):
        if source.bundle_digest and (_takes(tx, machine, source) or _reviews(tx, machine, source)):
            return source.bundle_digest
    raise NotFound("bundle")


def _takes(tx: Transaction, machine: MachineRecord, source: BranchRecord) -> bool:
    waiting = select(dependencies.c.task_id).filter_by(blocker_id=source.task_id)
    related = or_(
        branches.c.origin_id == source.id,
        branches.c.parent_id == source.id,
        branches.c.id == source.parent_id,
        branches.c.task_id == source.task_id,
        branches.c.task_id.in_(waiting),
    )
    here = (branches.c.machine_id == machine.id, branches.c.repository == source.repository)
    return bool(branches_where(tx, related, *here))


def _reviews(tx: Transaction, machine: MachineRecord, source: BranchRecord) -> bool:
    """Whether a run on the machine was given a checkout of the branch's task."""
    at_work = (
        load_run(tx, each.run_id) for each in open_attempts(tx, runs.c.machine_id == machine.id)
    )
    return any(run.workdir and run.workdir.key == source.task_id for run in at_work)
