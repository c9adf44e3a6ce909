"""Hosts on the network, and the patterns in `network.allow` that cover them."""

import re
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address
from urllib.parse import SplitResult

LOCALHOST = "localhost"

_HOST = re.compile(r"(\*\.)?(\[[0-9a-f:.]+\]|[^\s:/@*\[\]]+)(?::([0-9]{1,5}))?")
_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*")


@dataclass(frozen=True)
class Host:
    """A host name with an optional port.

    Without a port it stands for all ports. Every name for this machine becomes `localhost`.
    """

    name: str
    port: int | None = None

    @classmethod
    def parse(cls, text: str, *, wildcard: bool = False) -> "Host":
        """Read `name`, `name:port` or, as a pattern, `*.name`. Anything else is a `ValueError`."""
        found = _HOST.fullmatch(text.strip().lower())
        if not found or (found[1] and not wildcard) or not 0 < int(found[3] or 1) < 2**16:
            raise ValueError(f"{text!r} is not a host.")
        name = (found[1] or "") + _usual_form(found[2].strip("[]"))
        return cls(name, int(found[3]) if found[3] else None)

    @classmethod
    def of(cls, url: SplitResult) -> "Host":
        """The host and port of a URL. With no port, that is 80 for HTTP and otherwise 443."""
        host = cls.parse(url.netloc)
        return cls(host.name, host.port or (80 if url.scheme == "http" else 443))

    def covers(self, host: "Host") -> bool:
        below = self.name.startswith("*.") and host.name.endswith(self.name[1:])
        return (below or self.name == host.name) and self.port in (None, host.port)

    def __str__(self) -> str:
        name = f"[{self.name}]" if ":" in self.name else self.name
        return f"{name}:{self.port}" if self.port else name


def _usual_form(name: str) -> str:
    """Normalise a host name to ASCII, so that one cannot pass for another in an approval."""
    try:
        address = ip_address(name)
    except ValueError:
        name = name.removesuffix(".").encode("idna").decode()
        if not _NAME.fullmatch(name):
            raise ValueError(f"{name!r} is not a host.") from None
        return LOCALHOST if name.endswith(f".{LOCALHOST}") else name
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return LOCALHOST if address.is_loopback or address.is_unspecified else str(address)
