"""The one way in which a schedule changes, and what its conversation is told about it."""

from datetime import datetime
from typing import Literal, TypedDict, Unpack

from sqlalchemy import select

from ally.protocol.events import ScheduleEvent
from ally.protocol.inbox import InboxKind
from ally.protocol.members import Language
from ally.protocol.schedules import Brief, Schedule, ScheduleState, When
from ally.server.chat.messages.tables import messages
from ally.server.core.events.log import Audience, append_event
from ally.server.core.phrases import Phrase, local_time
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Lineage
from ally.server.people.queries import access_member
from ally.server.tasks.schedules.queries import TIMES_SHOWN, last_not_missed, show_schedule
from ally.server.tasks.schedules.tables import ScheduleRecord, schedules
from ally.server.tasks.schedules.timing import upcoming, zone_of
from ally.server.tasks.schedules.words import in_words
from ally.server.tasks.triggers.halting import Halting
from ally.server.tasks.triggers.notices import post_trigger_notice

SET, CANCELLED, MISSED = "set", "cancelled", "missed"

_TIMES = Phrase("{words}. Next: {times}.", "{words}。接下来：{times}。")
_BETWEEN_TIMES = Phrase(", ", "、")
_CHANGED = Phrase(
    "“{title}” has changed, and is now scheduled for @{agent} as follows. {times}",
    "“{title}”已更改。@{agent} 现在的执行时间：{times}",
)
_NOTICES = {
    SET: Phrase(
        "“{title}” is scheduled for @{agent}. {times}", "已为 @{agent} 安排“{title}”。{times}"
    ),
    CANCELLED: Phrase("“{title}” is no longer scheduled.", "已取消“{title}”的安排。"),
    MISSED: Phrase(
        "“{title}” was missed, because the server or the machine of @{agent} was away. "
        "It can be run by hand.",
        "“{title}”未能执行，因为服务器或 @{agent} 的机器当时离线。可以手动运行它。",
    ),
}


class ScheduleChanges(TypedDict, total=False):
    """What can change in a schedule's row."""

    when: When
    brief: Brief
    lineage: Lineage
    state: ScheduleState
    next_run_at: datetime | None
    failures: int


def add_schedule(tx: Transaction, schedule: ScheduleRecord) -> ScheduleRecord:
    return _announce(tx, "schedule.created", tx.add(schedules, schedule))


def change_schedule_row(
    tx: Transaction, schedule: ScheduleRecord, **changes: Unpack[ScheduleChanges]
) -> ScheduleRecord:
    return _announce(tx, "schedule.updated", tx.change(schedules, schedule, **changes))


HALTING = Halting[ScheduleRecord](
    InboxKind.SCHEDULE_HALTED,
    set_failures=lambda tx, each, failures: change_schedule_row(tx, each, failures=failures),
    set_halted=lambda tx, each, state: change_schedule_row(tx, each, state=state, next_run_at=None),
)


def post_schedule_notice(
    tx: Transaction, schedule: ScheduleRecord, news: str, *, changed: bool = False
) -> None:
    times = times_in_words(schedule, access_member(tx, schedule.author_id).language)
    post_trigger_notice(tx, schedule, news, _CHANGED if changed else _NOTICES[news], times=times)


def tell_missed(tx: Transaction, schedule: ScheduleRecord) -> None:
    """Post a notice of a missed firing, only once for any number of them in a row."""
    notices = select(messages.c.schedule).filter_by(
        conversation_id=schedule.conversation_id, principal_id=None, notice=f"schedule_{MISSED}"
    )
    since = messages.c.created_at > last_not_missed(tx, schedule)
    told = tx.scalars(notices.where(since, messages.c.created_at <= tx.now))
    if not any(label.id == schedule.id for label in told):
        post_schedule_notice(tx, schedule, MISSED)


def times_in_words(schedule: ScheduleRecord | Schedule, language: Language) -> str:
    words = in_words(schedule.when, language)
    if schedule.when.at or schedule.next_run_at is None:
        return words
    coming = upcoming(schedule.when, schedule.next_run_at, TIMES_SHOWN)
    zone = zone_of(schedule.when)
    times = _BETWEEN_TIMES.say(language).join(local_time(language, each, zone) for each in coming)
    return _TIMES.say(language, words=words, times=times)


def _announce(
    tx: Transaction, kind: Literal["schedule.created", "schedule.updated"], schedule: ScheduleRecord
) -> ScheduleRecord:
    shown = show_schedule(tx, schedule)
    append_event(tx, ScheduleEvent(type=kind, data=shown), Audience(schedule.home_id))
    return schedule
