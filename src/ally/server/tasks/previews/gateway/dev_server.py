"""Passing a browser's request to a dev server, and its response back, as both arrive."""

import asyncio
from contextlib import suppress

import h11

from ally.concurrency import until_first_ends
from ally.server.tasks.previews.gateway import headers
from ally.server.tasks.previews.gateway.peer import MOST_HEAD_BYTES, Peer
from ally.server.tasks.previews.gateway.pipes import Pipe, Pipes
from ally.server.tasks.previews.visits import Visit

MOST_AT_ONCE = 64
MOST_SPARE = 16

BROKEN = (OSError, h11.ProtocolError)


class DevServer:
    """One preview's dev server. Its pipes are kept between requests, since each takes a dial."""

    def __init__(self, pipes: Pipes) -> None:
        self._pipes = pipes
        self._spare: list[Pipe] = []
        self._places = asyncio.Semaphore(MOST_AT_ONCE)

    async def forward(self, browser: Peer, request: h11.Request, visit: Visit) -> None:
        """Serve one request. Raises one of `BROKEN` if either end fails."""
        given = headers.decode(request.headers)
        passed = headers.encode(headers.for_dev_server(given, visit))
        request = h11.Request(method=request.method, target=request.target, headers=passed)
        async with self._places:
            # The dev server may be closing a spare pipe just now, so only a read goes on one.
            if _can_be_repeated(request) and (spare := self._take_spare()):
                with suppress(*BROKEN):
                    return await self._exchange(browser, spare, request, visit)
                if browser.http.our_state is not h11.SEND_RESPONSE:
                    raise ConnectionResetError
            return await self._exchange(
                browser, await self._pipes.open(visit.preview), request, visit
            )

    def close(self) -> None:
        while self._spare:
            self._spare.pop().closed.set()

    def _take_spare(self) -> Pipe | None:
        self._spare = [pipe for pipe in self._spare if not pipe.closed.is_set()]
        return self._spare.pop() if self._spare else None

    async def _exchange(self, browser: Peer, pipe: Pipe, head: h11.Request, visit: Visit) -> None:
        server = Peer(h11.Connection(h11.CLIENT, MOST_HEAD_BYTES), pipe.read, pipe.write)
        try:
            await server.send(head)
            await until_first_ends(_ask(browser, server), _answer(server, browser, visit))
            if browser.http.our_state is h11.SWITCHED_PROTOCOL:
                await until_first_ends(browser.pass_bytes(server), server.pass_bytes(browser))
        finally:
            if server.start_next() and len(self._spare) < MOST_SPARE:
                self._spare.append(pipe)
            else:
                pipe.closed.set()


async def _ask(browser: Peer, server: Peer) -> None:
    """Send the request's body, and then return only if the browser leaves."""
    with suppress(ConnectionResetError):  # The dev server may have answered without reading it.
        if browser.http.their_state is h11.SEND_BODY:
            await browser.pass_body(server)
        else:
            await server.send(h11.EndOfMessage())
    await browser.wait_for_hang_up()


async def _answer(server: Peer, browser: Peer, visit: Visit) -> None:
    while isinstance(head := await server.receive(), h11.InformationalResponse | h11.Response):
        passed = headers.encode(headers.for_browser(headers.decode(head.headers), visit))
        await browser.send(
            type(head)(status_code=head.status_code, reason=head.reason, headers=passed)
        )
        if isinstance(head, h11.Response):
            return await server.pass_body(browser)
        if browser.http.our_state is h11.SWITCHED_PROTOCOL:
            return None
    raise ConnectionResetError


def _can_be_repeated(request: h11.Request) -> bool:
    has_body = {b"content-length", b"transfer-encoding"} & dict(request.headers).keys()
    return request.method in (b"GET", b"HEAD") and not has_body
