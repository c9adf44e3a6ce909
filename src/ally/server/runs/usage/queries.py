"""Summing token use and its cost."""

from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Integer, Select, and_, case, cast, func, select

from ally.protocol.usage import Cost, Tokens, Used
from ally.server.core.transaction import Transaction
from ally.server.people.queries import access_member
from ally.server.runs.tables import runs
from ally.server.runs.usage.tables import prices, usage

TOKENS = usage.c.input + usage.c.output
_FRESH = usage.c.input - usage.c.cached - usage.c.cache_write
_AT_OWN_PRICE = (
    case((_FRESH > 0, _FRESH), else_=0) * prices.c.input
    + usage.c.cached * prices.c.cached
    + usage.c.cache_write * prices.c.cache_write
    + usage.c.output * prices.c.output
) / 1_000_000
USD = func.coalesce(_AT_OWN_PRICE, usage.c.list_usd)  # Null where there is no price.
_PRICED = usage.join(runs, runs.c.id == usage.c.run_id).outerjoin(
    prices, and_(prices.c.workspace_id == runs.c.workspace_id, prices.c.model == usage.c.model)
)
_SUMS = (
    *(func.sum(usage.c[name]).label(name) for name in ("input", "cached", "output")),
    func.max(cast(usage.c.partial, Integer)).label("partial"),
    func.sum(USD).label("usd"),
    func.sum(case((USD.is_(None), TOKENS), else_=0)).label("unpriced"),
)


def total_used(tx: Transaction, *which: ColumnElement[bool]) -> Used:
    """Sum the use that matches. The conditions may be on `runs` too."""
    return Used.model_validate(read_sums(tx, summed().where(*which))[0])


def used_today(tx: Transaction, agent_id: str, owner_id: str) -> Used:
    return total_used(tx, usage.c.agent_id == agent_id, usage.c.day == today_for(tx, owner_id))


def unpriced_models(tx: Transaction, *which: ColumnElement[bool]) -> list[str]:
    query = select(usage.c.model).select_from(_PRICED).where(*which, USD.is_(None), TOKENS > 0)
    return tx.scalars(query.distinct().order_by(usage.c.model))


def summed(*keys: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    return select(*keys, *_SUMS).select_from(_PRICED).group_by(*keys)


def read_sums(tx: Transaction, query: Select[*tuple[Any, ...]]) -> list[dict[str, Any]]:
    """The rows of a `summed` query, each with its `tokens` and its `cost`."""
    rows: list[dict[str, Any]] = tx.all(dict, query)
    return [row | {"tokens": _tokens_in(row), "cost": _cost_in(row)} for row in rows]


def today_for(tx: Transaction, person_id: str) -> date:
    return tx.now.astimezone(ZoneInfo(access_member(tx, person_id).timezone)).date()


def _tokens_in(row: dict[str, Any]) -> Tokens:
    return Tokens(**{name: row[name] or 0 for name in Tokens.model_fields})


def _cost_in(row: dict[str, Any]) -> Cost:
    unpriced = row["unpriced"] or 0
    usd = None if row["usd"] is None and unpriced else round(row["usd"] or 0, 8)
    return Cost(estimated_usd=usd, unpriced_tokens=unpriced)
