"""Token use, summed by day, agent and task. It is its owner's alone to see."""

from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Integer, Select, cast, func, select

from ally.protocol.usage import AgentUsage, DayUsage, TaskUsage, Tokens, Usage, UsageFilter
from ally.server.agents.queries import access_own_agent
from ally.server.chat.conversations.access import readable
from ally.server.chat.conversations.tables import conversations
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.tables import members
from ally.server.runs.queries import access_run
from ally.server.runs.tables import runs, usage
from ally.server.runs.usage import COUNTS, today_for
from ally.server.tasks.access import access_task, subtree_of
from ally.server.tasks.tables import tasks

MOST_TASKS = 50


def get_usage(tx: Transaction, actor: Actor, asked: UsageFilter) -> Usage:
    which = _conditions(tx, actor, asked)
    by_day = _summed(which, usage.c.day, usage.c.agent_id).order_by(usage.c.day, usage.c.agent_id)
    by_task = (
        _summed(which, tasks.c.id.label("task_id"), tasks.c.home_id, tasks.c.number, tasks.c.title)
        .join(tasks, tasks.c.id == runs.c.task_id)
        .join(conversations, conversations.c.id == tasks.c.id)
        .where(readable(tx, actor))
        .limit(MOST_TASKS)
    )
    most_first = func.sum(usage.c.input + usage.c.output).desc()
    return Usage(
        today=today_for(tx, actor.member_id),
        total=total_tokens(tx, *which),
        days=[DayUsage(**each) for each in _read(tx, by_day)],
        agents=[
            AgentUsage(**each)
            for each in _read(tx, _summed(which, usage.c.agent_id).order_by(most_first))
        ],
        tasks=[TaskUsage(**each) for each in _read(tx, by_task.order_by(most_first))],
    )


def total_tokens(tx: Transaction, *which: ColumnElement[bool]) -> Tokens:
    """Sum the token use that matches. The conditions may be on `runs` too."""
    total: Tokens = _read(tx, _summed(list(which)))[0]["tokens"]
    return total


def _conditions(tx: Transaction, actor: Actor, asked: UsageFilter) -> list[ColumnElement[bool]]:
    own = select(members.c.id).where(members.c.owner_id == actor.member_id)
    which: list[ColumnElement[bool]] = [usage.c.agent_id.in_(own)]
    if asked.agent_id:
        which.append(usage.c.agent_id == access_own_agent(tx, actor, asked.agent_id).id)
    if asked.task_id:
        which.append(runs.c.task_id.in_(subtree_of(access_task(tx, actor, asked.task_id))))
    if asked.run_id:
        which.append(usage.c.run_id == access_run(tx, actor, asked.run_id).id)
    if asked.days:
        which.append(usage.c.day > today_for(tx, actor.member_id) - timedelta(days=asked.days))
    return which


def _summed(
    which: list[ColumnElement[bool]], *keys: ColumnElement[Any]
) -> Select[*tuple[Any, ...]]:
    counts = (func.sum(usage.c[name]).label(name) for name in COUNTS)
    partial = func.max(cast(usage.c.partial, Integer)).label("partial")
    return select(*keys, *counts, partial).join_from(usage, runs).where(*which).group_by(*keys)


def _read(tx: Transaction, query: Select[*tuple[Any, ...]]) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = tx.all(dict, query)
    return [
        row | {"tokens": Tokens(**{k: row[k] or 0 for k in Tokens.model_fields})} for row in rows
    ]
