"""Sending one message: within the rate limits, and in the best form that Feishu takes."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote

from ally.server.core.settings import Settings
from ally.server.integrations.bridges.feishu.api import Api, Body, FeishuError, data_of
from ally.server.integrations.bridges.feishu.formats import as_card, as_plain, as_post
from ally.server.integrations.bridges.outbound.sender import read_blob
from ally.server.integrations.bridges.outgoing import Card, File, Prose, Receipt, Revision
from ally.server.integrations.bridges.pace import Pace
from ally.server.integrations.bridges.service import (
    Address,
    Deferred,
    Rejected,
    Sending,
    Sent,
    Unanswered,
)

# Feishu allows 5 a second in a chat, and 1000 a minute in all.
PER_CHAT, PER_APP, WINDOW_SECONDS = 5, 16, 1.1
MOST_FILE_BYTES = 30 * 2**20

_TARGET_GONE = {230011, 230019, 230071}
# The bot may not speak there at all, so another form would fare no better.
_SILENCED = {230002, 230013, 230027, 230035}


class Sender:
    """Sends messages, falling back to plainer forms.

    All the forms of one share its key, so at most one of them arrives.
    """

    def __init__(self, api: Api, settings: Settings) -> None:
        self._api = api
        self._settings = settings
        self._pace = Pace(PER_APP, WINDOW_SECONDS)
        self._chat_paces: dict[str, Pace] = defaultdict(lambda: Pace(PER_CHAT, WINDOW_SECONDS))

    async def send(self, sending: Sending) -> Sent:
        to, outgoing, key = sending.to, sending.message, sending.key
        match outgoing:
            case Prose():
                words = f"{outgoing.byline}\n{outgoing.markdown}".strip()
                post = as_post(outgoing, sending.own_url)
                return await self._or_plainer(to, "post", post, words, key)
            case Card():
                return await self._or_plainer(
                    to, "interactive", as_card(outgoing), outgoing.words, key
                )
            case File():
                content = await asyncio.to_thread(read_blob, self._settings, outgoing.digest)
                return await self._file_or_name(to, outgoing, content, key)
            case Revision():
                return await self._revise(to, outgoing.card)
            case Receipt():
                return await self._mark(to, outgoing.words, key)

    async def _or_plainer(
        self, to: Address, kind: str, content: Body, words: str, key: str
    ) -> Sent:
        for form in ((kind, content), ("text", as_plain(words))):
            try:
                return await self._message(to, *form, key)
            except FeishuError as error:
                if error.code in _SILENCED:
                    raise
        return await self._file(to, "message.md", words.encode(), key, image=False)

    async def _file_or_name(self, to: Address, file: File, content: bytes, key: str) -> Sent:
        """Send a file, or else say why not, since the chat's readers may never open Ally."""
        try:
            return await self._file(to, file.name, content, key, image=file.image)
        except Rejected as refusal:
            await self._message(to, "text", as_plain(f"{file.name}: {refusal}"), key)
            raise

    async def _file(self, to: Address, name: str, content: bytes, key: str, *, image: bool) -> Sent:
        if len(content) > MOST_FILE_BYTES:
            raise Rejected(f"Feishu takes no file of more than {MOST_FILE_BYTES // 2**20} MB.")
        if image:
            with suppress(FeishuError):  # A picture that is too large can still go as a file.
                stored = await self._upload("image", {"image_type": "message"}, name, content)
                return await self._message(to, "image", stored, key)
        stored = await self._upload(
            "file", {"file_type": "stream", "file_name": name}, name, content
        )
        return await self._message(to, "file", stored, key)

    async def _upload(self, kind: str, fields: Body, name: str, content: bytes) -> Body:
        await self._pace.wait()
        try:
            files = {kind: (name, content)}
            body = await self._api.call("POST", f"/im/v1/{kind}s", data=fields, files=files)
        except Unanswered as error:  # Nobody sees an upload, so there is no doubt to settle.
            raise Deferred(str(error)) from None
        return {f"{kind}_key": data_of(body).get(f"{kind}_key")}

    async def _message(self, to: Address, kind: str, content: Body, key: str) -> Sent:
        body = {"msg_type": kind, "content": _dump(content), "uuid": key}
        if to.about_id is None:
            path = "/im/v1/messages?receive_id_type=chat_id"
            data = await self._call(to, "POST", path, body | {"receive_id": to.chat_id})
        else:
            try:
                reply = body | {"reply_in_thread": to.in_topic}
                data = await self._call(to, "POST", f"{message_path(to.about_id)}/reply", reply)
            except FeishuError as error:
                if error.code not in _TARGET_GONE:
                    raise
                return await self._message(replace(to, about_id=None), kind, content, key)
        return Sent(data.get("message_id"), data.get("thread_id"))

    async def _revise(self, to: Address, card: Card) -> Sent:
        """Update a card that was sent.

        One that is too old to change is harmless: a click on it says how things stand.
        """
        if to.about_id:
            with suppress(Rejected):
                await self._call(
                    to, "PATCH", message_path(to.about_id), {"content": _dump(as_card(card))}
                )
        return Sent()

    async def _mark(self, to: Address, words: str, key: str) -> Sent:
        path = f"{message_path(to.about_id or '')}/reactions"
        try:
            await self._pace.wait()
            await self._api.call("POST", path, json={"reaction_type": {"emoji_type": "OnIt"}})
        except Rejected:
            return await self._message(to, "text", as_plain(words), key)
        return Sent()

    async def _call(self, to: Address, method: str, path: str, body: Body) -> Body:
        await self._pace.wait()
        await self._chat_paces[to.chat_id].wait()
        return data_of(await self._api.call(method, path, json=body))


def message_path(message_id: str) -> str:
    return f"/im/v1/messages/{quote(message_id, safe='')}"


def _dump(content: Body) -> str:
    return json.dumps(content, ensure_ascii=False)
