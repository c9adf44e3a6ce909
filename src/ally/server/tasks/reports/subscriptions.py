"""Turning a daily or weekly report on and off, and sending those that are due."""

from datetime import datetime
from typing import Any

from sqlalchemy import Select, select

from ally.protocol.base import Page
from ally.protocol.reports import NewSubscription, Period, Subscription
from ally.protocol.schedules import When
from ally.server.agents.machines.projects import access_own_project
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import agents
from ally.server.chat.conversations.access import access_conversation, check_writable, readable
from ally.server.chat.conversations.create import open_dm
from ally.server.chat.conversations.tables import conversations
from ally.server.chat.messages.store import post_notice
from ally.server.core.errors import Conflict, Invalid, NotFound, Refused
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member, actor_for_person
from ally.server.people.tables import members
from ally.server.tasks.reports.compose import SPANS, compose
from ally.server.tasks.reports.subjects import channel_subject, project_subject
from ally.server.tasks.reports.tables import SubscriptionRecord, subscriptions
from ally.server.tasks.schedules.rewind import EARLY_SECONDS
from ally.server.tasks.schedules.timing import times_after

REPORT = "report"


def subscribe(tx: Transaction, actor: Actor, new: NewSubscription) -> Subscription:
    """Turn a report on. It replaces one with the same subject and period."""
    place = access_conversation(tx, actor, new.conversation_id or _dm_about(tx, actor, new))
    check_writable(tx, actor, place)
    if not place.is_top_level:
        raise Invalid("not_a_channel", "A report is about a channel, a DM or a project.")
    key: dict[str, Any] = {
        "conversation_id": place.id,
        "project_id": new.project_id,
        "period": new.period,
    }
    tx.execute(subscriptions.delete().filter_by(**key))
    zone = access_member(tx, actor.member_id).timezone
    subscription = SubscriptionRecord(
        id=new_id("rep"),
        workspace_id=tx.workspace_id,
        person_id=actor.member_id,
        timezone=zone,
        since=tx.now - SPANS[new.period],
        next_run_at=_next(tx, new, zone),
        **vars(new) | key,
    )
    return Subscription.model_validate(vars(tx.add(subscriptions, subscription)))


def unsubscribe(tx: Transaction, actor: Actor, subscription_id: str) -> None:
    """Turn a report off. Anyone who gets it may."""
    found = _select_readable(tx, actor).where(subscriptions.c.id == subscription_id)
    if tx.find(SubscriptionRecord, found) is None:
        raise NotFound("report")
    tx.execute(subscriptions.delete().filter_by(id=subscription_id))


def list_subscriptions(tx: Transaction, actor: Actor) -> Page[Subscription]:
    found = tx.all(SubscriptionRecord, _select_readable(tx, actor).order_by(subscriptions.c.id))
    return Page(items=[Subscription.model_validate(vars(each)) for each in found])


def due_reports(tx: Transaction) -> list[SubscriptionRecord]:
    own = select(subscriptions).filter_by(workspace_id=tx.workspace_id)
    return tx.all(SubscriptionRecord, own.where(subscriptions.c.next_run_at <= tx.now))


def send_report(tx: Transaction, due: SubscriptionRecord) -> None:
    """Post a report that is due, and schedule the next.

    After downtime one report covers it all. The subscription ends if its person can no longer post
    it.
    """
    try:
        _send(tx, actor_for_person(tx, due.person_id), due)
    except Refused:
        tx.execute(subscriptions.delete().filter_by(id=due.id))
    else:
        put_off_report(tx, tx.change(subscriptions, due, since=tx.now))


def put_off_report(tx: Transaction, due: SubscriptionRecord) -> None:
    tx.change(subscriptions, due, next_run_at=_next(tx, due, due.timezone))


def rewind_reports(tx: Transaction) -> None:
    """After the clock was set back, have each report wait for its next real time."""
    for each in tx.matching(SubscriptionRecord, subscriptions, workspace_id=tx.workspace_id):
        if not tx.now < each.since <= tx.later(EARLY_SECONDS):  # Or it has only just been sent.
            due = min(each.next_run_at, _next(tx, each, each.timezone))
            tx.change(subscriptions, each, since=min(each.since, tx.now), next_run_at=due)


def _send(tx: Transaction, person: Actor, due: SubscriptionRecord) -> None:
    place = access_conversation(tx, person, due.conversation_id)
    check_writable(tx, person, place)
    subject = (
        project_subject(tx, person, due.project_id)
        if due.project_id
        else channel_subject(tx, person, place.id)
    )
    if text := compose(tx, person, subject, due.period, due.since).text:
        post_notice(tx, place, REPORT, text)


def _dm_about(tx: Transaction, actor: Actor, new: NewSubscription) -> str:
    project = access_own_project(tx, actor, new.project_id or "")
    for agent in agents_where(tx, agents.c.project_id == project.id, members.c.active):
        return open_dm(tx, actor, [agent.id]).id
    raise Conflict("no_agent", "A project's report comes in the DM with its agent. Add one first.")


def _next(tx: Transaction, asked: NewSubscription | SubscriptionRecord, zone: str) -> datetime:
    weekday = asked.weekday if asked.period is Period.WEEKLY else "*"
    return next(times_after(When(cron=f"0 {asked.hour} * * {weekday}", timezone=zone), tx.now))


def _select_readable(tx: Transaction, actor: Actor) -> Select[*tuple[object, ...]]:
    return select(subscriptions).join(conversations).where(readable(tx, actor))
