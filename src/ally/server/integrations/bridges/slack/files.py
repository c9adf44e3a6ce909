"""Moving a file's bytes to and from Slack, which its API only gives the addresses for."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager

import httpx

from ally.proxies import ProxiedTransport
from ally.server.integrations.bridges.service import Deferred, Rejected, Unanswered
from ally.server.integrations.bridges.slack.api import TIMEOUT_SECONDS, Api

MOST_REDIRECTS = 5
_HOSTS = (".slack.com", ".slack-gov.com")


async def upload(api: Api, name: str, content: bytes) -> str:
    """Upload a file that nobody sees yet, and return its id."""
    if not content:
        raise Rejected("Slack takes no empty file.")
    try:
        place = await api.submit("files.getUploadURLExternal", filename=name, length=len(content))
    except Unanswered as error:  # So there is no doubt to settle.
        raise Deferred(str(error)) from None
    async with _client() as http:
        with _network():
            _check(await http.post(place.get("upload_url", ""), content=content))
    return str(place.get("file_id"))


async def download(api: Api, file_id: str) -> AsyncIterator[bytes]:
    file = (await api.read("files.info", file=file_id)).get("file") or {}
    url = file.get("url_private_download") or file.get("url_private") or ""
    signed = {"Authorization": f"Bearer {api.web.token}"}
    async with _client() as http:
        for _ in range(MOST_REDIRECTS):
            with _network():
                if not _is_slacks(api, httpx.URL(url)):
                    raise Rejected("It is kept outside Slack.")
                async with http.stream("GET", url, headers=signed) as response:
                    if response.next_request is None:
                        async for piece in _content(response, file.get("size")):
                            yield piece
                        return
                    url = response.next_request.url
    raise Rejected("Slack did not give the file.")


async def _content(response: httpx.Response, size: object) -> AsyncIterator[bytes]:
    """Yield a download. To a token that it does not take, Slack gives its sign-in page as one."""
    _check(response)
    received = 0
    async for piece in response.aiter_bytes():
        received += len(piece)
        yield piece
    if response.headers.get("content-type", "").startswith("text/html") and received != size:
        raise Rejected("Slack gave its sign-in page in place of the file.")


def _is_slacks(api: Api, url: httpx.URL) -> bool:
    """Whether an address may be sent the token. A file that only links elsewhere names any."""
    base = httpx.URL(api.web.base_url)
    at_base = (url.scheme, url.netloc) == (base.scheme, base.netloc)
    return at_base or (url.scheme == "https" and f".{url.host}".endswith(_HOSTS))


def _client() -> httpx.AsyncClient:
    return httpx.AsyncClient(timeout=TIMEOUT_SECONDS, transport=ProxiedTransport())


def _check(response: httpx.Response) -> None:
    if not response.is_success:
        passes = response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS
        raise (Deferred if passes else Rejected)(
            f"Slack answered with HTTP {response.status_code}."
        )


@contextmanager
def _network() -> Iterator[None]:
    try:
        yield
    except (httpx.InvalidURL, httpx.UnsupportedProtocol):
        raise Rejected("Slack gave no address for the file.") from None
    except httpx.HTTPError as error:
        raise Deferred(f"Slack could not be reached ({type(error).__name__}).") from None
