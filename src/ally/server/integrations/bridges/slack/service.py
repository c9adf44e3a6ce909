"""Slack as a bridge's `Service`."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import NoReturn

import structlog

from ally.concurrency import until_first_ends
from ally.protocol.slack import LEAVING_EVENTS
from ally.server.core.settings import Settings
from ally.server.integrations.bridges.reading import MISSHAPEN
from ally.server.integrations.bridges.service import (
    Arrival,
    BridgeError,
    Click,
    ClickAnswer,
    Departure,
    Doubt,
    Group,
    Listener,
    NotInChat,
    Rejected,
    RemoteFile,
    Sending,
    Sent,
    Tone,
)
from ally.server.integrations.bridges.slack import files, history, incoming
from ally.server.integrations.bridges.slack.api import Api, Body, SlackError
from ally.server.integrations.bridges.slack.connection import hold_connection
from ally.server.integrations.bridges.slack.directory import Directory
from ally.server.integrations.bridges.slack.formats import preview
from ally.server.integrations.bridges.slack.ids import MessageId
from ally.server.integrations.bridges.slack.sending import Sender
from ally.server.integrations.bridges.slack.tables import AppRecord

log = structlog.get_logger(__name__)
MOST_NAMES = 20


class SlackService:
    goes_silent = True

    def __init__(self, app: AppRecord, api: Api, settings: Settings) -> None:
        self._app = app
        self._api = api
        self._sender = Sender(app, api, settings)
        self._directory = Directory(app, api)
        # Answers to clicks, which wait here so that no acknowledgement waits for them.
        self._asides: asyncio.Queue[Body] = asyncio.Queue()

    async def connect(self, listener: Listener) -> None:
        await self._api.who_am_i()  # The socket would open with a revoked bot token too.
        holding = hold_connection(self._api, listener, partial(self._handle, listener))
        await until_first_ends(holding, self._post_asides())

    async def send(self, sending: Sending) -> Sent:
        return await self._sender.send(sending)

    async def find_sent(self, sending: Sending, doubt: Doubt) -> Sent | None:
        return await self._sender.find_sent(sending, doubt)

    async def complete(self, arrival: Arrival) -> Arrival:
        texts, bot = list(map(str, arrival.parts)), self._app.bot_user_id
        from_guest = await self._directory.is_guest(arrival.sender_id)
        wanted = [] if from_guest else incoming.referred_to("\n".join(texts))[:MOST_NAMES]
        names = {each: await self._directory.name_of(each) for each in wanted if each != bot}
        quotes = [incoming.as_quote(text, names) for text in texts[1:]]
        parts = [*quotes, *incoming.as_parts(texts[0], bot, names)]
        return arrival.model_copy(update={"parts": parts, "from_guest": from_guest})

    async def fetch(self, message_id: str) -> Arrival:
        try:
            wanted = MessageId.parse(message_id)
            raw = await history.one_message(self._api, wanted) or {}
            arrival = self._read(wanted.channel, {"user": ""} | raw, private=False)
        except MISSHAPEN:
            raise Rejected("Slack did not give that message.") from None
        return await self.complete(arrival)

    async def fetch_since(
        self, chat_id: str, topic_ids: Sequence[str], since: datetime, *, private: bool
    ) -> list[Arrival]:
        threads = [MessageId.parse(each).ts for each in topic_ids]
        with _in_chat():
            listed = await history.said_since(self._api, chat_id, threads, since)
        said = []
        for raw in listed:
            try:
                said += [self._read(chat_id, raw, private=private)] if self._counts(raw) else []
            except MISSHAPEN as error:
                log.warning("Slack listed a message that cannot be read", why=type(error).__name__)
        return said

    def download(self, file: RemoteFile) -> AsyncIterator[bytes]:
        return files.download(self._api, file.address)

    async def describe_group(self, chat_id: str) -> Group:
        return await self._directory.group(chat_id, fresh=True)

    async def is_shared(self, chat_id: str) -> bool:
        with _in_chat():
            return (await self._directory.group(chat_id)).shared

    async def _handle(self, listener: Listener, envelope: Body) -> None:
        try:
            work = self._interpret(listener, envelope.get("payload") or {})
        except MISSHAPEN as error:  # It would be no clearer a second time.
            log.warning("Slack sent an event that cannot be read", why=type(error).__name__)
            return
        if work:
            await work

    def _interpret(self, listener: Listener, payload: Body) -> Awaitable[None] | None:
        if payload.get("type") == "block_actions":
            click = incoming.read_click(payload)
            return self._click(listener, click, payload["channel"]["id"]) if click else None
        event = payload.get("event") or {}
        kind = event.get("type")
        if kind == "message" and self._counts(event):
            private = event.get("channel_type") == "im"
            return listener.arrived(self._read(event["channel"], event, private=private))
        if kind in (*LEAVING_EVENTS, "channel_id_changed", "channel_shared"):
            channel, shared = (
                event.get("old_channel_id") or event["channel"],
                kind == "channel_shared",
            )
            return listener.left(Departure(id=payload["event_id"], chat_id=channel, shared=shared))
        if kind == "app_uninstalled" or (kind == "tokens_revoked" and event["tokens"].get("bot")):
            return self._check_token()
        return None

    async def _check_token(self) -> None:
        """Ask whether the token still works, since the event may be of an earlier one."""
        await self._api.who_am_i()

    async def _click(self, listener: Listener, click: Click, channel: str) -> None:
        try:
            from_guest = await self._directory.is_guest(click.user_id)
            answer = await listener.clicked(replace(click, from_guest=from_guest))
        except BridgeError as error:
            answer = ClickAnswer(str(error), Tone.REFUSED)
        if answer.tone is not Tone.DONE:
            aside = {"channel": channel, "user": click.user_id, "text": preview(answer.words)}
            self._asides.put_nowait(aside)

    async def _post_asides(self) -> NoReturn:
        while True:
            aside = await self._asides.get()
            try:
                await self._api.post("chat.postEphemeral", **aside, mrkdwn=False)
            except BridgeError as error:
                log.warning("could not answer a click in Slack", why=str(error))

    def _counts(self, raw: Body) -> bool:
        return incoming.is_by_a_person(raw) and raw["user"] != self._app.bot_user_id

    def _read(self, channel: str, raw: Body, *, private: bool) -> Arrival:
        return incoming.read_message(self._app.bot_user_id, channel, raw, private=private)


@contextmanager
def _in_chat() -> Iterator[None]:
    try:
        yield
    except SlackError as error:
        gone = error.code in ("channel_not_found", "not_in_channel")
        raise NotInChat(str(error)) if gone else error from None
