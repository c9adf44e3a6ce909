"""The tools for reading tasks, and for knowing which one is active."""

import re
from collections import Counter
from typing import Annotated

from pydantic import BeforeValidator
from pydantic.json_schema import SkipJsonSchema

from ally.json_lines import json_line
from ally.protocol.base import Input
from ally.protocol.conversations import ConversationKind
from ally.protocol.entries import Status
from ally.protocol.tasks import HistoryFilter, Line, NewTarget
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.addresses import access_target, name_target
from ally.server.chat.messages.for_agents import located_lines
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.errors import Invalid
from ally.server.core.transaction import Transaction
from ally.server.dispatch.sizes import count_fitting
from ally.server.integrations.tools.tool import (
    Target,
    conversation_for,
    run_scope_of,
)
from ally.server.people.actors import Actor
from ally.server.runs.queries import load_run
from ally.server.runs.routing.targets import targets_for
from ally.server.runs.routing.unanswered import request_marks
from ally.server.runs.workdirs import is_outside_its_task
from ally.server.tasks import briefing, targets
from ally.server.tasks.access import (
    access_on_board,
    access_task,
    check_may_write,
    is_below,
    newest_tasks,
    tasks_where,
)
from ally.server.tasks.branches.queries import branch_in
from ally.server.tasks.detail import read_history
from ally.server.tasks.stall import switch_active_task
from ally.server.tasks.tables import OPEN, TaskRecord, tasks

MOST_TASKS = 50
HISTORY_ENTRIES = 15

# Results give a task of the same board as a bare number, so models hand it back as one.
Ref = Annotated[str, BeforeValidator(lambda raw: str(raw) if type(raw) is int else raw)]


class OnTask(Input):
    task: Ref | None = None


def access_task_ref(tx: Transaction, actor: Actor, ref: str | None) -> TaskRecord:
    scope = run_scope_of(actor)
    if not ref:
        if scope.task_id is None:
            raise Invalid("no_active_task", "You have no active task. Name one, like #general/7.")
        return access_task(tx, actor, scope.task_id)
    if bare := re.fullmatch(r"#?([0-9]+)", ref.strip()):
        ref = f"{name_target(tx, actor, load_conversation(tx, scope.home_id))}/{bare[1]}"
    if "/" not in ref:
        raise Invalid("bad_task", "Write a task as #general/7, or 7 if it is on this board.")
    return access_task(tx, actor, access_target(tx, actor, ref).id)


def summary_lines(
    tx: Transaction, actor: Actor, found: list[TaskRecord], total: int | None = None
) -> list[str]:
    """Sum up the first tasks, and count the rest. `total` is for when not all were loaded."""
    lines = [json_line(each) for each in briefing.summarise(tx, actor, found[:MOST_TASKS])]
    left_out = (total or len(found)) - len(lines)
    return [*lines, f"And {left_out} more."] if left_out else lines


class ListTasksArgs(Input):
    target: Target = None
    status: Status | None = None


def list_tasks(tx: Transaction, actor: Actor, args: ListTasksArgs) -> str:
    """List open tasks."""
    home_id = conversation_for(tx, actor, args.target).home_id
    which = tasks.c.status.in_([args.status] if args.status else OPEN)
    found, total = newest_tasks(tx, MOST_TASKS, tasks.c.home_id == home_id, which)
    return "\n".join(summary_lines(tx, actor, found, total)) or "No such tasks."


def get_task(tx: Transaction, actor: Actor, args: OnTask) -> str:
    """Read a task and its history."""
    task = access_task_ref(tx, actor, args.task)
    record = briefing.describe(tx, actor, task) | briefing.brief_of(tx, actor, task)
    branch = branch_in(tx, task.id, access_agent(tx, actor.member_id).project_id)
    lines = [json_line(record | ({"branch": branch.name} if branch else {}))]
    if below := tasks_where(tx, is_below(task)):
        counts = json_line(Counter(each.status for each in below))
        lines += [f"Subtasks: {counts}", *summary_lines(tx, actor, below)]
    if referenced := _lines(tx, actor, briefing.referenced_messages(tx, actor, task)):
        lines += ["Referenced messages:", *referenced[: count_fitting(referenced)]]
    page, _ = read_history(tx, actor, task, HistoryFilter(limit=HISTORY_ENTRIES))
    history = _lines(tx, actor, page)
    lines += [
        "Latest history (read_history takes a task too):",
        *history[-count_fitting(history[::-1]) :],
    ]
    return "\n".join(lines)


def _lines(tx: Transaction, actor: Actor, page: list[MessageRecord]) -> list[str]:
    return located_lines(tx, actor, page, request_marks(tx, actor.member_id, page))


class SetActiveTaskArgs(OnTask):
    reason: SkipJsonSchema[Line] = ""


def set_active_task(tx: Transaction, actor: Actor, args: SetActiveTaskArgs) -> str:
    """Switch to a task of yours, or to none."""
    scope = run_scope_of(actor)
    if args.task:
        task = access_on_board(tx, actor, scope.home_id, access_task_ref(tx, actor, args.task).id)
        check_may_write(tx, actor, task)
        make_active(tx, actor, task, args.reason)
    else:
        if not scope.lineage.has_outsider:
            targets.clear_target(tx, actor, scope.conversation_id, actor.member_id)
        switch_active_task(tx, load_run(tx, scope.run_id), None)
    return "Done."


def make_active(
    tx: Transaction, actor: Actor, task: TaskRecord, reason: str, *, lasting: bool = True
) -> None:
    """Make it this run's active task and, if `lasting`, that of the agent's later runs here.

    Those are anyone's, so an outsider's run chooses for itself alone.
    """
    scope = run_scope_of(actor)
    lasting = lasting and not scope.lineage.has_outsider
    if task.home_id != scope.home_id:
        return
    if task.id != scope.task_id:
        switch_active_task(tx, load_run(tx, scope.run_id), task.id)
    elif task.closed or _is_aimed_at(tx, actor, task):
        return
    place = load_conversation(tx, scope.conversation_id)
    # Work in another workdir goes on in the task, so a channel or DM is free for other things.
    has_moved = place.is_top_level and is_outside_its_task(tx, load_run(tx, scope.run_id))
    if lasting and not has_moved and place.kind is not ConversationKind.TASK:
        new = NewTarget(task_id=task.id, reason=reason)
        targets.set_target(tx, actor, scope.conversation_id, actor.member_id, new)


def _is_aimed_at(tx: Transaction, actor: Actor, task: TaskRecord) -> bool:
    """Whether the agent's target here, or the thread's focus, is this task already."""
    aims = targets_for(tx, run_scope_of(actor).conversation_id, actor.member_id)
    return bool(aims) and aims[0].task_id == task.id
