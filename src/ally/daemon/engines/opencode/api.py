"""The HTTP API of one OpenCode process."""

import json
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any
from urllib.parse import quote

import httpx

from ally.daemon.core.errors import AttemptFailed, AttemptInterrupted
from ally.daemon.engines.opencode import wire
from ally.daemon.hosting.processes import MAX_LINE_BYTES
from ally.protocol.link.updates import Interruption
from ally.protocol.runs import Failure


class Missing(AttemptInterrupted):
    def __init__(self) -> None:
        super().__init__(Interruption.SESSION_LOST, "OpenCode has no such session in this folder.")


class Api:
    def __init__(self, http: httpx.AsyncClient) -> None:
        self._http = http

    async def call(
        self, method: str, *path: str, body: object = None, query: Mapping[str, int] | None = None
    ) -> Any:
        with _mapping_http_errors():
            answer = await self._http.request(method, _url(path), json=body, params=query)
        if answer.status_code == httpx.codes.NOT_FOUND:
            raise Missing
        if answer.is_error:
            detail = f"OpenCode answered {answer.status_code} for {path[0]}. {answer.text}"
            raise AttemptFailed(Failure.ENGINE_ERROR, detail)
        return answer.json()

    async def session(self, session_id: str) -> wire.Session:
        return wire.Session.model_validate(await self.call("GET", "session", session_id))

    async def children(self, session_id: str) -> list[wire.Session]:
        listed = await self.call("GET", "session", session_id, "children")
        return [wire.Session.model_validate(each) for each in listed]

    async def entries(self, session_id: str) -> list[wire.Entry]:
        listed = await self.call("GET", "session", session_id, "message")
        return [wire.Entry.model_validate(each) for each in listed]

    @asynccontextmanager
    async def events(self) -> AsyncIterator[AsyncIterator[wire.Event]]:
        """Subscribe to OpenCode's events.

        None is missed from the moment that the block is entered.
        """
        with _mapping_http_errors():
            async with self._http.stream("GET", "/event", timeout=None) as answer:
                events = _events_in(answer)
                await anext(events)
                yield events


async def _events_in(answer: httpx.Response) -> AsyncIterator[wire.Event]:
    """Parse the event stream.

    It splits lines itself, since httpx would also split a model's text at U+2028.
    """
    line = bytearray()
    async for chunk in answer.aiter_bytes():
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            if (whole := line + end).startswith(b"data:"):
                yield wire.Event.model_validate(json.loads(whole.removeprefix(b"data:")))
            line.clear()
        line += rest
        if len(line) > MAX_LINE_BYTES:
            detail = f"OpenCode wrote a line of more than {MAX_LINE_BYTES // 2**20} MB."
            raise AttemptFailed(Failure.ENGINE_ERROR, detail)
    raise AttemptInterrupted(Interruption.CRASH, "OpenCode stopped sending events.")


def _url(path: tuple[str, ...]) -> str:
    return "/" + "/".join(quote(segment, safe="") for segment in path)


@contextmanager
def _mapping_http_errors() -> Iterator[None]:
    try:
        yield
    except httpx.TimeoutException:
        raise AttemptFailed(Failure.ENGINE_ERROR, "OpenCode does not answer.") from None
    except httpx.TransportError:
        raise AttemptInterrupted(Interruption.CRASH, "OpenCode ended unexpectedly.") from None
