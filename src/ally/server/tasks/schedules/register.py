"""Registering a schedule, and changing or cancelling one."""

from datetime import datetime
from itertools import islice

from cronsim import CronSim, CronSimError

from ally.protocol.schedules import (
    Firing,
    NewSchedule,
    Schedule,
    ScheduleChange,
    ScheduleState,
    Times,
    TimesWanted,
    When,
)
from ally.server.core.clashes import check_expected
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.profiles import check_timezone
from ally.server.people.queries import access_member
from ally.server.tasks.schedules.fire import fire_by_hand
from ally.server.tasks.schedules.queries import (
    access_schedule,
    schedules_where,
    show_firings,
    show_schedule,
)
from ally.server.tasks.schedules.record import (
    CANCELLED,
    HALTING,
    SET,
    ScheduleChanges,
    add_schedule,
    change_schedule_row,
    post_schedule_notice,
)
from ally.server.tasks.schedules.tables import ScheduleRecord, schedules
from ally.server.tasks.schedules.timing import next_time, times_after
from ally.server.tasks.schedules.words import in_words
from ally.server.tasks.triggers.access import (
    access_to_set,
    check_may_manage,
    check_not_firing,
    check_still_allowed,
)
from ally.server.tasks.triggers.briefs import rewritten
from ally.server.tasks.triggers.firings import drop_waiting
from ally.server.tasks.triggers.tables import ENDED

CRON_FIELDS = 5


def create_schedule(tx: Transaction, actor: Actor, new: NewSchedule) -> Schedule:
    """Create a schedule. Creating the same one again returns the first."""
    conversation = access_to_set(tx, actor, new.agent_id, new.conversation_id)
    when = _checked(tx, actor, new.when)
    existing = schedules_where(
        tx, schedules.c.agent_id == new.agent_id, schedules.c.state.not_in(ENDED)
    )
    for each in existing:
        if (each.conversation_id, each.when, each.brief) == (conversation.id, when, new.brief):
            return _again(tx, actor, each)
    if len(existing) >= (most := tx.settings.max_schedules_per_agent):
        raise Conflict("too_many_schedules", f"An agent has at most {most}. Cancel one first.")
    schedule = ScheduleRecord(
        id=new_id("sch"),
        workspace_id=tx.workspace_id,
        agent_id=new.agent_id,
        conversation_id=conversation.id,
        home_id=conversation.home_id,
        creator_id=actor.principal_id,
        lineage=actor.lineage,
        brief=new.brief,
        created_at=tx.now,
        when=when,
        next_run_at=_first_time(tx, when),
    )
    post_schedule_notice(tx, add_schedule(tx, schedule), SET)
    return show_schedule(tx, schedule)


def change_schedule(
    tx: Transaction, actor: Actor, schedule_id: str, change: ScheduleChange
) -> Schedule:
    """Change a schedule's times or brief, or pause or resume it.

    It then fires for whoever last wrote the brief. What was due during a pause is skipped.
    """
    schedule = _access_to_manage(tx, actor, schedule_id)
    check_not_firing(tx, actor)
    check_expected(change, show_schedule(tx, schedule))
    when = _checked(tx, actor, change.when) if change.when else schedule.when
    changes: ScheduleChanges = {"when": when}
    if (brief := rewritten(schedule.brief, change.brief)) != schedule.brief:
        changes |= {"brief": brief, "lineage": actor.lineage}
    going = schedule.state in (ScheduleState.ACTIVE, ScheduleState.FINISHED)
    if change.paused:
        changes |= {"state": ScheduleState.PAUSED, "next_run_at": None}
        drop_waiting(tx, schedule)
    elif when != schedule.when if going else change.paused is False:
        changes |= {
            "state": ScheduleState.ACTIVE,
            "next_run_at": _first_time(tx, when),
            "failures": 0,
        }
    changed = change_schedule_row(tx, schedule, **changes)
    if changed.state is ScheduleState.ACTIVE:
        check_still_allowed(tx, changed)
        HALTING.clear_entries(tx, changed)
        if changed.when != schedule.when or (actor.run_scope and changed != schedule):
            post_schedule_notice(tx, changed, SET, changed=True)
    return show_schedule(tx, changed)


def cancel_schedule(tx: Transaction, actor: Actor, schedule_id: str) -> None:
    """Cancel a schedule. A firing that is at work goes on, and has a Stop of its own."""
    schedule = _access_to_manage(tx, actor, schedule_id)
    drop_waiting(tx, schedule)
    HALTING.clear_entries(tx, schedule)
    change_schedule_row(tx, schedule, state=ScheduleState.CANCELLED, next_run_at=None)
    if actor.run_scope:  # People should not have to take an agent's word for it.
        post_schedule_notice(tx, schedule, CANCELLED)


def run_now(tx: Transaction, actor: Actor, schedule_id: str) -> Firing:
    return show_firings(tx, actor, [fire_by_hand(tx, _access_to_manage(tx, actor, schedule_id))])[0]


def preview_times(tx: Transaction, actor: Actor, wanted: TimesWanted) -> Times:
    when = _checked(tx, actor, wanted.when)
    times = list(islice(times_after(when, wanted.after or tx.now), wanted.count))
    return Times(times=times, description=in_words(when, actor.language))


def _again(tx: Transaction, actor: Actor, schedule: ScheduleRecord) -> Schedule:
    """Return a schedule that was asked for again, resuming it if it is paused or stopped."""
    if schedule.state is ScheduleState.ACTIVE:
        return show_schedule(tx, schedule)
    resumed = change_schedule(tx, actor, schedule.id, ScheduleChange(paused=False))
    if actor.run_scope is None:  # An agent's change has its notice already.
        post_schedule_notice(tx, access_schedule(tx, actor, schedule.id), SET)
    return resumed


def _access_to_manage(tx: Transaction, actor: Actor, schedule_id: str) -> ScheduleRecord:
    schedule = access_schedule(tx, actor, schedule_id)
    check_may_manage(tx, actor, schedule)
    if schedule.state is ScheduleState.CANCELLED:
        raise Conflict("schedule_cancelled", "That scheduled task is cancelled. Make a new one.")
    return schedule


def _checked(tx: Transaction, actor: Actor, when: When) -> When:
    """Check a schedule's times, and fill in their zone."""
    zone = when.timezone or access_member(tx, actor.principal_id).timezone
    check_timezone(zone)
    if when.every_seconds and when.every_seconds < (least := tx.settings.shortest_repeat_seconds):
        raise Invalid("too_often", f"A scheduled task repeats at most every {least:g} seconds.")
    if when.cron is None:
        return when.model_copy(update={"timezone": zone})
    fields = when.cron.split()
    try:
        if len(fields) != CRON_FIELDS:
            raise CronSimError("It has five fields: minute, hour, day, month and weekday")
        CronSim(when.cron, tx.now)
    except CronSimError as error:
        raise Invalid("bad_cron", f"That is not a cron expression. {error}.") from None
    return When(cron=" ".join(fields), timezone=zone)


def _first_time(tx: Transaction, when: When) -> datetime:
    if first := next_time(when, tx.now):
        return first
    raise Invalid("never_due", "That time has passed, or never comes. Give a later one.")
