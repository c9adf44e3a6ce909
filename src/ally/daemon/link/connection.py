"""The link: one socket out to the server, opened again whenever it fails."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import repeat

import structlog
from pydantic import ValidationError
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from ally import __version__
from ally.client.address import socket_url
from ally.daemon.core.errors import TokenRefused
from ally.daemon.core.server_client import back_off
from ally.daemon.link.exchange import SILENT_HEARTBEATS, DaemonParts, Exchange, LinkRefused
from ally.daemon.machine.fault import clear_fault, record_fault
from ally.errors import DaemonError
from ally.protocol.link import LINK_PATH, MAX_FRAME_BYTES
from ally.protocol.link.frames import Hello, Refusal, ServerFrame, Welcome, server_frames
from ally.proxies import proxy_for

log = structlog.get_logger()

GREETING_SECONDS = 20
FLUSH_SECONDS = 3
LONGEST_DELAY_SECONDS = 5

_LOST = (OSError, TimeoutError, WebSocketException)
_REMEDIES = {
    "version_mismatch": "Then start the daemon again.",
    "machine_in_use": (
        "Stop the other daemon. If this Ally home was copied from another computer, delete "
        "daemon/identity.json in it, and it becomes a machine of its own."
    ),
}


class Link:
    def __init__(
        self, parts: DaemonParts, url: str, token: str, heartbeat_seconds: float, instance_id: str
    ) -> None:
        self._parts = parts
        self._url = url
        self._token = token
        self._heartbeat_seconds = heartbeat_seconds
        self._instance_id = instance_id
        self._in_use_since: float | None = None
        self._last_error = ""
        self._delays = back_off(LONGEST_DELAY_SECONDS)

    async def keep_open(self) -> None:
        """Keep the link connected, until this is cancelled or the server refuses it for good."""
        while True:
            try:
                async with self._open() as exchange:
                    log.info("connected", url=self._url, machine_id=self._parts.machine_id)
                    await exchange.serve()
            except LinkRefused as refused:
                self._raise_if_final(refused)
                self._log_once(str(refused))
            except _LOST as error:
                self._in_use_since = None
                self._log_once(_explain(error))
            await asyncio.sleep(next(self._delays))

    async def flush_outbox(self) -> None:
        """Try once to send the outbox. What stays in it goes at the next start."""
        if not self._parts.shared.outbox.next_after(self._parts.machine_id, 0):
            return
        try:
            async with asyncio.timeout(FLUSH_SECONDS), self._open() as exchange:
                await exchange.flush_outbox()
        except (LinkRefused, DaemonError, *_LOST):
            log.info("run updates are kept for the next start")

    @asynccontextmanager
    async def _open(self) -> AsyncIterator[Exchange]:
        async with connect(
            socket_url(self._url, LINK_PATH),
            additional_headers={"Authorization": f"Bearer {self._token}"},
            proxy=proxy_for(self._url),
            compression=None,
            max_size=MAX_FRAME_BYTES,
            ping_interval=None,
            close_timeout=1,
        ) as socket:
            async with asyncio.timeout(GREETING_SECONDS):
                # A server that refuses at once may have closed the socket; its reason is read next.
                with suppress(ConnectionClosed):
                    await socket.send(self._hello().model_dump_json())
                welcome = self._accept(await socket.recv())
            yield Exchange(self._parts, socket, welcome)

    def _hello(self) -> Hello:
        return Hello(
            version=__version__,
            instance_id=self._instance_id,
            capacity=self._parts.capacity,
            warms_engines=self._parts.shared.pool.is_on,
            engines=self._parts.inventory.engines,
        )

    def _accept(self, text: str | bytes) -> Welcome:
        match _parse(text):
            case Welcome() as welcome:
                self._heartbeat_seconds = welcome.heartbeat_seconds
                self._delays = back_off(min(LONGEST_DELAY_SECONDS, welcome.heartbeat_seconds))
                self._in_use_since, self._last_error = None, ""
                clear_fault(self._parts.shared.home)
                return welcome
            case Refusal() as refusal:
                raise LinkRefused(refusal)
        raise DaemonError("The server's greeting is not understood. Upgrade Ally on this machine.")

    def _raise_if_final(self, refused: LinkRefused) -> None:
        if refused.code == "bad_token":
            raise TokenRefused
        if refused.code == "bad_frame":
            self._delays = repeat(self._heartbeat_seconds)
        elif refused.code == "store_away":
            record_fault(self._parts.shared.home, f"{refused} The daemon keeps trying.")
        elif refused.code != "machine_in_use" or self._other_daemon_lives():
            remedy = _REMEDIES[refused.code]
            raise DaemonError(f"The server refused this daemon. {refused} {remedy}")

    def _other_daemon_lives(self) -> bool:
        """Whether the machine has been in use for too long for that to be a dead predecessor."""
        now = self._parts.shared.clock.awake()
        self._in_use_since = self._in_use_since or now
        return now - self._in_use_since > (SILENT_HEARTBEATS + 1) * self._heartbeat_seconds

    def _log_once(self, error: str) -> None:
        """Log why the link is down, once for each cause, however long it lasts."""
        if error != self._last_error:
            log.warning("not connected, trying again", url=self._url, cause=error)
        self._last_error = error


def _explain(error: Exception) -> str:
    # Ally accepts every socket before it refuses one, and a proxy's 5xx means that it is away.
    if isinstance(error, InvalidStatus) and error.response.status_code < 500:
        return f"{error}. A proxy in front of the server has to pass WebSockets on."
    return str(error) or "The server does not answer."


def _parse(text: str | bytes) -> ServerFrame | None:
    try:
        return server_frames.validate_json(text)
    except ValidationError:
        return None
