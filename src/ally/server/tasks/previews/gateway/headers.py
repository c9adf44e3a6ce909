"""What the gateway changes in the headers that pass between a browser and a dev server."""

import re
from collections.abc import Iterable

from ally.server.core.http.requests import cookies_in
from ally.server.core.ids import Secret
from ally.server.tasks.previews.addresses import label_of
from ally.server.tasks.previews.tables import PreviewRecord
from ally.server.tasks.previews.visits import Visit

Headers = list[tuple[str, str]]

# Cookies ignore ports, so those of every Ally and every preview on this host come here.
_OURS = re.compile(r"ally(_\d+|_preview_\w+)?")
_HOP_BY_HOP = {"connection", "keep-alive", "proxy-connection", "te", "trailer", "upgrade"}
_FROM_PROXIES = ("x-forwarded-", "forwarded", "x-real-ip", "proxy-", "tailscale-")
# These would act on all of the host, on the origin's next preview, or on a proxy in front.
_BEYOND_THE_PREVIEW = (
    *("clear-site-data", "strict-transport-security", "alt-svc", "nel", "report-to"),
    *("x-accel-", "cross-origin-resource-policy", "cache-control", "cdn-cache-control"),
)
_DOMAIN = re.compile(r";\s*domain\s*=[^;]*", re.IGNORECASE)
# No page of another origin, such as another preview's, can load or frame it.
APART = [
    ("cross-origin-resource-policy", "same-origin"),
    ("content-security-policy", "frame-ancestors 'self'"),
]


def decode(raw: Iterable[tuple[bytes, bytes]]) -> Headers:
    return [(name.decode(), value.decode("latin-1")) for name, value in raw]


def encode(headers: Headers) -> list[tuple[bytes, bytes]]:
    return [(name.encode(), value.encode("latin-1")) for name, value in headers]


def cookie_name(preview: PreviewRecord) -> str:
    return f"ally_preview_{label_of(preview)}"


def is_foreign(headers: Headers, origin: str) -> bool:
    """Whether a page of another origin has made a request, other than by leading its tab here."""
    given = dict(headers)
    if site := given.get("sec-fetch-site"):
        leads_here = given.get("sec-fetch-dest") == "document" and "origin" not in given
        return site not in ("same-origin", "none") and not leads_here
    return given.get("origin", origin) != origin


def for_dev_server(headers: Headers, visit: Visit) -> Headers:
    """Make a request look as if it came from a browser on the dev server's own machine."""
    host = f"localhost:{visit.preview.inner_port}"
    passed = [("host", host)]
    for name, value in _end_to_end(headers):
        if name in ("origin", "referer") and f"{value}/".startswith(f"{visit.origin}/"):
            passed.append((name, f"http://{host}{value.removeprefix(visit.origin)}"))
        elif name == "cookie":
            passed += _cookies_less_ours(value)
        elif name not in ("host", "referer") and not name.startswith(_FROM_PROXIES):
            passed += [] if Secret.parse(value.rpartition(" ")[2]) else [(name, value)]
    return passed


def for_browser(headers: Headers, visit: Visit) -> Headers:
    """Keep a response to its own preview. It is never reused unasked, since access can end."""
    storing = "no-store" if "no-store" in dict(headers).get("cache-control", "") else "no-cache"
    passed = [*APART, ("cache-control", f"private, {storing}")]
    own = rf"(https?:)?//(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):{visit.preview.inner_port}\b"
    for name, value in _end_to_end(headers):
        if name == "set-cookie":
            passed += [(name, _DOMAIN.sub("", value))] if _is_its_own(value) else []
        elif name == "location" and (inner := re.match(own, value)):
            passed.append((name, visit.origin + value[inner.end() :]))
        elif not name.startswith(_BEYOND_THE_PREVIEW):
            passed.append((name, value))
    return passed


def _end_to_end(headers: Headers) -> Headers:
    """Drop what concerns one connection, but for a switch to WebSocket."""
    given = dict(headers)
    # With both, the two ends could disagree on where the body ends.
    dropped = _HOP_BY_HOP | ({"content-length"} if "transfer-encoding" in given else set())
    kept = [(name, value) for name, value in headers if name not in dropped]
    switches = given.get("upgrade", "").lower() == "websocket"
    return [*kept, ("connection", "Upgrade"), ("upgrade", "websocket")] if switches else kept


def _cookies_less_ours(header: str) -> Headers:
    pairs = [f"{name}={value}" for name, value in cookies_in(header) if not _OURS.fullmatch(name)]
    return [("cookie", "; ".join(pairs))] if pairs else []


def _is_its_own(set_cookie: str) -> bool:
    """Whether a cookie may be set. One with no name is sent back as its value, which can be any."""
    return any(not _OURS.fullmatch(name) for name, _ in cookies_in(set_cookie.partition(";")[0]))
