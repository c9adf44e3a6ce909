"""Adding and removing bridges, and running each from the moment that it is there."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import NoReturn

import structlog
from sqlalchemy import Table, select

from ally.concurrency import cancel_all
from ally.protocol.audit import Audited
from ally.server.core.database import Database
from ally.server.core.errors import Conflict
from ally.server.core.hints import Hint
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import tables
from ally.server.integrations.bridges.chats import chats_where, end_chat, find_bridge
from ally.server.integrations.bridges.connection import note_lost
from ally.server.integrations.bridges.faults import clear_faults
from ally.server.integrations.bridges.lease import FREE, Lease, LeaseLost, alert_bridge
from ally.server.integrations.bridges.service import BridgeError, Service
from ally.server.integrations.bridges.tables import BridgeRecord, bridges
from ally.server.integrations.bridges.worker import BridgeWorker
from ally.server.people.actors import Actor, require_admin
from ally.server.people.audit import audit

log = structlog.get_logger(__name__)
Opener = Callable[[Lease], AbstractAsyncContextManager[Service]]
SWEEPS_PER_LOOK = 5
RELEASE_SECONDS = 2


@dataclass(frozen=True)
class BridgesChanged(Hint):
    pass


def store_app(
    tx: Transaction, actor: Actor, service: str, apps: Table, app: dict[str, str], identity: str
) -> None:
    """Store a service's app as a row of `apps`, or new settings for it, and start its bridge anew.

    `identity` is the column that tells one app from another. New secrets keep all linked accounts
    and bindings. Another app is refused, since it knows people and chats by other ids.
    """
    require_admin(actor)
    bridge = find_bridge(tx, service)
    stored_id = tx.scalar(select(apps.c.id).filter_by(**{identity: app[identity]}))
    if bridge and stored_id == bridge.id:
        tx.execute(apps.update().filter_by(id=bridge.id).values(app))
        _restart(tx, bridge)
    elif stored_id:
        raise Conflict(
            "app_in_use", "Another workspace uses this app. Make one for this workspace."
        )
    elif bridge:
        raise Conflict("already_set_up", "This workspace has another app. Remove that one first.")
    else:
        new = BridgeRecord(new_id("brg"), tx.workspace_id, service, tx.position, tx.now)
        tx.insert(apps, {"id": tx.add(bridges, new).id, **app})
        tx.hints.append(BridgesChanged(tx.workspace_id))
    audit(tx, actor.member_id, Audited.BRIDGE_CHANGED, app[identity], change="set_up")


def _restart(tx: Transaction, bridge: BridgeRecord) -> None:
    """Restart a bridge by freeing its lease. Whoever takes it next reads the settings anew."""
    clear_faults(tx, bridge, *bridge.faults)
    tx.change(bridges, bridge, **FREE, problem=None)
    alert_bridge(tx)


def remove_bridge(tx: Transaction, actor: Actor, service: str, apps: Table) -> None:
    """Forget a service's app, which is its row in `apps`, with all links and bindings."""
    require_admin(actor)
    if (bridge := find_bridge(tx, service)) is None:
        return
    clear_faults(tx, bridge, *bridge.faults)
    for chat in chats_where(tx, bridge):
        end_chat(tx, bridge, chat)
    for table in (tables.outbox_items, tables.arrivals, tables.message_links, tables.accounts):
        tx.execute(table.delete().filter_by(bridge_id=bridge.id))
    for table in (apps, bridges):
        tx.execute(table.delete().filter_by(id=bridge.id))
    tx.hints.append(BridgesChanged(tx.workspace_id))
    audit(tx, actor.member_id, Audited.BRIDGE_CHANGED, bridge.id, change="removed")


@asynccontextmanager
async def running_bridges(database: Database, openers: dict[str, Opener]) -> AsyncIterator[None]:
    """Run the bridges that are set up, while the block lasts.

    `openers` is by service. With none set up, this costs a small query now and then.
    """
    tasks: dict[str, asyncio.Task[None]] = {}
    changed = asyncio.Event()
    database.hints.listen(BridgesChanged, lambda _: changed.set())
    known = select(bridges).where(bridges.c.service.in_(openers))

    async def look() -> None:
        found = {
            row.id: row
            for row in await database.read_all_workspaces(lambda c: c.execute(known).all())
        }
        for row in (found[bridge_id] for bridge_id in found.keys() - tasks.keys()):
            standing_by = _stand_by(database, row.workspace_id, row.id, openers[row.service])
            tasks[row.id] = asyncio.create_task(standing_by)
        await cancel_all(*(tasks.pop(bridge_id) for bridge_id in tasks.keys() - found.keys()))

    async def watch() -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(SWEEPS_PER_LOOK * database.settings.sweep_seconds):
                    await changed.wait()
            changed.clear()
            try:
                await look()
            except Exception:
                log.exception("could not look for bridges, and will try again")

    await look()
    watching = asyncio.create_task(watch())
    try:
        yield
    finally:
        await cancel_all(watching, *tasks.values())


async def _stand_by(
    database: Database, workspace_id: str, bridge_id: str, opener: Opener
) -> NoReturn:
    while True:
        lease = Lease(database, workspace_id, bridge_id)
        try:
            if await lease.take():
                await _hold(lease, opener)
        except LeaseLost:
            continue
        except Exception:
            log.exception("a bridge failed, and will be started again")
        await asyncio.sleep(lease.tick_seconds)


async def _hold(lease: Lease, opener: Opener) -> None:
    try:
        async with opener(lease) as service:
            await BridgeWorker(lease, service).run()
    except BridgeError as error:  # It could not even be opened.
        await lease.write(note_lost, error)
    finally:
        with suppress(Exception):  # A lease that cannot be given back runs out by itself.
            async with asyncio.timeout(RELEASE_SECONDS):
                await lease.release()
