"""How requests reach a provider: over TLS, by the server's proxy, with answers of bounded size."""

from urllib.parse import urlsplit

import httpx
import httpx2

from ally.loopback import is_loopback
from ally.proxies import proxy_for

MOST_BYTES = 2**20


class Unusable(Exception):
    """Ally cannot work with this provider. The text says why, and holds no secret."""


def check_address(url: str, issuer: str) -> None:
    """Allow plain HTTP only for a provider that is on the server's own machine."""
    scheme = urlsplit(url).scheme
    if scheme != "https" and not (scheme == "http" and is_loopback(url) and is_loopback(issuer)):
        raise Unusable("its addresses must be https")


class ProviderTransport(httpx2.AsyncBaseTransport):
    """Authlib speaks httpx2, and closes its client after each request, so no connection is kept."""

    def __init__(self, issuer: str) -> None:
        self._issuer = issuer
        self._trusted = httpx.create_ssl_context()

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        check_address(url := str(request.url), self._issuer)
        request.headers["Accept-Encoding"] = "identity"
        async with httpx2.AsyncHTTPTransport(verify=self._trusted, proxy=proxy_for(url)) as line:
            response, body = await line.handle_async_request(request), bytearray()
            async for part in response.aiter_raw():
                body += part
                if len(body) > MOST_BYTES:
                    raise Unusable("its answer is over 1 MiB")
        kind = {"Content-Type": response.headers.get("Content-Type", "")}
        return httpx2.Response(response.status_code, headers=kind, content=bytes(body))
