"""Taking a delivery, and replaying one. It is stored before its sender gets an answer."""

from sqlalchemy import func, select

from ally.protocol.hooks import DeliveryOutcome, HookDelivery, HookReceipt
from ally.protocol.schedules import ScheduleState
from ally.server.core.errors import Conflict, RateLimited
from ally.server.core.ids import Secret, new_id
from ally.server.core.phrases import Phrase
from ally.server.core.settings import MINUTE
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.tasks.hooks.arrival import Arrival
from ally.server.tasks.hooks.filters import find_mismatch
from ally.server.tasks.hooks.fire import fire_for_waiting
from ally.server.tasks.hooks.queries import (
    access_by_secret,
    access_delivery,
    find_body,
    show_deliveries,
)
from ally.server.tasks.hooks.quoting import quoted_size, shortened
from ally.server.tasks.hooks.record import change_hook_row, waits_for
from ally.server.tasks.hooks.register import access_to_manage
from ally.server.tasks.hooks.tables import DeliveryRecord, HookRecord, bodies, deliveries
from ally.server.tasks.triggers.access import check_still_allowed

_UNSIGNED = Phrase("Its signature is missing, wrong or too old.", "它的签名缺失、有误或已过期。")


def take_delivery(
    tx: Transaction, secret: Secret, arrival: Arrival, *, signed: bool
) -> HookReceipt:
    hook = access_by_secret(tx, secret)
    outcome, explanation = _judge(tx, hook, arrival, signed=signed)
    delivery = _record(tx, hook, arrival, outcome, explanation)
    return HookReceipt(id=delivery.id, outcome=delivery.outcome)


def replay_delivery(tx: Transaction, actor: Actor, hook_id: str, delivery_id: str) -> HookDelivery:
    """Deliver a body again, whatever its id and the filter say."""
    hook = access_to_manage(tx, actor, hook_id)
    first = access_delivery(tx, hook, delivery_id)
    if (text := find_body(tx, first.id)) is None:
        raise Conflict("not_replayable", "That delivery's body is not kept. Have it sent again.")
    if hook.state is not ScheduleState.ACTIVE:
        raise Conflict("hook_paused", "That hook is paused or stopped. Resume it first.")
    check_still_allowed(tx, hook)
    again = Arrival(None, first.event, first.size, text)
    delivery = _record(tx, hook, again, DeliveryOutcome.WAITING, replay_of_id=first.id)
    return show_deliveries(tx, actor, [delivery])[0]


def _judge(
    tx: Transaction, hook: HookRecord, arrival: Arrival, *, signed: bool
) -> tuple[DeliveryOutcome, str]:
    language = access_member(tx, hook.author_id).language
    if not signed:
        return DeliveryOutcome.REJECTED, _UNSIGNED.say(language)
    if _is_repeat(tx, hook, arrival):
        return DeliveryOutcome.DUPLICATE, ""
    if mismatch := find_mismatch(hook.filter, arrival.event, arrival.text):
        sentence, path = mismatch
        return DeliveryOutcome.FILTERED, sentence.say(language, path=path)
    active = hook.state is ScheduleState.ACTIVE
    return DeliveryOutcome.WAITING if active else DeliveryOutcome.SKIPPED, ""


def _is_repeat(tx: Transaction, hook: HookRecord, arrival: Arrival) -> bool:
    """Whether an earlier delivery had this id. One without a good signature uses up no id."""
    same = select(deliveries.c.id).filter_by(hook_id=hook.id, key=arrival.key)
    accepted = deliveries.c.outcome != DeliveryOutcome.REJECTED
    return arrival.key is not None and tx.exists(same.where(accepted))


def _record(
    tx: Transaction,
    hook: HookRecord,
    arrival: Arrival,
    outcome: DeliveryOutcome,
    explanation: str = "",
    *,
    replay_of_id: str | None = None,
) -> DeliveryRecord:
    """Store a delivery, fire the hook if it is to wait, and return it as it then is."""
    if outcome is DeliveryOutcome.WAITING:
        _check_room(tx, hook)
    given = shortened(arrival.text)
    delivery = DeliveryRecord(
        id=new_id("dlv"),
        hook_id=hook.id,
        received_at=tx.now,
        key=arrival.key,
        event=arrival.event,
        size=arrival.size,
        quoted_size=quoted_size(given),
        shortened=given != arrival.text,
        replay_of_id=replay_of_id,
        outcome=outcome,
        explanation=explanation,
        replayable=outcome not in (DeliveryOutcome.REJECTED, DeliveryOutcome.DUPLICATE),
    )
    tx.add(deliveries, delivery)
    if delivery.replayable:
        tx.insert(bodies, {"id": delivery.id, "text": arrival.text})
    hook = change_hook_row(tx, hook, last_delivery_at=tx.now)
    if outcome is DeliveryOutcome.WAITING:
        fire_for_waiting(tx, hook)
    return tx.load(DeliveryRecord, deliveries, delivery.id)


def _check_room(tx: Transaction, hook: HookRecord) -> None:
    if tx.scalar(select(func.count()).where(waits_for(hook))) >= tx.settings.max_waiting_deliveries:
        raise RateLimited(MINUTE)
