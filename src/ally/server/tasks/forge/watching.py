"""What a machine is to follow and to do on its forges, worked out from the tables each time."""

from types import SimpleNamespace

from sqlalchemy import bindparam, or_, select

from ally.protocol.entries import Status
from ally.protocol.forges import PullState
from ally.protocol.link.forges import DueReply, WatchedPull, WatchPulls
from ally.server.agents.machines.projects import REMOVED_IDS
from ally.server.agents.machines.tables import MachineRecord
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.runs.routing.decisions import awaits_answer
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.queries import load_branch
from ally.server.tasks.branches.tables import branches
from ally.server.tasks.delivery.merge import unmerged_blockers
from ally.server.tasks.forge.advance import is_at_rest
from ally.server.tasks.forge.tables import ReplyRecord, forge_replies
from ally.server.tasks.pulls.queries import forge_of, load_pull
from ally.server.tasks.pulls.tables import PASSING, pulls
from ally.server.tasks.status import open_below
from ally.server.tasks.tables import tasks

# One that was closed may be reopened, and one that a fault kept from opening is tried again.
_IS_WANTED = (
    or_(pulls.c.state.is_(None), pulls.c.state != PullState.MERGED)
    & (tasks.c.status != Status.CANCELLED)
    & branches.c.head.is_distinct_from(branches.c.merged)
    & branches.c.head.is_distinct_from(branches.c.discarded)
)
_WATCHED = Prepared(
    select(*pulls.c["id", "project_id", "url", "approved", "problem"], branches.c.pushed)
    .select_from(
        pulls.join(branches, branches.c.id == pulls.c.id).join(tasks, tasks.c.id == pulls.c.task_id)
    )
    .where(pulls.c.machine_id == bindparam("machine_id"), pulls.c.project_id.not_in(REMOVED_IDS))
    .where(or_(pulls.c.state == PullState.OPEN, _IS_WANTED))
    .order_by(pulls.c.id)
)


def pulls_to_watch(tx: Transaction, machine: MachineRecord) -> WatchPulls:
    rows = tx.all(SimpleNamespace, _WATCHED, machine_id=machine.id)
    due = select(forge_replies).where(forge_replies.c.due).order_by(forge_replies.c.id)
    ours = forge_replies.c.pull_id.in_([row.id for row in rows])
    replies = tx.all(ReplyRecord, due.where(ours)) if rows else []
    watched = [
        WatchedPull(
            branch_id=row.id,
            project_id=row.project_id,
            url=row.url,
            pushed=row.pushed,
            replies=[_as_due(each) for each in replies if each.pull_id == row.id],
            merge_at=row.approved if row.approved and _may_merge(tx, row.id) else None,
            retry=row.problem is not None and row.problem.code in PASSING,
        )
        for row in rows
    ]
    return WatchPulls(pulls=[each for each in watched if each.url or each.retry])


def _as_due(reply: ReplyRecord) -> DueReply:
    return DueReply(id=reply.id, agent=reply.agent, text=reply.text, comment_id=reply.comment_id)


def _may_merge(tx: Transaction, branch_id: str) -> bool:
    """Whether nothing in Ally speaks against merging a pull request that is green and approved."""
    pull = load_pull(tx, branch_id)
    if not (pull.current and forge_of(tx, pull.project_id).policy.auto_merge):
        return False
    branch, task = load_branch(tx, branch_id), load_task(tx, pull.task_id)
    is_all_there = branch.has_unmerged_work and branch.head == branch.pushed
    waits = open_below(tx, task) or unmerged_blockers(tx, task) or awaits_answer(tx, task.id)
    return (
        task.status in (Status.IN_REVIEW, Status.DONE)
        and is_all_there
        and not (waits or branch.superseded_by or branch.not_committed)
        and is_at_rest(tx, task, branch)
    )
