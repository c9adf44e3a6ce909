"""Handing batches to the browsers' push services, outside any transaction."""

import asyncio
from datetime import timedelta
from enum import Enum, auto
from http import HTTPStatus
from typing import NoReturn

import httpx
import structlog

from ally.protocol.push import Pushed
from ally.proxies import ProxiedTransport
from ally.server.core.database import Database
from ally.server.integrations.push import batches
from ally.server.integrations.push.batches import Batch
from ally.server.integrations.push.keys import authorization, encrypt
from ally.server.integrations.push.subscribe import is_push_service

log = structlog.get_logger(__name__)

PATIENCE_SECONDS = 10
# A push service wants a way to reach the sender. A server with no public address has none.
NO_CONTACT = "mailto:ally@example.com"


class Outcome(Enum):
    SETTLED = auto()  # Taken, or refused in a way that another try would not change.
    LATER = auto()
    GONE = auto()


async def push_for_ever(database: Database) -> NoReturn:
    while True:
        await asyncio.sleep(database.settings.sweep_seconds)
        try:
            await push_news(database)
        except Exception:
            log.exception("pushing failed, and will be tried again")


async def push_news(database: Database) -> None:
    now = database.clock()
    claimed = [
        batch
        for workspace_id in await database.read_all_workspaces(
            lambda c: batches.workspaces_with_news(c, now)
        )
        for batch in await database.write(workspace_id, batches.claim_batches)
    ]
    if claimed:
        # It follows no redirect, so a request goes to the host that was checked and no further.
        http = httpx.AsyncClient(timeout=None, transport=ProxiedTransport())
        async with http, asyncio.TaskGroup() as group:
            for batch in claimed:
                group.create_task(_deliver(database, http, batch))


async def _deliver(database: Database, http: httpx.AsyncClient, batch: Batch) -> None:
    workspace_id, through = batch.subscription.workspace_id, batch.through
    for position, entry in batch.entries.items():
        outcome = await _post(database, http, batch, entry)
        if outcome is Outcome.GONE:
            await database.write(workspace_id, lambda tx: batches.drop_subscription(tx, batch))
            return
        if outcome is Outcome.LATER:
            through = position - 1
            break
    await database.write(workspace_id, lambda tx: batches.finish_batch(tx, batch, through))


async def _post(
    database: Database, http: httpx.AsyncClient, batch: Batch, entry: Pushed
) -> Outcome:
    to = batch.subscription
    if not is_push_service(database.settings, to.endpoint):  # The setting has changed since.
        return Outcome.GONE
    body = encrypt(entry.model_dump_json().encode(), to)
    try:
        request = http.stream("POST", to.endpoint, content=body, headers=_headers(database, batch))
        async with asyncio.timeout(PATIENCE_SECONDS), request as answer:
            return _judge(answer)
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError, UnicodeError) as error:
        log.warning("a push service cannot be reached", cause=repr(error))
        return Outcome.LATER


def _headers(database: Database, batch: Batch) -> dict[str, str]:
    url, until = database.settings.url, database.clock() + timedelta(hours=12)
    contact = url if url.startswith("https://") else NO_CONTACT
    return {
        "Authorization": authorization(batch.secret, batch.subscription.endpoint, contact, until),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(batches.FRESH_SECONDS),
        "Urgency": "high",  # Or a sleeping phone hears of an approval after it has lapsed.
    }


def _judge(answer: httpx.Response) -> Outcome:
    status = answer.status_code
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Outcome.GONE
    if not answer.is_success:
        log.warning("a push service refused", host=answer.url.host, status=status)
    passing = answer.is_server_error or status == HTTPStatus.TOO_MANY_REQUESTS
    return Outcome.LATER if passing else Outcome.SETTLED
