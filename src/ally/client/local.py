"""Plain HTTP to a server on this machine, by the standard library."""

import select
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import quote, urlsplit

from ally.client.responses import unreachable_error
from ally.client.transport import Answer, Request

KEEP_ALIVE_SECONDS = 5


class LocalTransport:
    def __init__(self, url: str) -> None:
        self._url, self._parts = url, urlsplit(url)
        self._idle: list[tuple[HTTPConnection, float]] = []

    def send(self, request: Request) -> Answer:
        connection = self._idle_connection() or HTTPConnection(self._parts.netloc)
        try:
            answer = self._exchange(connection, request)
        except BaseException as error:
            connection.close()
            if isinstance(error, OSError | HTTPException):
                raise unreachable_error(self._url, error) from error
            raise
        self._idle.append((connection, time.monotonic()))
        return answer

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[0].close()

    def _exchange(self, connection: HTTPConnection, request: Request) -> Answer:
        if connection.sock is None:
            connection.timeout = request.timeout
            connection.connect()
        connection.sock.settimeout(request.timeout)
        target = quote(self._parts.path, safe="/%") + request.target
        with suppress(ConnectionError):  # A body that is too large is refused before its end.
            connection.request(request.method, target, request.content, request.headers)
        response = connection.getresponse()
        return Answer(response.status, response.read())

    def _idle_connection(self) -> HTTPConnection | None:
        with suppress(IndexError):
            while True:
                connection, since = self._idle.pop()
                if time.monotonic() - since < KEEP_ALIVE_SECONDS and _is_open(connection):
                    return connection
                connection.close()
        return None


def _is_open(connection: HTTPConnection) -> bool:
    """Between requests, all that there can be to read is the server's hanging up."""
    if connection.sock is None:
        return False
    poll = select.poll()
    poll.register(connection.sock, select.POLLIN)
    return not poll.poll(0)
