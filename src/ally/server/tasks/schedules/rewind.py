"""Putting schedules right after the clock has been set back."""

from datetime import datetime, timedelta

from sqlalchemy import select

from ally.protocol.schedules import FiringOutcome, ScheduleState
from ally.server.core.settings import HOUR
from ally.server.core.transaction import Transaction
from ally.server.tasks.schedules.queries import schedules_where
from ally.server.tasks.schedules.record import SET, change_schedule_row, post_schedule_notice
from ally.server.tasks.schedules.tables import FiringRecord, ScheduleRecord, firings
from ally.server.tasks.schedules.timing import next_time

# What was done no more than this ahead of its time counts, and is not done again.
EARLY_SECONDS = HOUR


def rewind_schedules(tx: Transaction) -> None:
    """Make each schedule wait for its next real time. One that finished too soon is back."""
    for schedule in schedules_where(tx):
        was_missed = _forget_misses(tx, schedule)
        done_until = _redate_firings(tx, schedule)
        if schedule.state not in (ScheduleState.ACTIVE, ScheduleState.FINISHED):
            continue
        due = next_time(schedule.when, done_until, anchor=schedule.next_run_at)
        if due and (schedule.next_run_at is None or due < schedule.next_run_at):
            rewound = change_schedule_row(tx, schedule, state=ScheduleState.ACTIVE, next_run_at=due)
            if was_missed:
                post_schedule_notice(tx, rewound, SET)


def _forget_misses(tx: Transaction, schedule: ScheduleRecord) -> bool:
    """Delete the misses whose time has yet to come. True if there were any."""
    missed = firings.delete().filter_by(schedule_id=schedule.id, outcome=FiringOutcome.MISSED)
    return bool(tx.execute(missed.where(firings.c.due_at > tx.now, firings.c.run_id.is_(None))))


def _redate_firings(tx: Transaction, schedule: ScheduleRecord) -> datetime:
    """Date back the firings that came far too soon. Return the time up to which all is done."""
    ahead = select(firings).filter_by(schedule_id=schedule.id).where(firings.c.due_at > tx.now)
    done_until = tx.now
    for number, firing in enumerate(tx.all(FiringRecord, ahead.order_by(firings.c.due_at.desc()))):
        if firing.by_hand or firing.due_at > tx.later(EARLY_SECONDS):
            tx.change(firings, firing, due_at=tx.now - timedelta(microseconds=number))
        else:
            done_until = max(done_until, firing.due_at)
    return done_until
