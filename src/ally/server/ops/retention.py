"""Pruning what is kept only for a time. Messages, tasks, runs and token use are kept for good."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from itertools import takewhile
from typing import NoReturn

import structlog
from sqlalchemy import ColumnElement, select

from ally.clocks import ClockWatch
from ally.server.chat.files.blobs import delete_blob, discard_leftovers, stored_since
from ally.server.chat.files.store import discard_blobs
from ally.server.chat.files.tables import discards, files
from ally.server.chat.messages.tables import attachments, sealed_files
from ally.server.core.database import Database
from ally.server.core.events.tables import events
from ally.server.core.settings import CENTURY, DAY, HOUR, MINUTE
from ally.server.core.transaction import Transaction
from ally.server.integrations.tools.tables import tool_results
from ally.server.people.queries import workspace_ids
from ally.server.people.tables import audit_entries
from ally.server.runs.tables import attempts, runs, steps
from ally.server.tasks.branches.tables import branches
from ally.server.tasks.hooks.prune import prune_bodies, prune_deliveries

log = structlog.get_logger(__name__)

# Each batch is a write of its own, so that nobody's send waits long behind one.
BATCH = 500


async def prune_for_ever(database: Database) -> NoReturn:
    watch = ClockWatch(lambda: database.clock().timestamp())
    await asyncio.sleep(5 * MINUTE)
    while True:
        try:
            if watch.is_in_doubt():
                log.warning("nothing is pruned, since the clock has jumped ahead")
            else:
                await prune(database)
        except Exception:
            log.exception("pruning failed, and will be tried again")
        await asyncio.sleep(6 * HOUR)


async def prune(database: Database) -> None:
    batches: list[Callable[[Transaction], int]] = [
        _events,
        _steps,
        _results,
        _audit,
        _deliveries,
        _blobs,
        _files,
    ]
    for workspace_id in await database.read_all_workspaces(workspace_ids):
        for batch in batches:
            try:
                while await database.write(workspace_id, batch):
                    pass
            except Exception:  # A bucket that refuses deletions must not keep all the rest.
                log.exception("some pruning failed", workspace_id=workspace_id)
    await asyncio.to_thread(discard_leftovers, database.settings)


def _events(tx: Transaction) -> int:
    """Delete a batch of old events.

    They go only from the start, so that what is left has no gap.
    """
    own = events.c.workspace_id == tx.workspace_id
    first = select(events.c.position, events.c.created_at).where(own).order_by(events.c.position)
    cutoff = _days_ago(tx, tx.settings.keep_events_days)
    old = list(takewhile(lambda row: row.created_at < cutoff, tx.rows(first.limit(BATCH))))
    return (
        tx.execute(events.delete().where(own, events.c.position <= old[-1].position)) if old else 0
    )


def _steps(tx: Transaction) -> int:
    ended = runs.c.ended_at < _days_ago(tx, tx.settings.keep_transcripts_days)
    old = (
        select(steps.c.attempt_id)
        .select_from(steps.join(attempts).join(runs))
        .where(_ours(tx), ended)
    )
    return tx.execute(steps.delete().where(steps.c.attempt_id.in_(tx.scalars(old.limit(BATCH)))))


def _results(tx: Transaction) -> int:
    """Delete the tool results of ended runs. They only make a live run's repeated call harmless."""
    old = select(tool_results.c.run_id).join(runs).where(_ours(tx), runs.c.ended_at < tx.now)
    run_ids = tx.scalars(old.limit(BATCH))
    return tx.execute(tool_results.delete().where(tool_results.c.run_id.in_(run_ids)))


def _audit(tx: Transaction) -> int:
    old = audit_entries.c.created_at < _days_ago(tx, tx.settings.keep_audit_days)
    ids = select(audit_entries.c.id).filter_by(workspace_id=tx.workspace_id).where(old).limit(BATCH)
    return tx.execute(audit_entries.delete().where(audit_entries.c.id.in_(tx.scalars(ids))))


def _deliveries(tx: Transaction) -> int:
    cutoff = _days_ago(tx, tx.settings.keep_deliveries_days)
    return prune_deliveries(tx, cutoff, BATCH) or prune_bodies(tx, BATCH)


def _files(tx: Transaction) -> int:
    """Delete old uploads that were never sent, or whose messages have been deleted."""
    carried = select(attachments.c.file_id).where(attachments.c.file_id == files.c.id).exists()
    old = files.c.created_at < _days_ago(tx, tx.settings.keep_unused_files_days)
    ids = (
        select(files.c.id).filter_by(workspace_id=tx.workspace_id).where(old, ~carried).limit(BATCH)
    )
    found = tx.scalars(ids)
    tx.execute(sealed_files.delete().where(sealed_files.c.file_id.in_(found)))
    unused = files.delete().where(files.c.id.in_(found))
    discard_blobs(tx, *(digests := tx.scalars(unused.returning(files.c.digest))))
    return len(digests)


def _blobs(tx: Transaction) -> int:
    """Delete one unused file content.

    It waits a day, so that a backup which still lists it finds it. It takes only one, since the
    bucket may be slow.
    """
    due = select(discards).filter_by(workspace_id=tx.workspace_id)
    for row in tx.rows(due.where(discards.c.created_at < _days_ago(tx, 1)).limit(1)):
        uses = (
            select(files.c.id).filter_by(digest=row.digest),
            select(branches.c.id).filter_by(bundle_digest=row.digest),
        )
        if not any(map(tx.exists, uses)):
            # An upload of the same content stores it first, and may not be recorded yet.
            if stored_since(tx.settings, row.digest, _days_ago(tx, 1)):
                discard_blobs(tx, row.digest)
            else:
                delete_blob(tx.settings, row.digest)
        return tx.execute(discards.delete().filter_by(id=row.id))
    return 0


def _ours(tx: Transaction) -> ColumnElement[bool]:
    return runs.c.workspace_id == tx.workspace_id


def _days_ago(tx: Transaction, days: int) -> datetime:
    return tx.later(-min(days * DAY, CENTURY))
