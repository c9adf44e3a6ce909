"""Waking an agent in its own tasks: those that a run has taken up, or has passed something on to.

The wake is queued when the turn ends, so that the turn can first add subtasks or a description.
What the agent is promised meanwhile follows from the same two functions.
"""

from dataclasses import dataclass

from sqlalchemy import select

from ally.protocol.conversations import ConversationKind
from ally.protocol.entries import Action, Status
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import MessageKind, Outcome, RoutingMode
from ally.protocol.runs import RunState
from ally.protocol.workdirs import Provider
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.access import load_message
from ally.server.chat.messages.store import store_message
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.attempts import actor_for_run
from ally.server.runs.routing.decide import Sender
from ally.server.runs.routing.decisions import has_asked
from ally.server.runs.tables import RunRecord
from ally.server.runs.workdirs import is_outside_its_task
from ally.server.tasks.access import load_task, may_wake_assignee, tasks_where
from ally.server.tasks.branches.tables import submissions
from ally.server.tasks.dependencies import waits_for_others
from ally.server.tasks.exchange import request_behind
from ally.server.tasks.follow_ups import tell_assignee
from ally.server.tasks.of_run import moved_by, passed_on_by, tasks_of
from ally.server.tasks.record import add_entry, entry_for, plan_dispatch
from ally.server.tasks.tables import CLOSED, TaskRecord, tasks

_TAKEN_UP = Phrase("@{agent} goes on with this in its task.", "@{agent} 将在任务中继续处理。")


@dataclass(frozen=True)
class Handover:
    """A task that a run leaves to a new one. Unless it has taken it up, it `passed_on` news."""

    task: TaskRecord
    passed_on: MessageRecord | None = None


def left_to_new_runs(tx: Transaction, run: RunRecord) -> list[Handover]:
    """List the tasks that a run's agent is to be woken in, if the run completes now."""
    if run.provider is Provider.SEALED:  # What it has read must start no other run.
        return []
    own = [task for task in tasks_of(tx, run) if task.assignee_id == run.agent_id]
    taken = [task for task in own if _is_taken_up(tx, run, task) and not _is_delegated(tx, task)]
    found = {key: Handover(load_task(tx, key), said) for key, said in passed_on_by(tx, run).items()}
    found |= {task.id: Handover(task) for task in taken}
    return [each for each in found.values() if _is_due(tx, run, each)]


def can_be_woken(tx: Transaction, run: RunRecord, task: TaskRecord) -> bool:
    """Whether such a wake would be queued, and not held by a limit or for the agent's owner."""
    sender = Sender(None, run.originator_id, run.chain_id)
    [verdict] = plan_dispatch(tx, sender, task.id, run.agent_id).verdicts
    return verdict.outcome is Outcome.TARGETED


def wake_for_own_tasks(tx: Transaction, run: RunRecord) -> None:
    """Wake an ended run's agent in each task that the run has left to a new one.

    The new run is for the same people as this one, whoever first assigned the task. What a failed
    run had passed on still counts, but a task that it only took up is left to stall.
    """
    for handover in left_to_new_runs(tx, run):
        task, actor = handover.task, actor_for_run(tx, access_agent(tx, run.agent_id), run)
        if handover.passed_on and not may_wake_assignee(tx, run.originator_id, task):
            continue  # A refused wake would stall a task that is not theirs.
        if not (handover.passed_on or run.state is RunState.COMPLETED):
            continue
        cause = handover.passed_on or _claim(tx, actor, run, task)
        asked = task.id == run.task_id or handover.passed_on
        requests = _new_requests(tx, actor, run, task) if asked else []
        entry = entry_for(task, Action.TAKEN_UP)
        for about in requests or [None]:
            tell_assignee(tx, task, entry, InboxKind.ASSIGNMENT, cause=cause, refers_to_id=about)


def _claim(tx: Transaction, actor: Actor, run: RunRecord, task: TaskRecord) -> MessageRecord:
    """The entry by which this run took a task up. It is written now if the task was its already."""
    assignment = load_message(tx, task.assignment_id or "")
    if assignment.run_id == run.id:
        return assignment
    _tell_the_chat(tx, actor, run, task)
    return add_entry(tx, actor, entry_for(task, Action.CLAIMED, member_id=run.agent_id))


def _tell_the_chat(tx: Transaction, actor: Actor, run: RunRecord, task: TaskRecord) -> None:
    """Say where a request has gone, since the reply to it is in the task."""
    place = load_conversation(tx, run.conversation_id)
    if place.kind is not ConversationKind.TASK:
        text = _TAKEN_UP.say(actor.language, agent=access_agent(tx, run.agent_id).handle)
        kind, entry = MessageKind.SYSTEM, entry_for(task)
        store_message(tx, place, kind, text, notice="task_taken_up", run_id=run.id, entry=entry)


def _new_requests(
    tx: Transaction, actor: Actor, run: RunRecord, task: TaskRecord
) -> list[str | None]:
    """The messages that a run was asked by, if they are on a task's board and it lacks them."""
    if task.home_id != run.home_id:
        return []
    asked = request_behind(tx, actor, load_conversation(tx, run.conversation_id), run)
    return [each.id for each in asked if each.id not in task.message_ids]


def _is_taken_up(tx: Transaction, run: RunRecord, task: TaskRecord) -> bool:
    """Whether the run has it active but is in another workdir, or took it and has not begun.

    A planner also takes up a subtask of its own by setting it going again.
    """
    if task.id == run.task_id:
        return is_outside_its_task(tx, run)
    is_below = task.parent_id is not None and task.parent_id == run.task_id
    if is_below and task.status in (Status.TODO, Status.IN_PROGRESS) and task in moved_by(tx, run):
        return True
    assignment = load_message(tx, task.assignment_id or "")
    return assignment.run_id == run.id and task.status in (Status.BACKLOG, Status.TODO)


def _is_delegated(tx: Transaction, task: TaskRecord) -> bool:
    handed_out = (tasks.c.assignee_id.is_not(None), tasks.c.status.not_in(CLOSED))
    return bool(tasks_where(tx, tasks.c.parent_id == task.id, *handed_out))


def _is_due(tx: Transaction, run: RunRecord, handover: Handover) -> bool:
    """Whether there is work to start on, and nothing else that will wake the agent for it."""
    task = handover.task
    halted = task.status in (Status.BLOCKED, Status.IN_REVIEW)
    return not (
        (halted and task in moved_by(tx, run))
        or waits_for_others(tx, task)
        or has_asked(tx, run, task.id)
        or tx.exists(select(submissions.c.id).filter_by(id=task.id, run_id=run.id))
        or _has_been_woken(tx, run, handover)
    )


def _has_been_woken(tx: Transaction, run: RunRecord, handover: Handover) -> bool:
    """Whether this run has led to a wake for it already, as when it ends a second time."""
    in_task = select(messages.c.id).filter_by(conversation_id=handover.task.id)
    written = in_task.filter_by(run_id=run.id).correlate(None)
    wakes = in_task.filter_by(routing_mode=RoutingMode.TASK_DISPATCH)
    since = handover.passed_on.seq if handover.passed_on else 0
    return tx.exists(wakes.where(messages.c.cause_id.in_(written), messages.c.seq > since))
