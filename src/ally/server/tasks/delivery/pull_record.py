"""The one way in which a pull request's row changes, and telling its owner what holds it up."""

from typing import TypedDict, Unpack

from ally.protocol.base import Problem
from ally.protocol.entries import Action
from ally.protocol.forges import PullState
from ally.protocol.inbox import InboxKind
from ally.server.agents.machines.registration import alert_machine
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.entries import mark_entries_done, notify
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.core.transaction import Transaction
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.queries import load_branch, owner_of
from ally.server.tasks.branches.record import change_branch
from ally.server.tasks.branches.tables import BranchRecord
from ally.server.tasks.pulls.queries import find_pull, load_pull
from ally.server.tasks.pulls.steps import take
from ally.server.tasks.pulls.tables import FORGE_FAULTS, PullRecord, Rounds, Sighting, pulls
from ally.server.tasks.record import add_own_entry, entry_for


class PullChanges(TypedDict, total=False):
    """What can change in a pull request's row."""

    number: int | None
    url: str | None
    state: PullState | None
    push_fixes: bool | None
    seen: Sighting | None
    approved: str | None
    outdated: tuple[str, ...]
    rounds: Rounds
    problem: Problem | None


def pull_for(tx: Transaction, branch: BranchRecord) -> PullRecord:
    """Find a branch's pull request, or add the row of one that has yet to be opened."""
    new = PullRecord(branch.id, branch.task_id, branch.project_id, branch.machine_id)
    return find_pull(tx, branch.id) or tx.add(pulls, new)


def change_pull(tx: Transaction, pull: PullRecord, **changes: Unpack[PullChanges]) -> PullRecord:
    before = load_pull(tx, pull.id)
    if all(getattr(before, name) == value for name, value in changes.items()):
        return before
    pull = tx.change(pulls, before, **changes)
    if before.problem and not pull.problem:
        _settle_inbox(tx, pull)
    change_branch(tx, load_branch(tx, pull.id))
    alert_machine(tx, pull.machine_id)
    return pull


def hold_up(tx: Transaction, pull: PullRecord, problem: Problem) -> None:
    """Show what holds a pull request up. Its owner is told once for each kind of cause."""
    before = load_pull(tx, pull.id).problem
    change_pull(tx, pull, problem=problem)
    task, branch = load_task(tx, pull.task_id), load_branch(tx, pull.id)
    is_news = take(tx, task.id, f"told {problem.code} {branch.head}")
    is_known = before and (before.code == problem.code or not is_news)
    if is_known or problem.code in FORGE_FAULTS:
        return
    entry = entry_for(task, Action.PULL_HELD_UP, urls=[pull.url] if pull.url else [])
    message = add_own_entry(tx, entry, problem.message, notice=problem.code)
    _settle_inbox(tx, pull)
    discussion, by = load_conversation(tx, task.id), task.assignee_id or task.creator_id
    notify(
        tx, [owner_of(tx, branch)], InboxKind.PULL_REQUEST, discussion, by, message_id=message.id
    )


def lift_hold(tx: Transaction, pull: PullRecord, *codes: str) -> PullRecord:
    """Take a pull request's problem away, if it is one of these."""
    problem = load_pull(tx, pull.id).problem
    return change_pull(tx, pull, problem=None if problem and problem.code in codes else problem)


def _settle_inbox(tx: Transaction, pull: PullRecord) -> None:
    here = inbox_entries.c.conversation_id == pull.task_id
    mark_entries_done(tx, here, inbox_entries.c.kind == InboxKind.PULL_REQUEST)
