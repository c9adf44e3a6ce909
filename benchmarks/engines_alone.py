"""Each engine as a program would start it by hand: for one turn of one session, with no Ally."""

import itertools
import json
import subprocess
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from benchmarks.servers import sentence
from tests.kit.claude import pinned_claude
from tests.kit.codex import pinned_codex
from tests.kit.opencode import pinned_opencode


class Alone(ABC):
    """The first turn begins the session, and each later one resumes it in a new process."""

    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self.folder = folder
        self.session: str | None = None
        self._environment = environment
        self._ids = (f"request {number}" for number in itertools.count())

    @abstractmethod
    def command(self) -> list[object]: ...

    @abstractmethod
    def converse(self) -> None: ...

    def turn(self) -> float:
        """Milliseconds from the start to the end of the turn. The exit is not timed."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        place = {"cwd": self.folder, "env": self._environment}
        began = time.perf_counter()
        with subprocess.Popen([*map(str, self.command())], text=True, **pipes, **place) as engine:
            self._engine = engine
            self.converse()
            taken = (time.perf_counter() - began) * 1000
            engine.communicate()
        return taken

    def ask(self, method: str, **params: object) -> Any:
        request = {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}
        print(json.dumps(request), file=self._engine.stdin, flush=True)
        return self.read("id", request["id"])["result"]

    def read(self, key: str, value: object) -> Any:
        lines = self._engine.stdout or ()
        return next(each for each in map(json.loads, lines) if each.get(key) == value)


class CodexAlone(Alone):
    def command(self) -> list[object]:
        return [pinned_codex(), "app-server"]

    def converse(self) -> None:
        self.ask("initialize", clientInfo={"name": "benchmark", "version": "0"})
        opening = {"threadId": self.session, "excludeTurns": True} if self.session else {}
        method = "thread/resume" if self.session else "thread/start"
        self.session = self.ask(method, sandbox="workspace-write", **opening)["thread"]["id"]
        self.ask("turn/start", threadId=self.session, input=[{"type": "text", "text": sentence()}])
        ended = self.read("method", "turn/completed")
        assert ended["params"]["turn"]["status"] == "completed", ended


class _AcpAlone(Alone):
    settings: dict[str, object]

    def converse(self) -> None:
        self.ask("initialize", protocolVersion=1, clientCapabilities={})
        opening = {"cwd": str(self.folder), "mcpServers": [], **self.settings}
        if self.session:
            self.ask("session/resume", sessionId=self.session, **opening)
        else:
            self.session = self.ask("session/new", **opening)["sessionId"]
        prompt = [{"type": "text", "text": sentence()}]
        ended = self.ask("session/prompt", sessionId=self.session, prompt=prompt)
        assert ended["stopReason"] == "end_turn", ended


class OpenCodeAlone(_AcpAlone):
    settings = {}  # noqa: RUF012

    def command(self) -> list[object]:
        return [pinned_opencode(), "acp", "--hostname", "127.0.0.1"]


class ClaudeAlone(_AcpAlone):
    # As for Ally's runs. A suggestion would be one more call to the model.
    settings = {"_meta": {"claudeCode": {"options": {"promptSuggestions": False}}}}  # noqa: RUF012

    def command(self) -> list[object]:
        return [pinned_claude()]
