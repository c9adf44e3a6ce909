"""Giving a task to someone, and taking one. Neither changes its status."""

from ally.protocol.entries import Action
from ally.protocol.inbox import InboxKind
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import check_writable, load_conversation
from ally.server.chat.conversations.membership import remove_membership
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.sharing.adoption import adopt_brief
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member, is_person
from ally.server.runs import end
from ally.server.runs.end import end_run
from ally.server.runs.queries import runs_where
from ally.server.runs.routing.decisions import close_decisions
from ally.server.runs.routing.jobs import check_may_wake
from ally.server.runs.routing.tables import decisions, targets
from ally.server.runs.tables import LIVE, runs
from ally.server.tasks.access import (
    access_task,
    check_not_closed,
    is_on_board,
    load_task,
    name_task,
)
from ally.server.tasks.branches.tables import submissions
from ally.server.tasks.dependencies import waits_for_others
from ally.server.tasks.model_choice import pass_choice_on
from ally.server.tasks.record import add_entry, entry_for, revise_task
from ally.server.tasks.seals import follow_assignment
from ally.server.tasks.stall import stall_if_idle
from ally.server.tasks.tables import TaskRecord
from ally.server.tasks.targets import clear_targets
from ally.server.tasks.watching import watch_as_assignee


def claim_task(tx: Transaction, actor: Actor, task_id: str) -> TaskRecord:
    """Take an unassigned task. Of several claims at once, one wins."""
    task = access_task(tx, actor, task_id)
    check_writable(tx, actor, load_conversation(tx, task.id))
    if task.assignee_id:
        holder = access_member(tx, task.assignee_id).handle
        raise Conflict("task_taken", f"{name_task(tx, actor, task)} is assigned to @{holder}.")
    check_not_closed(tx, actor, task)
    return assign(tx, actor, task, actor.member_id)


def assign(tx: Transaction, actor: Actor, task: TaskRecord, member_id: str | None) -> TaskRecord:
    """Give a task to a member, or to nobody.

    An agent that must wait for other tasks is woken when they are done, and not now.
    """
    if member_id == task.assignee_id:
        return task
    if member_id and member_id != actor.member_id:
        prepare_to_ask(tx, actor, task, member_id)
    if task.assignee_id:
        _take_away_from(tx, actor, task, task.assignee_id)
    follow_assignment(tx, actor, task, member_id)
    pass_choice_on(tx, actor, task, member_id)
    action = (
        Action.CLAIMED if member_id == actor.member_id and not actor.outsider else Action.ASSIGNED
    )
    is_agent = member_id is not None and not is_person(access_member(tx, member_id))
    is_due = not task.closed and not (is_agent and waits_for_others(tx, task))
    to = (member_id, InboxKind.ASSIGNMENT) if is_due else None
    message = add_entry(tx, actor, entry_for(task, action, member_id=member_id), to=to)
    task = revise_task(tx, task, assignee_id=member_id, assignment_id=message.id, stalled=False)
    watch_as_assignee(tx, task)
    if member_id is None and task.parent_id:  # Its planner may have been waiting for it alone.
        stall_if_idle(tx, load_task(tx, task.parent_id), aware=(actor.member_id,))
    return task


def prepare_to_ask(tx: Transaction, actor: Actor, task: TaskRecord, member_id: str) -> None:
    """Check that work can be asked of a member. An owner who asks their agent adopts the brief."""
    member = access_member(tx, member_id)
    if is_person(member):
        if not is_on_board(tx, task, member.id):
            raise Invalid(
                "not_on_board", f"@{member.handle} cannot read this board. Add them first."
            )
        return
    check_may_wake(tx, actor, access_agent(tx, member.id), load_conversation(tx, task.id))
    if member.owner_id == actor.member_id:
        adopt_brief(tx, actor, task.id)


def stop_work_on(
    tx: Transaction, actor: Actor, task: TaskRecord, agent_id: str | None = None
) -> None:
    """End the runs that work on a task.

    The run that asks for this may finish, but is never resumed.
    """
    of_agent = [runs.c.agent_id == agent_id] if agent_id else []
    for run in runs_where(tx, runs.c.task_id == task.id, runs.c.state.in_(LIVE), *of_agent):
        if actor.run_scope and actor.run_scope.run_id == run.id:
            tx.change(runs, run, resumable=False)
        else:
            end_run(tx, run.id, end.WITHDRAWN)


def _take_away_from(tx: Transaction, actor: Actor, task: TaskRecord, member_id: str) -> None:
    if is_person(access_member(tx, member_id)):
        own = (inbox_entries.c.person_id == member_id, inbox_entries.c.conversation_id == task.id)
        mark_entries_done(tx, *own, inbox_entries.c.kind == InboxKind.ASSIGNMENT)
        return
    tx.execute(submissions.delete().filter_by(id=task.id))
    stop_work_on(tx, actor, task, member_id)
    remove_membership(tx, load_conversation(tx, task.id), member_id)
    clear_targets(tx, targets.c.task_id == task.id, targets.c.agent_id == member_id)
    close_decisions(tx, decisions.c.task_id == task.id, decisions.c.agent_id == member_id)
