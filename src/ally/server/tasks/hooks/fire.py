"""Starting a hook's agent for the deliveries that wait. A hook has one run at a time."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from ally.protocol.hooks import DeliveryOutcome
from ally.protocol.messages import OutsideSource
from ally.protocol.runs import Purpose
from ally.protocol.schedules import ScheduleState
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import load_conversation
from ally.server.core.errors import Refused
from ally.server.core.transaction import Transaction
from ally.server.people.queries import actor_for_person
from ally.server.runs.queries import runs_where
from ally.server.runs.routing.jobs import start_job
from ally.server.runs.states import change_run
from ally.server.runs.tables import LIVE, Job, RunRecord, runs
from ally.server.tasks.hooks.open_task import open_task
from ally.server.tasks.hooks.queries import deliveries_where, hooks_where
from ally.server.tasks.hooks.quoting import count_fitting
from ally.server.tasks.hooks.record import HALTING, change_hook_row, waits_for
from ally.server.tasks.hooks.tables import DeliveryRecord, HookRecord, deliveries, hooks


def fire_for_waiting(tx: Transaction, hook: HookRecord) -> None:
    """Give the deliveries that wait to a new run, or to one that has not begun and has room."""
    waiting = deliveries_where(tx, waits_for(hook))
    if not waiting or not HALTING.is_allowed_or_stop(tx, hook):
        return
    match _live_runs(tx, hook):
        case []:
            _fire(tx, hook, waiting)
        case [RunRecord(purpose=Purpose.HOOK, started_at=None) as run]:
            taken = deliveries_where(tx, deliveries.c.run_id == run.id)
            if joining := _fitting([*taken, *waiting])[len(taken) :]:
                _hand_over(tx, joining, run)
                change_run(tx, run, expires_at=tx.later(tx.settings.wake_seconds))


def follow_hook_run(tx: Transaction, run: RunRecord, *, failed: bool) -> None:
    """Count an ended run for or against its hook, and start the next."""
    if not run.lineage.comes_from(OutsideSource.HOOK):
        return
    its_hook = hooks.c.id.in_(select(deliveries.c.hook_id).filter_by(run_id=run.id))
    for hook in hooks_where(tx, its_hook):
        HALTING.count_run(tx, hook, run, failed=failed)
        fire_for_waiting(tx, tx.load(HookRecord, hooks, hook.id))


def stop_disallowed_hooks(tx: Transaction) -> None:
    for hook in hooks_where(tx, hooks.c.state == ScheduleState.ACTIVE):
        HALTING.is_allowed_or_stop(tx, hook)


def _fire(tx: Transaction, hook: HookRecord, waiting: Sequence[DeliveryRecord]) -> None:
    batch = _fitting(waiting)
    try:
        with tx.savepoint():
            run = _start(tx, hook, batch)
    except Refused as blocked:
        all_of_them = deliveries.update().where(waits_for(hook))
        tx.execute(all_of_them, outcome=DeliveryOutcome.BLOCKED, explanation=blocked.message)
        HALTING.count_blocked(tx, hook, blocked.message)
    else:
        _hand_over(tx, batch, run)
        change_hook_row(tx, hook)


def _start(tx: Transaction, hook: HookRecord, batch: Sequence[DeliveryRecord]) -> RunRecord:
    agent, place = access_agent(tx, hook.agent_id), load_conversation(tx, hook.conversation_id)
    # An owner who trusts a hook answers for its brief, whoever wrote that.
    person = actor_for_person(tx, agent.owner_id if hook.trusted else hook.author_id)
    if hook.opens_task:
        return open_task(tx, person, agent, place, hook, batch)
    job = Job(Purpose.HOOK, hook_id=hook.id, brief=hook.brief)
    return start_job(tx, replace(person, outsider=hook.outsider), agent, place, job, by_hand=False)


def _fitting(found: Sequence[DeliveryRecord]) -> Sequence[DeliveryRecord]:
    return found[: count_fitting([each.quoted_size for each in found])]


def _hand_over(tx: Transaction, batch: Sequence[DeliveryRecord], run: RunRecord) -> None:
    opened_id = None if run.job else run.task_id
    for each in batch:
        tx.change(
            deliveries, each, outcome=DeliveryOutcome.STARTED, run_id=run.id, task_id=opened_id
        )


def _live_runs(tx: Transaction, hook: HookRecord) -> list[RunRecord]:
    """List a hook's live runs, with the first run of a task that it has opened."""
    its_own = select(deliveries.c.id).filter_by(hook_id=hook.id, run_id=runs.c.id).exists()
    return runs_where(tx, runs.c.agent_id == hook.agent_id, runs.c.state.in_(LIVE), its_own)
