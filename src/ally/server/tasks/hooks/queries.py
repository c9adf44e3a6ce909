"""Reading hooks and their deliveries."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, select

from ally.protocol.base import Page
from ally.protocol.hooks import Hook, HookDelivery, HookDeliveryDetail
from ally.protocol.schedules import ScheduleFilter
from ally.server.core.errors import NotFound
from ally.server.core.ids import Secret
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.hooks.tables import DeliveryRecord, HookRecord, bodies, deliveries, hooks
from ally.server.tasks.triggers.access import check_may_manage, select_listed, select_readable
from ally.server.tasks.triggers.firings import results_of


def access_hook(tx: Transaction, actor: Actor, hook_id: str) -> HookRecord:
    hook = tx.find(HookRecord, select_readable(tx, actor, hooks).where(hooks.c.id == hook_id))
    if hook is None:
        raise NotFound("hook")
    return hook


def access_by_secret(tx: Transaction, secret: Secret) -> HookRecord:
    if (hook := tx.lookup(HookRecord, hooks, digest=secret.digest)) is None:
        raise NotFound("hook")
    return hook


def access_delivery(tx: Transaction, hook: HookRecord, delivery_id: str) -> DeliveryRecord:
    if (found := tx.lookup(DeliveryRecord, deliveries, id=delivery_id, hook_id=hook.id)) is None:
        raise NotFound("delivery")
    return found


def get_hook(tx: Transaction, actor: Actor, hook_id: str) -> Hook:
    return show_hook(access_hook(tx, actor, hook_id))


def list_hooks(tx: Transaction, actor: Actor, asked: ScheduleFilter) -> Page[Hook]:
    size = page_size(tx, asked.limit)
    newest = select_listed(tx, actor, hooks, asked).limit(size + 1)
    page, has_more = split_page(tx.all(HookRecord, newest), size)
    return Page(items=[show_hook(hook) for hook in page], has_more=has_more)


def list_deliveries(
    tx: Transaction, actor: Actor, hook_id: str, before: str | None, limit: int | None
) -> Page[HookDelivery]:
    hook, size = access_hook(tx, actor, hook_id), page_size(tx, limit)
    newest = select(deliveries).filter_by(hook_id=hook.id).order_by(deliveries.c.id.desc())
    if before:
        newest = newest.where(deliveries.c.id < before)
    page, has_more = split_page(tx.all(DeliveryRecord, newest.limit(size + 1)), size)
    return Page(items=show_deliveries(tx, actor, page), has_more=has_more)


def get_delivery(
    tx: Transaction, actor: Actor, hook_id: str, delivery_id: str
) -> HookDeliveryDetail:
    """Give a delivery with its body, to those who manage its hook."""
    hook = access_hook(tx, actor, hook_id)
    check_may_manage(tx, actor, hook)
    [shown] = show_deliveries(tx, actor, [access_delivery(tx, hook, delivery_id)])
    return HookDeliveryDetail(**dict(shown), body=find_body(tx, shown.id))


def find_body(tx: Transaction, delivery_id: str) -> str | None:
    text: str | None = tx.scalar(select(bodies.c.text).filter_by(id=delivery_id))
    return text


def deliveries_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[DeliveryRecord]:
    """List the deliveries that match, oldest first, with no access check."""
    return tx.all(DeliveryRecord, select(deliveries).where(*conditions).order_by(deliveries.c.id))


def hooks_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[HookRecord]:
    """List the hooks that match, with no access check."""
    query = select(hooks).where(hooks.c.workspace_id == tx.workspace_id, *conditions)
    return tx.all(HookRecord, query.order_by(hooks.c.id))


def show_hook(hook: HookRecord) -> Hook:
    return Hook.model_validate(hook, from_attributes=True)


def show_deliveries(
    tx: Transaction, actor: Actor, found: Sequence[DeliveryRecord]
) -> list[HookDelivery]:
    results = results_of(tx, actor, (each.run_id for each in found))
    return [HookDelivery.model_validate(vars(each) | results[each.run_id]) for each in found]
