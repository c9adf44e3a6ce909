"""Slack's Web API through its SDK, and what each kind of answer means for trying again."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, Self

import aiohttp
import httpx
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from ally.protocol.base import storable
from ally.proxies import UnusableProxy, proxy_for
from ally.server.integrations.bridges.pace import Pace
from ally.server.integrations.bridges.service import (
    BridgeError,
    Deferred,
    NotPermitted,
    Rejected,
    Suspended,
    Unanswered,
)

Body = dict[str, Any]
TIMEOUT_SECONDS = 20
LONGEST_WAIT_SECONDS = 300
# The strictest limit of the methods that are read. Each method has its own.
READS_PER_MINUTE, MINUTE_SECONDS = 50, 61.0
READ_TRIES = 3

# The SDK's own log would hold the socket's address, which is a key.
SILENT = logging.Logger("slack", logging.CRITICAL + 1)

_OPEN_SOCKET = "apps.connections.open"
_BAD_TOKEN = {
    "account_inactive",
    "invalid_auth",
    "not_allowed_token_type",
    "not_authed",
    "token_expired",
    "token_revoked",
}
_TURNED_AWAY = {
    "accesslimited",
    "app_access_restricted",
    "message_limit_exceeded",
    "team_access_not_granted",
}
_PASSING = {
    "ratelimited",
    "rate_limited",
    "service_unavailable",
    "org_login_required",
    "team_added_to_org",
}
_MAY_HAVE_WORKED = {"fatal_error", "internal_error", "request_timeout"}
_MEANINGS = {
    "channel_not_found": "The channel is gone, or the bot is not in it.",
    "is_archived": "The channel is archived.",
    "not_in_channel": "Invite the bot to the channel.",
    "restricted_action": "The bot may not post in that channel.",
}
_NEVER_LEFT = (
    aiohttp.ClientConnectorError,
    aiohttp.ClientHttpProxyError,
    aiohttp.ConnectionTimeoutError,
    ProxyConnectionError,
    ProxyError,
    ProxyTimeoutError,
)


class SlackError(Rejected):
    def __init__(self, code: str) -> None:
        super().__init__(f"Slack refused it: {code}. {_MEANINGS.get(code, '')}".strip())
        self.code = code


class Api:
    def __init__(self, api_url: str, bot_token: str, app_token: str) -> None:
        self.app_token = app_token
        self._session, proxy = open_session(api_url)
        # With its handlers, the SDK would post again after a dropped connection.
        self.web = AsyncWebClient(
            bot_token, api_url, session=self._session, logger=SILENT, retry_handlers=[]
        )
        self.web.proxy = proxy  # Its own choice ignores NO_PROXY.
        self._paces: dict[str, Pace] = defaultdict(lambda: Pace(READS_PER_MINUTE, MINUTE_SECONDS))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def post(self, method: str, **fields: object) -> Body:
        """Call a method that takes JSON."""
        return _body(await self._call(method, json=_given(fields)))

    async def submit(self, method: str, **fields: object) -> Body:
        """Call a method that takes a form."""
        return _body(await self._call(method, data=_given(fields)))

    async def read(self, method: str, **query: object) -> Body:
        """Call a method that changes nothing, within its rate limit."""
        tries = 0
        while True:
            await self._paces[method].wait()
            try:
                return _body(await self._call(method, http_verb="GET", params=_given(query)))
            except Deferred as deferred:
                if (tries := tries + 1) == READ_TRIES or not deferred.seconds:
                    raise
                await asyncio.sleep(deferred.seconds)

    async def who_am_i(self) -> tuple[Body, set[str]]:
        """Ask who the bot is, and which scopes it has."""
        response = await self._call("auth.test")
        scopes = response.headers.get("x-oauth-scopes", "")
        return _body(response), {scope.strip() for scope in scopes.split(",")}

    async def socket_url(self) -> str:
        """Ask where to open the socket. An address is good for one connection."""
        response = await self._call(_OPEN_SOCKET, params={"token": self.app_token})
        if not isinstance(url := _body(response).get("url"), str):
            raise Rejected("Slack offered no address for its socket.")
        return url

    async def _call(self, method: str, **options: Any) -> AsyncSlackResponse:
        try:
            return await self.web.api_call(method, **options)
        except SlackApiError as error:
            if not isinstance(response := error.response, AsyncSlackResponse):
                raise Unanswered("Slack's answer could not be read.") from None
            raise _judge(method, response.status_code, response.headers, _body(response)) from None
        except _NEVER_LEFT as error:
            raise Deferred(f"Slack could not be reached ({type(error).__name__}).") from None
        # The SDK meets an answer in plain text with an AttributeError.
        except (aiohttp.ClientError, OSError, AttributeError) as error:
            raise Unanswered(f"Slack did not answer ({type(error).__name__}).") from None


def open_session(url: str) -> tuple[aiohttp.ClientSession, str | None]:
    """Open a session for an address. Also returns the HTTP proxy that its requests must name."""
    try:
        proxy = proxy_for(url)
    except UnusableProxy as error:
        raise Suspended(f"{error}.") from None
    trusted = httpx.create_ssl_context()
    timeout = aiohttp.ClientTimeout(total=TIMEOUT_SECONDS, connect=TIMEOUT_SECONDS / 2)
    if proxy and proxy.startswith("socks5h:"):
        socks = ProxyConnector.from_url(proxy.replace("5h:", "5:", 1), rdns=True, ssl=trusted)
        return aiohttp.ClientSession(connector=socks, timeout=timeout), None
    direct = aiohttp.TCPConnector(ssl=trusted)
    return aiohttp.ClientSession(connector=direct, timeout=timeout), proxy


def _judge(method: str, status: int, headers: Mapping[str, str], body: Body) -> BridgeError:
    code = storable(str(body.get("error") or ""))[:100]
    if status == httpx.codes.TOO_MANY_REQUESTS or code in _PASSING:
        after = headers.get("Retry-After", "")
        seconds = min(int(after), LONGEST_WAIT_SECONDS) if after.isdecimal() else 1
        return Deferred(f"Slack asked to wait ({code or status}).", seconds)
    if code in _BAD_TOKEN:
        kind = "app-level" if method == _OPEN_SOCKET else "bot"
        remedy = "Give Ally the one that the app's settings show."
        return Suspended(f"Slack refuses the {kind} token ({code}). {remedy}")
    if code in _TURNED_AWAY:
        return Suspended(f"Slack refuses the app: {code}. Ask an admin of the Slack workspace.")
    if code == "missing_scope" and method == _OPEN_SOCKET:
        return Suspended("The app-level token lacks connections:write. Make one that has it.")
    if code == "missing_scope":
        scope = storable(str(body.get("needed") or "a scope"))[:200]
        return NotPermitted(f"The Slack app lacks {scope}. Add it, and reinstall the app.")
    if code and code not in _MAY_HAVE_WORKED and not httpx.codes.is_server_error(status):
        return SlackError(code)
    if httpx.codes.is_client_error(status):
        return Rejected(f"The answer, with HTTP {status}, was not one of Slack's.")
    return Unanswered(f"Slack failed ({code or f'HTTP {status}'}).")


def _given(fields: dict[str, object]) -> Body:
    return {name: value for name, value in fields.items() if value is not None}


def _body(response: AsyncSlackResponse) -> Body:
    return response.data if isinstance(response.data, dict) else {}
