"""The server's end of the daemon link, played by a test: it says only what it is told to."""

import asyncio
import json
import socket
import threading
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from datetime import UTC, datetime
from uuid import uuid4

import jwt
import uvicorn
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocketDisconnect

from ally.protocol import link
from ally.protocol.link import frames, orders, updates
from ally.protocol.runs import Answer
from ally.protocol.workdirs import Selector
from tests.kit.waiting import PATIENCE_SECONDS, until

KEY = Ed25519PrivateKey.generate()
PUBLIC_KEY = KEY.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()
PROJECT = Selector(provider="local", project_id="project", managed=True)
TOOL = {
    "name": "send_message",
    "description": "Write in the conversation.",
    "inputSchema": {"type": "object", "properties": {"text": {"type": "string"}}},
}
MCP_RESULTS = {
    "initialize": {
        "protocolVersion": "2025-06-18",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "ally", "version": "1"},
    },
    "tools/list": {"tools": [TOOL]},
    "tools/call": {"content": [{"type": "text", "text": "Sent as message 7."}]},
}


def signed(order, key=KEY, **changes):
    """A `Start`, a `Warm` or an `Errand` with its capability, in which `changes` are made."""
    if isinstance(order, frames.Errand):
        facts = {"attempt_id": order.errand_id, "selector": order.request.workdir}
    elif isinstance(order, orders.Warm):
        facts = {"attempt_id": order.warm_id, "selector": order.workdir}
    else:
        named = order.model_dump(include={"attempt_id", "run_id", "task_id", "engine_session_id"})
        facts = {"selector": order.workdir, **named}
    claims = orders.Claims(**{"aud": "laptop", "exp": int(time.time()) + 10**6, **facts} | changes)
    capability = jwt.encode(claims.model_dump(mode="json"), key, link.CAPABILITY_ALGORITHM)
    return order.model_copy(update={"capability": capability})


class ScriptedServer:
    """It welcomes, acknowledges and renews, until a test switches that off."""

    def __init__(self):
        self.welcome = frames.Welcome(
            heartbeat_seconds=10, lease_seconds=120, now=datetime.now(UTC)
        )
        self.refusals = deque()
        self.unreadable = ()
        self.passes_sockets = True
        self.acknowledges = True
        self.renews = True
        self.tool_outages = deque()
        self.files = {}
        self.downloads = []
        self.max_file_bytes = 2**20
        self.bundles = {}
        self._pipes = {}
        self.frames = []
        self.tool_calls = []
        self._socket = None
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        routes = [
            WebSocketRoute(link.LINK_PATH, self._link),
            WebSocketRoute(link.PIPES_PATH + "/{id}", self._pipe),
            Route(link.TOOLS_PATH, self._tools, methods=["POST"]),
            Route(link.ATTEMPT_FILES_PATH, self._upload, methods=["POST"]),
            Route(link.READABLE_FILES_PATH, self._readable, methods=["POST"]),
            Route(link.ATTEMPT_FILES_PATH + "/{id}", self._file),
            Route(link.BUNDLES_PATH + "/{id}", self._bundle, methods=["GET", "PUT"]),
        ]
        app = Starlette(routes=routes)
        config = uvicorn.Config(app, log_config=None, ws_max_size=link.MAX_FRAME_BYTES)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=[[self._listener]])
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join()

    def heard(self, kind):
        return [frame for frame in self.frames if isinstance(frame, kind)]

    def start(self, prompt="hello", project_id="project", **changes):
        attempt = Attempt(self, prompt, project_id, changes)
        self.send(attempt.start)
        return attempt

    def warm(self, session_id, key=KEY, **changes):
        """Ask for the engine that `start` would get, given this session."""
        usual = {"engine": "codex", "workdir": PROJECT, "permission": "ask", "guest": False}
        usual |= {"agent_id": "scout", "reads_memory": False}
        order = orders.Warm(warm_id=uuid4().hex, session_id=session_id, **usual | changes)
        self.send(signed(order, key))

    def errand(self, request):
        """Its reply, or its `ErrandFailed`."""
        return self.answer_to(self.send_errand(request), request.reply_type())

    def send_errand(self, request):
        errand = signed(frames.Errand(errand_id=uuid4().hex, request=request))
        self.send(errand)
        return errand.errand_id

    def answer_to(self, errand_id, reply_type=None):
        def answers():
            heard = self.heard(frames.ErrandDone | frames.ErrandFailed)
            return [answer for answer in heard if answer.errand_id == errand_id]

        [answer] = until(answers, "the errand's answer")
        if isinstance(answer, frames.ErrandFailed):
            return answer
        return reply_type.model_validate(answer.reply)

    def send(self, frame):
        text = json.dumps(frame) if isinstance(frame, dict) else frame.model_dump_json()
        asyncio.run_coroutine_threadsafe(self._socket.send_text(text), self._loop).result()

    def through_pipe(self, preview_id, request):
        """Send bytes to a preview, and return all that it answers before it hangs up."""
        pipe_id, answer = uuid4().hex, Future()
        self._pipes[pipe_id] = request, answer
        self.send(frames.OpenPipe(preview_id=preview_id, pipe_id=pipe_id))
        return answer.result(PATIENCE_SECONDS)

    def hang_up(self):
        asyncio.run_coroutine_threadsafe(self._socket.close(), self._loop).result()

    async def _link(self, socket):
        if not self.passes_sockets:
            await socket.close()
            return
        await socket.accept()
        self._socket, self._loop = socket, asyncio.get_running_loop()
        with suppress(WebSocketDisconnect, RuntimeError):
            async for text in socket.iter_text():
                frame = frames.daemon_frames.validate_json(text)
                if isinstance(frame, updates.RunUpdate) and isinstance(frame.news, self.unreadable):
                    refusal = frames.Refusal(code="bad_frame", message="A field is unknown.")
                    await socket.send_text(refusal.model_dump_json())
                    await socket.close()
                    return
                self.frames.append(frame)
                if answer := self._answer(frame):
                    await socket.send_text(answer.model_dump_json())

    async def _pipe(self, socket):
        request, answer = self._pipes.pop(socket.path_params["id"])
        await socket.accept()
        await socket.send_bytes(request)
        answer.set_result(b"".join([data async for data in socket.iter_bytes()]))

    def _answer(self, frame):
        match frame:
            case frames.Hello() if self.refusals:
                return frames.Refusal(code=self.refusals.popleft(), message="The server says no.")
            case frames.Hello():
                return self.welcome
            case updates.RunUpdate() if self.acknowledges:
                return frames.Ack(attempt_id=frame.attempt_id, number=frame.number)
            case frames.Ready() | frames.Heartbeat() if self.renews:
                return frames.Renewed()
        return None

    async def _tools(self, request):
        call = await request.json()
        self.tool_calls.append((request.headers, call))
        if self.tool_outages:
            return Response(status_code=self.tool_outages.popleft())
        if "id" not in call:
            return Response(status_code=202)
        if call["method"] not in MCP_RESULTS:
            error = {"code": -32601, "message": "Method not found"}
            return JSONResponse({"jsonrpc": "2.0", "id": call["id"], "error": error})
        result = MCP_RESULTS[call["method"]]
        return JSONResponse({"jsonrpc": "2.0", "id": call["id"], "result": result})

    async def _upload(self, request):
        """A file's id is its name."""
        name, content = request.query_params["name"], await request.body()
        if len(content) > self.max_file_bytes:
            return JSONResponse(
                {"error": {"code": "too_large", "message": "It is too large."}}, 413
            )
        self.files[name] = content
        return JSONResponse({"id": name})

    async def _readable(self, request):
        names = [each for each in (await request.json())["file_ids"] if each in self.files]
        kind = {"media_type": "application/octet-stream", "image": False}
        items = [{"id": n, "name": n, "size": len(self.files[n]), **kind} for n in names]
        return JSONResponse({"items": items})

    async def _file(self, request):
        self.downloads.append(request.path_params["id"])
        content = self.files.get(request.path_params["id"])
        return Response(content, status_code=200 if content else 404)

    async def _bundle(self, request):
        if request.method == "PUT":
            self.bundles[request.path_params["id"]] = await request.body()
            return Response(status_code=204)
        content = self.bundles.get(request.path_params["id"])
        return Response(content, status_code=200 if content else 404)


class Attempt:
    """One `Start`, and what the daemon has reported of it."""

    def __init__(self, server, prompt, project_id, changes):
        self._server = server
        self.id = uuid4().hex
        usual = {
            "engine": "codex",
            "workdir": Selector(provider="local", project_id=project_id, managed=True),
            "permission": "ask",
            "guest": False,
            "engine_session_id": None,
            "instructions": "You are @scout.",
            "images": [],
            "timeout_seconds": 120,
            "token": f"run-token-{uuid4().hex}",
        }
        start = orders.Start(run_id="run", attempt_id=self.id, prompt=prompt, **usual | changes)
        self.start = signed(start)

    def news(self, kind=updates.UpdateBody):
        reports = [r for r in self._server.heard(updates.RunUpdate) if r.attempt_id == self.id]
        return [report.news for report in reports if isinstance(report.news, kind)]

    @property
    def ending(self):
        return until(lambda: self.news(updates.Ending), "the attempt to end")[0]

    @property
    def session_id(self):
        return until(lambda: self.news(updates.TurnStarted), "the turn to start")[
            0
        ].engine_session_id

    @property
    def steps(self):
        """The agent's own transcript as it stands once the attempt has ended."""
        return self.steps_of(None)

    def steps_of(self, subagent_id):
        assert self.ending
        taken = [news for news in self.news(updates.StepTaken) if news.subagent_id == subagent_id]
        return list({news.step.key: news.step for news in taken}.values())

    @property
    def said(self):
        """What it has posted in mid-turn so far."""
        return [news.text for news in self.news(updates.Said)]

    def notices(self, name):
        return [step for step in self.steps if (step.kind, step.name) == ("notice", name)]

    @property
    def subagents(self):
        """The latest word on each so far, by name."""
        latest = {
            news.subagent.engine_id: news.subagent for news in self.news(updates.SubagentSeen)
        }
        return {subagent.name: subagent for subagent in latest.values()}

    @property
    def tokens(self):
        assert self.ending
        return self.news(updates.TokensUsed)[-1]

    def approval(self, number=0):
        return until(lambda: self.news(updates.ApprovalAsked)[number:], "an approval")[0]

    def answer(self, approval, decision, **answers):
        answer = Answer(decision=decision, answers=answers)
        self._server.send(orders.Resolve(attempt_id=self.id, key=approval.key, answer=answer))

    def leave_unanswered(self, approval):
        fate = {"answer": Answer(decision="deny"), "unanswered": True, "overdue": True}
        self._server.send(orders.Resolve(attempt_id=self.id, key=approval.key, **fate))

    def answering(self, decision):
        """Give every request this answer, until the attempt ends. Return the requests."""
        answered = set()

        def has_ended():
            for asked in self.news(updates.ApprovalAsked):
                if asked.key not in answered:
                    answered.add(asked.key)
                    self.answer(asked, decision)
            return self.news(updates.Ending)

        until(has_ended, "the attempt to end")
        return [asked.request for asked in self.news(updates.ApprovalAsked)]

    def steer(self, prompt, key=None, **attached):
        key, attached = key or uuid4().hex, {"images": []} | attached
        self._server.send(orders.Steer(attempt_id=self.id, key=key, prompt=prompt, **attached))
        return key

    def was_taken(self, key):
        def answers():
            return [news for news in self.news(updates.Steered) if news.key == key]

        return until(answers, "the answer to a steer")[0].taken

    def stop(self):
        self._server.send(orders.Stop(attempt_id=self.id))


def answered_by(model, times, **fields):
    """What the scripted model's answers come to."""
    counts = {"input": 100 * times, "cached": 0, "output": 20 * times}
    by_model = updates.ModelTokens(**{"model": model, "requests": times} | counts | fields)
    return updates.TokensUsed(**counts, models=[by_model])
