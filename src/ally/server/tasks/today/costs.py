"""What the work on Today has cost, as far as its reader may see that."""

from collections.abc import Sequence
from typing import TypeVar

from sqlalchemy import select

from ally.protocol.today import Finished, Need, Running, Today
from ally.protocol.usage import Used
from ally.server.chat.conversations.tables import source_chains
from ally.server.core.planner import broad
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.tables import LIVE, runs
from ally.server.runs.usage.queries import read_sums, summed, total_used
from ally.server.runs.usage.tables import usage
from ally.server.tasks.reports.usage import seen_by

Row = TypeVar("Row", Need, Running, Finished)


def with_costs(tx: Transaction, actor: Actor, today: Today) -> Today:
    """Add the costs, except for a token that is limited to conversations and so reads no usage."""
    if actor.limits.home_ids is not None:
        return today
    rows: list[Need | Running | Finished] = [*today.needs_you, *today.running, *today.finished]
    seen, ids = broad(seen_by(tx, actor)), {_subject_id(row) for row in rows} - {None}
    task_id = source_chains.c.ancestor_id  # A task's cost includes that of the tasks below it.
    by_task = (
        summed(task_id.label("id"))
        .join(source_chains, source_chains.c.conversation_id == usage.c.task_id)
        .where(seen, task_id.in_(ids))
    )
    by_run = summed(usage.c.run_id.label("id")).where(seen, usage.c.run_id.in_(ids))
    sums = [*read_sums(tx, by_task), *read_sums(tx, by_run)]
    used = {each["id"]: Used.model_validate(each) for each in sums}
    at_work = select(runs.c.id).where((runs.c.ended_at > today.since) | runs.c.state.in_(LIVE))

    def priced(unpriced: Sequence[Row]) -> list[Row]:
        return [row.model_copy(update={"used": used.get(_subject_id(row))}) for row in unpriced]

    return today.model_copy(
        update={
            "needs_you": priced(today.needs_you),
            "running": priced(today.running),
            "finished": priced(today.finished),
            "used": total_used(tx, seen, usage.c.run_id.in_(at_work.correlate(None))),
        }
    )


def _subject_id(row: Need | Running | Finished) -> str | None:
    """The id of a row's task, or else of its run."""
    if isinstance(row, Need):
        return row.task_id or row.run_id
    return row.task_id or (row.run.id if row.run else None)
