"""A fake Slack on loopback: its Web API, its files and Socket Mode, and faults to order.

Ally reaches it through the official SDK, as does `tests/server/bridges/slack/test_fake.py`.
"""

import asyncio
import json
import uuid
from collections import Counter
from concurrent.futures import Future
from contextlib import suppress

from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocketDisconnect

from ally.protocol.slack import MANIFEST
from tests.kit.api import Body, parse
from tests.kit.chat_service import Chat, FakeService
from tests.kit.slack_chats import TEAM, Shown, SlackUser
from tests.kit.slack_limits import Rates, fault_in

# Each method's handler, and the scope that Slack's reference gives for it, by kind of channel.
METHODS = {
    "apps.connections.open": ("endpoint", None),
    "auth.test": ("who", None),
    "bots.info": ("bot", "users:read"),
    "users.info": ("person", "users:read"),
    "conversations.info": ("chat", "{kind}:read"),
    "conversations.history": ("history", "{kind}:history"),
    "conversations.replies": ("replies", "{kind}:history"),
    "chat.postMessage": ("send", "chat:write"),
    "chat.postEphemeral": ("whisper", "chat:write"),
    "chat.update": ("patch", "chat:write"),
    "reactions.add": ("react", "reactions:write"),
    "files.getUploadURLExternal": ("upload", "files:write"),
    "files.completeUploadExternal": ("share", "files:write"),
    "files.info": ("file", "files:read"),
}
SIGN_IN_PAGE = HTMLResponse("<!DOCTYPE html><title>Sign in | Slack</title>")


def refusal(error, **fields):
    return JSONResponse({"ok": False, "error": error, **fields})


def success(**fields):
    return JSONResponse({"ok": True, **fields})


def too_fast(seconds=1):
    return JSONResponse({"ok": False, "error": "ratelimited"}, 429, {"Retry-After": str(seconds)})


class FakeSlack(FakeService):
    title, group_name, group_word = "Slack", "发布小组", "Slack channel"
    muted, muted_reason = refusal("restricted_action"), "restricted_action"
    rate_limited, bad_form = too_fast(0), refusal("invalid_blocks")
    not_permitted = refusal("missing_scope", needed="files:write")
    bad_secret, not_in_chat = refusal("invalid_auth"), refusal("not_in_channel")
    suspended_reason = "token_revoked"
    page_size = 7  # Small, so that a short story needs several.

    def __init__(self, *clock, second=1.0):
        super().__init__(*clock)
        own = uuid.uuid4().hex[:9].upper()
        self.app_id, self.bot_id, self.bot_user_id = f"A{own}", f"B{own}", f"U{own}"
        self.secret, self.app_token = f"xoxb-1-{own}", f"xapp-1-{self.app_id}-2-secret"
        # It is installed from Ally's manifest, and gives nothing that is not asked for there.
        self.scopes = set(MANIFEST["oauth_config"]["scopes"]["bot"])
        self.subscribed = set(MANIFEST["settings"]["event_subscriptions"]["bot_events"])
        self.rates, self.share_after = Rates(second), 2  # After so many looks at the file.
        self.users, self.channels, self.file_facts, self.whispers = {}, {}, {}, []
        self._tickets, self._micros, self._unshared, self._looks = set(), 0, {}, Counter()

    def routes(self):
        return [
            Route("/api/{method}", self._api, methods=["GET", "POST"]),
            Route("/upload/{id}", self._receive, methods=["POST"]),
            Route("/files/{id}", lambda r: RedirectResponse(f"/kept/{r.path_params['id']}")),
            Route("/kept/{id}", self._download),
            WebSocketRoute("/link", self._connection),
        ]

    @property
    def credentials(self):
        return {
            "bot_token": self.secret,
            "app_token": self.app_token,
            "api_url": f"{self.url}/api/",
        }

    def user(self, name, **facts):
        return SlackUser(self, name, **facts)

    def group(self, name=None, **facts):
        channel = self.new_id("C")
        self.channels[channel] = {"id": channel, "name": name or self.group_name, **facts}
        return Chat(self, channel, private=False)

    def from_bot(self, channel):
        ours = (m for m in list(self.messages.values()) if m.get("bot_id") == self.bot_id)
        return [Shown(self, each) for each in ours if each.channel == channel]

    def remove_bot(self, group, event_id=None):
        return self.tell({"type": "channel_left", "channel": group.id}, event_id)

    def store(self, channel, thread_ts=None, **fields):
        self._micros = max(self._micros + 1, int(1e6 * self.clock().timestamp()) + 1000)
        ts = f"{self._micros // 10**6}.{self._micros % 10**6:06}"
        message = Body(type="message", channel=channel, ts=ts, **fields)
        if root := self.messages.get(f"{channel}:{thread_ts}"):
            message["thread_ts"] = root["thread_ts"] = root.get("thread_ts", thread_ts)
            root["latest_reply"] = ts
        self.messages[f"{channel}:{ts}"] = message
        return message

    def add_file(self, name, content, **facts):
        file_id = self.new_id("F")
        url = {"url_private_download": f"{self.url}/files/{file_id}"}
        self.file_facts[file_id] = {"id": file_id, "name": name, "size": len(content or "")} | url
        self.file_facts[file_id] |= facts
        self.files[file_id] = content
        return file_id

    def tell(self, event, event_id=None):
        kind = event["type"]
        if kind == "message":
            kind += f".{self._kind_of(event['channel'])}"
        assert kind in self.subscribed, f"the manifest does not ask for {kind}"
        payload = {"type": "event_callback", "team_id": TEAM, "event": event}
        return self.push("events_api", payload | {"event_id": event_id or self.new_id("Ev")})

    def push(self, kind, payload):
        """Send an envelope down the newest socket. Returns the future of its acknowledgement."""
        line, envelope_id = self.newest_socket(), self.new_id("envelope-")
        self._acks[envelope_id] = Future()
        self.on_its_loop(
            line.send_json({"type": kind, "envelope_id": envelope_id, "payload": payload})
        )
        return self._acks[envelope_id]

    def disconnect(self, reason):
        line = self.newest_socket()
        self.deaf.add(line)
        self.on_its_loop(line.send_json({"type": "disconnect", "reason": reason}))

    async def endpoint(self, _):
        self._tickets.add(ticket := self.new_id("the-ticket-"))
        return success(url=f"ws{self.url[4:]}/link?ticket={ticket}")

    async def who(self, _):
        who = {"user": "ally", "user_id": self.bot_user_id, "bot_id": self.bot_id}
        return success(team="Acme", team_id=TEAM, **who)

    async def bot(self, _):
        return success(bot={"id": self.bot_id, "app_id": self.app_id})

    async def person(self, asked):
        found = self.users.get(asked.user)
        return success(user=found) if found else refusal("user_not_found")

    async def chat(self, asked):
        found = self.channels.get(asked.channel)
        return success(channel=found) if found else refusal("channel_not_found")

    async def history(self, asked):
        listed = self._listed(asked, lambda m: m.get("thread_ts", m.ts) == m.ts)
        return self.unlisted.get(asked.channel) or self._page(asked, listed[::-1])

    async def replies(self, asked):
        if (root := self.messages.get(f"{asked.channel}:{asked.ts}")) is None:
            return refusal("thread_not_found")
        listed = self._listed(asked, lambda m: m.get("thread_ts") == root.ts != m.ts)
        return self._page(asked, [root, *listed])

    async def send(self, asked, **more):
        if error := fault_in(asked):
            return refusal(error)
        if not self.rates.admits_message(asked.channel):
            return too_fast()
        kept = {name: asked[name] for name in ("text", "blocks", "thread_ts") if name in asked}
        named = "username" in asked and "chat:write.customize" in self.scopes
        who = {"subtype": "bot_message", "username": asked.username} if named else {}
        who = who or {"user": self.bot_user_id}
        message = self.store(asked.channel, bot_id=self.bot_id, **who, **kept, **more)
        message["unfurls"] = asked.get("unfurl_links", True) or asked.get("unfurl_media", True)
        await self._echo(message)
        return success(channel=asked.channel, ts=message.ts)

    async def whisper(self, asked):
        if asked.user not in self.users:
            return refusal("user_not_in_channel")
        self.whispers.append(asked)
        return success()

    async def patch(self, asked):
        if error := fault_in(asked):
            return refusal(error)
        self.messages[f"{asked.channel}:{asked.ts}"].update(text=asked.text, blocks=asked.blocks)
        return success()

    async def react(self, asked):
        if (message_id := f"{asked.channel}:{asked.timestamp}") in self.marked:
            return refusal("already_reacted")
        self.marked.append(message_id)
        return success()

    async def upload(self, asked):
        if int(asked.length) < 1:
            return refusal("missing_argument")
        file_id = self.add_file(asked.filename, None, size=int(asked.length))
        return success(file_id=file_id, upload_url=f"{self.url}/upload/{file_id}")

    async def share(self, asked):
        facts = self.file_facts[json.loads(asked.files)[0]["id"]]
        if "shares" in facts or len(self.files[facts["id"]] or "") != facts["size"]:
            return refusal("file_not_found")
        message = Body(asked, channel=asked.channel_id, blocks=parse(asked.get("blocks", "[]")))
        facts["shares"] = {}
        self._unshared[facts["id"]] = message | {"unfurl_links": False, "unfurl_media": False}
        await self._finish_sharing(facts)
        return success(files=[{"id": facts["id"]}])

    async def file(self, asked):
        if (facts := self.file_facts.get(asked.file)) is None:
            return refusal("file_not_found")
        self._looks[asked.file] += 1
        await self._finish_sharing(facts)
        return success(file=facts)

    async def _finish_sharing(self, facts):
        if facts["id"] in self._unshared and self._looks[facts["id"]] >= self.share_after:
            message = Body(self._unshared[facts["id"]])
            if (answer := parse((await self.send(message, files=[facts])).body)).ok:
                del self._unshared[facts["id"]]
                share = {"ts": answer.ts, "thread_ts": message.get("thread_ts")}
                facts["shares"] = {"private": {message.channel: [share]}}

    def _listed(self, asked, wanted):
        oldest, latest = float(asked.get("oldest", 0)), float(asked.get("latest", "inf"))
        edges = (oldest, latest) if asked.get("inclusive") in ("1", "true") else ()
        here = [m for m in list(self.messages.values()) if m.channel == asked.channel and wanted(m)]
        return [m for m in here if oldest < float(m.ts) < latest or float(m.ts) in edges]

    def _page(self, asked, listed):
        start = int(asked.get("cursor", 0))
        end = start + min(int(asked.get("limit", 100)), self.page_size)
        shown = [{k: v for k, v in each.items() if k != "channel"} for each in listed[start:end]]
        cursor = str(end) if end < len(listed) else ""
        return success(messages=shown, response_metadata={"next_cursor": cursor})

    async def _echo(self, message):
        """Slack tells an app of its own messages too."""
        kind = "im" if message.channel.startswith("D") else "channel"
        payload = {"event": message | {"channel_type": kind}, "event_id": self.new_id("Ev")}
        for line in [each for each in self.sockets if each not in self.deaf][-1:]:
            envelope = {"type": "events_api", "envelope_id": self.new_id("echo-")}
            with suppress(WebSocketDisconnect, RuntimeError):
                await line.send_json(envelope | {"payload": payload})

    async def _api(self, request):
        if request.path_params["method"] not in METHODS:
            return refusal("unknown_method")
        name, scope = METHODS[request.path_params["method"]]
        self.calls[name].append(body := await request.body())
        is_json = request.headers.get("content-type", "").startswith("application/json")
        asked = parse(body) if is_json and body else Body(await request.form())
        asked = Body({**request.query_params, **asked})
        if error := self._bad_token(request, name):
            return refusal(error)
        channel = asked.get("channel") or asked.get("channel_id") or ""
        if scope and (needed := scope.format(kind=self._kind_of(channel))) not in self.scopes:
            return refusal("missing_scope", needed=needed)
        if name != "send" and not self.rates.admits_call(name):
            return too_fast()
        response = await self.unless_faulty(name, lambda: getattr(self, name)(asked))
        response.headers["x-oauth-scopes"] = ",".join(sorted(self.scopes))
        return response

    def _kind_of(self, channel):
        is_private = self.channels.get(channel, {}).get("is_private")
        return "im" if channel.startswith("D") else "groups" if is_private else "channels"

    def _bad_token(self, request, name):
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        if token != (self.app_token if name == "endpoint" else self.secret):
            return "invalid_auth"
        return "token_revoked" if self.suspended and name != "endpoint" else None

    async def _receive(self, request):
        self.files[request.path_params["id"]] = content = await request.body()
        return Response(f"OK - {len(content)}", media_type="text/plain")

    async def _download(self, request):
        async def download():
            content = self.files.get(request.path_params["id"])
            return Response(status_code=404) if content is None else Response(content)

        if self._bad_token(request, "download"):
            return SIGN_IN_PAGE
        return await self.unless_faulty("download", download)

    async def _connection(self, line):
        if (ticket := line.query_params["ticket"]) not in self._tickets:
            return await line.close()
        self._tickets.remove(ticket)
        await line.accept()
        self._loop = asyncio.get_running_loop()
        await line.send_json({"type": "hello", "num_connections": len(self.sockets) + 1})
        self.sockets.append(line)
        try:
            async for ack in line.iter_json():
                if line not in self.unheard and ack["envelope_id"] in self._acks:
                    self._acks[ack["envelope_id"]].set_result(ack)
        finally:
            self.sockets.remove(line)
