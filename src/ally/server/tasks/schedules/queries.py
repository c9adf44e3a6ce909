"""Reading schedules. Whoever can read a conversation sees what is scheduled there."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Select, func, select

from ally.protocol.base import Page
from ally.protocol.schedules import Firing, FiringOutcome, Schedule, ScheduleFilter
from ally.server.chat.conversations.access import access_conversation, readable
from ally.server.chat.conversations.queries import at_or_below
from ally.server.chat.conversations.tables import conversations
from ally.server.chat.messages.queries import messages_by_id
from ally.server.core.errors import NotFound
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, Lineage
from ally.server.people.queries import members_by_id
from ally.server.runs.queries import runs_where, show_run
from ally.server.runs.tables import runs
from ally.server.tasks.schedules.tables import (
    ENDED,
    FiringRecord,
    ScheduleRecord,
    firings,
    schedules,
)
from ally.server.tasks.schedules.timing import upcoming
from ally.server.tasks.schedules.words import in_words

TIMES_SHOWN = 3


def access_schedule(tx: Transaction, actor: Actor, schedule_id: str) -> ScheduleRecord:
    query = _select_readable(tx, actor).where(schedules.c.id == schedule_id)
    schedule = tx.find(ScheduleRecord, query)
    if schedule is None:
        raise NotFound("scheduled task")
    return schedule


def get_schedule(tx: Transaction, actor: Actor, schedule_id: str) -> Schedule:
    return show_schedule(tx, access_schedule(tx, actor, schedule_id))


def list_schedules(tx: Transaction, actor: Actor, asked: ScheduleFilter) -> Page[Schedule]:
    """List the schedules that the actor can read, newest first."""
    size, ended = page_size(tx, asked.limit), schedules.c.state.in_(ENDED)
    query = _select_readable(tx, actor).where(ended if asked.ended else ~ended)
    if asked.agent_id:
        query = query.where(schedules.c.agent_id == asked.agent_id)
    if asked.conversation_id:
        top = access_conversation(tx, actor, asked.conversation_id)
        query = query.where(schedules.c.conversation_id.in_(at_or_below(top.id)))
    if asked.before:
        query = query.where(schedules.c.id < asked.before)
    newest = query.order_by(schedules.c.id.desc()).limit(size + 1)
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
    ran = runs_where(tx, runs.c.id.in_([each.run_id for each in found]))
    replies = messages_by_id(tx, actor, (run.reply_id for run in ran))
    outcomes: dict[str | None, dict[str, object]] = {None: {"run": None, "result": None}}
    for run in ran:
        outcomes[run.id] = {"run": show_run(run), "result": replies.get(run.reply_id or "")}
    return [Firing.model_validate(vars(each) | outcomes[each.run_id]) for each in found]


def _select_readable(tx: Transaction, actor: Actor) -> Select[*tuple[object, ...]]:
    """Select the schedules that the actor may read.

    A private agent reads the briefs of its owner, and of those whom it is working for.
    """
    placed = select(schedules).join(conversations, conversations.c.id == schedules.c.home_id)
    query = placed.where(readable(tx, actor))
    if (scope := actor.run_scope) and not scope.public:
        return query.where(schedules.c.lineage.in_([Lineage(scope.owner_id), scope.lineage]))
    return query
