"""HTTP calls to the server with a run's or the machine's token, retried through outages."""

import asyncio
import random
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from urllib.parse import quote

import httpx

from ally.protocol.link import ATTEMPT_FILES_PATH
from ally.proxies import ProxiedTransport

# What a proxy in front of the server, or a server that is stopping, answers.
_AWAY = {HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.GATEWAY_TIMEOUT}


class ServerAway(Exception):
    """The server did not answer within a lease."""


def http_client(url: str) -> httpx.AsyncClient:
    return httpx.AsyncClient(base_url=url, timeout=30, transport=ProxiedTransport())


class ServerClient:
    def __init__(self, http: httpx.AsyncClient, token: str, patience_seconds: float) -> None:
        self._http = http
        self._authorization = {"authorization": f"Bearer {token}"}
        self.patience_seconds = patience_seconds
        self.url = str(http.base_url)

    async def request(
        self, method: str, path: str, body: bytes = b"", headers: Mapping[str, str] | None = None
    ) -> httpx.Response:
        """Send a request, and repeat it until the server answers. It must be safe to repeat."""
        headers = {**(headers or {}), **self._authorization}
        request = self._http.build_request(method, path, content=body, headers=headers)
        delays = back_off(longest=2)
        try:
            async with asyncio.timeout(self.patience_seconds):
                while (response := await self._try(request)) is None:  # noqa: ASYNC110
                    await asyncio.sleep(next(delays))
        except TimeoutError:
            raise ServerAway from None
        return response

    async def fetch_file(self, file_id: str) -> bytes | None:
        """Download an attached file. None if the server no longer has it."""
        response = await self.request("GET", f"{ATTEMPT_FILES_PATH}/{quote(file_id, safe='')}")
        return response.content if response.is_success else None

    async def _try(self, request: httpx.Request) -> httpx.Response | None:
        try:
            response = await self._http.send(request)
        except httpx.RequestError:
            return None
        return None if response.status_code in _AWAY else response


def back_off(longest: float) -> Iterator[float]:
    """Yield growing delays between retries.

    They are randomised, so that a restarted server is not met by all daemons at once.
    """
    delay = min(0.2, longest)
    while True:
        yield random.uniform(delay / 2, delay)
        delay = min(delay * 2, longest)
