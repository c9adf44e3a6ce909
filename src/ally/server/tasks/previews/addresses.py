"""Giving each preview an origin of its own: a port here, and the address that leads to it."""

import random
from ipaddress import ip_address
from urllib.parse import urlsplit

from sqlalchemy import func, select

from ally.protocol.address import NewAddress
from ally.server.core.errors import Conflict
from ally.server.core.http.sockets import listen
from ally.server.core.settings import Settings
from ally.server.core.transaction import Transaction
from ally.server.tasks.previews.tables import LIVE, PreviewRecord, previews


def has_named_hosts(settings: Settings) -> bool:
    """Whether each preview has a host name that is never used again. All then share one port."""
    return "{id}" in (settings.preview_url or "")


def shared_port(settings: Settings) -> int | None:
    """The port at which a proxy asks for previews by their host names, if one does."""
    remembered = settings.remembered.preview_url if settings.remembered else None
    by_name = "{id}" in (settings.preview_url or remembered or "")
    return settings.preview_port_range[0] if by_name else None


def choose_port(tx: Transaction) -> int:
    """Choose the free port that has been unused for longest, in any workspace.

    A page from the port's last preview may still be open in someone's browser. Where a proxy
    passes only some ports, those come first.
    """
    ports = list(tx.settings.preview_port_range)
    if has_named_hosts(tx.settings):
        return ports[0]
    live = previews.c.state.in_(LIVE), previews.c.expires_at > tx.now
    taken = set(tx.scalars(select(previews.c.port).where(*live)))
    last_use = dict(tx.rows(select(previews.c.port, func.max(previews.c.id)).group_by("port")))
    random.shuffle(ports)
    passed = tx.settings.remembered.preview_ports if tx.settings.remembered else {}
    for port in sorted(ports, key=lambda each: (each not in passed, last_use.get(each, ""))):
        if port not in taken and _is_free(tx.settings.host, port):
            return port
    raise Conflict(
        "no_preview_port",
        f"The server's ports for previews, {tx.settings.preview_ports}, are all in use. "
        "Stop another preview, or have its operator widen ALLY_PREVIEW_PORTS.",
    )


def origin_of(settings: Settings, preview: PreviewRecord, ally_url: str) -> str:
    """A preview's origin, for someone who reaches Ally at `ally_url`."""
    if template := settings.preview_url:
        return _filled(template, preview, preview.port)
    address = urlsplit(ally_url)
    host = address.hostname or ""
    if address.scheme == "https" or (is_loopback(settings.host) and not is_loopback(host)):
        return _origin_at_proxy(settings.remembered, preview)
    return f"http://[{host}]:{preview.port}" if ":" in host else f"http://{host}:{preview.port}"


def _origin_at_proxy(address: NewAddress | None, preview: PreviewRecord) -> str:
    if address is None or address.preview_url is None:
        raise Conflict(
            "preview_unreachable",
            "You reach Ally through a proxy, which does not lead to its previews. Have its "
            "operator give them an address, with `ally phone --preview-url` or ALLY_PREVIEW_URL.",
        )
    if address.preview_ports and preview.port not in address.preview_ports:
        raise Conflict(
            "preview_port_not_passed",
            f"This preview has a port that {address.url} does not lead to. Stop it and start it "
            f"again, while fewer than {len(address.preview_ports)} others run.",
        )
    port = address.preview_ports.get(preview.port, preview.port)
    return _filled(address.preview_url, preview, port)


def _filled(template: str, preview: PreviewRecord, port: int) -> str:
    origin = template.replace("{id}", label_of(preview)).replace("{port}", str(port))
    return origin.rstrip("/").lower()


def label_of(preview: PreviewRecord) -> str:
    """What stands for a preview in a host's name and in a cookie's."""
    return preview.id.partition("_")[2]


def _is_free(host: str, port: int) -> bool:
    try:
        listen(host, port).close()
    except OSError:
        return False
    return True


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
