"""What a task's pull request says. It never has the task's description, which may be private."""

from sqlalchemy import select

from ally.protocol.entries import Action, Status
from ally.protocol.errands.branches import PullText
from ally.protocol.messages import MessageKind
from ally.protocol.workdirs import CheckState
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.transaction import Transaction
from ally.server.tasks.branches.queries import check_of
from ally.server.tasks.branches.tables import BranchRecord
from ally.server.tasks.tables import TaskRecord, imports


def text_for_pull(tx: Transaction, task: TaskRecord, branch: BranchRecord) -> PullText:
    issue = select(imports.c.url).filter_by(id=task.id, is_issue=True)
    return PullText(summary=_summary(tx, task), check=_check(tx, branch), closes=tx.scalar(issue))


def _summary(tx: Transaction, task: TaskRecord) -> str:
    """The note with which an agent last handed the task in."""
    by_agents = select(messages).where(
        messages.c.conversation_id == task.id,
        messages.c.kind.in_((MessageKind.REVIEW, MessageKind.ACTIVITY)),
        messages.c.run_id.is_not(None),
        messages.c.text != "",
    )
    found = tx.all(MessageRecord, by_agents.order_by(messages.c.seq.desc()))
    return next((each.text for each in found if _hands_in(each)), "")


def _hands_in(message: MessageRecord) -> bool:
    entry = message.entry
    asks = entry and entry.action in (Action.REVIEW_REQUESTED, Action.STATUS_CHANGED)
    return bool(entry and asks and entry.status in (Status.IN_REVIEW, Status.DONE))


def _check(tx: Transaction, branch: BranchRecord) -> str:
    if not branch.has_check:
        return ""
    check = check_of(tx, branch)
    if (
        check
        and check.head == branch.head
        and check.state in (CheckState.PASSED, CheckState.FAILED)
    ):
        return f"The project's check {check.state} on {check.head[:7]}."
    return "The project's check has not been run on this commit."
