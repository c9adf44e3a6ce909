"""Passing hints between the replicas on one PostgreSQL database, by LISTEN and NOTIFY.

They go in batches and outside write transactions, where NOTIFY would serialise every commit. Any
may be lost, so a `Resync` comes every few seconds, and after each reconnection.
"""

import asyncio
import json
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NoReturn

import psycopg
import structlog
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import URL

from ally.concurrency import until_first_ends
from ally.server.core.database import Database
from ally.server.core.hints import Hint, Resync, distinct

log = structlog.get_logger(__name__)

CHANNEL = "ally_hints"
PIECE_CHARACTERS = 7800  # A payload holds less than 8,000 bytes.
MOST_WAITING = 10_000
BATCH_SECONDS = 0.005
RETRY_SECONDS = 0.5


class Relay:
    def __init__(self, url: URL, database: Database) -> None:
        self._address = url.set(drivername="postgresql").render_as_string(hide_password=False)
        self._database = database
        self._waiting: deque[Hint] = deque(maxlen=MOST_WAITING)
        self._due = asyncio.Event()
        self.listening = asyncio.Event()
        database.hints.pass_on = self._queue

    async def run(self) -> NoReturn:
        """Pass hints on, and deliver a `Resync` every few seconds even while disconnected."""
        await until_first_ends(self._stay_connected(), self._resync())

    async def _stay_connected(self) -> NoReturn:
        while True:
            try:
                await until_first_ends(self._listen(), self._speak())
            except psycopg.Error as error:
                if self.listening.is_set():
                    log.warning("lost the other replicas", cause=type(error).__name__)
            except Exception:
                log.exception("could not pass on a hint, and will connect again")
            self.listening.clear()
            await asyncio.sleep(RETRY_SECONDS)

    def _queue(self, hints: Sequence[Hint]) -> None:
        self._waiting.extend(hints)
        self._due.set()

    async def _listen(self) -> None:
        async with await self._connect() as connection:
            await connection.execute(f"LISTEN {CHANNEL}")
            self.listening.set()
            self._database.hints.deliver(Resync())
            text = ""  # One transaction's notifications arrive together and in order.
            async for notification in connection.notifies():
                sender, left, piece = notification.payload.split(" ", 2)
                if sender != self._database.replica_id:
                    text += piece
                    if left == "0":
                        self._database.hints.deliver(*_decode(text))
                        text = ""

    async def _speak(self) -> NoReturn:
        async with await self._connect() as connection:
            while True:
                await self._due.wait()
                self._due.clear()
                text = _encode(distinct(self._waiting))
                self._waiting.clear()
                starts = range(0, len(text), PIECE_CHARACTERS)
                pieces = [
                    f"{self._database.replica_id} {left} {text[start : start + PIECE_CHARACTERS]}"
                    for left, start in zip(reversed(range(len(starts))), starts, strict=True)
                ]
                notify = "SELECT pg_notify(%s, piece) FROM unnest(%s::text[]) AS piece"
                await connection.execute(notify, (CHANNEL, pieces))
                await asyncio.sleep(BATCH_SECONDS)

    async def _resync(self) -> NoReturn:
        while True:
            await asyncio.sleep(self._database.settings.resync_seconds)
            self._database.hints.deliver(Resync())

    async def _connect(self) -> psycopg.AsyncConnection[Any]:
        return await psycopg.AsyncConnection.connect(
            self._address,
            autocommit=True,
            application_name=self._database.replica_id,
            keepalives_idle=10,
        )


def _encode(hints: Sequence[Hint]) -> str:
    named = ((type(hint).__name__, hint) for hint in hints)
    return json.dumps(
        [(name, _kinds()[name].dump_python(hint, mode="json")) for name, hint in named]
    )


def _decode(text: str) -> Iterator[Hint]:
    """Parse a batch of hints.

    One that this release lacks, as during an upgrade, becomes a `Resync`.
    """
    for name, fields in json.loads(text):
        try:
            yield _kinds()[name].validate_python(fields)
        except (KeyError, ValidationError):
            yield Resync()


@cache
def _kinds() -> dict[str, TypeAdapter[Hint]]:
    return {kind.__name__: TypeAdapter(kind) for kind in Hint.__subclasses__()}
