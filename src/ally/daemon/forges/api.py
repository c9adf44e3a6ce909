"""HTTP calls to one forge with the owner's token. Each failure is a `ForgeFailed`."""

import asyncio
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import TypeVar

import httpx
from pydantic import BaseModel, TypeAdapter, ValidationError

from ally.daemon.core.clock import Clock
from ally.daemon.core.redaction import HIDDEN, clip_name
from ally.daemon.forges.cache import DAY, Cache
from ally.daemon.forges.interface import Fault, ForgeFailed
from ally.daemon.forges.limits import Limits
from ally.daemon.forges.logs import end_of_log
from ally.daemon.forges.tokens import TokenSource

Shape = TypeVar("Shape")

REQUEST_SECONDS = 60
MAX_BYTES = 32 * 2**20
MAX_CACHED_BYTES = 2**18
MAX_PAGES = 100
MAX_REDIRECTS = 5


class Refused(ForgeFailed):
    """The forge answered with an error."""

    def __init__(self, fault: Fault, sentence: str, status: int) -> None:
        super().__init__(fault, sentence)
        self.status = status


@dataclass(frozen=True)
class Answer:
    url: httpx.URL
    headers: httpx.Headers
    body: bytes

    def read(self, shape: type[Shape]) -> Shape:
        try:
            return TypeAdapter(shape).validate_json(self.body)
        except ValidationError:
            raise not_understood(self.url.host) from None

    @property
    def next_page(self) -> httpx.URL | None:
        """Only the link's query counts, so that no link can lead the token elsewhere."""
        link = re.search(r'<[^>?]*\?([^>]*)>;\s*rel="next"', self.headers.get("link", ""))
        return self.url.copy_with(params=httpx.QueryParams(link[1])) if link else None


class Api:
    """The repositories on one forge share it, as they share a login and its rate limit."""

    def __init__(
        self,
        http: httpx.AsyncClient,
        root: str,
        tokens: TokenSource,
        clock: Clock,
        headers: Mapping[str, str],
    ) -> None:
        self.root = root
        self.host = root.split("/")[2]
        self.clock = clock
        self.limits = Limits(self.host, clock)
        self._http = http
        self._headers = headers
        self._tokens = tokens
        self._token = ""
        self._answers = Cache[Answer](clock)

    async def get(self, path: str, shape: type[Shape], **query: str | int) -> Shape:
        return (await self.ask("GET", path, **query)).read(shape)

    async def pages(self, path: str, shape: type[Shape], **query: str | int) -> list[Shape]:
        answers = [await self.ask("GET", path, **query)]
        while following := answers[-1].next_page:
            if len(answers) == MAX_PAGES:
                raise too_much(self.host)
            answers.append(await self._ask("GET", following, None))
        return [answer.read(shape) for answer in answers]

    async def ask(self, method: str, path: str, body: object = None, **query: str | int) -> Answer:
        return await self._ask(method, self._url(path).copy_merge_params(query), body)

    async def log(self, path: str) -> str:
        """The end of a log, which the forge may keep on another host."""
        async with self._exchange("GET", self._url(path), None, {}, may_leave=True) as response:
            return await end_of_log(response.aiter_text())

    def login_failure(self, reason: str) -> ForgeFailed:
        return ForgeFailed(Fault.LOGIN, f"{reason} {self._tokens.remedy()}")

    def quoted(self, message: str) -> str:
        """What the forge or a library said, fit to be part of a sentence."""
        hidden = message.replace(self._token, HIDDEN) if self._token else message
        return clip_name(hidden).rstrip(".")

    def _url(self, path: str) -> httpx.URL:
        try:
            return httpx.URL(self.root + path)
        except httpx.InvalidURL:
            sentence = f"{self.root}{path} is not an address. Check forge.url and the remote."
            raise ForgeFailed(Fault.UNREACHABLE, sentence) from None

    async def _ask(self, method: str, url: httpx.URL, body: object) -> Answer:
        known = self._answers.get(str(url)) if method == "GET" else None
        condition = {"if-none-match": known.headers["etag"]} if known else {}
        async with self._exchange(method, url, body, condition) as response:
            if known and response.status_code == HTTPStatus.NOT_MODIFIED:
                return known
            answer = Answer(url, response.headers, await self._body(response))
        if method == "GET" and "etag" in answer.headers and len(answer.body) <= MAX_CACHED_BYTES:
            self._answers.put(str(url), answer, DAY)
        return answer

    @asynccontextmanager
    async def _exchange(
        self,
        method: str,
        url: httpx.URL,
        body: object,
        headers: Mapping[str, str],
        may_leave: bool = False,
    ) -> AsyncIterator[httpx.Response]:
        """Yield a successful response, whose body is yet to be read."""
        self.limits.allow_request()
        try:
            request = self._http.build_request(
                method, url, json=body, headers={**self._headers, **headers}
            )
            async with asyncio.timeout(REQUEST_SECONDS):
                response = await self._follow(request, may_leave)
                async with aclosing(response):
                    if response.is_error:
                        raise await self._failure(response)
                    yield response
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError, OSError) as error:
            reason = self.quoted(str(error)) or "no answer"
            raise _unreachable(self.host, reason) from None

    async def _follow(self, request: httpx.Request, may_leave: bool) -> httpx.Response:
        """Follow redirects by hand: httpx would turn a POST to a renamed repository into a GET."""
        for _ in range(MAX_REDIRECTS):
            if self._is_own(request.url):
                response = await self._send_signed(request)
            elif may_leave:
                response = await self._http.send(httpx.Request("GET", request.url), stream=True)
            else:
                place = f"{request.url.scheme}://{request.url.netloc.decode()}"
                sentence = f"{self.host} redirects to {place}. If it has moved, set forge.url."
                raise ForgeFailed(Fault.UNREACHABLE, sentence)
            if not response.has_redirect_location:
                return response
            await response.aclose()
            request.url = request.url.join(response.headers["location"])
        raise _unreachable(self.host, "it redirects without end")

    async def _send_signed(self, request: httpx.Request) -> httpx.Response:
        """The owner may have signed in anew, so a refused token is read again."""
        token = self._token or await self._read_token()
        response = await self._send(request, token)
        if response.status_code == HTTPStatus.UNAUTHORIZED:
            await response.aclose()
            self._token = ""
            if (newer := await self._read_token()) == token:
                raise self.login_failure(f"{self.host} refuses your login.")
            return await self._send(request, newer)
        return response

    async def _send(self, request: httpx.Request, token: str) -> httpx.Response:
        request.headers["authorization"] = f"Bearer {token}"
        response = await self._http.send(request, stream=True, follow_redirects=False)
        self.limits.note(response)
        return response

    async def _read_token(self) -> str:
        token = await self._tokens.read()
        if not re.fullmatch(r"[!-~]+", token):
            raise self.login_failure(f"Ally has no login for {self.host}.")
        self._token = token
        return token

    def _is_own(self, url: httpx.URL) -> bool:
        root = httpx.URL(self.root)
        return (url.scheme, url.netloc) == (root.scheme, root.netloc)

    async def _body(self, response: httpx.Response) -> bytes:
        body = bytearray()
        async for piece in response.aiter_bytes():
            body += piece
            if len(body) > MAX_BYTES:
                raise too_much(self.host)
        return bytes(body)

    async def _failure(self, response: httpx.Response) -> ForgeFailed:
        status = response.status_code
        if not self._is_own(response.url):
            return _unreachable(response.url.host, f"HTTP {status}")
        said = self.quoted(_complaint(await self._body(response))) or f"HTTP {status}"
        if _is_rate_limit(response, said):
            return self.limits.reached(response.headers)
        if status == HTTPStatus.UNAUTHORIZED:
            return self.login_failure(f"{self.host} refuses your login.")
        if response.is_server_error:
            return _unreachable(self.host, said)
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            return Refused(Fault.NOT_FOUND, missing(f"{self.host}{response.url.path}"), status)
        return Refused(Fault.REFUSED, refusal(self.host, said, status), status)


def missing(what: str) -> str:
    return f"{what} was not found. Check that it exists, and that your login can see it."


def refusal(host: str, said: str, status: int) -> str:
    if status == HTTPStatus.FORBIDDEN:
        return f"{host} refused: {said}. Check what your account and its token may do there."
    return f"{host} refused: {said}. Put that right there, and try again."


def not_understood(host: str) -> ForgeFailed:
    sentence = f"Ally cannot read what {host} answered. Check forge.kind and forge.url."
    return ForgeFailed(Fault.UNREACHABLE, sentence)


def too_much(host: str) -> ForgeFailed:
    sentence = f"{host} has more to say than Ally reads. Close or shorten the longest discussion."
    return ForgeFailed(Fault.REFUSED, sentence)


def _unreachable(host: str, reason: str) -> ForgeFailed:
    sentence = f"{host} cannot be reached ({reason}). If that lasts, check your network and proxy."
    return ForgeFailed(Fault.UNREACHABLE, sentence)


def _is_rate_limit(response: httpx.Response, said: str) -> bool:
    status, headers = response.status_code, response.headers
    if status == HTTPStatus.FORBIDDEN:
        used_up = headers.get("x-ratelimit-remaining") == "0"
        return used_up or "retry-after" in headers or "rate limit" in said.lower()
    return status == HTTPStatus.TOO_MANY_REQUESTS


class _Complaint(BaseModel):
    message: str = ""
    errors: "list[_Complaint | str] | None" = None

    def __str__(self) -> str:
        return ": ".join(filter(None, map(str, [self.message, *(self.errors or [])])))


def _complaint(body: bytes) -> str:
    try:
        return str(_Complaint.model_validate_json(body))
    except ValidationError:
        return ""  # A proxy's page.
