"""A fake Feishu on loopback: its REST API and long connection, and faults to order.

`tests/server/bridges/feishu/test_fake.py` holds it to the official SDK.
"""

import asyncio
import base64
import json
import re
import time
import uuid
from collections import defaultdict
from concurrent.futures import Future
from dataclasses import replace

from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

from ally.server.integrations.bridges.feishu.frames import DATA, Frame
from tests.kit.api import Body, parse
from tests.kit.chat_service import Chat, FakeService
from tests.kit.feishu_chats import BOT, FeishuUser, Shown, nodes

SECRET = "the-app-secret"
PER_SECOND = 5
LIMITS = {"text": 150 * 2**10, "post": 30 * 2**10, "interactive": 30 * 2**10}


def refusal(code, status=400, **headers):
    return JSONResponse({"code": code, "msg": f"refused with {code}"}, status, headers)


def success(**data):
    return JSONResponse({"code": 0, "msg": "success", "data": data})


class FakeFeishu(FakeService):
    title, secret, group_name, group_word = "Feishu", SECRET, "发布小组", "group"
    muted, muted_reason = refusal(230035), "230035"
    rate_limited = refusal(99991400, 429, **{"x-ogw-ratelimit-reset": "0"})
    bad_form, not_permitted = refusal(230001), refusal(99991672)
    bad_secret, not_in_chat = refusal(514, 200), refusal(230002)
    suspended_reason = "monthly API quota"
    page_size = 3  # Small, so that a short story needs several.

    def __init__(self, *clock):
        super().__init__(*clock)
        self.app_id, self.tokens, self.ping_seconds = f"cli_{uuid.uuid4().hex[:12]}", set(), 30
        self._by_key, self._sends = {}, defaultdict(list)

    def routes(self):
        messages, files = "/open-apis/im/v1/messages", "/open-apis/im/v1/{kind}s"
        routes = [
            ("POST", "/open-apis/auth/v3/tenant_access_token/internal", self.token),
            ("POST", "/callback/ws/endpoint", self.endpoint),
            ("GET", "/open-apis/bot/v3/info", self.bot),
            ("GET", "/open-apis/im/v1/chats/{id}", self.chat),
            ("POST", messages, self.send),
            ("GET", messages, self.history),
            ("GET", messages + "/{id}", self.get),
            ("PATCH", messages + "/{id}", self.patch),
            ("POST", messages + "/{id}/reply", self.send),
            ("POST", messages + "/{id}/reactions", self.react),
            ("GET", messages + "/{id}/resources/{key}", self.download),
            ("POST", files, self.upload),
        ]
        served = [Route(path, self._guarded(run), methods=[verb]) for verb, path, run in routes]
        return [*served, WebSocketRoute("/ws", self._connection)]

    @property
    def credentials(self):
        return {"app_id": self.app_id, "app_secret": SECRET, "domain": self.url}

    def user(self, name):
        return FeishuUser(self, name)

    def group(self):
        return Chat(self, self.new_id("oc_"), private=False)

    def from_bot(self, chat_id):
        everything = list(self.messages.values())
        return [Shown(self, m) for m in everything if (m.chat_id, m.sender.id) == (chat_id, BOT)]

    def remove_bot(self, group, event_id=None):
        return self.push("im.chat.member.bot.deleted_v1", {"chat_id": group.id}, event_id=event_id)

    def store(self, chat_id, sender, kind, content, parent=None, in_topic=False, **fields):
        """A message as listings give it. A reply to one that is in a topic stays there."""
        message = Body(
            message_id=self.new_id("om_"),
            chat_id=chat_id,
            sender=Body(id=sender, sender_type="app" if sender == BOT else "user"),
            msg_type=kind,
            body=Body(content=content),
            create_time=str(int(1000 * self.clock().timestamp()) + 1),
            **fields,
        )
        if in_topic:
            (parent or message).setdefault("thread_id", self.new_id("omt_"))
        if parent:
            message["root_id"] = parent.get("root_id", parent.message_id)
            message["parent_id"] = parent.message_id
            message |= {"thread_id": parent.thread_id} if "thread_id" in parent else {}
        self.messages[message.message_id] = message
        return message

    def push(self, kind, event, parts=1, event_id=None):
        """Send an event down the newest socket. Returns the future of its acknowledgement.

        That is None if the event was not taken.
        """
        line = self.newest_socket()
        event_id = event_id or self.new_id("ev_")
        header = {"event_id": event_id, "event_type": kind, "app_id": self.app_id}
        body = {"schema": "2.0", "header": header, "event": event}
        payload, frame_id = json.dumps(body, ensure_ascii=False).encode(), self.new_id("frame_")
        self._acks[frame_id], size = Future(), -(-len(payload) // parts)
        for seq in reversed(range(parts)):
            headers = {"type": "event", "message_id": frame_id, "trace_id": frame_id}
            headers |= {"sum": str(parts), "seq": str(seq)}
            frame = Frame(7, DATA, headers, payload[seq * size :][:size], seq_id=2**63, log_id=300)
            self.on_its_loop(line.send_bytes(frame.encode()))
        return self._acks[frame_id]

    async def token(self, request):
        if await request.json() != {"app_id": self.app_id, "app_secret": SECRET}:
            return refusal(10014, 200)
        self.tokens.add(token := self.new_id("t"))
        return JSONResponse({"code": 0, "tenant_access_token": token, "expire": 7200})

    async def endpoint(self, request):
        asked = await request.json()
        if (asked["AppID"], asked["AppSecret"]) != (self.app_id, SECRET):
            return refusal(514, 200)
        config = {"ReconnectCount": -1, "ReconnectInterval": 1, "ReconnectNonce": 0}
        url = f"ws{self.url[4:]}/ws?device_id=1&service_id=7&ticket=the-ticket"
        return success(URL=url, ClientConfig=config | {"PingInterval": self.ping_seconds})

    async def bot(self, _):
        return JSONResponse({"code": 0, "bot": {"open_id": BOT, "app_name": "Ally Bot"}})

    async def chat(self, _):
        return success(name=self.group_name)

    async def send(self, request):
        asked, parent = await request.json(), self.messages.get(request.path_params.get("id"))
        kind, content = asked["msg_type"], asked["content"]
        if request.path_params and parent is None:
            return refusal(230011)
        if asked.get("uuid") in self._by_key:
            return success(**self._by_key[asked["uuid"]])
        chat_id, now = parent.chat_id if parent else asked["receive_id"], time.monotonic()
        if sum(now - then < 1 for then in self._sends[chat_id]) >= PER_SECOND:
            return refusal(230020)
        if len(await request.body()) > LIMITS.get(kind, 2**10):
            return refusal(230025)
        prose = [node["text"] for node in nodes(json.loads(content)) if node["tag"] == "md"]
        if len(asked.get("uuid", "")) > 50 or re.search(r"\]\((?!https?://)", "".join(prose)):
            return refusal(230001)
        self._sends[chat_id].append(now)
        message = self.store(chat_id, BOT, kind, content, parent, asked.get("reply_in_thread"))
        self._by_key[asked.get("uuid") or message.message_id] = message
        return success(**message)

    async def history(self, request):
        query = request.query_params
        if query["container_id"] in self.unlisted:
            return self.unlisted[query["container_id"]]
        field = "chat_id" if query["container_id_type"] == "chat" else "thread_id"
        found = [
            each
            for each in reversed(self.messages.values())
            if each.get(field) == query["container_id"]
            and (field == "thread_id" or not ("thread_id" in each and "root_id" in each))
            and int(each.create_time) >= 1000 * int(query.get("start_time", 0))
        ]
        start = int(query.get("page_token", 0))
        end = start + min(int(query["page_size"]), self.page_size)
        return success(items=found[start:end], has_more=end < len(found), page_token=str(end))

    async def get(self, request):
        found = self.messages.get(request.path_params["id"])
        return success(items=[found]) if found else refusal(230011)

    async def patch(self, request):
        self.messages[request.path_params["id"]].body["content"] = (await request.json())["content"]
        return success()

    async def react(self, request):
        self.marked.append(request.path_params["id"])
        return success(reaction_id=self.new_id("re_"))

    async def download(self, request):
        content = self.files.get(request.path_params["key"])
        return refusal(234003) if content is None else Response(content)

    async def upload(self, request):
        kind = request.path_params["kind"]
        async with request.form() as form:
            part = form[kind]  # The SDK gives it no file name, which makes it text here.
            content = part.encode() if isinstance(part, str) else await part.read()
        self.files[key := self.new_id(kind)] = content
        return success(**{f"{kind}_key": key})

    def _guarded(self, handler):
        async def serve(request):
            name = handler.__name__
            self.calls[name].append(await request.body())
            token = request.headers.get("authorization", "").removeprefix("Bearer ")
            if name not in ("token", "endpoint"):
                if token not in self.tokens:
                    return refusal(99991663)
                if self.suspended:  # Signing in and the long connection are free of the quota.
                    return refusal(99991403, 429)
            return await self.unless_faulty(name, lambda: handler(request))

        return serve

    async def _connection(self, line):
        await line.accept()
        self._loop = asyncio.get_running_loop()
        self.sockets.append(line)
        try:
            async for data in line.iter_bytes():
                frame = Frame.decode(data)
                if line in self.deaf or (line in self.unheard and frame.method == DATA):
                    continue
                if frame.headers["type"] == "ping":
                    await line.send_bytes(replace(frame, headers={"type": "pong"}).encode())
                elif (frame.seq_id, frame.log_id, "biz_rt" in frame.headers) == (2**63, 300, True):
                    ack = parse(frame.payload)
                    ack["data"] = ack.get("data") and parse(base64.b64decode(ack.data))
                    self._acks[frame.headers["message_id"]].set_result(
                        ack if ack.code == 200 else None
                    )
        finally:
            self.sockets.remove(line)
