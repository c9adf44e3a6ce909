"""Checking that an address reaches this very server. No token is sent there."""

import asyncio
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlsplit

import httpx
from pydantic import ValidationError
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from ally.cli.errors import CommandError, ExitCode
from ally.client import Client
from ally.client.address import socket_url
from ally.protocol.address import Probe
from ally.protocol.base import API_PREFIX, ErrorBody
from ally.proxies import proxy_for

# Tailscale takes up to a minute to get a certificate, while its first request waits.
PATIENCE_SECONDS = 75
MADE_UP_CLIENT = "192.0.2.1"  # Reserved for examples, so it is nobody's.
_PROBE = "/address/probe"
_WALLS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)


class NotReached(CommandError):
    def __init__(self, sentence: str) -> None:
        super().__init__(sentence, ExitCode.UNREACHABLE)


def check_address(client: Client, url: str) -> bool:
    """Refuse an address that a browser could not use for this server.

    Returns whether its proxy names each client, and does not let one name itself.
    """
    here = client.request("GET", _PROBE, returns=Probe)
    there = _read_probe(url, _ask(url), client.url)
    if there.instance != here.instance:
        raise _another_ally(url, client.url)
    asyncio.run(_check_websockets(url))
    return there.client != MADE_UP_CLIENT


def _ask(url: str) -> httpx.Response:
    proxy, claim = proxy_for(url), {"X-Forwarded-For": MADE_UP_CLIENT}
    transport = httpx.HTTPTransport(proxy=proxy)
    try:
        with httpx.Client(transport=transport, timeout=PATIENCE_SECONDS) as http:
            return http.get(f"{url}{API_PREFIX}{_PROBE}", headers=claim)
    except httpx.RequestError as error:
        said = str(error) or type(error).__name__
        if "CERTIFICATE_VERIFY_FAILED" in said:
            raise NotReached(
                f"The certificate of {url} is not trusted ({said}). If it is your own, name a "
                "file that holds it in SSL_CERT_FILE, and install it on the phone."
            ) from None
        remedy = "Check the address, and that its tunnel or proxy is running."
        if proxy:
            remedy += (
                f" If your own proxy cannot reach it, add {urlsplit(url).hostname} to NO_PROXY."
            )
        raise NotReached(f"No answer from {url} ({said}). {remedy}") from None


def _read_probe(url: str, answer: httpx.Response, own_url: str) -> Probe:
    with suppress(ValidationError):
        return Probe.model_validate_json(answer.content)
    with suppress(ValidationError):  # An older release, which lacks the route.
        if ErrorBody.model_validate_json(answer.content).error.code == "not_found":
            raise _another_ally(url, own_url)
    status = f"HTTP status {answer.status_code}"
    if answer.is_redirect or answer.status_code in _WALLS:
        raise NotReached(
            f"{url} asks for a login of its own, or leads elsewhere ({status}). "
            "Give the final address, and let requests through: Ally has its own sign-in."
        )
    raise NotReached(
        f"Something other than Ally answered at {url} ({status}). "
        f"Have it pass requests to {own_url}, with no page or login of its own in between."
    )


def _another_ally(url: str, own_url: str) -> NotReached:
    return NotReached(f"{url} reaches another Ally server. Have it pass requests to {own_url}.")


async def _check_websockets(url: str) -> None:
    """The server accepts a socket that has no token, and only then closes it.

    The threaded client can hang if a TLS 1.3 session ticket arrives as it sends its request.
    """
    trusted = httpx.create_ssl_context() if url.startswith("https:") else None
    events = socket_url(url, f"{API_PREFIX}/events")
    try:
        async with connect(events, ssl=trusted, proxy=proxy_for(url), close_timeout=1):
            pass
    except (OSError, WebSocketException) as error:
        raise NotReached(
            f"{url} reaches Ally, but passes no WebSockets ({error}), so no new message would "
            "appear. Have the proxy pass the Upgrade and Connection headers."
        ) from None
