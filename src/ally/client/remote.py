"""HTTP to any server, with TLS and through proxies."""

import httpx

from ally.client.errors import ClientError
from ally.client.responses import unreachable_error
from ally.client.transport import Answer, Request
from ally.proxies import UnusableProxy, proxy_for


class RemoteTransport:
    def __init__(self, url: str) -> None:
        self._url = url
        # Plain HTTP has no use for the certificates, which are slow to load.
        verify = not url.startswith("http:")
        try:
            transport = httpx.HTTPTransport(verify=verify, proxy=proxy_for(url))
            self._http = httpx.Client(base_url=url, transport=transport)
        except UnusableProxy as error:
            raise ClientError(f"Cannot connect to {url}: {error}.") from None
        except (ValueError, httpx.InvalidURL) as error:
            raise ClientError(
                f"Cannot connect to {url}: {error}. Check the address, and the proxy variables."
            ) from error

    def send(self, request: Request) -> Answer:
        method, target, headers, content, timeout = request
        try:
            response = self._http.request(
                method, target, headers=headers, content=content, timeout=timeout
            )
        except (httpx.RequestError, httpx.InvalidURL) as error:
            raise unreachable_error(self._url, error) from error
        # Signing in sets a cookie for browsers. A client is who its token says, and no one else.
        self._http.cookies.clear()
        return Answer(response.status_code, response.content)

    def close(self) -> None:
        self._http.close()
