"""Pausing a trigger that keeps failing, and stopping one whose people have lost access."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from sqlalchemy import select

from ally.protocol.inbox import InboxKind
from ally.protocol.runs import RunState
from ally.protocol.schedules import ScheduleState
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.entries import mark_entries_done, notify
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.tables import messages
from ally.server.core.errors import Refused
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.runs.tables import RunRecord
from ally.server.tasks.triggers.access import check_still_allowed
from ally.server.tasks.triggers.notices import post_trigger_notice
from ally.server.tasks.triggers.tables import TriggerRecord

MOST_FAILURES = 5

T = TypeVar("T", bound=TriggerRecord)

_BLOCKED = Phrase("“{title}” did not run. {why}", "“{title}”未运行。{why}")
_HALTS = {
    "broken": Phrase(
        "“{title}” is paused on an error in Ally's server, whose log says more. "
        "Resume it to try again.",
        "“{title}”因 Ally 服务器出错而暂停，详情见服务器日志。恢复它即可重试。",
    ),
    "paused": Phrase(
        "“{title}” is paused after {failures} failures in a row. Mend the cause, then resume it.",
        "“{title}”连续失败 {failures} 次，已暂停。请解决问题后恢复它。",
    ),
    "stopped": Phrase(
        "“{title}” has stopped, because whoever set it may no longer wake @{agent} here.",
        "“{title}”已停止，因为设置它的人不能再在这里唤醒 @{agent}。",
    ),
}


@dataclass(frozen=True)
class Halting(Generic[T]):
    """The rules for halting, for one kind of trigger."""

    inbox: InboxKind
    set_failures: Callable[[Transaction, T, int], T]
    set_halted: Callable[[Transaction, T, ScheduleState], T]

    def is_allowed_or_stop(self, tx: Transaction, trigger: T) -> bool:
        """Whether a trigger's people may still wake its agent there. If not, it is stopped."""
        try:
            check_still_allowed(tx, trigger)
        except Refused:
            self._halt(tx, trigger, ScheduleState.STOPPED, "stopped")
            return False
        return True

    def count_run(self, tx: Transaction, trigger: T, run: RunRecord, *, failed: bool) -> None:
        """Count an ended run for or against its trigger, unless it was cancelled or missed."""
        if failed:
            self._count_failure(tx, trigger)
        elif run.state is RunState.COMPLETED:
            self.set_failures(tx, trigger, 0)

    def count_blocked(self, tx: Transaction, trigger: T, why: str) -> None:
        post_trigger_notice(tx, trigger, "blocked", _BLOCKED, why=why)
        self._count_failure(tx, trigger)

    def pause_on_error(self, tx: Transaction, trigger: T) -> None:
        self._halt(tx, trigger, ScheduleState.PAUSED, "broken")

    def clear_entries(self, tx: Transaction, trigger: T) -> None:
        """Mark as done the inbox entries about a halt, once the trigger is resumed or cancelled."""
        here = inbox_entries.c.conversation_id == trigger.conversation_id
        notices = select(messages.c.id, messages.c.schedule).join(inbox_entries)
        halts = tx.rows(notices.where(here, inbox_entries.c.kind == self.inbox))
        own = [notice_id for notice_id, label in halts if label.id == trigger.id]
        mark_entries_done(tx, inbox_entries.c.message_id.in_(own))

    def _count_failure(self, tx: Transaction, trigger: T) -> None:
        trigger = self.set_failures(tx, trigger, trigger.failures + 1)
        if trigger.failures >= MOST_FAILURES and trigger.state is ScheduleState.ACTIVE:
            self._halt(tx, trigger, ScheduleState.PAUSED, "paused")

    def _halt(self, tx: Transaction, trigger: T, state: ScheduleState, news: str) -> None:
        """Halt a trigger by Ally's own decision, and tell its creator and its author."""
        trigger = self.set_halted(tx, trigger, state)
        notice = post_trigger_notice(tx, trigger, news, _HALTS[news], failures=trigger.failures)
        people = (trigger.creator_id, trigger.author_id)
        conversation = load_conversation(tx, trigger.conversation_id)
        notify(tx, people, self.inbox, conversation, trigger.agent_id, message_id=notice.id)
