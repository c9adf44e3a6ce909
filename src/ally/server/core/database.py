"""Runs plain functions in transactions, with one thread hop each."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

from sqlalchemy import Connection, bindparam, select

from ally.server.core.clock import Clock
from ally.server.core.errors import bad_token
from ally.server.core.hints import Hint, Hints, LogGrew, distinct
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
        self._consequences = consequences

    async def read(self, workspace_id: str, query: Callable[[Transaction], T]) -> T:
        """Run a query on one snapshot."""
        return await self.read_all_workspaces(
            lambda connection: query(self._begin(connection, workspace_id, lock=False))
        )

    async def read_all_workspaces(self, query: Callable[[Connection], T]) -> T:
        """Run a query that can see every workspace, on one snapshot."""
        return await asyncio.wrap_future(self._store.read(query))

    async def write(self, workspace_id: str, verb: Callable[[Transaction], T]) -> T:
        """Run a verb alone in its workspace, and return once its work is durable."""
        return await self._commit(lambda connection: self._apply(connection, workspace_id, verb))

    async def create_workspace(self, name: str, verb: Callable[[Transaction], T]) -> T:
        """Like `write`, in a workspace that this same transaction creates."""

        def work(connection: Connection) -> tuple[T, list[Hint]]:
            workspace_id = new_id("ws")
            row = {"id": workspace_id, "name": name, "name_key": name_key(name), "position": 0}
            born = {"created_at": self.clock(), "secret": secrets.token_hex(32)}
            connection.execute(workspaces.insert(), row | born)
            return self._apply(connection, workspace_id, verb)

        return await self._commit(work)

    async def _commit(self, work: Callable[[Connection], tuple[T, list[Hint]]]) -> T:
        def publish(done: asyncio.Future[tuple[T, list[Hint]]]) -> None:
            if done.exception() is None:
                self.hints.publish(*done.result()[1])

        # Shielded, because the commit happens, and its hints are due, even if the caller has gone.
        committed = asyncio.wrap_future(self._store.write(work))
        committed.add_done_callback(publish)
        return (await asyncio.shield(committed))[0]

    def _apply(
        self, connection: Connection, workspace_id: str, verb: Callable[[Transaction], T]
    ) -> tuple[T, list[Hint]]:
        tx = self._begin(connection, workspace_id, lock=True)
        self.latest_time = max(self.latest_time, tx.now)
        before = tx.position
        result = verb(tx)
        tx.apply_facts()
        if tx.position != before:
            tx.execute(_ADVANCE, workspace_id=workspace_id, position=tx.position)
            tx.hints.append(LogGrew(workspace_id))
        return result, distinct(tx.hints)

    def _begin(self, connection: Connection, workspace_id: str, *, lock: bool) -> Transaction:
        position = (_LOCK if lock else _POSITION).scalar(connection, {"workspace_id": workspace_id})
        if position is None:
            raise bad_token()  # Only a secret can name a workspace that is not here.
        return Transaction(
            connection, workspace_id, self.clock(), self.settings, position, self._consequences
        )
