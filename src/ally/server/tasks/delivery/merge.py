"""Asking for a task's branch to be merged into its project's base branch, and waiting for that."""

import asyncio
from contextlib import suppress

from sqlalchemy import select

from ally.protocol.entries import Action, Status
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import MessageKind
from ally.protocol.workdirs import (
    Branch,
    BranchState,
    Delivered,
    DeliveryState,
    NewMerge,
)
from ally.server.agents.errands.send import check_online
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.core.errors import Conflict
from ally.server.core.hints import LogGrew
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.tasks.access import load_task, name_task, subtree_of, tasks_where
from ally.server.tasks.branches.queries import has_chore, show_branch
from ally.server.tasks.branches.record import add_chore, change_branch
from ally.server.tasks.branches.tables import Chore, ChoreOptions
from ally.server.tasks.delivery.access import (
    APPROVE_SETTINGS,
    access_to_deliver,
    check_is_owner,
    get_branch,
)
from ally.server.tasks.record import add_entry, entry_for
from ally.server.tasks.tables import TaskRecord, dependencies, tasks


async def merge_branch(caller: Caller, branch_id: str, new: NewMerge) -> Delivered:
    """Queue a merge and, if asked to, wait until it has happened or is refused."""
    database = caller.backend.database
    with database.hints.expecting(LogGrew(caller.secret.workspace_id)) as grown:
        branch = await caller.write(queue_merge, branch_id, new)
        while new.wait and branch.state is BranchState.MERGING:
            with suppress(TimeoutError):
                async with asyncio.timeout(database.settings.heartbeat_seconds):
                    await grown.wait()
            grown.clear()
            branch = await caller.read(get_branch, branch_id)
            if branch.state is BranchState.MERGING and not branch.machine_online:
                sentence = (
                    f"{branch.machine_name} has gone offline. The merge goes on once it is back."
                )
                raise Conflict("machine_offline", sentence)
    if branch.refusal is None:
        merged = branch.state is BranchState.MERGED
        return Delivered(branch=branch, into=branch.into if merged else "")
    if branch.refusal.code == "check_unapproved" and branch.check:
        return Delivered(branch=branch, unapproved=branch.check.unapproved)
    raise Conflict(branch.refusal.code, branch.refusal.message)


def queue_merge(
    tx: Transaction, actor: Actor, branch_id: str, new: NewMerge, remark: str = ""
) -> Branch:
    """Have a branch merged as it stands, when its turn comes. Asking again changes nothing.

    `remark` goes with the task's approval.
    """
    branch, head = access_to_deliver(tx, actor, branch_id, new.head)
    if new.approve:
        check_is_owner(tx, actor, branch, APPROVE_SETTINGS)
    if new.skip_check:
        check_is_owner(tx, actor, branch, "skip the check")
    if has_chore(tx, branch, Chore.LAND):
        return show_branch(tx, branch)
    task = load_task(tx, branch.task_id)
    _check_waits_for_nothing(tx, actor, task)
    check_online(tx, branch.machine_id)
    if new.approve_task and not task.closed:
        add_entry(tx, actor, entry_for(task, Action.APPROVED), remark, MessageKind.REVIEW)
    own = (inbox_entries.c.conversation_id == task.id, inbox_entries.c.person_id == actor.member_id)
    mark_entries_done(tx, *own, inbox_entries.c.kind == InboxKind.REVIEW_REQUEST)
    how = new.model_dump(include={"squash", "skip_check", "approve"})
    add_chore(tx, branch, Chore.LAND, ChoreOptions(by_id=actor.member_id, head=head, **how))
    return show_branch(tx, change_branch(tx, branch, refusal=None, discarded=None))


def unmerged_blockers(tx: Transaction, task: TaskRecord) -> list[TaskRecord]:
    """List the open or unmerged tasks that this one, or a subtask of it, waits for.

    A discarded one counts, since this one may have started with its code.
    """
    own = select(tasks.c.id).where(
        tasks.c.id.in_(subtree_of(task)), tasks.c.status != Status.CANCELLED
    )
    awaited = select(dependencies.c.blocker_id).where(dependencies.c.task_id.in_(own))
    return [
        each
        for each in tasks_where(tx, tasks.c.id.in_(awaited), tasks.c.root_id != task.root_id)
        if each.delivery is not DeliveryState.MERGED and (each.delivery or not each.closed)
    ]


def _check_waits_for_nothing(tx: Transaction, actor: Actor, task: TaskRecord) -> None:
    for blocker in unmerged_blockers(tx, task):
        raise Conflict(
            "waits_for_other",
            f"It waits for {name_task(tx, actor, blocker)}. Merge that first, or take it out "
            "of what this waits for, which adds any of its code to this task's diff.",
        )
