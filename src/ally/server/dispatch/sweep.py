"""The sweep, which acts on deadlines: of leases, approvals, quotas, wakes, schedules, reports."""

import asyncio
from datetime import datetime, timedelta
from functools import partial
from typing import NoReturn

import structlog
from sqlalchemy import ColumnElement, Connection, and_, func, select, union

from ally.protocol.runs import Purpose, RunState
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.queries import access_agent
from ally.server.core.database import Database
from ally.server.core.events.tables import events
from ally.server.core.facts import ClockSetBack
from ally.server.core.transaction import Transaction
from ally.server.dispatch.containment import fail_run_on_error, undo_on_error
from ally.server.people.queries import workspace_ids
from ally.server.runs import end
from ally.server.runs.approvals import approvals_where
from ally.server.runs.attempts import open_attempts
from ally.server.runs.end import end_run
from ally.server.runs.overdue import time_out_approval
from ally.server.runs.queries import load_run, runs_where
from ally.server.runs.states import requeue_run
from ally.server.runs.stop import interrupt_run
from ally.server.runs.tables import EXECUTING, RunRecord, approvals, attempts, runs
from ally.server.tasks.reports.subscriptions import due_reports, put_off_report, send_report
from ally.server.tasks.reports.tables import subscriptions
from ally.server.tasks.schedules.fire import fire_when_due, is_due, miss_firing
from ally.server.tasks.schedules.queries import schedules_where
from ally.server.tasks.schedules.record import HALTING
from ally.server.tasks.schedules.tables import schedules

log = structlog.get_logger(__name__)

SMALL_SETBACK = timedelta(minutes=1)


async def sweep_for_ever(database: Database) -> NoReturn:
    await _recall_latest_time(database)
    while True:
        await asyncio.sleep(database.settings.sweep_seconds)
        try:
            await sweep(database)
        except Exception:
            log.exception("the sweep failed, and will be tried again")


async def sweep(database: Database) -> None:
    now = database.clock()
    if database.latest_time > now + SMALL_SETBACK:
        await _follow_clock_back(database, now)
    for workspace_id in await database.read_all_workspaces(
        lambda connection: _overdue(connection, now)
    ):
        try:
            await database.write(workspace_id, _handle_deadlines)
        except Exception:
            log.exception("a workspace's sweep failed", workspace_id=workspace_id)


async def _recall_latest_time(database: Database) -> None:
    """Find when the database was last written to: the clock may have been set back since."""
    try:
        for column in (events.c.created_at, subscriptions.c.since):
            latest = partial(Connection.scalar, statement=select(func.max(column)))
            if found := await database.read_all_workspaces(latest):
                database.latest_time = max(database.latest_time, found)
    except Exception:
        log.exception("the time of the last write cannot be read")


async def _follow_clock_back(database: Database, now: datetime) -> None:
    log.warning("the clock was set back", was=database.latest_time.isoformat())
    for workspace_id in await database.read_all_workspaces(workspace_ids):
        await database.write(workspace_id, lambda tx: tx.record(ClockSetBack()))
    database.latest_time = now


def _handle_deadlines(tx: Transaction) -> None:
    # The attempt stays open: a result that it finished offline is still welcome, and only its
    # daemon can say that its processes are gone.
    for attempt in open_attempts(tx, _lapsed(tx.now)):
        with fail_run_on_error(tx, run := load_run(tx, attempt.run_id)):
            interrupt_run(tx, run)
    for approval in approvals_where(tx, _unanswered(tx.now)):
        with fail_run_on_error(tx, load_run(tx, approval.run_id)):
            time_out_approval(tx, approval)
    for schedule in schedules_where(tx, is_due(tx.now)):
        pause = partial(HALTING.pause_on_error, tx, schedule)
        with undo_on_error(tx, pause, schedule_id=schedule.id):
            fire_when_due(tx, schedule)
    for report in due_reports(tx):
        with undo_on_error(tx, partial(put_off_report, tx, report), report_id=report.id):
            send_report(tx, report)
    for run in runs_where(tx, _expired(tx.now)):
        with fail_run_on_error(tx, run):
            _expire(tx, run)
    for run in runs_where(tx, _due(tx.now)):
        with fail_run_on_error(tx, run):
            requeue_run(tx, run)


def _expire(tx: Transaction, run: RunRecord) -> None:
    """Deal with a run that has been queued for too long."""
    if run.purpose is not Purpose.FIRING or run.started_at:
        end_run(tx, run.id, end.EXPIRED)
    elif (agent := access_agent(tx, run.agent_id)).online and not agent.paused:
        # A firing that only waits its turn is not missed, unless its machine goes away too.
        tx.change(runs, run, expires_at=tx.later(tx.settings.catch_up_seconds))
        alert_machine(tx, run.machine_id)
    else:
        miss_firing(tx, run)


def _overdue(connection: Connection, now: datetime) -> list[str]:
    workspaces = select(runs.c.workspace_id)
    query = union(
        workspaces.join(attempts).where(_lapsed(now)),
        workspaces.join(approvals).where(_unanswered(now)),
        workspaces.where(_expired(now) | _due(now)),
        select(schedules.c.workspace_id).where(is_due(now)),
        select(subscriptions.c.workspace_id).where(subscriptions.c.next_run_at <= now),
    )
    return list(connection.scalars(query))


def _lapsed(now: datetime) -> ColumnElement[bool]:
    return and_(attempts.c.open, attempts.c.lease_until <= now, runs.c.state.in_(EXECUTING))


def _unanswered(now: datetime) -> ColumnElement[bool]:
    return and_(approvals.c.pending, approvals.c.expires_at <= now)


def _expired(now: datetime) -> ColumnElement[bool]:
    return and_(runs.c.state == RunState.QUEUED, runs.c.expires_at <= now)


def _due(now: datetime) -> ColumnElement[bool]:
    held = runs.c.state.in_((RunState.QUEUED, RunState.WAITING_FOR_QUOTA))
    return and_(held, runs.c.not_before <= now)
