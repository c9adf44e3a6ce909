"""Serving Ally and its previews to the user's tailnet, once they have agreed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ally.cli.errors import CommandError
from ally.cli.output import note
from ally.cli.reaching.added import add_entries, added_entries, remove_entries
from ally.cli.reaching.serve_config import APP_PORTS, Entry, ServeConfig, choose_entries
from ally.cli.reaching.tailscale import Tailscale, adding
from ally.cli.terminal import can_ask, confirmed
from ally.home import Home
from ally.protocol.address import Address, NewAddress

PREVIEWS = 8  # As many as a machine runs at once.


@contextmanager
def served_to_tailnet(
    home: Home, own_url: str, current: Address, *, yes: bool
) -> Iterator[NewAddress]:
    """Yield the address in the tailnet. If the block fails, what was added is removed again."""
    tailscale, ports = Tailscale.connected(), _preview_ports(current)
    tailscale.check_https()
    targets = [own_url, *(f"{own_url.rpartition(':')[0]}:{port}" for port in ports)]
    choose = partial(choose_entries, host=tailscale.host, targets=targets, ours=added_entries(home))
    app, *previews = entries = choose(config := tailscale.config())
    if new := [entry for entry in entries if not config.has(entry)]:
        _ask(config, app, new, yes=yes)
        if tailscale.config() != config:
            raise CommandError("`tailscale serve` was changed meanwhile. Run this again.")
    try:
        add_entries(home, tailscale, new)
        yield NewAddress(
            url=app.url,
            tailnet=True,
            preview_url=f"https://{tailscale.host}:{{port}}" if previews else None,
            preview_ports={port: each.port for port, each in zip(ports, previews, strict=True)},
        )
    except BaseException:
        _take_back(home, tailscale, new)
        raise


def _preview_ports(current: Address) -> range:
    if current.preview_ports is None:
        return range(0)
    first, last = current.preview_ports
    return range(first, last + 1)[:PREVIEWS]


def _ask(config: ServeConfig, app: Entry, new: list[Entry], *, yes: bool) -> None:
    commands = "\n".join(
        f"  tailscale {' '.join(adding(entry))}" + ("" if entry == app else "    # for a preview")
        for entry in new
    )
    note(f"To serve Ally at {app.url}, this will run:\n\n{commands}\n")
    if app in new and (usual := APP_PORTS[0]) != app.port:
        why = "is open to the internet by Funnel" if usual in config.public_ports() else "is in use"
        note(f"Port {usual} {why}, and is left as it is.")
    note(
        "Only devices in your tailnet can reach it, and they still have to sign in. The name "
        f"{app.host} will be listed in the public logs of certificates.\n"
        "`ally phone --undo` removes these entries."
    )
    if not (yes or (can_ask() and confirmed("Serve Ally to your tailnet?"))):
        raise CommandError("Nothing was changed. To agree without being asked, add --yes.")


def _take_back(home: Home, tailscale: Tailscale, new: list[Entry]) -> None:
    try:
        if remove_entries(home, tailscale, new):
            note("The new entries have been removed from `tailscale serve` again.")
    except CommandError as error:  # The first error is the one to end with.
        note(f"Some new entries may be left, which `ally phone --undo` removes. {error}")
