"""The one way in which a hook changes, and what that means for the deliveries that wait."""

from datetime import datetime
from typing import Literal, TypedDict, Unpack

from sqlalchemy import ColumnElement, and_

from ally.protocol.events import HookEvent
from ally.protocol.hooks import DeliveryOutcome, HookFilter, Signature
from ally.protocol.inbox import InboxKind
from ally.protocol.schedules import Brief, ScheduleState
from ally.server.core.events.log import Audience, append_event
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Lineage
from ally.server.tasks.hooks.queries import show_hook
from ally.server.tasks.hooks.tables import HookRecord, deliveries, hooks
from ally.server.tasks.triggers.firings import drop_waiting
from ally.server.tasks.triggers.halting import Halting


class HookChanges(TypedDict, total=False):
    """What can change in a hook's row."""

    brief: Brief
    lineage: Lineage
    state: ScheduleState
    failures: int
    digest: str | None
    opens_task: bool
    signature: Signature | None
    signing_secret: str | None
    filter: HookFilter
    trusted: bool
    last_delivery_at: datetime


def add_hook(tx: Transaction, hook: HookRecord) -> HookRecord:
    return _announce(tx, "hook.created", tx.add(hooks, hook))


def change_hook_row(
    tx: Transaction, hook: HookRecord, **changes: Unpack[HookChanges]
) -> HookRecord:
    """Change a hook.

    A run that has not begun gives its deliveries back if its orders are out of date. They then
    wait for the next, or are skipped if the hook is no longer active.
    """
    changed = tx.change(hooks, hook, **changes)
    if _orders(changed) != _orders(hook):
        dropped = deliveries.c.run_id.in_([run.id for run in drop_waiting(tx, hook)])
        tx.execute(deliveries.update().where(dropped), outcome=DeliveryOutcome.WAITING, run_id=None)
        if changed.state is not ScheduleState.ACTIVE:
            tx.execute(deliveries.update().where(waits_for(hook)), outcome=DeliveryOutcome.SKIPPED)
    return _announce(tx, "hook.updated", changed)


def waits_for(hook: HookRecord) -> ColumnElement[bool]:
    """The condition on `deliveries` that they wait for this hook's next run."""
    return and_(deliveries.c.hook_id == hook.id, deliveries.c.outcome == DeliveryOutcome.WAITING)


HALTING = Halting[HookRecord](
    InboxKind.HOOK_HALTED,
    set_failures=lambda tx, hook, failures: change_hook_row(tx, hook, failures=failures),
    set_halted=lambda tx, hook, state: change_hook_row(tx, hook, state=state),
)


def _orders(hook: HookRecord) -> tuple[object, ...]:
    return hook.state, hook.brief, hook.trusted, hook.opens_task


def _announce(
    tx: Transaction, kind: Literal["hook.created", "hook.updated"], hook: HookRecord
) -> HookRecord:
    append_event(tx, HookEvent(type=kind, data=show_hook(hook)), Audience(hook.home_id))
    return hook
