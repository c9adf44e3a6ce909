"""Feishu as a bridge's `Service`."""

import json
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from functools import partial
from urllib.parse import quote

import structlog
from sqlalchemy import select

from ally.protocol.base import storable
from ally.protocol.feishu import CALLBACK, EVENTS
from ally.server.core.settings import MINUTE, Settings
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.feishu.api import Api, Body, FeishuError, data_of
from ally.server.integrations.bridges.feishu.connection import hold_connection
from ally.server.integrations.bridges.feishu.formats import as_card
from ally.server.integrations.bridges.feishu.incoming import (
    is_by_a_person,
    read_click,
    read_message,
)
from ally.server.integrations.bridges.feishu.sending import Sender, message_path
from ally.server.integrations.bridges.feishu.tables import AppRecord, apps
from ally.server.integrations.bridges.lease import Lease
from ally.server.integrations.bridges.reading import MISSHAPEN
from ally.server.integrations.bridges.service import (
    Arrival,
    BridgeError,
    ClickAnswer,
    Departure,
    Doubt,
    Group,
    Listener,
    NotInChat,
    NotPermitted,
    Rejected,
    RemoteFile,
    Sending,
    Sent,
    Service,
    Tone,
)
from ally.server.integrations.bridges.tables import BridgeRecord

log = structlog.get_logger(__name__)
MESSAGE, *DEPARTURES = EVENTS
PAGE, MOST_PAGES = 50, 100
NOT_IN_GROUP = 230002
# A key keeps a send from doubling for an hour, less what one that begins late may take to land.
KEY_SECONDS = 55 * MINUTE
_TOASTS = {Tone.DONE: "success", Tone.NOTE: "info", Tone.REFUSED: "error"}


@asynccontextmanager
async def open_feishu(lease: Lease) -> AsyncIterator[Service]:
    app = await lease.read(load_app)
    async with Api(app.domain, app.app_id, app.app_secret) as api:
        yield Feishu(app, api, lease.database.settings)


def load_app(tx: Transaction, bridge: BridgeRecord) -> AppRecord:
    return tx.get(AppRecord, select(apps).filter_by(id=bridge.id))


class Feishu:
    goes_silent = False

    def __init__(self, app: AppRecord, api: Api, settings: Settings) -> None:
        self._app = app
        self._api = api
        self._sender = Sender(api, settings)

    async def connect(self, listener: Listener) -> None:
        await hold_connection(self._api, listener, partial(self._handle, listener))

    async def send(self, sending: Sending) -> Sent:
        return await self._sender.send(sending)

    async def find_sent(self, sending: Sending, doubt: Doubt) -> Sent | None:
        if doubt.seconds >= KEY_SECONDS:
            raise Rejected("Feishu has forgotten its key.")
        return None

    async def complete(self, arrival: Arrival) -> Arrival:
        return arrival

    async def fetch(self, message_id: str) -> Arrival:
        data = data_of(await self._api.call("GET", message_path(message_id)))
        try:
            return read_message(self._app, data["items"][0], private=False)
        except MISSHAPEN:
            raise Rejected("Feishu did not give that message.") from None

    async def fetch_since(
        self, chat_id: str, topic_ids: Sequence[str], since: datetime, *, private: bool
    ) -> list[Arrival]:
        """Fetch what people said in a chat and its topics since a time.

        A chat's listing has only the first message of each topic.
        """
        try:
            found = await self._list("chat", chat_id, since)
        except NotPermitted as lacking:  # The scope for a group's history is optional.
            raise Rejected(str(lacking)) from None
        except FeishuError as error:
            raise NotInChat(str(error)) if error.code == NOT_IN_GROUP else error from None
        for topic_id in dict.fromkeys([*topic_ids, *(each.get("thread_id") for each in found)]):
            try:
                found += await self._list("thread", topic_id, since) if topic_id else []
            except Rejected as rejected:  # It may have been recalled, and the rest still counts.
                log.warning("Feishu did not list a topic", why=str(rejected))
        said = []
        for raw in found:
            try:
                said += (
                    [read_message(self._app, raw, private=private)] if is_by_a_person(raw) else []
                )
            except MISSHAPEN as error:
                log.warning("Feishu listed a message that cannot be read", why=type(error).__name__)
        return said

    def download(self, file: RemoteFile) -> AsyncIterator[bytes]:
        return self._api.download(file.address)

    async def describe_group(self, chat_id: str) -> Group:
        try:
            data = data_of(await self._api.call("GET", f"/im/v1/chats/{quote(chat_id, safe='')}"))
        except BridgeError:  # A binding works without a name.
            return Group()
        return Group(storable(str(data.get("name") or ""))[:200])

    async def is_shared(self, chat_id: str) -> bool:
        return False

    async def _list(self, kind: str, container_id: str, since: datetime) -> list[Body]:
        """List a chat's or topic's messages, newest first, as far back as `since`.

        A topic's listing takes no start time.
        """
        query: Body = {"container_id_type": kind, "container_id": container_id, "page_size": PAGE}
        query["sort_type"] = "ByCreateTimeDesc"
        if kind == "chat":
            query["start_time"] = int(since.timestamp())
        found: list[Body] = []
        for _ in range(MOST_PAGES):
            data = data_of(await self._api.call("GET", "/im/v1/messages", params=query))
            found += (page := data.get("items") or [])
            if not (page and data.get("has_more")):
                break
            if int(page[-1]["create_time"]) < 1000 * since.timestamp():
                break
            query["page_token"] = data.get("page_token")
        return found

    async def _handle(self, listener: Listener, payload: bytes) -> Body | None:
        try:
            work = self._interpret(listener, json.loads(payload))
        except MISSHAPEN as error:  # It would be no clearer a second time.
            log.warning("Feishu sent an event that cannot be read", why=type(error).__name__)
            return None
        answer = await work if work else None
        if answer is None:
            return None
        toast = {"type": _TOASTS[answer.tone], "content": answer.words}
        card = {"card": {"type": "raw", "data": as_card(answer.card)}} if answer.card else {}
        return {"toast": toast, **card}

    def _interpret(self, listener: Listener, body: Body) -> Awaitable[ClickAnswer | None] | None:
        kind, event = body["header"]["event_type"], body["event"]
        if kind == MESSAGE and is_by_a_person(
            raw := {**event["message"], "sender": event["sender"]}
        ):
            return listener.arrived(read_message(self._app, raw, private=raw["chat_type"] == "p2p"))
        if kind == CALLBACK:
            return listener.clicked(read_click(event))
        if kind in DEPARTURES:
            return listener.left(Departure(id=body["header"]["event_id"], chat_id=event["chat_id"]))
        return None
