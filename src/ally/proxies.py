"""Which proxy leads to an address. Every HTTP and WebSocket client of ours asks here.

Left to themselves, httpx and websockets read the variables in different ways, and httpx fails on
values that have nothing to do with the address at hand.
"""

import re
import ssl
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx

from ally.loopback import is_loopback

_SCHEMES = {
    "http": "http",
    "https": "https",
    # The proxy looks names up, since a machine behind it often cannot.
    **dict.fromkeys(["socks", "socks5", "socks5h"], "socks5h"),
    **dict.fromkeys(["socks4", "socks4a"], "socks4a"),
}


class UnusableProxy(OSError):
    def __init__(self, variable: str, value: str) -> None:
        # The rest of the value may hold a password.
        kind = f" ({found[0]}...)" if (found := re.match(r"\w+://", value)) else ""
        super().__init__(
            f"{variable}{kind} is not the address of an HTTP or SOCKS5 proxy. Check the proxy "
            "variables: write it like socks5://proxy:1080, or name this host in NO_PROXY"
        )


def proxy_for(url: str, *, socks4: bool = False) -> str | None:
    """The proxy for an http, https, ws or wss address. None to connect directly."""
    parts, proxies = urlsplit(url), getproxies()
    scheme, usual_port = ("https", 443) if parts.scheme in ("https", "wss") else ("http", 80)
    host, port = (parts.hostname or "").rstrip("."), parts.port or usual_port
    kind = next((each for each in (scheme, "all") if proxies.get(each)), None)
    if kind is None or is_loopback(url):
        return None
    entries = re.findall(r"[^,\s]+", proxies.get("no", "").lower())
    # The second check adds the exceptions in macOS's own settings.
    if any(_exempts(each, host, port) for each in entries) or proxy_bypass(host):
        return None
    proxy = _normalised(proxies[kind])
    if proxy is None or (proxy.startswith("socks4") and not socks4):
        raise UnusableProxy(f"{kind.upper()}_PROXY", proxies[kind])
    return proxy


class ProxiedTransport(httpx.AsyncBaseTransport):
    """Sends each request by the proxy that its address takes, if any."""

    def __init__(self, trusted: ssl.SSLContext | None = None) -> None:
        self._trusted = trusted or httpx.create_ssl_context()
        self._by_proxy: dict[str | None, httpx.AsyncHTTPTransport] = {}

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        try:
            proxy = proxy_for(str(request.url))
        except UnusableProxy as error:
            raise httpx.ProxyError(str(error)) from None
        if proxy not in self._by_proxy:
            self._by_proxy[proxy] = httpx.AsyncHTTPTransport(verify=self._trusted, proxy=proxy)
        return await self._by_proxy[proxy].handle_async_request(request)

    async def aclose(self) -> None:
        for transport in self._by_proxy.values():
            await transport.aclose()


def _exempts(entry: str, host: str, port: int) -> bool:
    """Whether an entry of NO_PROXY covers a host: `*`, a network, an address or a domain."""
    name = entry.rpartition("://")[2].removesuffix("/")
    if name.count(":") == 1 or "]:" in name:
        name = name.removesuffix(f":{port}")
    name = name.replace("[", "").replace("]", "")
    with suppress(ValueError):
        return ip_address(host) in ip_network(name, strict=False)
    return name == "*" or f".{host}".endswith(f".{name.lstrip('*').strip('.')}")


def _normalised(proxy: str) -> str | None:
    """Spell a proxy's address in the one way that all our libraries take. None if it is none."""
    with suppress(ValueError, KeyError):
        parts = urlsplit(proxy.strip() if "://" in proxy else f"http://{proxy.strip()}")
        scheme = _SCHEMES[parts.scheme]
        if host := parts.hostname:
            port = parts.port or {"http": 80, "https": 443}.get(scheme, 1080)
            login = f"{parts.username}:{parts.password or ''}@" if parts.username else ""
            return f"{scheme}://{login}{f'[{host}]' if ':' in host else host}:{port}"
    return None
