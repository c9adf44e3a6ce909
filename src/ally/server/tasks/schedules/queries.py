"""Reading schedules. Whoever can read a conversation sees what is scheduled there."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, func, select

from ally.protocol.base import Page
from ally.protocol.schedules import Firing, FiringOutcome, Schedule, ScheduleFilter
from ally.server.core.errors import NotFound
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import members_by_id
from ally.server.tasks.schedules.tables import (
    FiringRecord,
    ScheduleRecord,
    firings,
    schedules,
)
from ally.server.tasks.schedules.timing import upcoming
from ally.server.tasks.schedules.words import in_words
from ally.server.tasks.triggers.access import select_listed, select_readable
from ally.server.tasks.triggers.firings import results_of

TIMES_SHOWN = 3


def access_schedule(tx: Transaction, actor: Actor, schedule_id: str) -> ScheduleRecord:
    query = select_readable(tx, actor, schedules).where(schedules.c.id == schedule_id)
    schedule = tx.find(ScheduleRecord, query)
    if schedule is None:
        raise NotFound("scheduled task")
    return schedule


def get_schedule(tx: Transaction, actor: Actor, schedule_id: str) -> Schedule:
    return show_schedule(tx, access_schedule(tx, actor, schedule_id))


def list_schedules(tx: Transaction, actor: Actor, asked: ScheduleFilter) -> Page[Schedule]:
    """List the schedules that the actor can read, newest first."""
    size = page_size(tx, asked.limit)
    newest = select_listed(tx, actor, schedules, asked).limit(size + 1)
    page, has_more = split_page(tx.all(ScheduleRecord, newest), size)
    return Page(items=show_schedules(tx, page), has_more=has_more)


def list_firings(
    tx: Transaction, actor: Actor, schedule_id: str, limit: int | None
) -> Page[Firing]:
    schedule, size = access_schedule(tx, actor, schedule_id), page_size(tx, limit)
    newest = select(firings).filter_by(schedule_id=schedule.id).order_by(firings.c.due_at.desc())
    page, has_more = split_page(tx.all(FiringRecord, newest.limit(size + 1)), size)
    return Page(items=show_firings(tx, actor, page), has_more=has_more)


def last_not_missed(tx: Transaction, schedule: ScheduleRecord) -> datetime:
    """Return the moment after which every firing was missed."""
    not_missed = (firings.c.schedule_id == schedule.id, firings.c.outcome != FiringOutcome.MISSED)
    return tx.scalar(select(func.max(firings.c.due_at)).where(*not_missed)) or schedule.created_at


def schedules_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[ScheduleRecord]:
    """List the schedules that match, with no access check."""
    query = select(schedules).where(schedules.c.workspace_id == tx.workspace_id, *conditions)
    return tx.all(ScheduleRecord, query.order_by(schedules.c.id))


def show_schedule(tx: Transaction, schedule: ScheduleRecord) -> Schedule:
    return show_schedules(tx, [schedule])[0]


def show_schedules(tx: Transaction, found: Sequence[ScheduleRecord]) -> list[Schedule]:
    authors = members_by_id(tx, (each.author_id for each in found))
    return [
        Schedule.model_validate(
            vars(each)
            | {
                "author_id": each.author_id,
                "description": in_words(each.when, authors[each.author_id].language),
                "next_times": upcoming(each.when, each.next_run_at, TIMES_SHOWN),
            }
        )
        for each in found
    ]


def show_firings(tx: Transaction, actor: Actor, found: Sequence[FiringRecord]) -> list[Firing]:
    results = results_of(tx, actor, (each.run_id for each in found))
    return [Firing.model_validate(vars(each) | results[each.run_id]) for each in found]
