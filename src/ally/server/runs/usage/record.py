"""Recording the tokens that an attempt has used."""

from collections import defaultdict
from typing import Any

from sqlalchemy import select

from ally.protocol.link.updates import ModelTokens, TokensUsed
from ally.protocol.usage import UNKNOWN_MODEL
from ally.server.agents.queries import access_agent
from ally.server.core.transaction import Transaction
from ally.server.runs.tables import AttemptRecord, RunRecord
from ally.server.runs.usage.budget import hold_to_budget
from ally.server.runs.usage.list_prices import list_cost
from ally.server.runs.usage.queries import today_for
from ally.server.runs.usage.tables import COUNTS, usage
from ally.server.runs.workdirs import task_of


def record_usage(tx: Transaction, run: RunRecord, attempt: AttemptRecord, used: TokensUsed) -> None:
    """Record an attempt's totals. What its earlier days have not been charged goes to today."""
    agent = access_agent(tx, run.agent_id)
    today, by_model = today_for(tx, agent.owner_id), _by_model(used)
    rows: list[dict[str, Any]] = tx.all(dict, select(usage).filter_by(attempt_id=attempt.id))
    # An engine may name a model otherwise in its final figures, which then cover the earlier ones.
    earlier = [row for row in rows if row["day"] != today and row["model"] in by_model]
    mine = usage.c.attempt_id == attempt.id
    tx.execute(usage.delete().where(mine, (usage.c.day == today) | usage.c.model.not_in(by_model)))
    common = {
        "attempt_id": attempt.id,
        "day": today,
        "run_id": run.id,
        "agent_id": agent.id,
        "asker_id": run.originator_id,
        # A run that has closed or given away its task still did that task's work.
        "task_id": task_of(run) or next((row["task_id"] for row in rows), None),
        "partial": used.partial,
    }
    for model, parts in by_model.items():
        charged = [row for row in earlier if row["model"] == model]
        tx.insert(usage, common | {"model": model} | _not_yet_charged(tx, parts, charged))
    hold_to_budget(tx, agent)


def _by_model(used: TokensUsed) -> dict[str, list[ModelTokens]]:
    rest = {
        name: max(0, getattr(used, name) - sum(getattr(each, name) for each in used.models))
        for name in ("input", "cached", "output")
    }
    unknown = [ModelTokens(model=UNKNOWN_MODEL, **rest)]
    by_model = defaultdict(list)
    for each in used.models + (unknown if any(rest.values()) or not used.models else []):
        by_model[each.model].append(each)
    return by_model


def _not_yet_charged(
    tx: Transaction, parts: list[ModelTokens], charged: list[dict[str, Any]]
) -> dict[str, float | None]:
    totals: dict[str, float] = {name: sum(getattr(p, name) for p in parts) for name in COUNTS}
    costs = [list_cost(each, tx.now) for each in parts]
    if None not in costs:
        totals["list_usd"] = sum(filter(None, costs))
    return {
        name: max(0, total - sum(row[name] or 0 for row in charged))
        for name, total in totals.items()
    }
