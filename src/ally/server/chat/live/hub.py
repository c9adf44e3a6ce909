"""Follows each workspace's log, once, for all the sockets that are open on it."""

import asyncio
from collections import deque
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import structlog

from ally.protocol.events import CLOSED_SIGNED_OUT, CLOSED_TOO_SLOW
from ally.server.chat.live.addressing import PAGE, Addressed, address, read_addressed
from ally.server.core.database import Database
from ally.server.core.events.log import LogEntry, Signalled
from ally.server.core.hints import LogGrew, Resync
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.tokens import TokenRevoked, revoked_among

log = structlog.get_logger(__name__)

RETRY_SECONDS = 1


@dataclass(eq=False)
class Subscription:
    """What waits to be sent on one socket."""

    actor: Actor
    signals: bool
    limit: int
    backlog: deque[Addressed] = field(default_factory=deque)
    notified: asyncio.Event = field(default_factory=asyncio.Event)
    close_code: asyncio.Future[int] = field(default_factory=asyncio.Future)

    def offer(self, item: Addressed) -> None:
        if not item.is_for(self.actor) or (item.position is None and not self.signals):
            return
        if len(self.backlog) >= self.limit:
            self.end(CLOSED_TOO_SLOW)
        elif not self.close_code.done():
            self.backlog.append(item)
            self.notified.set()

    def end(self, code: int) -> None:
        self.backlog.clear()
        if not self.close_code.done():
            self.close_code.set_result(code)


class Feed:
    """One workspace's live frames, for as long as anyone listens."""

    def __init__(self, database: Database, workspace_id: str, position: int) -> None:
        self.subscriptions: set[Subscription] = set()
        self._database = database
        self._workspace_id = workspace_id
        self._position = position
        self._signals: list[LogEntry] = []
        self._doubts_tokens = False
        self._due = asyncio.Event()
        self._due.set()
        self.task = asyncio.create_task(self._follow())

    def notify(self, *signals: LogEntry) -> None:
        self._signals += signals
        self._due.set()

    def resync(self) -> None:
        self._doubts_tokens = True
        self._due.set()

    def sign_out(self, token_ids: Container[str | None]) -> None:
        for subscription in self.subscriptions:
            if subscription.actor.token_id in token_ids:
                subscription.end(CLOSED_SIGNED_OUT)

    async def _follow(self) -> None:
        while await self._due.wait():
            self._due.clear()
            try:
                await self._deliver()
            except Exception:  # The sockets would otherwise stay open, and hear nothing more.
                log.exception("could not read the event log")
                await asyncio.sleep(RETRY_SECONDS)
                self._due.set()

    async def _deliver(self) -> None:
        if self._doubts_tokens:
            self._doubts_tokens = False
            held = {each.actor.token_id for each in self.subscriptions}
            self.sign_out(
                await self._database.read(self._workspace_id, lambda tx: revoked_among(tx, held))
            )
        signals, self._signals = self._signals, []

        def read(tx: Transaction) -> list[Addressed]:
            return read_addressed(tx, self._position) + address(tx, signals)

        items = await self._database.read(self._workspace_id, read)
        for item in items:
            self._position = item.position or self._position
            for subscription in self.subscriptions:
                subscription.offer(item)
        if len(items) >= PAGE:
            self._due.set()


class Hub:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._feeds: dict[str, Feed] = {}
        database.hints.listen(LogGrew, lambda hint: self._notify(hint.workspace_id))
        database.hints.listen(Signalled, lambda hint: self._notify(hint.workspace_id, hint.entry))
        database.hints.listen(TokenRevoked, self._sign_out)
        database.hints.listen(Resync, self._resync)

    @property
    def count(self) -> int:
        return sum(len(feed.subscriptions) for feed in self._feeds.values())

    @contextmanager
    def subscribe(
        self, workspace_id: str, position: int, actor: Actor, *, signals: bool
    ) -> Iterator[Subscription]:
        """Subscribe a socket to every event that commits from now on.

        It may also get some that came since `position`.
        """
        if workspace_id not in self._feeds:
            self._feeds[workspace_id] = Feed(self._database, workspace_id, position)
        feed = self._feeds[workspace_id]
        subscription = Subscription(actor, signals, self._database.settings.max_socket_backlog)
        feed.subscriptions.add(subscription)
        try:
            yield subscription
        finally:
            feed.subscriptions.remove(subscription)
            if not feed.subscriptions:
                self._feeds.pop(workspace_id).task.cancel()

    def _notify(self, workspace_id: str, *signals: LogEntry) -> None:
        if feed := self._feeds.get(workspace_id):
            feed.notify(*signals)

    def _sign_out(self, hint: TokenRevoked) -> None:
        if feed := self._feeds.get(hint.workspace_id):
            feed.sign_out([hint.token_id])

    def _resync(self, _: Resync) -> None:
        for feed in self._feeds.values():
            feed.resync()
