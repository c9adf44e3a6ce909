"""Feishu's REST API: the token, and what each kind of answer means for trying again."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any, Self

import httpx

from ally.protocol.base import storable
from ally.proxies import ProxiedTransport
from ally.server.integrations.bridges.service import (
    Deferred,
    NotPermitted,
    Rejected,
    Suspended,
    Unanswered,
)

Body = dict[str, Any]
TIMEOUT_SECONDS = 20
RENEW_EARLY_SECONDS = 300
LONGEST_WAIT_SECONDS = 60

_BAD_TOKEN = {99991661, 99991663}
_RATE_LIMITED = {230020, 99991400, 11232, 11233, 11247}
_STILL_SENDING = 230049
_SCOPE_MISSING = 99991672
_TURNED_OFF = "Feishu has turned the app off. Turn it on again in the admin console."
_SUSPENSIONS = {
    99991403: "Feishu's monthly API quota is used up. Messages go again once it is raised, or "
    "renewed on the first of the month.",
    99991401: "Feishu refuses this server's IP address. Add it to the app's list.",
    99991662: _TURNED_OFF,
    99991673: _TURNED_OFF,
    230006: "The app's bot capability is off. Turn it on, and publish a version.",
}


class FeishuError(Rejected):
    def __init__(self, code: int, message: object) -> None:
        super().__init__(f"Feishu refused it: {storable(str(message))[:300]} (code {code}).")
        self.code = code


class _TokenRefused(Deferred):
    pass


class Api:
    def __init__(self, domain: str, app_id: str, app_secret: str) -> None:
        self._http = httpx.AsyncClient(
            base_url=domain, timeout=TIMEOUT_SECONDS, transport=ProxiedTransport()
        )
        self._app_id, self._app_secret = app_id, app_secret
        self._token, self._token_until = "", 0.0
        self._renewing = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def call(self, method: str, path: str, **options: Any) -> Body:
        """Call the API, and return the whole answer. A token that is refused is replaced once."""
        try:
            return await self._call(method, path, **options)
        except _TokenRefused:
            try:
                return await self._call(method, path, **options)
            except _TokenRefused as again:
                raise Suspended(f"{again} Run `ally feishu setup` again.") from None

    async def download(self, path: str) -> AsyncIterator[bytes]:
        headers = await self._authorization()
        with _network():
            async with self._http.stream("GET", f"/open-apis{path}", headers=headers) as response:
                if not response.is_success:
                    await response.aread()
                    self._judge(response)
                    raise Rejected(f"Feishu answered with HTTP {response.status_code}.")
                async for piece in response.aiter_bytes():
                    yield piece

    async def connection_offer(self) -> Body:
        """Ask where to open the long connection. An address is good for one connection."""
        credentials = {"AppID": self._app_id, "AppSecret": self._app_secret}
        return data_of(await self._request("POST", "/callback/ws/endpoint", json=credentials))

    async def sign_in(self) -> None:
        credentials = {"app_id": self._app_id, "app_secret": self._app_secret}
        path = "/open-apis/auth/v3/tenant_access_token/internal"
        body = await self._request("POST", path, json=credentials)
        token, seconds = body.get("tenant_access_token"), body.get("expire")
        if not (isinstance(token, str) and isinstance(seconds, int)):
            raise Unanswered("Feishu's answer held no token.")
        self._token, self._token_until = token, time.monotonic() + seconds - RENEW_EARLY_SECONDS

    async def _call(self, method: str, path: str, **options: Any) -> Body:
        headers = await self._authorization()
        return await self._request(method, f"/open-apis{path}", headers=headers, **options)

    async def _authorization(self) -> dict[str, str]:
        async with self._renewing:
            if time.monotonic() >= self._token_until:
                try:
                    await self.sign_in()
                except FeishuError as error:
                    raise Suspended(f"{error} Run `ally feishu setup` again.") from None
                except (Rejected, Unanswered) as error:  # The call itself was not made.
                    raise Deferred(str(error)) from None
        return {"Authorization": f"Bearer {self._token}"}

    async def _request(self, method: str, path: str, **options: Any) -> Body:
        with _network():
            return self._judge(await self._http.request(method, path, **options))

    def _judge(self, response: httpx.Response) -> Body:
        """Return an answer's body, or raise the error that it stands for.

        The code in the body decides, since a rate limit can come as HTTP 400.
        """
        body, status = _json_of(response), response.status_code
        code = body.get("code")
        if code == 0:
            return body
        if code in _SUSPENSIONS:  # The quota's comes as HTTP 429, like a rate limit.
            raise Suspended(f"{_SUSPENSIONS[code]} (Code {code}.)")
        if code == _SCOPE_MISSING:
            raise NotPermitted(str(FeishuError(code, body.get("msg", ""))))
        if status == httpx.codes.TOO_MANY_REQUESTS or code in _RATE_LIMITED:
            reset = response.headers.get("x-ogw-ratelimit-reset", "")
            seconds = min(int(reset), LONGEST_WAIT_SECONDS) if reset.isdecimal() else 1
            raise Deferred("Feishu's rate limit was reached.", seconds)
        if code in _BAD_TOKEN:
            self._token_until = 0
            raise _TokenRefused("Feishu refused the app's token.")
        if response.is_server_error or code == _STILL_SENDING:
            raise Unanswered(f"Feishu answered with HTTP {status}.")
        if isinstance(code, int):
            raise FeishuError(code, body.get("msg", ""))
        unclear = Rejected if response.is_client_error else Unanswered
        raise unclear(f"The answer, with HTTP {status}, was not one of Feishu's.")


def data_of(body: Body) -> Body:
    data = body.get("data")
    return data if isinstance(data, dict) else {}


def _json_of(response: httpx.Response) -> Body:
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


@contextmanager
def _network() -> Iterator[None]:
    try:
        yield
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout) as error:
        raise Deferred(f"Feishu could not be reached ({type(error).__name__}).") from None
    except httpx.HTTPError as error:
        raise Unanswered(f"Feishu did not answer ({type(error).__name__}).") from None
