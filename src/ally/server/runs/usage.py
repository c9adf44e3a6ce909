"""Recording token use, and holding an agent to its daily budget."""

from collections.abc import Iterable
from datetime import date
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, func, select

from ally.protocol.link.updates import TokensUsed
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.core.transaction import Transaction
from ally.server.people.queries import access_member
from ally.server.runs.stop import interrupt_runs_of
from ally.server.runs.tables import AttemptRecord, RunRecord, usage

COUNTS = ("input", "cached", "output")


def record_usage(tx: Transaction, run: RunRecord, attempt: AttemptRecord, used: TokensUsed) -> None:
    """Record an attempt's token totals.

    What its earlier days have not been charged goes to today.
    """
    agent = access_agent(tx, run.agent_id)
    key = {"attempt_id": attempt.id, "day": today_for(tx, agent.owner_id)}
    tx.execute(usage.delete().filter_by(**key))
    earlier = tx.rows(select(usage).filter_by(attempt_id=attempt.id))
    counts = {
        name: max(0, getattr(used, name) - sum(getattr(row, name) for row in earlier))
        for name in COUNTS
    }
    tx.insert(
        usage, key | counts | {"run_id": run.id, "agent_id": agent.id, "partial": used.partial}
    )
    hold_to_budget(tx, agent)


def hold_to_budget(tx: Transaction, agent: AgentRecord) -> None:
    """Interrupt the runs of an agent that is over its budget.

    They then fail as any run over budget does: when they are about to start again.
    """
    if over_budget(tx, [agent]):
        interrupt_runs_of(tx, agent)


def over_budget(tx: Transaction, agents: Iterable[AgentRecord]) -> set[str]:
    return {
        agent.id
        for agent in agents
        if agent.daily_token_budget and spent_today(tx, agent) >= agent.daily_token_budget
    }


def spent_today(tx: Transaction, agent: AgentRecord) -> int:
    return spent(tx, usage.c.agent_id == agent.id, usage.c.day == today_for(tx, agent.owner_id))


def spent(tx: Transaction, *which: ColumnElement[bool]) -> int:
    return int(tx.scalar(select(func.sum(usage.c.input + usage.c.output)).where(*which)) or 0)


def today_for(tx: Transaction, person_id: str) -> date:
    return tx.now.astimezone(ZoneInfo(access_member(tx, person_id).timezone)).date()
