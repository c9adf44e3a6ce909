"""One preview's origin: letting a browser in, and checking each of its requests."""

import asyncio
from contextlib import suppress
from urllib.parse import parse_qs

import h11

from ally.concurrency import until_first_ends
from ally.protocol.previews import PreviewState
from ally.server.core.database import Database
from ally.server.core.http.requests import secrets_in
from ally.server.core.ids import Secret
from ally.server.tasks.previews.addresses import has_named_hosts
from ally.server.tasks.previews.gateway import headers, pages
from ally.server.tasks.previews.gateway.dev_server import BROKEN, DevServer
from ally.server.tasks.previews.gateway.headers import Headers
from ally.server.tasks.previews.gateway.pages import Page
from ally.server.tasks.previews.gateway.peer import Peer
from ally.server.tasks.previews.gateway.pipes import Pipes
from ally.server.tasks.previews.tables import PreviewRecord
from ally.server.tasks.previews.visits import ENTRANCE, Visit, find_visit, open_link

RECHECK_SECONDS = 1


class Site:
    def __init__(self, database: Database, pipes: Pipes, preview: PreviewRecord) -> None:
        self.preview = preview
        self.dev_server = DevServer(pipes)
        self._database = database
        self._origin_is_reused = not has_named_hosts(database.settings)

    async def answer(self, browser: Peer, request: h11.Request) -> Page | None:
        """Serve a request from the dev server, or return the page to answer it with."""
        given = headers.decode(request.headers)
        visit = await self._find_visit(given)
        path, _, query = request.target.decode().partition("?")
        if path == ENTRANCE and request.method == b"GET":
            return pages.entrance([], clearing=False) if visit else await self._enter(query, given)
        if visit is None:
            return pages.NO_VISIT
        if refusal := self._refusal(visit, given):
            return refusal
        with suppress(*BROKEN):
            forwarding = self.dev_server.forward(browser, request, visit)
            await until_first_ends(forwarding, self._wait_for_loss_of_access(given))
        return pages.NO_ANSWER if browser.http.our_state is h11.SEND_RESPONSE else None

    def _refusal(self, visit: Visit, given: Headers) -> Page | None:
        if headers.is_foreign(given, visit.origin):
            return pages.FOREIGN
        if self._origin_is_reused and "service-worker" in dict(given):
            return pages.NO_WORKERS
        return None if visit.state is PreviewState.RUNNING else pages.OFFLINE

    async def _enter(self, query: str, given: Headers) -> Page:
        preview, code = self.preview, Secret.parse(parse_qs(query).get("code", [""])[0])
        if code is None:
            return pages.BAD_LINK
        opened = await self._database.write(
            preview.workspace_id, lambda tx: open_link(tx, preview.id, code)
        )
        if opened is None:
            return pages.BAD_LINK
        visit, secret = opened
        seconds = int((preview.expires_at - self._database.clock()).total_seconds())
        cookie = f"{headers.cookie_name(preview)}={secret.text}; Max-Age={seconds}; Path=/"
        cookie += "; HttpOnly; SameSite=Lax" + "; Secure" * visit.origin.startswith("https:")
        clearing = self._origin_is_reused and "text/html" in dict(given).get("accept", "")
        return pages.entrance([("set-cookie", cookie)], clearing=clearing)

    async def _find_visit(self, given: Headers) -> Visit | None:
        preview = self.preview
        sent = "; ".join(value for name, value in given if name == "cookie")
        if not (cookies := secrets_in(sent, headers.cookie_name(preview))):
            return None
        return await self._database.read(
            preview.workspace_id, lambda tx: find_visit(tx, preview.id, cookies)
        )

    async def _wait_for_loss_of_access(self, given: Headers) -> None:
        """A WebSocket or a stream lasts only while its viewer could open another."""
        while True:
            await asyncio.sleep(RECHECK_SECONDS)
            if await self._find_visit(given) is None:
                return
