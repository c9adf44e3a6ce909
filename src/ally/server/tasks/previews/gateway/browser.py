"""Serving one connection from a browser, request after request."""

import asyncio
from asyncio import StreamReader, StreamWriter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import h11

from ally.protocol.link import PIPE_CHUNK_BYTES
from ally.protocol.members import Language
from ally.server.core.errors import STORE_AWAY
from ally.server.tasks.previews.gateway import headers, pages
from ally.server.tasks.previews.gateway.dev_server import BROKEN
from ally.server.tasks.previews.gateway.peer import MOST_HEAD_BYTES, Peer
from ally.server.tasks.previews.gateway.site import Site

IDLE_SECONDS = 130
LINGER_SECONDS = 2


async def serve_browser(
    site_at: Callable[[str], Site | None], reader: StreamReader, writer: StreamWriter
) -> None:
    """Answer a connection's requests. `site_at` finds the preview for a request's `Host`."""

    async def write(data: bytes) -> None:
        if writer.is_closing():
            raise ConnectionResetError
        writer.write(data)
        await writer.drain()

    read = partial(reader.read, PIPE_CHUNK_BYTES)
    browser = Peer(h11.Connection(h11.SERVER, MOST_HEAD_BYTES), read, write)
    with suppress(*BROKEN, *STORE_AWAY):
        while request := await _next_request(browser):
            site = site_at(dict(headers.decode(request.headers)).get("host", ""))
            if page := await site.answer(browser, request) if site else pages.NO_VISIT:
                await _show(browser, request, page)
            if not browser.start_next():
                return await _linger(browser)
    return None


async def _next_request(browser: Peer) -> h11.Request | None:
    async with asyncio.timeout(IDLE_SECONDS):
        event = await browser.receive()
    return event if isinstance(event, h11.Request) else None


async def _show(browser: Peer, request: h11.Request, page: pages.Page) -> None:
    chinese = dict(request.headers).get(b"accept-language", b"").startswith(b"zh")
    own, body = page.render(Language.CHINESE if chinese else Language.ENGLISH)
    closing = headers.encode([*own, ("connection", "close")])
    await browser.send(
        h11.Response(status_code=page.status, reason=page.status.phrase, headers=closing)
    )
    if request.method != b"HEAD":
        await browser.send(h11.Data(body))
    await browser.send(h11.EndOfMessage())


async def _linger(browser: Peer) -> None:
    """Drop what is left of a request. To close with that unread could cost the response."""
    async with asyncio.timeout(LINGER_SECONDS):
        while browser.http.their_state is h11.SEND_BODY:
            await browser.receive()
