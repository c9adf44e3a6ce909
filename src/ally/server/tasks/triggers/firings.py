"""The runs that a trigger starts."""

from collections.abc import Iterable

from ally.server.chat.messages.queries import messages_by_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs import end
from ally.server.runs.end import end_run
from ally.server.runs.queries import runs_where, show_run
from ally.server.runs.tables import LIVE, RunRecord, runs
from ally.server.tasks.triggers.tables import TriggerRecord


def live_runs(tx: Transaction, trigger: TriggerRecord) -> list[RunRecord]:
    live = runs_where(tx, runs.c.agent_id == trigger.agent_id, runs.c.state.in_(LIVE))
    return [run for run in live if run.trigger and run.trigger.id == trigger.id]


def drop_waiting(tx: Transaction, trigger: TriggerRecord) -> list[RunRecord]:
    """End a trigger's runs that have not begun, and return them."""
    waiting = [run for run in live_runs(tx, trigger) if run.started_at is None]
    return [end_run(tx, run.id, end.DROPPED) for run in waiting]


def results_of(
    tx: Transaction, actor: Actor, run_ids: Iterable[str | None]
) -> dict[str | None, dict[str, object]]:
    """Map each id to the fields `run` and `result`, as a firing or a delivery shows them."""
    ran = runs_where(tx, runs.c.id.in_(set(run_ids)))
    replies = messages_by_id(tx, actor, (run.reply_id for run in ran))
    results: dict[str | None, dict[str, object]] = {None: {"run": None, "result": None}}
    for run in ran:
        results[run.id] = {"run": show_run(run), "result": replies.get(run.reply_id or "")}
    return results
