"""A fake Feishu on loopback: its REST API and long connection, and faults to order.

`tests/server/feishu/test_fake.py` holds it to the official SDK.
"""

import asyncio
import base64
import itertools
import json
import re
import socket
import threading
import time
import uuid
from collections import defaultdict, deque
from concurrent.futures import Future
from dataclasses import replace
from datetime import UTC, datetime

import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute

from ally.server.integrations.bridges.feishu.frames import DATA, Frame
from tests.kit.api import Body, parse
from tests.kit.waiting import until

BOT, SECRET = "ou_bot", "the-app-secret"
PER_SECOND = 5
LIMITS = {"text": 150 * 2**10, "post": 30 * 2**10, "interactive": 30 * 2**10}
BAD_GATEWAY = Response("<html><h1>502 Bad Gateway</h1></html>", 502, media_type="text/html")


def refusal(code, status=400, **headers):
    return JSONResponse({"code": code, "msg": f"refused with {code}"}, status, headers)


def success(**data):
    return JSONResponse({"code": 0, "msg": "success", "data": data})


class FakeFeishu:
    """`faults[name]` is what the next calls of a handler get in place of its answer.

    A fault is a response, or an async function of the handler's call that returns one.
    """

    def __init__(self, clock=lambda: datetime.now(UTC)):
        self.app_id, self.clock = f"cli_{uuid.uuid4().hex[:12]}", clock
        self.messages, self.files, self.reactions = {}, {}, []
        self.faults, self.calls = defaultdict(deque), defaultdict(list)
        self.tokens, self.sockets, self.ping_seconds = set(), [], 30
        self.deaf = set()  # The sockets that stay open and answer nothing.
        self.unheard = set()  # Those whose acknowledgements are lost.
        self.unlisted = {}  # What a chat or a topic gives in place of its history.
        self._by_key, self._acks, self._sends = {}, {}, defaultdict(list)
        self._numbers = itertools.count(1)

    def __enter__(self):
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
        app = Starlette(routes=[*served, WebSocketRoute("/ws", self._connection)])
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(app, log_config=None, lifespan="off", timeout_graceful_shutdown=0)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._server.should_exit = True  # It takes a moment, which no test need wait for.

    @property
    def credentials(self):
        return {"app_id": self.app_id, "app_secret": SECRET, "domain": self.url}

    def new_id(self, prefix):
        return f"{prefix}_{next(self._numbers)}"

    def store(self, chat_id, sender, kind, content, parent=None, in_topic=False, **fields):
        """A message as listings give it. A reply to one that is in a topic stays there."""
        message = Body(
            message_id=self.new_id("om"),
            chat_id=chat_id,
            sender=Body(id=sender, sender_type="app" if sender == BOT else "user"),
            msg_type=kind,
            body=Body(content=content),
            create_time=str(int(1000 * self.clock().timestamp()) + 1),
            **fields,
        )
        if in_topic:
            (parent or message).setdefault("thread_id", self.new_id("omt"))
        if parent:
            message["root_id"] = parent.get("root_id", parent.message_id)
            message["parent_id"] = parent.message_id
            message |= {"thread_id": parent.thread_id} if "thread_id" in parent else {}
        self.messages[message.message_id] = message
        return message

    def push(self, kind, event, parts=1, event_id=None):
        """Send an event down the newest socket. Returns the future of its acknowledgement."""
        line = until(lambda: [each for each in self.sockets if each not in self.deaf], "a socket")
        event_id = event_id or self.new_id("ev")
        header = {"event_id": event_id, "event_type": kind, "app_id": self.app_id}
        body = {"schema": "2.0", "header": header, "event": event}
        payload, frame_id = json.dumps(body, ensure_ascii=False).encode(), self.new_id("frame")
        self._acks[frame_id], size = Future(), -(-len(payload) // parts)
        for seq in reversed(range(parts)):
            headers = {"type": "event", "message_id": frame_id, "trace_id": frame_id}
            headers |= {"sum": str(parts), "seq": str(seq)}
            frame = Frame(7, DATA, headers, payload[seq * size :][:size], seq_id=2**63, log_id=300)
            sending = line[-1].send_bytes(frame.encode())
            asyncio.run_coroutine_threadsafe(sending, self._loop).result(20)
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
        return success(name="发布小组")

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
        end = start + min(int(query["page_size"]), 3)
        return success(items=found[start:end], has_more=end < len(found), page_token=str(end))

    async def get(self, request):
        found = self.messages.get(request.path_params["id"])
        return success(items=[found]) if found else refusal(230011)

    async def patch(self, request):
        self.messages[request.path_params["id"]].body["content"] = (await request.json())["content"]
        return success()

    async def react(self, request):
        self.reactions.append(request.path_params["id"])
        return success(reaction_id=self.new_id("re"))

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
            if name not in ("token", "endpoint") and token not in self.tokens:
                return refusal(99991663)
            if not self.faults[name] or (fault := self.faults[name].popleft()) is None:
                return await handler(request)
            return fault if isinstance(fault, Response) else await fault(lambda: handler(request))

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
                    self._acks[frame.headers["message_id"]].set_result(ack)
        finally:
            self.sockets.remove(line)


def nodes(value):
    """Every tagged node of a post or a card."""
    if isinstance(value, dict):
        yield from [value] if "tag" in value else []
        value = list(value.values())
    for each in value if isinstance(value, list) else []:
        yield from nodes(each)
