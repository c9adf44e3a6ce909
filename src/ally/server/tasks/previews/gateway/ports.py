"""Keeping a port open for each preview that is live, and no other."""

import asyncio
from asyncio import StreamReader, StreamWriter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn

import structlog
from sqlalchemy import select

from ally.concurrency import cancel_all
from ally.server.core.database import Database
from ally.server.core.errors import STORE_AWAY, Conflict
from ally.server.core.hints import Resync
from ally.server.core.http.sockets import listen
from ally.server.core.postgres import living_replicas
from ally.server.tasks.previews.addresses import has_named_hosts, label_of, shared_port
from ally.server.tasks.previews.gateway.browser import serve_browser
from ally.server.tasks.previews.gateway.pipes import Pipes
from ally.server.tasks.previews.gateway.site import Site
from ally.server.tasks.previews.record import PreviewMoved
from ally.server.tasks.previews.tables import LIVE, PreviewRecord, previews

log = structlog.get_logger(__name__)

MOST_CONNECTIONS = 256  # For each port.
REFRESH_SECONDS = 30


class Gateway:
    """Every replica has one, and each serves every preview."""

    def __init__(self, database: Database) -> None:
        self.pipes = Pipes(database.hints.publish)
        self._database = database
        self._sites: dict[str, Site] = {}
        self._ports: dict[int, _Port] = {}
        self._lock = asyncio.Lock()
        self._due = asyncio.Event()
        database.hints.listen(PreviewMoved, lambda _: self._due.set())
        database.hints.listen(Resync, lambda _: self._due.set())

    async def run(self) -> NoReturn:
        """Follow the table of previews. One whose machine is away runs out with no hint."""
        try:
            while True:
                self._due.clear()
                with suppress(*STORE_AWAY):
                    await self._refresh()
                with suppress(TimeoutError):
                    async with asyncio.timeout(REFRESH_SECONDS if self._sites else None):
                        await self._due.wait()
        finally:
            await self._serve_only([])

    async def check_open(self, preview: PreviewRecord | None) -> None:
        """Open a preview's port if that is due. Refuse if it is another program's."""
        await self._refresh()
        if not preview or preview.id not in self._sites:
            return
        needed = {preview.port, shared_port(self._database.settings) or preview.port}
        if not (closed := needed - self._ports.keys()):
            return
        replicas = await self._database.read_all_workspaces(living_replicas)
        if replicas <= {self._database.replica_id}:  # Or else one on this host may have it.
            raise Conflict(
                "no_preview_port",
                f"Another program on the server has port {min(closed)}. Start the preview "
                "anew, or have the server's operator change ALLY_PREVIEW_PORTS.",
            )

    async def _refresh(self) -> None:
        live = previews.c.state.in_(LIVE), previews.c.expires_at > self._database.clock()
        query = select(previews).where(*live).order_by(previews.c.id)
        async with self._lock:
            rows = await self._database.read_all_workspaces(
                lambda connection: connection.execute(query).mappings().all()
            )
            await self._serve_only([PreviewRecord(**row) for row in rows])

    async def _serve_only(self, live: list[PreviewRecord]) -> None:
        before, self._sites = self._sites, {}
        for preview in live:
            known = before.pop(preview.id, None)
            self._sites[preview.id] = known or Site(self._database, self.pipes, preview)
        wanted = {preview.port for preview in live}
        if live and (shared := shared_port(self._database.settings)):
            wanted.add(shared)
        for port in self._ports.keys() - wanted:
            await self._ports.pop(port).close()
        for site in before.values():
            site.dev_server.close()
        for port in wanted - self._ports.keys():
            await self._open(port)

    async def _open(self, number: int) -> None:
        port = _Port(partial(self._site_at, number))
        try:
            await port.open(self._database.settings.host, number)
        except OSError as error:  # Such as by another replica on this host, which then serves it.
            log.debug("a preview's port is taken", port=number, cause=error.strerror)
        else:
            self._ports[number] = port

    def _site_at(self, port: int, host: str) -> Site | None:
        """With a remembered address, a preview has both a name at the proxy and a port here."""
        settings, sites = self._database.settings, self._sites.values()
        by_name = [each for each in sites if label_of(each.preview) in host.lower()]
        if has_named_hosts(settings) or (by_name and port == shared_port(settings)):
            return next(iter(by_name), None)
        return next((each for each in sites if each.preview.port == port), None)


class _Port:
    def __init__(self, site_at: Callable[[str], Site | None]) -> None:
        self._site_at = site_at
        self._connections: set[asyncio.Task[None]] = set()

    async def open(self, host: str, number: int) -> None:
        self._listener = await asyncio.start_server(self._accept, sock=listen(host, number))

    async def close(self) -> None:
        self._listener.close()
        await cancel_all(*self._connections)

    def _accept(self, reader: StreamReader, writer: StreamWriter) -> None:
        if len(self._connections) >= MOST_CONNECTIONS:
            writer.close()
            return
        task = asyncio.create_task(serve_browser(self._site_at, reader, writer))
        self._connections.add(task)
        task.add_done_callback(self._connections.discard)
        task.add_done_callback(lambda _: writer.close())
