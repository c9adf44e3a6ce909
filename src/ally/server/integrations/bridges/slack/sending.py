"""Sending one message: within the rate limit, in the best form that Slack takes, and once.

Slack has no idempotency key. So each message carries its key, by which it can be looked for.
"""

import asyncio
import json
from collections import defaultdict
from dataclasses import replace
from datetime import timedelta

import structlog

from ally.server.core.settings import Settings
from ally.server.integrations.bridges.outbound.sender import read_blob
from ally.server.integrations.bridges.outgoing import Card, File, Prose, Receipt, Revision
from ally.server.integrations.bridges.pace import Pace
from ally.server.integrations.bridges.service import (
    Address,
    BridgeError,
    Doubt,
    Rejected,
    Sending,
    Sent,
    Unanswered,
)
from ally.server.integrations.bridges.slack import files, history
from ally.server.integrations.bridges.slack.api import Api, Body, SlackError
from ally.server.integrations.bridges.slack.formats import (
    card_blocks,
    keyed,
    plain_blocks,
    preview,
    prose_blocks,
)
from ally.server.integrations.bridges.slack.ids import MessageId
from ally.server.integrations.bridges.slack.tables import AppRecord

log = structlog.get_logger(__name__)
MESSAGE_SECONDS = 1.0  # Slack takes one a second in each channel.
SETTLE_SECONDS = 10.0  # For how long an unanswered message may still be on its way.
SHARE_PAUSES = (0, 0.25, 0.5, 1, 2, 4, 8, 8)
# To some messages Slack always answers with an internal error. In an outage, the look for the
# last try fails too, so no further one is counted.
MOST_LOST = 5
CLOCK_ERROR = timedelta(hours=1)
NAME_LENGTH = 80

_BAD_FORM = {"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long"}
_THREAD_GONE = {"thread_not_found", "invalid_thread_ts", "cannot_reply_to_message"}
_LITERAL = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}


class Sender:
    def __init__(self, app: AppRecord, api: Api, settings: Settings) -> None:
        self._app = app
        self._api = api
        self._settings = settings
        self._paces: dict[str, Pace] = defaultdict(lambda: Pace(1, MESSAGE_SECONDS))
        self._lost: dict[str, int] = {}  # By key.

    async def send(self, sending: Sending) -> Sent:
        if self._lost.get(sending.key) and isinstance(sending.message, Revision):
            await self._api.who_am_i()  # A revision is not looked for, so this shows an outage.
        lost = self._lost.pop(sending.key, 0)
        if lost == MOST_LOST:
            raise Rejected(f"Slack failed on it {lost} times.")
        try:
            return await self._send(sending)
        except BridgeError as error:
            if not isinstance(error, Rejected):
                self._lost[sending.key] = lost + isinstance(error, Unanswered)
            raise

    async def _send(self, sending: Sending) -> Sent:
        match outgoing := sending.message:
            case Prose():
                blocks = prose_blocks(outgoing, sending.own_url)
                return await self._or_plainer(sending, blocks, outgoing.markdown)
            case Card():
                return await self._or_plainer(sending, card_blocks(outgoing), outgoing.words)
            case File():
                return await self._file_or_name(sending, outgoing)
            case Revision():
                return await self._revise(sending.to, outgoing.card)
            case Receipt():
                return await self._mark(sending, outgoing.words)

    async def find_sent(self, sending: Sending, doubt: Doubt) -> Sent | None:
        if not (found := await self._look_for(sending, doubt)):
            await asyncio.sleep(SETTLE_SECONDS)
            found = await self._look_for(sending, doubt)
        if found:
            self._lost.pop(sending.key, None)
        return found

    async def _look_for(self, sending: Sending, doubt: Doubt) -> Sent | None:
        channel, since = sending.to.chat_id, doubt.since - CLOCK_ERROR
        listed = await history.in_channel(self._api, channel, since)
        if thread_ts := _thread_of(sending.to):
            listed += await history.in_thread(self._api, channel, thread_ts, since)
        for message in listed:
            ours = self._app.bot_id == message.get("bot_id")
            keys = [block.get("block_id") for block in message.get("blocks") or []]
            if sending.key in keys and (ours or self._app.bot_user_id == message.get("user")):
                return _sent(channel, message)
        return None

    async def _or_plainer(self, sending: Sending, blocks: list[Body], words: str) -> Sent:
        for form in (blocks, plain_blocks(words)):
            try:
                return await self._post(sending, form, words)
            except SlackError as error:
                if error.code not in _BAD_FORM:
                    raise
        return await self._file(sending, "message.md", words.encode())

    async def _file_or_name(self, sending: Sending, file: File) -> Sent:
        """Send a file, or else say why not, since the channel's readers may never open Ally."""
        content = await asyncio.to_thread(read_blob, self._settings, file.digest)
        try:
            return await self._file(sending, file.name, content)
        except Rejected as refusal:
            words = f"{file.name}: {refusal}"
            await self._post(sending, plain_blocks(words), words)
            raise

    async def _post(self, sending: Sending, blocks: list[Body], words: str) -> Sent:
        channel, thread_ts = sending.to.chat_id, _thread_of(sending.to)
        message = {"channel": channel, "blocks": keyed(blocks, sending.key), **_LITERAL}
        message |= {"text": preview(words), "username": _name_of(sending)}
        await self._paces[channel].wait()
        try:
            posted = await self._api.post("chat.postMessage", **message, thread_ts=thread_ts)
        except SlackError as error:
            if thread_ts is None or error.code not in _THREAD_GONE:
                raise
            return await self._post(replace(sending, to=Address(channel)), blocks, words)
        return _sent(channel, {"ts": posted.get("ts"), "thread_ts": thread_ts})

    async def _file(self, sending: Sending, name: str, content: bytes) -> Sent:
        channel, file_id = sending.to.chat_id, await files.upload(self._api, name, content)
        await self._paces[channel].wait()
        await self._api.submit(
            "files.completeUploadExternal",
            files=json.dumps([{"id": file_id, "title": name}]),
            channel_id=channel,
            thread_ts=_thread_of(sending.to),
            blocks=json.dumps(keyed(plain_blocks(name), sending.key)),
            username=_name_of(sending),
        )
        return await self._once_shared(channel, file_id)

    async def _once_shared(self, channel: str, file_id: str) -> Sent:
        """Wait for a file's message, which comes later, and now and then never does."""
        for pause in SHARE_PAUSES:
            await asyncio.sleep(pause)
            try:
                shares = (await self._api.read("files.info", file=file_id))["file"]["shares"]
            except (BridgeError, KeyError):  # Slack did say that it took the file.
                return Sent()
            for by_channel in shares.values():
                for share in by_channel.get(channel, []):
                    return _sent(channel, share)
        raise Unanswered("Slack took the file, but has not shown it.")

    async def _revise(self, to: Address, card: Card) -> Sent:
        """Update a card. One that cannot be is harmless: a click on it says how things stand."""
        if to.about_id:
            message = {"ts": MessageId.parse(to.about_id).ts, "blocks": card_blocks(card)}
            try:
                await self._api.post(
                    "chat.update", channel=to.chat_id, **message, text=preview(card.words)
                )
            except SlackError as error:
                log.warning("Slack did not update a card", why=error.code)
        return Sent()

    async def _mark(self, sending: Sending, words: str) -> Sent:
        marked = MessageId.parse(sending.to.about_id or ":")
        try:
            await self._api.post(
                "reactions.add", channel=marked.channel, timestamp=marked.ts, name="eyes"
            )
        except SlackError as error:
            if error.code != "already_reacted":
                return await self._post(sending, plain_blocks(words), words)
        return Sent()


def _thread_of(to: Address) -> str | None:
    """An answer to a reply stays in its thread. Any other opens a thread only if asked to."""
    if to.about_id is None:
        return None
    about = MessageId.parse(to.about_id)
    return about.thread_ts or (about.ts if to.in_topic else None)


def _name_of(sending: Sending) -> str | None:
    author = sending.message.author if isinstance(sending.message, Prose | File) else ""
    return author.removeprefix("@")[:NAME_LENGTH] or None


def _sent(channel: str, message: Body) -> Sent:
    if not message.get("ts"):
        return Sent()
    made = MessageId.of(channel, message["ts"], message.get("thread_ts"))
    return Sent(str(made), made.thread_id)
