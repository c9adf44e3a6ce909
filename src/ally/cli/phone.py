"""`ally phone`."""

import click

from ally.cli.account import get_address, signed_in_client
from ally.cli.errors import CommandError, ExitCode
from ally.cli.output import json_option, note, say, say_json
from ally.cli.reaching.added import added_entries
from ally.cli.reaching.check import NotReached, check_address
from ally.cli.reaching.qr import say_qr
from ally.cli.reaching.tailnet import served_to_tailnet
from ally.cli.reaching.undo import undo_phone
from ally.client import Client
from ally.client.logins import admin_login
from ally.home import Home
from ally.protocol.address import Address, AddressSource, NewAddress, PhoneLink
from ally.protocol.base import Empty
from ally.protocol.sso import Sso


@click.command()
@click.option("--url", metavar="URL", help="The HTTPS address of your own tunnel or proxy to Ally.")
@click.option(
    "--preview-url",
    metavar="TEMPLATE",
    help="With --url: where that proxy serves previews, as https://{id}.previews.example.",
)
@click.option("--yes", is_flag=True, help="Set up `tailscale serve` without asking.")
@click.option("--undo", is_flag=True, help="Forget the address, and remove what Ally set up.")
@json_option
def phone(url: str | None, preview_url: str | None, yes: bool, undo: bool, as_json: bool) -> None:
    """Give Ally an address that your phone reaches, and show a QR code that signs it in.

    With Tailscale, it asks and then serves Ally to your tailnet alone. Otherwise, start a tunnel
    or a proxy, and give its address. Ally checks the address, and remembers it for its links.
    """
    if undo and url is not None:
        raise CommandError("Give --undo or --url, and not both.", ExitCode.USAGE)
    if preview_url is not None and url is None:
        raise CommandError("--preview-url goes with --url. Give both.", ExitCode.USAGE)
    home = Home.from_environment()
    if undo:
        return undo_phone(home, as_json=as_json)
    with signed_in_client(home) as client:
        address = get_address(client)
        if address.source is AddressSource.SETTING:
            _use_setting(client, address, url, preview_url)
        elif url is not None:
            new = NewAddress(url=url, preview_url=preview_url)
            address = _use_own_proxy(home, client, address, new)
        elif _is_for_tailscale(home, client, address):
            address = _use_tailscale(home, client, address, yes=yes)
        else:
            _use_as_it_is(client, address)
        link = client.request("POST", "/me/phone-links", Empty(), returns=PhoneLink)
        if as_json:
            return say_json({"url": link.url, "expires_at": link.expires_at, "address": address})
        return _show(link, address, client.me().handle)


def _use_setting(client: Client, address: Address, url: str | None, previews: str | None) -> None:
    wins = f"The server was started with ALLY_PUBLIC_URL={address.url}, which wins."
    if address.local_only and url is None and address.url.startswith("http:"):
        raise CommandError(f"{wins} No phone reaches that. Change it, or start without it.")
    if previews or (url is not None and NewAddress(url=url).url != address.url):
        raise CommandError(f"{wins} Change it there, or start the server without it.")
    note(wins)
    if client.url != address.url:
        try:
            check_address(client, address.url)
        except NotReached as error:  # It may well lead to a replica, or work only from outside.
            note(f"Warning: {error}")


def _use_own_proxy(home: Home, client: Client, current: Address, new: NewAddress) -> Address:
    _check_may_change(current)
    address = _remember(client, current, new)
    if not address.preview_url:
        note("Previews do not open there. To give them an address, add --preview-url.")
    if added_entries(home):
        note("Ally's entries in `tailscale serve` are still there. --undo removes them.")
    return address


def _is_for_tailscale(home: Home, client: Client, address: Address) -> bool:
    """Tailscale can serve only this computer's own server. Its entries are checked each time."""
    own = admin_login(home)
    wanted = address.tailnet or address.source is AddressSource.LOCAL
    return wanted and address.may_change and own is not None and own.url == client.url


def _use_tailscale(home: Home, client: Client, current: Address, *, yes: bool) -> Address:
    with served_to_tailnet(home, client.url, current, yes=yes) as new:
        try:
            return _remember(client, current, new)
        except NotReached as error:
            raise NotReached(
                f"{error}\nThis computer has to find its own name in the tailnet: "
                "see `tailscale dns status`."
            ) from None


def _use_as_it_is(client: Client, address: Address) -> None:
    """No code is made for an address that has stopped working, which may be someone else's now."""
    if address.source is AddressSource.LOCAL or client.url == address.url:
        return
    try:
        check_address(client, address.url)
    except NotReached as error:
        raise NotReached(
            f"{error}\nIf the address has changed, give the new one in --url. --undo forgets it."
        ) from None


def _check_may_change(address: Address) -> None:
    if not address.may_change:
        raise CommandError(
            "Only an admin of this server's first workspace can set its address, with a token "
            "that does not expire. Ask one."
        )


def _remember(client: Client, current: Address, new: NewAddress) -> Address:
    note(f"Checking {new.url} ...")
    checked = new.model_copy(update={"names_clients": check_address(client, new.url)})
    address = client.request("PUT", "/address", checked, returns=Address)
    if address.url != current.url:
        note(f"It reaches this server. Links and invites now begin with {address.url}.")
        if (sso := client.request("GET", "/sso", returns=Sso)).name:
            note(f"Single sign-on now works only there. At {sso.name}, register {sso.redirect_uri}")
    return address


def _show(link: PhoneLink, address: Address, handle: str) -> None:
    say_qr(link.url)
    say(link.url)
    until = f"{link.expires_at.astimezone():%H:%M}"
    note(f"\nScan this with your phone's camera. It signs in as @{handle}, once, until {until}.")
    if address.tailnet:
        note("The phone needs Tailscale, connected to the same tailnet.")
    if address.local_only:
        note("Warning: this address is on loopback, so it works only on this computer.")
    elif address.url.startswith("http:"):
        note("Warning: this address is not https, so the network can read your sign-in.")
