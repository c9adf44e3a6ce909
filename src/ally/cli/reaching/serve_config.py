"""What `tailscale serve` is set to do, and which entries Ally can add beside those."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from pydantic import BaseModel, Field

from ally.cli.errors import CommandError

# No port is in both, so an origin that has run an agent's page never becomes Ally's own.
APP_PORTS = (443, *range(8443, 8450))
PREVIEW_PORTS = tuple(range(8450, 8500))


@dataclass(frozen=True)
class Entry:
    """An HTTPS port of this computer's name in the tailnet, and the local address behind it."""

    host: str
    port: int
    target: str

    @property
    def url(self) -> str:
        return f"https://{self.host}" + (f":{self.port}" if self.port != 443 else "")


class _Handler(BaseModel):
    proxy: str = Field("", alias="Proxy")


class _Site(BaseModel):
    handlers: dict[str, _Handler] | None = Field(None, alias="Handlers")  # By path.


class _Listener(BaseModel):
    https: bool = Field(False, alias="HTTPS")
    forward: str = Field("", alias="TCPForward")


class ServeConfig(BaseModel):
    """The output of `tailscale serve status --json`. Sites and funnels are keyed `HOST:PORT`."""

    listeners: dict[int, _Listener] = Field({}, alias="TCP")
    sites: dict[str, _Site] = Field({}, alias="Web")
    funnels: dict[str, bool] = Field({}, alias="AllowFunnel")
    # What a `tailscale serve` or `funnel` with no --bg is serving for as long as it runs.
    foreground: dict[str, "ServeConfig"] = Field({}, alias="Foreground")

    def has(self, entry: Entry) -> bool:
        root = self._handlers(f"{entry.host}:{entry.port}").get("/")
        is_https = entry.port in self.listeners and self.listeners[entry.port].https
        return is_https and root is not None and _is_same(root.proxy, entry.target)

    def has_only(self, entry: Entry) -> bool:
        """Whether nothing else has been put on an entry's port."""
        alone = len(self._handlers(f"{entry.host}:{entry.port}")) == 1
        return self.has(entry) and alone and entry.port not in self.public_ports()

    def used_ports(self) -> set[int]:
        served = {port for each in self._with_foreground() for port in each.listeners}
        return served | self.public_ports()

    def public_ports(self) -> set[int]:
        return {port for each in self._with_foreground() for _, port in each._funnelled()}

    def public_port_to(self, target: str) -> int | None:
        """The port on which Funnel opens a local address to the internet, if there is one."""
        for each in self._with_foreground():
            for site, port in each._funnelled():
                behind = [handler.proxy for handler in each._handlers(site).values()]
                behind += [each.listeners[port].forward] if port in each.listeners else []
                if any(_local_port(one) == _local_port(target) for one in behind if one):
                    return port
        return None

    def _with_foreground(self) -> list["ServeConfig"]:
        return [self, *self.foreground.values()]

    def _funnelled(self) -> Iterator[tuple[str, int]]:
        return ((site, int(site.rpartition(":")[2])) for site, on in self.funnels.items() if on)

    def _handlers(self, site: str) -> dict[str, _Handler]:
        return (self.sites[site].handlers or {}) if site in self.sites else {}


def choose_entries(
    config: ServeConfig, host: str, targets: Sequence[str], ours: Sequence[Entry]
) -> list[Entry]:
    """Choose an entry for each target: Ally itself, and then its ports for previews.

    One that is there already is used as it is. A new one takes a free port, or replaces an entry
    of `ours` that leads to where Ally no longer is.
    """
    for target in targets:
        if port := config.public_port_to(target):
            keep = f" To keep it, run `ally phone --url {Entry(host, port, target).url}`."
            raise CommandError(
                f"Funnel is on for port {port}, so anyone on the internet reaches {target}. "
                f"Turn that off with `tailscale funnel --https={port} off`, and run this again."
                + (keep if target == targets[0] else "")
            )
    outdated = {each.port for each in ours if each.target not in targets and config.has_only(each)}
    taken = config.used_ports() - outdated
    users_own = [port for port in config.listeners if port not in PREVIEW_PORTS]
    chosen = []
    for number, target in enumerate(targets):
        ports = PREVIEW_PORTS if number else APP_PORTS
        known = [Entry(host, port, target) for port in (ports if number else users_own)]
        free = [Entry(host, port, target) for port in ports if port not in taken]
        if (entry := next(iter([*filter(config.has, known), *free]), None)) is None:
            raise CommandError(
                f"`tailscale serve` has no port free from {ports[0]} to {ports[-1]} that Ally "
                "would use. Free one, or serve Ally yourself and give its address in --url."
            )
        taken.add(entry.port)
        chosen.append(entry)
    return chosen


def _is_same(proxy: str, target: str) -> bool:
    return proxy.removesuffix("/").replace("//localhost:", "//127.0.0.1:") == target


def _local_port(address: str) -> str:
    """The port of an address that may be a URL, a host with a port, or a port alone."""
    return urlsplit(address if "://" in address else f"//{address}").netloc.rpartition(":")[2]
