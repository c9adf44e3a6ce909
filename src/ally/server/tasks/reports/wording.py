"""Tasks as lines of Markdown, each a link."""

from collections.abc import Sequence

from ally.protocol.entries import Status
from ally.protocol.members import Language
from ally.protocol.workdirs import DeliveryState
from ally.server.core.phrases import Phrase, annotated, as_text, plain
from ally.server.core.transaction import Transaction
from ally.server.people.queries import members_by_id
from ally.server.tasks.access import task_url
from ally.server.tasks.tables import TaskRecord

LISTED = 20

_MORE = Phrase("- and {count} more", "- 另有 {count} 项")
_STALLED = Phrase("stalled", "已停滞")
_STATUSES = {
    Status.BACKLOG: Phrase("backlog", "待规划"),
    Status.TODO: Phrase("to do", "待办"),
    Status.IN_PROGRESS: Phrase("in progress", "进行中"),
    Status.BLOCKED: Phrase("blocked", "受阻"),
    Status.IN_REVIEW: Phrase("in review", "评审中"),
    Status.DONE: Phrase("done", "已完成"),
    Status.CANCELLED: Phrase("cancelled", "已取消"),
}
_DELIVERIES = {
    DeliveryState.CONFLICTS: Phrase("conflicts", "有冲突"),
    DeliveryState.CHECK_FAILED: Phrase("check failed", "检查未通过"),
    DeliveryState.CHECKING: Phrase("checking", "检查中"),
    DeliveryState.MERGING: Phrase("merging", "合并中"),
    DeliveryState.UNMERGED: Phrase("unmerged", "未合并"),
    DeliveryState.IN_PARENT: Phrase("in its parent", "已并入父任务"),
    DeliveryState.MERGED: Phrase("merged", "已合并"),
    DeliveryState.DISCARDED: Phrase("discarded", "已放弃"),
}


def task_lines(
    tx: Transaction, language: Language, found: Sequence[TaskRecord], total: int | None = None
) -> str:
    """List the first tasks, and count the rest. `total` is for when not all were loaded."""
    named = members_by_id(tx, (task.assignee_id for task in found[:LISTED]))

    def line(task: TaskRecord) -> str:
        marks = [(_STALLED if task.stalled else _STATUSES[task.status]).say(language)]
        if task.delivery:
            marks.append(_DELIVERIES[task.delivery].say(language))
        if task.assignee_id:
            marks.append(as_text(named[task.assignee_id].handle))
        note = task.blocked_reason[:200] or ("" if task.closed else task.progress)
        return annotated(language, task_link(tx, task), marks, as_text(plain(note)))

    return bulleted(language, [line(task) for task in found[:LISTED]], total or len(found))


def task_link(tx: Transaction, task: TaskRecord) -> str:
    return f"[{task.number} · {as_text(task.title)}]({task_url(tx, task.id)})"


def bulleted(language: Language, lines: Sequence[str], count: int) -> str:
    more = [_MORE.say(language, count=count - len(lines))] if count > len(lines) else []
    return "\n".join([*(f"- {line}" for line in lines), *more])
