"""Mending what was timed by a clock that ran ahead, once it has been set back."""

from typing import Any

from sqlalchemy import ColumnElement, Select, Table, select

from ally.protocol.members import LinkPurpose
from ally.protocol.runs import RunState
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.machines.tables import MachineRecord, machines
from ally.server.chat.conversations.tables import conversations
from ally.server.core.settings import MINUTE
from ally.server.core.transaction import Transaction
from ally.server.dispatch.presence import close_link
from ally.server.integrations.bridges.accounts import CODE_SECONDS
from ally.server.integrations.bridges.tables import bridges, link_codes
from ally.server.integrations.push.tables import push_subscriptions
from ally.server.people.sign_in.terminals import TERMINAL_SECONDS
from ally.server.people.sso.attempts import ATTEMPT_SECONDS
from ally.server.people.tables import links, members, sso_attempts, terminal_sign_ins
from ally.server.runs.routing.tables import targets
from ally.server.runs.tables import approvals, attempts, runs
from ally.server.tasks.previews.tables import previews, visits
from ally.server.tasks.reports.subscriptions import rewind_reports
from ally.server.tasks.schedules.rewind import rewind_schedules


def follow_clock_back(tx: Transaction) -> None:
    rewind_schedules(tx)
    rewind_reports(tx)
    _shorten_waits(tx)
    _shorten_lifetimes(tx)
    _renew_links(tx)


def _shorten_waits(tx: Transaction) -> None:
    settings, on_our_runs = tx.settings, _ours(tx, runs)
    waiting = runs.c.state.in_((RunState.QUEUED, RunState.WAITING_FOR_QUOTA))
    our_runs = runs.c.workspace_id == tx.workspace_id
    longest_queued = max(settings.wake_seconds, settings.catch_up_seconds)
    _cap(tx, runs.c.expires_at, longest_queued, our_runs, waiting)
    # If a quota has not been reset by then, the provider says again when it will be.
    _cap(tx, runs.c.not_before, max(MINUTE, settings.planner_delay_seconds), our_runs, waiting)
    open_ones = attempts.c.open, attempts.c.run_id.in_(on_our_runs)
    _cap(tx, attempts.c.lease_until, settings.lease_seconds, *open_ones)
    pending = approvals.c.pending, approvals.c.run_id.in_(on_our_runs)
    _cap(tx, approvals.c.expires_at, settings.overdue_approval_seconds, *pending)
    fresh = approvals.c.notice_id.is_(None)
    _cap(tx, approvals.c.expires_at, settings.approval_seconds, *pending, fresh)
    our_bridges = bridges.c.workspace_id == tx.workspace_id
    _cap(tx, bridges.c.held_until, settings.bridge_lease_seconds, our_bridges)
    _cap(tx, bridges.c.caught_up_at, 0, our_bridges)
    our_browsers = push_subscriptions.c.workspace_id == tx.workspace_id
    _cap(tx, push_subscriptions.c.not_before, 0, our_browsers)


def _shorten_lifetimes(tx: Transaction) -> None:
    settings, people = tx.settings, _ours(tx, members)
    our_links, invites = links.c.member_id.in_(people), links.c.purpose == LinkPurpose.INVITE
    _cap(tx, links.c.expires_at, settings.invite_seconds, our_links, invites)
    _cap(tx, links.c.expires_at, settings.sign_in_link_seconds, our_links, ~invites)
    _cap(tx, link_codes.c.expires_at, CODE_SECONDS, link_codes.c.person_id.in_(people))
    for table, seconds in ((sso_attempts, ATTEMPT_SECONDS), (terminal_sign_ins, TERMINAL_SECONDS)):
        _cap(tx, table.c.expires_at, seconds, table.c.workspace_id == tx.workspace_id)
    our_targets = targets.c.task_id.in_(_ours(tx, conversations))
    _cap(tx, targets.c.expires_at, settings.target_idle_seconds, our_targets)
    our_previews = previews.c.machine_id.in_(_ours(tx, machines))
    _cap(tx, previews.c.expires_at, settings.preview_seconds, our_previews)
    our_visits = visits.c.preview_id.in_(select(previews.c.id).where(our_previews))
    _cap(tx, visits.c.expires_at, settings.preview_seconds, our_visits)
    _cap(tx, visits.c.expires_at, settings.preview_link_seconds, our_visits, ~visits.c.opened)


def _renew_links(tx: Transaction) -> None:
    """Have daemons connect again: each checks capabilities by the time that it was greeted with."""
    for machine in tx.matching(MachineRecord, machines, workspace_id=tx.workspace_id):
        if machine.link_id:
            close_link(tx, machine)
            alert_machine(tx, machine.id)


def _cap(
    tx: Transaction, deadline: ColumnElement[Any], seconds: float, *rows: ColumnElement[bool]
) -> None:
    """Bring a deadline forward to the latest that it could have been set to just now."""
    latest = tx.later(seconds)
    tx.execute(deadline.table.update().where(deadline > latest, *rows).values({deadline: latest}))


def _ours(tx: Transaction, table: Table) -> Select[Any]:
    return select(table.c.id).where(table.c.workspace_id == tx.workspace_id)
