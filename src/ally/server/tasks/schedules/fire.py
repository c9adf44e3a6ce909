"""Firing schedules.

It happens under the workspace's lock and moves `next_run_at`, so it happens once.
"""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, select

from ally.protocol.runs import Purpose
from ally.protocol.schedules import FiringOutcome, ScheduleState
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import (
    load_conversation,
)
from ally.server.core.errors import Conflict
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.queries import actor_for_person
from ally.server.runs import end
from ally.server.runs.end import end_run
from ally.server.runs.routing.jobs import start_job
from ally.server.runs.tables import Job, RunRecord, runs
from ally.server.tasks.schedules.queries import last_not_missed, schedules_where
from ally.server.tasks.schedules.record import (
    HALTING,
    change_schedule_row,
    tell_missed,
)
from ally.server.tasks.schedules.tables import FiringRecord, ScheduleRecord, firings, schedules
from ally.server.tasks.schedules.timing import due_now
from ally.server.tasks.triggers.access import check_still_allowed
from ally.server.tasks.triggers.firings import live_runs


def is_due(now: datetime) -> ColumnElement[bool]:
    return schedules.c.next_run_at <= now


def fire_when_due(tx: Transaction, schedule: ScheduleRecord) -> None:
    first, window = schedule.next_run_at or tx.now, timedelta(seconds=tx.settings.catch_up_seconds)
    due = due_now(schedule.when, first, tx.now, window)
    if not HALTING.is_allowed_or_stop(tx, schedule):
        return
    state = ScheduleState.ACTIVE if due.next_at else ScheduleState.FINISHED
    schedule = change_schedule_row(tx, schedule, state=state, next_run_at=due.next_at)
    if due.missed:
        if due.fire_at is None:
            tell_missed(tx, schedule)
        _record(tx, schedule, first, FiringOutcome.MISSED, count=due.missed)
    if due.fire_at:
        _fire(tx, schedule, due.fire_at, due.fire_at + window)


def fire_by_hand(tx: Transaction, schedule: ScheduleRecord) -> FiringRecord:
    check_still_allowed(tx, schedule)
    if live_runs(tx, schedule):
        raise Conflict("already_firing", "That scheduled task is running, or waiting to.")
    run = _start(tx, schedule, by_hand=True)
    change_schedule_row(tx, schedule)
    return _record(tx, schedule, tx.now, FiringOutcome.STARTED, run_id=run.id, by_hand=True)


def stop_disallowed_schedules(tx: Transaction) -> None:
    for schedule in schedules_where(tx, schedules.c.next_run_at.is_not(None)):
        HALTING.is_allowed_or_stop(tx, schedule)


def miss_firing(tx: Transaction, run: RunRecord) -> None:
    """Record as missed a firing whose machine did not take its run in time."""
    firing = _give_up(tx, run)
    [schedule] = schedules_where(tx, schedules.c.id == firing.schedule_id)
    tell_missed(tx, change_schedule_row(tx, schedule))


def count_firing(tx: Transaction, run: RunRecord, *, failed: bool) -> None:
    if run.job and run.job.schedule_id:
        schedule = tx.load(ScheduleRecord, schedules, run.job.schedule_id)
        HALTING.count_run(tx, schedule, run, failed=failed)


def _fire(tx: Transaction, schedule: ScheduleRecord, due_at: datetime, until: datetime) -> None:
    """Start a firing's run.

    An earlier one that still waits is dropped for it. If an earlier one is at work, this one is
    skipped.
    """
    for earlier in live_runs(tx, schedule):
        if earlier.started_at:
            _record(tx, schedule, due_at, FiringOutcome.SKIPPED)
            return
        _give_up(tx, earlier)
        if _has_long_been_away(tx, schedule):
            tell_missed(tx, schedule)
    try:
        run = _start(tx, schedule, by_hand=False)
    except Conflict as blocked:
        _record(tx, schedule, due_at, FiringOutcome.BLOCKED, explanation=blocked.message)
        HALTING.count_blocked(tx, schedule, blocked.message)
        return
    tx.change(runs, run, expires_at=until)
    _record(tx, schedule, due_at, FiringOutcome.STARTED, run_id=run.id)


def _give_up(tx: Transaction, run: RunRecord) -> FiringRecord:
    firing = tx.get(FiringRecord, select(firings).filter_by(run_id=run.id))
    end_run(tx, run.id, end.MISSED)
    return tx.change(firings, firing, outcome=FiringOutcome.MISSED)


def _has_long_been_away(tx: Transaction, schedule: ScheduleRecord) -> bool:
    """Whether the agent's machine has been away for as long as one firing would wait for it."""
    long_ago = firings.c.due_at <= tx.later(-tx.settings.catch_up_seconds)
    in_row = firings.c.due_at > last_not_missed(tx, schedule)
    missed = select(firings).filter_by(schedule_id=schedule.id).where(in_row, long_ago)
    return not access_agent(tx, schedule.agent_id).online and tx.exists(missed)


def _start(tx: Transaction, schedule: ScheduleRecord, *, by_hand: bool) -> RunRecord:
    return start_job(
        tx,
        actor_for_person(tx, schedule.author_id),
        access_agent(tx, schedule.agent_id),
        load_conversation(tx, schedule.conversation_id),
        Job(Purpose.FIRING, schedule_id=schedule.id, brief=schedule.brief),
        by_hand=by_hand,
        via=schedule.lineage.via,
    )


def _record(
    tx: Transaction,
    schedule: ScheduleRecord,
    at: datetime,
    outcome: FiringOutcome,
    *,
    by_hand: bool = False,
    count: int = 1,
    explanation: str = "",
    run_id: str | None = None,
) -> FiringRecord:
    firing = FiringRecord(
        new_id("fir"), schedule.id, at, outcome, by_hand, count, explanation, run_id
    )
    return tx.add(firings, firing)
