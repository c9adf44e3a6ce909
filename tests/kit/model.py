"""A scripted model: a model's API on loopback, for a real engine to talk to.

    with ScriptedModel() as model:
        model.push([shell("ls")], [say("There are two files.")])
        ...
        assert "hello.py" in model.requests[-1].last_output

One reply answers one request. A reply is a list of steps, an `HttpError`, or a function from the
request to either. Pushed replies go first, and then `fallback` answers. Script threads that run
at the same time through `fallback`.

Steps and requests are written in the Responses API, which Codex speaks. `dialects` translates
them for OpenCode and Claude Code, so one script drives any engine.
"""

import json
import re
import threading
import time
import uuid
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.kit.dialects import Deed, dialect_at, is_aside

USAGE = {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
DELTA_CHARACTERS = 16
MOST_DELTAS = 200
# Past these, Codex goes on without the result, which no script expects. An approval counts too.
COMMAND_MS, SCRIPT_MS = 30_000, 3_600_000


def say(text, phase="final_answer"):
    content = [{"type": "output_text", "text": text}]
    return _item("message", role="assistant", phase=phase, content=content)


def think(summary, hidden=None):
    content = [{"type": "reasoning_text", "text": hidden}] if hidden else None
    return _item("reasoning", summary=[{"type": "summary_text", "text": summary}], content=content)


def shell(command, **options):
    """Run a command in the sandbox. `yield_time_ms` says how long Codex waits for it."""
    arguments = {"cmd": command, "yield_time_ms": COMMAND_MS, **options}
    return Deed(use("exec_command", arguments), "shell", command)


def detached_sleep():
    """Leave a `sleep` behind in a Unix session of its own. It takes full permission."""
    return shell("setsid --wait sh -c 'sleep 300 >/dev/null 2>&1 &'")


def escalated(command, why="It needs more than the sandbox allows."):
    """Ask to run a command outside the sandbox."""
    item = shell(command, sandbox_permissions="require_escalated", justification=why)
    return Deed(item, "leave", command)


def add_file(path, text):
    return Deed(patch(f"*** Add File: {path}", *_marked("+", text)), "write", str(path), text)


def edit_file(path, old, new):
    """Replace the whole lines `old` with `new`."""
    item = patch(f"*** Update File: {path}", "@@", *_marked("-", old), *_marked("+", new))
    return Deed(item, "edit", str(path), old, new)


def read_file(path):
    return Deed(shell(f"cat {path}"), "read", str(path))


def delegate(name, prompt):
    """Start a subagent. Codex goes on at once, and the others wait for it."""
    item = call("spawn_agent", "collaboration", task_name=name, message=prompt, fork_turns="none")
    return Deed(item, "delegate", name, prompt)


def ask(question, *options):
    """Ask with the engine's own tool, and wait for the answer."""
    choices = [{"label": each, "description": each} for each in options]
    asked = {"question": question, "header": "Choice", "options": choices}
    item = call("request_user_input", "message_user", questions=[{"id": "choice", **asked}])
    return Deed(item, "ask", asked)


def patch(*lines):
    return use("apply_patch", "\n".join(["*** Begin Patch", *lines, "*** End Patch"]))


def ally_tool(name, /, **arguments):
    return Deed(call(name, "mcp__ally", **arguments), "ally_tool", name, arguments)


def mcp_tool(server, name):
    """Call a tool of an MCP server. Codex's default model reaches those through JavaScript."""
    return Deed(use(f"mcp__{server}__{name}", {}), "mcp_tool", server, name)


def use(tool, argument):
    """Codex's default model reaches the shell and the patch tool through JavaScript."""
    pragma = f'// @exec: {{"yield_time_ms": {SCRIPT_MS}}}'
    return javascript(f"{pragma}\ntext(await tools.{tool}({json.dumps(argument)}))")


def javascript(source):
    return _item("custom_tool_call", call_id=_new_id("call"), name="exec", input=source)


def call(name, namespace=None, /, **arguments):
    item = _item("function_call", call_id=_new_id("call"), name=name)
    item["arguments"] = json.dumps(arguments)
    return {**item, "namespace": namespace} if namespace else item


def _marked(mark, text):
    return [mark + line for line in text.splitlines()]


def _item(kind, **fields):
    return {"type": kind, "id": _new_id("item"), **fields}


def _new_id(prefix):
    return f"{prefix}_{uuid.uuid4().hex[:12]}"


@dataclass
class Pause:
    """A step that sets `reached`, and holds the stream open until `release` is set."""

    seconds: float = 120
    reached: threading.Event = field(default_factory=threading.Event)
    release: threading.Event = field(default_factory=threading.Event)

    def hold(self):
        self.reached.set()
        self.release.wait(self.seconds)


@dataclass
class Unfinished:
    """A step for Codex: a message whose text is all sent, and which ends only after the pause."""

    message: dict
    pause: Pause


class Cut:
    """A step that drops the connection in the middle of the reply."""


@dataclass
class Fail:
    """A step that ends the stream with an error."""

    code: str
    message: str = "scripted failure"


@dataclass
class ServedBy:
    """A step by which the provider says that another model answers. Only Codex reads it."""

    model: str


@dataclass
class HttpError:
    status: int
    error: dict = field(default_factory=lambda: {"message": "scripted error"})
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    headers: dict
    body: dict

    @property
    def effort(self):
        return (self.body.get("reasoning") or {}).get("effort")

    @property
    def key(self):
        """The key or token that it was sent with, or None."""
        bearer = self.headers.get("authorization", "").removeprefix("Bearer ")
        return bearer or self.headers.get("x-api-key")

    @property
    def thread_id(self):
        """The engine's id for the session."""
        return self.headers.get("thread-id")

    @property
    def text(self):
        """All that the model was sent, for asserting that something is absent."""
        return json.dumps(self.body, ensure_ascii=False)

    @property
    def prompt(self):
        return self.texts("user")[-1]

    def texts(self, role):
        return [part["text"] for part in self.parts(role) if "text" in part]

    def parts(self, role):
        messages = [item for item in self._items("message") if item["role"] == role]
        return [part for message in messages for part in message["content"]]

    @property
    def tool_names(self):
        """The tools that the model can see and call directly, as `namespace.name`."""
        inline = [tool for item in self._items("additional_tools") for tool in item["tools"]]
        names = []
        for tool in (self.body.get("tools") or []) + inline:
            if tool["type"] == "namespace":
                names += [f"{tool['name']}.{inner['name']}" for inner in tool["tools"]]
            else:
                names.append(tool.get("name", tool["type"]))
        return names

    @property
    def last_output(self):
        """The text of the newest tool result, or None."""
        results = [item for item in self.body["input"] if item.get("type", "").endswith("_output")]
        return _text_of(results[-1]) if results else None

    @property
    def outputs(self):
        """The text of each tool result since the prompt."""
        outputs = []
        for item in self.body["input"]:
            if item.get("role") == "user":
                outputs.clear()
            elif item.get("type", "").endswith("_output"):
                outputs.append(_text_of(item))
        return outputs

    @property
    def records(self):
        """The prompt's lines of JSON: its messages and its tasks."""
        return [json.loads(line) for line in re.findall(r"^\{.*\}$", self.prompt, re.MULTILINE)]

    @property
    def active_task(self):
        return next((each["active_task"] for each in self.records if "active_task" in each), None)

    def _items(self, kind):
        return [item for item in self.body["input"] if item.get("type") == kind]


def _text_of(result):
    output = result["output"]
    return output if isinstance(output, str) else "\n".join(p.get("text", "") for p in output)


class ScriptedModel:
    def __init__(self, fallback=lambda request: [say("ok")], delta_seconds=0):
        """`delta_seconds` pass after each piece of a message, for people to see it stream."""
        self.fallback = fallback
        self.delta_seconds = delta_seconds
        self.requests = []
        self._replies = deque()
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def push(self, *replies):
        self._replies.extend(replies)

    def reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            reply = self._replies.popleft() if self._replies else self.fallback
        return reply(request) if callable(reply) else reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        dialect = dialect_at(self.path)
        if is_aside(dialect, body):
            reply, usage = [say("An aside")], dict.fromkeys(USAGE, 0)
        else:
            request = (
                Request(*dialect.translate(headers, body)) if dialect else Request(headers, body)
            )
            reply, usage = self.server.model.reply_to(request), USAGE
        # An engine that is stopped hangs up in the middle of a reply.
        with suppress(ConnectionError):
            if isinstance(reply, HttpError):
                self._refuse(reply)
            elif dialect:
                self._stream_in(dialect(self.wfile, usage), reply)
            else:
                self._stream(reply)

    def log_message(self, *arguments):
        pass

    def _refuse(self, reply):
        self._begin(reply.status, "application/json", **reply.headers)
        self.wfile.write(json.dumps({"error": reply.error}).encode())

    def _stream_in(self, dialect, steps):
        self._begin(200, "text/event-stream")
        dialect.begin()
        for step in steps:
            match step:
                case Cut():
                    return
                case Pause():
                    step.hold()
                case _:
                    dialect.send(step)
        dialect.end()

    def _stream(self, steps):
        self._begin(200, "text/event-stream")
        response = {"id": _new_id("response"), "created_at": 0, "model": "scripted"}
        self._event("created", response=response)
        for step in steps:
            match step:
                case Cut():
                    return
                case Unfinished(message, pause):
                    self._send_item(message, pause)
                case ServedBy(model):
                    self._event("metadata", headers={"openai-model": model})
                case Fail(code, message):
                    error = {"code": code, "message": message}
                    self._event("failed", response={**response, "error": error})
                    return
                case Pause():
                    step.hold()
                case _:
                    self._send_item(step)
        self._event("completed", response={**response, "usage": USAGE})

    def _send_item(self, item, pause=None):
        """OpenCode, which speaks this API to OpenAI, needs `output_index` and `status`."""
        if item["type"] == "message":
            self._event("output_item.added", output_index=0, item={**item, "content": []})
            text = item["content"][0]["text"]
            size = max(DELTA_CHARACTERS, len(text) // MOST_DELTAS)
            for start in range(0, len(text), size):
                self._event(
                    "output_text.delta", item_id=item["id"], delta=text[start : start + size]
                )
                time.sleep(self.server.model.delta_seconds)
        if pause:
            pause.hold()
        self._event("output_item.done", output_index=0, item={"status": "completed", **item})

    def _begin(self, status, content_type, **headers):
        self.send_response(status)
        for name, value in {"content-type": content_type, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def _event(self, name, **fields):
        data = json.dumps({"type": f"response.{name}", **fields})
        self.wfile.write(f"event: response.{name}\ndata: {data}\n\n".encode())
