"""What the end of a run means for its tasks."""

from ally.protocol.runs import RunState
from ally.server.core.transaction import Transaction
from ally.server.runs.tables import LIVE, RunRecord
from ally.server.tasks.access import load_task
from ally.server.tasks.delivery.submission import follow_run
from ally.server.tasks.forge.advance import advance_pulls
from ally.server.tasks.own_tasks import wake_for_own_tasks
from ally.server.tasks.planner import tell_planners_of_blocks
from ally.server.tasks.stall import check_tasks_of
from ally.server.tasks.tell_source import pass_on_answer, tell_sources


def settle_tasks_of(tx: Transaction, run: RunRecord, *, failed: bool, by_person: bool) -> None:
    """Carry an ended run's tasks on. Each step leaves alone what an earlier one has set going."""
    completed = run.state is RunState.COMPLETED and run.started_at
    if completed:
        pass_on_answer(tx, run)
    follow_run(tx, run)
    tell_sources(tx, run)
    tell_planners_of_blocks(tx, run)
    if completed or run.state is RunState.FAILED:
        wake_for_own_tasks(tx, run)
    check_tasks_of(tx, run, failed=failed, quietly=by_person)
    if run.task_id:
        advance_pulls(tx, load_task(tx, run.task_id).root_id)


def give_up_waiting(tx: Transaction, run: RunRecord, *, quietly: bool) -> None:
    """Carry on the tasks of a run whose overdue approval has been denied, or has lapsed."""
    if not (quietly or run.state in LIVE):
        tell_planners_of_blocks(tx, run)
    check_tasks_of(tx, run, failed=False, quietly=quietly)
