"""What follows when a subtask cannot be merged, or a branch made ready for those who need it."""

from sqlalchemy import ColumnElement, select, true

from ally.protocol.entries import Action, Status
from ally.protocol.inbox import InboxKind
from ally.protocol.runs import Failure, Obstacle
from ally.server.core.phrases import Phrase, as_text
from ally.server.core.transaction import Transaction
from ally.server.people.queries import access_member
from ally.server.runs import end
from ally.server.runs.end import end_run
from ally.server.runs.notices import BRANCH_FAILED
from ally.server.runs.queries import runs_where
from ally.server.runs.tables import runs
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.plans import sources_needed
from ally.server.tasks.branches.queries import branches_where, chores_where, load_branch, owner_of
from ally.server.tasks.branches.record import change_branch, drop_chore
from ally.server.tasks.branches.tables import BranchRecord, Chore, branches, chores
from ally.server.tasks.delivery.send_back import MOST_FILES, block, take_status
from ally.server.tasks.follow_ups import tell_assignee
from ally.server.tasks.planner import tell_planner
from ally.server.tasks.record import entry_for
from ally.server.tasks.tables import dependencies

_CONFLICT = Phrase("It conflicts with its parent's branch in: {why}", "与父任务的分支冲突：{why}")
_UNMERGED = Phrase(
    "It could not be merged into its parent's branch. {why}", "未能合并到父任务的分支。{why}"
)


def block_on_conflict(tx: Transaction, branch: BranchRecord, conflicts: list[str]) -> None:
    """Block a done subtask that conflicts with its parent, and wake its assignee for that."""
    change_branch(tx, branch, conflicts=tuple(conflicts), catch_up=True)
    task, files = load_task(tx, branch.task_id), conflicts[:MOST_FILES]
    if task.status is Status.DONE:
        language = access_member(tx, owner_of(tx, branch)).language
        task = take_status(
            tx, task, Status.BLOCKED, reason=_CONFLICT.say(language, why=", ".join(files))
        )
        entry = entry_for(task, Action.MERGE_CONFLICT, status=task.status, files=files)
        tell_assignee(tx, task, entry, InboxKind.BLOCKER)
        tell_planner(tx, task, Action.SUBTASK_CHANGED)


def block_on_failure(tx: Transaction, branch: BranchRecord, why: str) -> None:
    """Block a done subtask whose merge failed otherwise. No agent can mend a machine."""
    change_branch(tx, branch)
    if (task := load_task(tx, branch.task_id)).status is Status.DONE:
        block(tx, branch, entry_for(task, Action.MERGE_CONFLICT), _UNMERGED, why)


def fail_waiting_for(
    tx: Transaction, source: BranchRecord, why: str, *, as_bundle: bool = False
) -> None:
    """Fail the runs and chores that wait for a branch which could not be made ready.

    They would otherwise ask for it again without end. Only other clones wait for a bundle.
    """
    needy = branches.c.project_id != source.project_id if as_bundle else true()
    into_needy = chores.c.branch_id.in_(select(branches.c.id).where(needy))
    _give_up(tx, (chores.c.source_id == source.id) & into_needy, why)
    waiting = select(dependencies.c.task_id).filter_by(blocker_id=source.task_id)
    related = (branches.c.origin_id == source.id) | (branches.c.parent_id == source.id)
    for taker in branches_where(tx, related | branches.c.task_id.in_(waiting), needy):
        if source.id not in {each.id for each in sources_needed(tx, taker)}:
            continue
        held = (runs.c.task_id == taker.task_id, runs.c.waits_for == Obstacle.BRANCH)
        for run in runs_where(tx, *held, runs.c.machine_id == taker.machine_id):
            end_run(tx, run.id, end.failed(Failure.WORKDIR_REFUSED, BRANCH_FAILED, as_text(why)))
        if taker.head is None:
            _give_up(tx, chores.c.branch_id == taker.id, why)
            fail_waiting_for(tx, taker, why)


def _give_up(tx: Transaction, which: ColumnElement[bool], why: str) -> None:
    for chore in chores_where(tx, which):
        drop_chore(tx, chore)
        if chore.kind is Chore.MERGE and chore.source_id:
            block_on_failure(tx, load_branch(tx, chore.source_id), why)
