"""Pruning old deliveries. One that waits, or whose run is live, stays."""

from datetime import datetime

from sqlalchemy import Select, func, select

from ally.protocol.hooks import DeliveryOutcome
from ally.server.core.transaction import Transaction
from ally.server.runs.tables import LIVE, runs
from ally.server.tasks.hooks.tables import bodies, deliveries, hooks
from ally.server.tasks.tables import CLOSED, tasks


def prune_deliveries(tx: Transaction, before: datetime, most: int) -> int:
    # By its delivery an open task is found, when its hook's trust ends.
    is_open = (
        select(tasks.c.id).filter_by(id=deliveries.c.task_id).where(tasks.c.status.not_in(CLOSED))
    )
    needless = _select_settled(tx).where(~(hooks.c.trusted & is_open.exists()))
    old = tx.scalars(needless.where(deliveries.c.received_at < before).limit(most))
    tx.execute(bodies.delete().where(bodies.c.id.in_(old)))
    return tx.execute(deliveries.delete().where(deliveries.c.id.in_(old)))


def prune_bodies(tx: Transaction, most: int) -> int:
    """Delete bodies beyond each hook's newest, so that a busy sender cannot fill the disk."""
    place = func.row_number().over(
        partition_by=deliveries.c.hook_id, order_by=deliveries.c.id.desc()
    )
    kept = _select_settled(tx).where(deliveries.c.replayable).add_columns(place.label("place"))
    ranked = kept.subquery()
    beyond = select(ranked.c.id).where(ranked.c.place > tx.settings.keep_delivery_bodies)
    old = tx.scalars(beyond.limit(most))
    tx.execute(deliveries.update().where(deliveries.c.id.in_(old)), replayable=False)
    return tx.execute(bodies.delete().where(bodies.c.id.in_(old)))


def _select_settled(tx: Transaction) -> Select[str]:
    live = select(runs.c.id).where(runs.c.id == deliveries.c.run_id, runs.c.state.in_(LIVE))
    ours = select(deliveries.c.id).join(hooks).where(hooks.c.workspace_id == tx.workspace_id)
    return ours.where(deliveries.c.outcome != DeliveryOutcome.WAITING, ~live.exists())
