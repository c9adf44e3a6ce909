"""A task as people see it: its working context, and its history."""

from collections import Counter
from collections.abc import Callable
from typing import Concatenate, ParamSpec

from sqlalchemy import ColumnElement, func, select

from ally.protocol.base import Page
from ally.protocol.messages import Message, MessageKind
from ally.protocol.tasks import HistoryFilter, HistoryKind, Target, TaskDetail, Workdir
from ally.server.agents.machines.tables import machines, projects
from ally.server.agents.tables import agents
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.notifications import notification_level
from ally.server.chat.conversations.tables import participants
from ally.server.chat.messages.access import access_message, load_message, select_anywhere
from ally.server.chat.messages.queries import messages_by_id, show_messages
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.errors import Invalid
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.queries import runs_where, show_run
from ally.server.runs.routing.tables import decisions, targets
from ally.server.runs.routing.targets import targets_where
from ally.server.runs.tables import LIVE, runs
from ally.server.tasks.access import access_task, is_below, load_task, subtree_of, tasks_where
from ally.server.tasks.board import board_tasks, show_tasks
from ally.server.tasks.model_choice import find_choice
from ally.server.tasks.tables import TaskRecord, tasks

P = ParamSpec("P")

_KINDS = {
    HistoryKind.DISCUSSION: (MessageKind.TEXT, MessageKind.OWNER_QUOTE),
    HistoryKind.CHECKPOINT: (MessageKind.CHECKPOINT,),
    HistoryKind.ARTIFACT: (MessageKind.ARTIFACT,),
    HistoryKind.ACTIVITY: (MessageKind.ACTIVITY, MessageKind.BRIEF, MessageKind.SYSTEM),
    HistoryKind.REVIEW: (MessageKind.REVIEW,),
}


def get_task(tx: Transaction, actor: Actor, task_id: str) -> TaskDetail:
    task = access_task(tx, actor, task_id)
    below = tasks_where(tx, is_below(task))
    asked = tx.scalars(select(decisions.c.id).where(decisions.c.task_id.in_(subtree_of(task))))
    named = messages_by_id(tx, actor, [*task.message_ids, task.checkpoint_id, *asked])
    watchers = select(participants.c.member_id).filter_by(conversation_id=task.id)
    live = runs_where(tx, runs.c.task_id.in_(subtree_of(task)), runs.c.state.in_(LIVE))
    aimed = targets_where(tx, targets.c.task_id == task.id)
    discussion, chosen = load_conversation(tx, task.id), find_choice(tx, task)
    return TaskDetail(
        **vars(board_tasks(tx, actor, tasks.c.id == task.id)[0]),
        description=task.description,
        outsider=load_message(tx, discussion.brief_id or "").outsider,
        urls=list(task.urls),
        referenced=[named[each] for each in task.message_ids],
        planner_id=load_task(tx, task.parent_id).assignee_id if task.parent_id else None,
        worker_ids=list(dict.fromkeys(each.assignee_id for each in below if each.assignee_id)),
        watcher_ids=sorted(tx.scalars(watchers)),
        checkpoint=named.get(task.checkpoint_id or ""),
        artifacts=get_history(tx, actor, task.id, HistoryFilter(kind=[HistoryKind.ARTIFACT])).items,
        decisions=[named[each] for each in asked],
        descendants=show_tasks(tx, below),
        rollup=Counter(each.status for each in below),
        runs=[show_run(run) for run in live],
        provider=discussion.provider,
        model=chosen.model if chosen else None,
        mode=chosen.mode if chosen else None,
        cost_budget=task.cost_budget,
        workdirs=_workdirs(tx, task),
        targets=[Target.model_validate(vars(each)) for each in aimed],
        output=task.output,
        notifications=notification_level(tx, task.id, actor.member_id),
    )


def with_detail(
    verb: Callable[Concatenate[Transaction, Actor, P], TaskRecord],
) -> Callable[Concatenate[Transaction, Actor, P], TaskDetail]:
    """Wrap a verb so that it returns its task as the API shows it."""

    def then_show(
        tx: Transaction, actor: Actor, /, *args: P.args, **kwargs: P.kwargs
    ) -> TaskDetail:
        return get_task(tx, actor, verb(tx, actor, *args, **kwargs).id)

    return then_show


def get_history(tx: Transaction, actor: Actor, task_id: str, asked: HistoryFilter) -> Page[Message]:
    page, has_more = read_history(tx, actor, access_task(tx, actor, task_id), asked)
    return Page(items=show_messages(tx, page), has_more=has_more)


def read_history(
    tx: Transaction, actor: Actor, task: TaskRecord, asked: HistoryFilter
) -> tuple[list[MessageRecord], bool]:
    """Read a page of the history of a task and those below it, oldest first.

    No entry is edited, so the order holds.
    """
    size, written = page_size(tx, asked.limit), messages.c.written_position
    which: list[ColumnElement[bool]] = [messages.c.conversation_id.in_(subtree_of(task))]
    if asked.subtask_id:
        if asked.subtask_id not in tx.scalars(subtree_of(task)):
            raise Invalid("not_a_subtask", "`subtask_id` must be this task, or one below it.")
        which.append(messages.c.conversation_id == asked.subtask_id)
    if asked.kind:
        which.append(messages.c.kind.in_([each for kind in asked.kind for each in _KINDS[kind]]))
    if asked.author_id:
        which.append(messages.c.author_id == asked.author_id)
    if asked.before:
        which.append(written < access_message(tx, actor, asked.before).written_position)
    query = select_anywhere(tx, actor).where(*which).order_by(written.desc()).limit(size + 1)
    page, has_more = split_page(tx.all(MessageRecord, query), size)
    return page[::-1], has_more


def _workdirs(tx: Transaction, task: TaskRecord) -> list[Workdir]:
    """List where each agent last worked on a task."""
    worked = (runs.c.task_id == task.id, runs.c.started_at.is_not(None))
    latest = select(func.max(runs.c.position)).where(*worked).group_by(runs.c.agent_id)
    query = (
        select(runs, machines.c.name.label("machine_name"), projects.c.name.label("project_name"))
        .join_from(runs, agents)
        .join(machines, machines.c.id == agents.c.machine_id)
        .join(projects, projects.c.id == agents.c.project_id)
        .where(*worked, runs.c.position.in_(latest.correlate(None)))
    )
    return [
        Workdir.model_validate({**row._mapping, "provider": row.workdir.provider})
        for row in tx.rows(query.order_by(agents.c.id))
    ]
