"""`ally sso`."""

import click

from ally.cli.account import signed_in_client
from ally.cli.errors import CommandError
from ally.cli.groups import ShowsByDefault
from ally.cli.output import columns, json_option, note, say, say_json
from ally.client import Client
from ally.home import Home
from ally.protocol.base import Page
from ally.protocol.members import Member
from ally.protocol.sso import Sso, SsoChange, SsoSettings, SsoSetup


@click.group(cls=ShowsByDefault)
def sso() -> None:
    """Set up single sign-on, by OpenID Connect."""


@sso.command()
@json_option
def show(as_json: bool) -> None:
    """Show the provider, its redirect URI and whom it admits. This is the default."""
    with signed_in_client(Home.from_environment()) as client:
        _print(client, client.request("GET", "/sso", returns=Sso), as_json)


@sso.command()
@click.option("--issuer", metavar="URL", help="Such as https://accounts.google.com.")
@click.option("--client-id", metavar="ID")
@click.option("--client-secret", metavar="SECRET", help="Left out, it is asked for and not shown.")
@click.option("--name", help="What the sign-in button calls it. Default: the issuer's host.")
@json_option
def setup(
    issuer: str | None,
    client_id: str | None,
    client_secret: str | None,
    name: str | None,
    as_json: bool,
) -> None:
    """Check a provider, and offer it for signing in. For admins.

    Run it again to change the secret. Until `ally sso admit`, someone new needs an invite.
    """
    with signed_in_client(Home.from_environment()) as client:
        if client_id is None:
            uri = client.request("GET", "/sso", returns=Sso).redirect_uri
            note(f"At your provider, register a web application with the redirect URI\n\n  {uri}\n")
        given = SsoSetup(
            issuer=issuer or click.prompt("Issuer", err=True),
            client_id=client_id or click.prompt("Client id", err=True),
            client_secret=client_secret or click.prompt("Client secret", hide_input=True, err=True),
            name=name,
        )
        _print(client, client.request("PUT", "/sso", given, returns=Sso), as_json)


@sso.command()
@click.option("--domain", "domains", multiple=True, help="A verified e-mail address here admits.")
@click.option("--group", "groups", multiple=True, help="Being in this group admits.")
@click.option("--groups-claim", metavar="NAME", help="The claim that lists groups, if not groups.")
@click.option("--invited-only", is_flag=True, help="Remove every domain and group.")
@json_option
def admit(
    domains: tuple[str, ...],
    groups: tuple[str, ...],
    groups_claim: str | None,
    invited_only: bool,
    as_json: bool,
) -> None:
    """Say who may join without an invite, in place of the rules before. For admins.

    \b
      ally sso admit --domain example.com --group contractors
    """
    if invited_only == bool(domains or groups):
        raise click.UsageError("Give each --domain and --group, or else --invited-only.")
    _change(
        SsoChange(domains=list(domains), groups=list(groups), groups_claim=groups_claim), as_json
    )


@sso.command()
@click.argument("state", type=click.Choice(["on", "off"]))
@json_option
def passwords(state: str, as_json: bool) -> None:
    """Turn passwords on or off. For admins. It works while the provider is down."""
    _change(SsoChange(passwords=state == "on"), as_json)


@sso.command()
def unlink() -> None:
    """Unlink your own account. To link one, open Settings in the web app."""
    with signed_in_client(Home.from_environment()) as client:
        if (account := client.request("GET", "/sso", returns=Sso).account) is None:
            raise CommandError("You have linked no account.")
        client.request("DELETE", "/me/sso")
    note(f"Unlinked {account}.")


@sso.command()
@click.confirmation_option(prompt="People who have no password will need a reset link. Go on?")
def remove() -> None:
    """Forget the provider and its secret, and turn passwords on. For admins."""
    with signed_in_client(Home.from_environment()) as client:
        client.request("DELETE", "/sso")
    note("Single sign-on is removed, and passwords are on.")


def _change(change: SsoChange, as_json: bool) -> None:
    with signed_in_client(Home.from_environment()) as client:
        _print(client, client.request("PATCH", "/sso", change, returns=Sso), as_json)


def _print(client: Client, found: Sso, as_json: bool) -> None:
    if as_json:
        say_json(found)
        return
    rows = [
        ["Provider", found.name or "None. An admin can run `ally sso setup`."],
        ["Redirect URI", found.redirect_uri],
        ["Passwords", "on" if found.passwords else "off"],
    ]
    if found.name:
        where = f"Not linked. Link it at {client.workspace().url}/settings"
        rows.append(["Your account", found.account or where])
    say(columns(rows + (_admins_rows(client, found.settings) if found.settings else [])))


def _admins_rows(client: Client, settings: SsoSettings) -> list[list[str]]:
    members = client.request("GET", "/members", returns=Page[Member]).items
    unlinked = [f"@{each.handle}" for each in members if each.id in settings.unlinked_ids]
    admitted = [
        "whoever is invited",
        *(f"verified addresses at {domain}" for domain in settings.domains),
        *(f"the group {group}" for group in settings.groups),
    ]
    return [
        ["Issuer", settings.issuer],
        ["Client id", settings.client_id],
        ["Admits", ", ".join(admitted)],
        *([["Not linked", " ".join(unlinked)]] if unlinked else []),
    ]
