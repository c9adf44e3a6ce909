"""A machine whose daemon is played by the test, over the real link."""

import itertools
import json
import re
import uuid
from concurrent.futures import ThreadPoolExecutor

from ally.daemon.engines.tokens import add_up
from ally.protocol import link
from ally.protocol.link import frames, updates
from ally.protocol.runs import ApprovalRequest, Step
from tests.kit.api import Api, Refusal, parse
from tests.kit.waiting import PATIENCE_SECONDS, until

CODEX = frames.FoundEngine(
    engine="codex", version="1.0", logged_in=True, login_stamp="first", abilities={"steers": True}
)
OPENCODE = frames.FoundEngine(engine="opencode", version="1.0", logged_in=True, login_stamp="first")


class Machine:
    def __init__(self, owner, name="laptop", registered=None):
        registered = registered or owner.post("/machines", name=name)
        self.id, self.api = registered.machine.id, Api(owner.server, registered.token)
        self.capability_key = registered.capability_key
        self.instance_id = uuid.uuid4().hex
        self.socket = None
        self.decisions = []
        self._owner = owner
        self._unread = []

    def connect(self, *, running=(), capacity=4, ready=True, **more):
        self.hello(capacity=capacity, **more)
        self.expect("welcome")
        if ready:
            self.ready(*running)
        return self

    def hello(self, **fields):
        self.socket, self._unread = self.api.socket("/link"), []
        usual = {"version": "0", "instance_id": self.instance_id, "capacity": 4, "engines": [CODEX]}
        self.send(frames.Hello(**usual | fields))

    def ready(self, *running):
        self.send(frames.Ready(attempt_ids=[attempt.id for attempt in running]))
        self.expect("renewed")

    def heartbeat(self, *running):
        self.send(frames.Heartbeat(attempt_ids=[attempt.id for attempt in running]))
        self.expect("renewed")

    def disconnect(self):
        if self.socket:
            self.socket.close()
        self.socket = None

    def go_offline(self):
        """Disconnect, and wait until the server can start nothing more on this socket."""
        self.disconnect()

        def is_offline():
            machines = self._owner.list("/machines")
            return not any(each.online for each in machines if each.id == self.id)

        until(is_offline, "the machine to go offline")

    def send(self, frame):
        self.socket.send(frame.model_dump_json())

    def expect(self, kind):
        """The oldest unread frame of this type."""
        while not (matching := [frame for frame in self._unread if frame.type == kind]):
            frame = parse(self.socket.recv(timeout=PATIENCE_SECONDS))
            if frame.type == "errand" and frame.request.type == "archive_decisions":
                self.decisions += frame.request["items"]  # Nobody waits for an answer.
            else:
                self._unread.append(frame)
        self._unread.remove(matching[0])
        return matching[0]

    def has_unread(self, kind):
        return any(frame.type == kind for frame in self._unread)

    def serving(self, call, reply=None, **failure):
        """Make a call that sends an errand here, and answer that. Its request is `self.asked`."""
        with ThreadPoolExecutor(1) as pool:
            calling, errand = pool.submit(call), self.expect("errand")
            self.asked = errand.request
            self.answer(errand, reply, **failure)
            return calling.result()

    def has_repository(self, *agents, repository="a" * 40, **settings):
        found = [{"id": each.project_id, "repository": repository, **settings} for each in agents]
        if self.socket is None:
            self.connect()
        self.send(frames.ProjectsFound(projects=found))
        self.heartbeat()

    def do_chore(self, kind, reply=None, **failure):
        """Answer the next errand, and return its request."""
        errand = self.expect("errand")
        assert errand.request.type == kind, errand.request
        self.answer(errand, reply(errand.request) if callable(reply) else reply, **failure)
        self.heartbeat()  # Frames are handled in order, so the answer has been acted on.
        return errand.request

    def answer(self, errand, reply=None, **failure):
        if failure:
            self.send(frames.ErrandFailed(errand_id=errand.errand_id, **failure))
        else:
            self.send(frames.ErrandDone(errand_id=errand.errand_id, reply=reply or {}))

    def next_attempt(self):
        if self.socket is None:
            self.connect()
        return Attempt(self, self.expect("start"))


class Attempt:
    """What the daemon was told to start, and what it and the engine can then do."""

    def __init__(self, machine, start):
        self.machine, self.start = machine, start
        self.id, self.run_id, self.prompt = start.attempt_id, start.run_id, start.prompt
        self.api = Api(machine.api.server, start.token)
        self._numbers = itertools.count(1)

    @property
    def texts(self):
        """The text of each message in the prompt."""
        return texts(self.prompt)

    @property
    def active_task(self):
        return next(
            (each["active_task"] for each in records(self.prompt) if "active_task" in each), None
        )

    def report(self, news, number=None):
        number = number or next(self._numbers)
        self.machine.send(updates.RunUpdate(attempt_id=self.id, number=number, news=news))
        return self.machine.expect("ack")

    def begin(self):
        session = self.start.engine_session_id or f"engine-{self.id}"
        self.report(updates.TurnStarted(engine_session_id=session))
        return session

    def finish(self, text="done"):
        self.begin()
        return self.report(updates.Completed(text=text))

    def fail(self, failure, detail="", **fields):
        return self.report(updates.Failed(failure=failure, detail=detail, **fields))

    def use(self, tokens, **fields):
        return self.report(
            updates.TokensUsed(**{"input": tokens, "cached": 0, "output": 0} | fields)
        )

    def spend(self, *requests):
        """Report the attempt's requests so far, each as `(model, input, output)`."""
        made = (updates.ModelTokens(model=m, requests=1, input=i, output=o) for m, i, o in requests)
        return self.report(add_up(made))

    def interrupt(self, cause):
        return self.report(updates.Interrupted(cause=cause))

    def step(self, **fields):
        return self.report(updates.StepTaken(step=Step(**{"state": "done"} | fields)))

    def ask(self, key="a", **request):
        request = ApprovalRequest(**request or {"kind": "command", "command": "make deploy"})
        return self.report(updates.ApprovalAsked(key=key, request=request))

    def rpc(self, method, params, key=None):
        headers = {"Accept": "application/json, text/event-stream"}
        headers |= {link.CALL_KEY_HEADER: key} if key else {}
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return self.api.request("POST", "/attempt/mcp", json=body, headers=headers).result

    def call(self, tool, key=None, **arguments):
        result = self.rpc("tools/call", {"name": tool, "arguments": arguments}, key)
        content = result.content[-1]
        if result.get("isError"):
            raise Refusal(None, *content.text.split(": ", 1))
        return content.get("text", content)

    def upload(self, name, content=b"data"):
        """As the daemon does for a path that a tool call names."""
        return self.api.request("POST", "/attempt/files", params={"name": name}, content=content).id

    def history(self, **arguments):
        return texts(self.call("read_history", **arguments))


def records(text):
    return [json.loads(line) for line in re.findall(r"^\{.*\}$", text, re.MULTILINE)]


def texts(listing):
    """Of the messages among the records, and of those that they quote."""
    said = [record for record in records(listing) if "seq" in record]
    return [each["text"] for record in said for each in record.get("quotes", [record])]
