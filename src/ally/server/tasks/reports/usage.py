"""Token use and its cost, summed by day, model, agent, task and the person who asked."""

from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select

from ally.protocol.usage import Usage, UsageFilter, Whose
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import readable
from ally.server.chat.conversations.tables import conversations
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, require_admin
from ally.server.people.tables import members
from ally.server.runs.queries import access_run
from ally.server.runs.tables import runs
from ally.server.runs.usage.queries import TOKENS, USD, read_sums, summed, today_for, total_used
from ally.server.runs.usage.tables import usage
from ally.server.tasks.access import access_task, subtree_of
from ally.server.tasks.tables import tasks

MOST_TASKS = 50
_MOST_FIRST = (func.coalesce(func.sum(USD), 0).desc(), func.sum(TOKENS).desc())


def get_usage(tx: Transaction, actor: Actor, asked: UsageFilter) -> Usage:
    which = _conditions(tx, actor, asked)
    by_task = (
        summed(tasks.c.id.label("task_id"), tasks.c.home_id, tasks.c.number, tasks.c.title)
        .join(tasks, tasks.c.id == usage.c.task_id)
        .join(conversations, conversations.c.id == tasks.c.id)
        .where(readable(tx, actor))
        .limit(MOST_TASKS)
    )
    day, agent = usage.c.day, usage.c.agent_id
    lists: dict[str, Select[*tuple[Any, ...]]] = {
        "daily": summed(day).order_by(day),
        "days": summed(day, agent).order_by(day, agent),
        "models": summed(usage.c.model).order_by(*_MOST_FIRST),
        "agents": summed(agent).order_by(*_MOST_FIRST),
        "people": summed(usage.c.asker_id.label("person_id")).order_by(*_MOST_FIRST),
        "tasks": by_task.order_by(*_MOST_FIRST),
    }
    total = total_used(tx, *which)
    return Usage.model_validate(
        {name: read_sums(tx, query.where(*which)) for name, query in lists.items()}
        | {"today": today_for(tx, actor.member_id), "total": total.tokens, "cost": total.cost}
    )


def seen_by(tx: Transaction, actor: Actor, whose: Whose = Whose.MINE) -> ColumnElement[bool]:
    """The condition on `usage` that it is what the actor asked to see, and may."""
    if whose is Whose.WORKSPACE:
        require_admin(actor)
        return runs.c.workspace_id == tx.workspace_id
    own = usage.c.agent_id.in_(select(members.c.id).filter_by(owner_id=actor.member_id))
    return own if whose is Whose.MY_AGENTS else own | (usage.c.asker_id == actor.member_id)


def _conditions(tx: Transaction, actor: Actor, asked: UsageFilter) -> list[ColumnElement[bool]]:
    which = [seen_by(tx, actor, asked.whose)]
    if asked.agent_id:
        which.append(usage.c.agent_id == access_agent(tx, asked.agent_id).id)
    if asked.task_id:
        which.append(usage.c.task_id.in_(subtree_of(access_task(tx, actor, asked.task_id))))
    if asked.run_id:
        which.append(usage.c.run_id == access_run(tx, actor, asked.run_id).id)
    if asked.days:
        which.append(usage.c.day > today_for(tx, actor.member_id) - timedelta(days=asked.days))
    return which
