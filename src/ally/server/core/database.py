"""Runs plain functions in transactions, with one thread hop each. Writes go in batches."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Protocol, TypeVar

from sqlalchemy import Connection, bindparam, select

from ally.server.core import driver
from ally.server.core.batches import Batch, Write
from ally.server.core.clock import Clock
from ally.server.core.errors import bad_token
from ally.server.core.hints import Hints, LogGrew, distinct
from ally.server.core.ids import new_id
from ally.server.core.names import name_key
from ally.server.core.prepared import Prepared
from ally.server.core.schema import workspaces
from ally.server.core.settings import Settings
from ally.server.core.transaction import Consequences, Transaction

T = TypeVar("T")

_ITS_POSITION = select(workspaces.c.position).where(workspaces.c.id == bindparam("workspace_id"))
_POSITION = Prepared(_ITS_POSITION)
_LOCK = Prepared(_ITS_POSITION.with_for_update(key_share=True))
_ADVANCE = Prepared(workspaces.update().where(workspaces.c.id == bindparam("workspace_id")))


class Store(Protocol):
    """SQLite or PostgreSQL. A future resolves after the commit; an exception undoes its work."""

    def read(self, work: Callable[[Connection], T]) -> Future[T]: ...

    def write(self, work: Callable[[Connection], T]) -> Future[T]: ...

    def close(self) -> None: ...


class Database:
    def __init__(
        self, store: Store, settings: Settings, clock: Clock, consequences: Consequences
    ) -> None:
        self.settings = settings
        self.clock = clock
        self.hints = Hints()
        self.replica_id = new_id("ally")
        self.latest_time = clock()  # Of any write. It lies ahead once the clock is set back.
        self._store = store
        self._batches: dict[str, Batch] = {}  # Each workspace's newest, until it is settled.
        self._consequences = consequences

    async def read(self, workspace_id: str, query: Callable[[Transaction], T]) -> T:
        """Run a query on one snapshot."""

        def work(connection: Connection) -> T:
            position = _position(connection, _POSITION, workspace_id)
            return query(self._begin(connection, workspace_id, position))

        return await self.read_all_workspaces(work)

    async def read_all_workspaces(self, query: Callable[[Connection], T]) -> T:
        """Run a query that can see every workspace, on one snapshot."""
        return await asyncio.wrap_future(self._store.read(query))

    async def write(self, workspace_id: str, verb: Callable[[Transaction], T]) -> T:
        """Run a verb alone in its workspace, and return once its work is durable."""
        write = Write(verb)
        if not ((batch := self._batches.get(workspace_id)) and batch.join(write)):
            batch = Batch(write)
            committed = self._store.write(partial(self._apply_all, workspace_id, batch))
            self._batches[workspace_id] = batch
            asyncio.wrap_future(committed).add_done_callback(
                partial(self._settle, workspace_id, batch)
            )
        result: T = await write.outcome()
        return result

    async def create_workspace(self, name: str, verb: Callable[[Transaction], T]) -> T:
        """Like `write`, in a workspace that this same transaction creates."""
        workspace_id, write = new_id("ws"), Write(verb)

        def work(connection: Connection) -> None:
            row = {"id": workspace_id, "name": name, "name_key": name_key(name), "position": 0}
            born = {"created_at": self.clock(), "secret": secrets.token_hex(32)}
            connection.execute(workspaces.insert(), row | born)
            self._apply_all(workspace_id, Batch(write), connection)
            if write.error:
                raise write.error

        await asyncio.wrap_future(self._store.write(work))
        self.hints.publish(*write.hints)
        result: T = write.result
        return result

    def _apply_all(self, workspace_id: str, batch: Batch, connection: Connection) -> None:
        """Apply each write under the workspace's lock. One that fails undoes only itself."""
        position = first = _position(connection, _LOCK, workspace_id)
        driver.run(connection, "SAVEPOINT write")
        for write in batch.close():
            tx = self._begin(connection, workspace_id, position)
            self.latest_time = max(self.latest_time, tx.now)
            try:
                write.result = write.verb(tx)
                tx.apply_facts()
                driver.move_savepoint(connection, "write")  # It also sends what was held back.
            except Exception as error:
                if not driver.roll_back_to(connection, "write"):
                    raise
                write.error = error
                continue
            grew = [LogGrew(workspace_id)] if tx.position != position else []
            write.hints, position = distinct([*tx.hints, *grew]), tx.position
        if position != first:
            _ADVANCE.execute(connection, {"workspace_id": workspace_id, "position": position})

    def _settle(self, workspace_id: str, batch: Batch, committed: asyncio.Future[None]) -> None:
        """Answer each write. Its hints are due even if its caller has gone."""
        if self._batches.get(workspace_id) is batch:
            del self._batches[workspace_id]
        writes = batch.close()
        for write in writes:
            write.error = write.error or committed.exception()
            write.settled.set()
        # The callers go on only after this returns, so none of them is ahead of a hint.
        self.hints.publish(*(hint for each in writes if not each.error for hint in each.hints))

    def _begin(self, connection: Connection, workspace_id: str, position: int) -> Transaction:
        return Transaction(
            connection, workspace_id, self.clock(), self.settings, position, self._consequences
        )


def _position(connection: Connection, query: Prepared, workspace_id: str) -> int:
    position: int | None = query.scalar(connection, {"workspace_id": workspace_id})
    if position is None:
        raise bad_token()  # Only a secret can name a workspace that is not here.
    return position
