"""The real server in a process of its own, and a client that costs less than either server."""

import io
import json
import random
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import psutil
from websockets.sync.client import ClientConnection, connect  # noqa: TID251 - without TLS

from tests.kit.processes import ALLY, Installation

SETTINGS = {"ALLY_RATE_LIMIT": "off"}
WORDS = [f"word{number}" for number in range(5000)]
_chance = random.Random(1)


def sentence() -> str:
    """About 200 bytes."""
    return " ".join(_chance.choices(WORDS, k=22))


class Http:
    """One keep-alive connection, for one thread."""

    def __init__(self, url: str, token: str = "") -> None:
        self.url, self.token = url, token
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._prefix = urlsplit(url).path
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=120)

    def call(self, method: str, path: str, body: object = None) -> Any:
        try:
            return self._call(method, path, body)
        except (BrokenPipeError, ConnectionResetError):  # The server closed it while it was idle.
            self._connection.close()
            return self._call(method, path, body)

    def _call(self, method: str, path: str, body: object) -> Any:
        content = None if body is None else json.dumps(body).encode()
        headers = self.headers | {"Content-Type": "application/json"}
        self._connection.request(method, self._prefix + path, content, headers)
        response = self._connection.getresponse()
        answer = response.read()
        assert response.status < 300, (path, response.status, answer)
        return json.loads(answer) if answer else None


class Person(Http):
    def send(self, conversation_id: str, text: str | None = None) -> Any:
        body = {"text": text or sentence(), "client_id": secrets.token_hex(8)}
        return self.call("POST", f"/conversations/{conversation_id}/messages", body)

    def invite(self, handle: str) -> "Person":
        code = self.call("POST", "/invites", {})["code"]
        joining = {"code": code, "handle": handle, "password": secrets.token_hex()}
        return Person(self.url, self.call("POST", "/join", joining)["token"])

    def socket(self, path: str) -> ClientConnection:
        address = self.url.replace("http", "ws", 1) + path
        return connect(address, additional_headers=self.headers, proxy=None, max_queue=None)


class Ally:
    def __init__(self, installation: Installation, command: str = "serve") -> None:
        self.installation, self._command = installation, command
        self.start()
        self.admin = Person(f"{installation.url}/api/v1", installation.login.token)
        self.general = self.admin.call("GET", "/conversations")["items"][0]["id"]

    def start(self) -> None:
        self._started = getattr(self.installation, self._command)()
        self.process = psutil.Process(self._started.pid)

    def stop(self) -> None:
        self._started.stop()

    @property
    def resident_bytes(self) -> int:
        return self.process.memory_info().rss


@contextmanager
def installed(folder: Path, environment: dict[str, str] | None = None) -> Iterator[Installation]:
    """The kit prints each process's output as it ends it, which is for a failing test."""
    installation = Installation(folder, SETTINGS | (environment or {}), ALLY)
    try:
        yield installation
    finally:
        with redirect_stdout(io.StringIO()):
            installation.__exit__()


def next_frame(socket: ClientConnection, kind: str, **data: object) -> Any:
    while True:
        frame = json.loads(socket.recv(60))
        if frame["type"] == kind and data.items() <= frame.get("data", {}).items():
            return frame
