"""Holding an agent to its daily budgets."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement

from ally.protocol.runs import Failure
from ally.protocol.usage import Cost
from ally.server.agents.tables import AgentRecord
from ally.server.core.phrases import as_text
from ally.server.core.transaction import Transaction
from ally.server.runs import end
from ally.server.runs.end import RunEnding
from ally.server.runs.stop import interrupt_runs_of
from ally.server.runs.usage.queries import today_for, total_used, unpriced_models
from ally.server.runs.usage.tables import usage


def hold_to_budget(tx: Transaction, agent: AgentRecord) -> None:
    """Interrupt the runs of an agent that is over its budget.

    They then fail as any run over budget does: when they are about to start again.
    """
    if stop_for_budget(tx, agent):
        interrupt_runs_of(tx, agent)


def over_budget(tx: Transaction, agents: Iterable[AgentRecord]) -> set[str]:
    """Those that have spent it. One that lacks a price is woken, so that its run can say so."""
    stops = ((agent.id, stop_for_budget(tx, agent)) for agent in agents)
    return {key for key, stop in stops if stop and stop.failure is Failure.BUDGET_EXHAUSTED}


def stop_for_budget(tx: Transaction, agent: AgentRecord) -> RunEnding | None:
    """How a run of this agent ends today, if its budgets allow no more."""
    tokens, usd = agent.daily_token_budget, agent.daily_cost_budget
    if not (tokens or usd):
        return None
    todays = (usage.c.agent_id == agent.id) & (usage.c.day == today_for(tx, agent.owner_id))
    used = total_used(tx, todays)
    if (tokens and used.tokens.total >= tokens) or (usd and reaches(used.cost, usd)):
        return end.failed(Failure.BUDGET_EXHAUSTED)
    return stop_for_lack_of_price(tx, used.cost, todays) if usd else None


def reaches(cost: Cost, budget: float) -> bool:
    return (cost.estimated_usd or 0) >= budget


def stop_for_lack_of_price(
    tx: Transaction, cost: Cost, which: ColumnElement[bool]
) -> RunEnding | None:
    """A budget in money would never be reached by tokens that have no price."""
    if not cost.unpriced_tokens:
        return None
    return end.failed(Failure.PRICE_UNKNOWN, why=as_text(", ".join(unpriced_models(tx, which))))
