"""The one way in which a schedule changes, and what its conversation is told about it."""

from datetime import datetime
from typing import Literal, TypedDict, Unpack

from sqlalchemy import select

from ally.protocol.events import ScheduleEvent
from ally.protocol.inbox import InboxKind
from ally.protocol.members import Language
from ally.protocol.schedules import Brief, Schedule, ScheduleState, When
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.entries import mark_entries_done, notify
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.store import post_notice
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.events.log import Audience, append_event
from ally.server.core.phrases import Phrase, as_text, local_time
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Lineage
from ally.server.people.queries import access_member
from ally.server.tasks.schedules.queries import TIMES_SHOWN, last_not_missed, show_schedule
from ally.server.tasks.schedules.tables import ScheduleRecord, schedules
from ally.server.tasks.schedules.timing import upcoming, zone_of
from ally.server.tasks.schedules.words import in_words

SET = "schedule_set"
CANCELLED = "schedule_cancelled"
MISSED = "schedule_missed"
BLOCKED = "schedule_blocked"
BROKEN = "schedule_broken"
_HALTS = {ScheduleState.PAUSED: "schedule_paused", ScheduleState.STOPPED: "schedule_stopped"}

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
    BLOCKED: Phrase("“{title}” did not run. {why}", "“{title}”未运行。{why}"),
    BROKEN: Phrase(
        "“{title}” is paused on an error in Ally's server, whose log says more. "
        "Resume it to try again.",
        "“{title}”因 Ally 服务器出错而暂停，详情见服务器日志。恢复它即可重试。",
    ),
    "schedule_paused": Phrase(
        "“{title}” is paused after {failures} failures in a row. Mend the cause, then resume it.",
        "“{title}”连续失败 {failures} 次，已暂停。请解决问题后恢复它。",
    ),
    "schedule_stopped": Phrase(
        "“{title}” has stopped, because whoever set it may no longer wake @{agent} here.",
        "“{title}”已停止，因为设置它的人不能再在这里唤醒 @{agent}。",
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


def halt_schedule(
    tx: Transaction, schedule: ScheduleRecord, state: ScheduleState, code: str | None = None
) -> None:
    """Pause or stop a schedule by Ally's own decision, and tell its creator."""
    schedule = change_schedule_row(tx, schedule, state=state, next_run_at=None)
    notice = post_schedule_notice(tx, schedule, code or _HALTS[state])
    people, place = (schedule.creator_id, schedule.author_id), schedule.conversation_id
    kind, conversation = InboxKind.SCHEDULE_HALTED, load_conversation(tx, place)
    notify(tx, people, kind, conversation, schedule.agent_id, message_id=notice.id)


def clear_halt_entries(tx: Transaction, schedule: ScheduleRecord) -> None:
    """Mark as done the inbox entries about a halted schedule, once it is resumed or cancelled."""
    here = inbox_entries.c.conversation_id == schedule.conversation_id
    notices = select(messages.c.id, messages.c.schedule).join(inbox_entries)
    halts = tx.rows(notices.where(here, inbox_entries.c.kind == InboxKind.SCHEDULE_HALTED))
    own = [notice_id for notice_id, label in halts if label.id == schedule.id]
    mark_entries_done(tx, inbox_entries.c.message_id.in_(own))


def post_schedule_notice(
    tx: Transaction, schedule: ScheduleRecord, code: str, why: str = "", *, changed: bool = False
) -> MessageRecord:
    language = access_member(tx, schedule.author_id).language
    text = (_CHANGED if changed else _NOTICES[code]).say(
        language,
        title=as_text(schedule.brief.title),
        agent=access_member(tx, schedule.agent_id).handle,
        times=times_in_words(schedule, language),
        failures=schedule.failures,
        why=why,
    )
    conversation = load_conversation(tx, schedule.conversation_id)
    return post_notice(tx, conversation, code, text, schedule=schedule.label)


def tell_missed(tx: Transaction, schedule: ScheduleRecord) -> None:
    """Post a notice of a missed firing, only once for any number of them in a row."""
    notices = select(messages.c.schedule).filter_by(
        conversation_id=schedule.conversation_id, principal_id=None, notice=MISSED
    )
    told = tx.scalars(notices.where(messages.c.created_at > last_not_missed(tx, schedule)))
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
