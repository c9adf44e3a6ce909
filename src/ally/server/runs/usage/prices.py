"""The prices that an admin sets in place of list prices."""

from sqlalchemy import select

from ally.protocol.audit import Audited
from ally.protocol.base import Page
from ally.protocol.usage import NewPrice, Price
from ally.server.core.errors import NotFound
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, require_admin
from ally.server.people.audit import audit
from ally.server.runs.usage.tables import prices


def list_prices(tx: Transaction, actor: Actor) -> Page[Price]:
    own = select(prices).filter_by(workspace_id=tx.workspace_id).order_by(prices.c.model)
    return Page(items=[Price.model_validate(row, from_attributes=True) for row in tx.rows(own)])


def set_price(tx: Transaction, actor: Actor, new: NewPrice) -> Price:
    """Price a model's use, past and future."""
    require_admin(actor)
    unsaid = dict.fromkeys(("cached", "cache_write"), new.input)
    price = Price.model_validate(unsaid | new.model_dump(exclude_none=True))
    tx.execute(prices.delete().filter_by(workspace_id=tx.workspace_id, model=price.model))
    tx.insert(prices, price.model_dump() | {"workspace_id": tx.workspace_id})
    audit(tx, actor.member_id, Audited.PRICE_CHANGED, tx.workspace_id, **price.model_dump())
    return price


def clear_price(tx: Transaction, actor: Actor, model: str) -> None:
    """Put a model back on its list price, if it has one."""
    require_admin(actor)
    key = {"workspace_id": tx.workspace_id, "model": model}
    if not tx.exists(select(prices).filter_by(**key)):
        raise NotFound("price")
    tx.execute(prices.delete().filter_by(**key))
    audit(tx, actor.member_id, Audited.PRICE_CHANGED, tx.workspace_id, model=model)
