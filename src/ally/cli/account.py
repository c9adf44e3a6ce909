"""Finding the sign-in that a command acts with."""

from __future__ import annotations

from ally import protocol
from ally.cli.errors import CommandError, ExitCode
from ally.client import Client, ClientError
from ally.client.logins import Credentials, environment_credentials, stored_credentials
from ally.home import Home
from ally.loopback import is_loopback


def require_login(home: Home) -> protocol.members.Login:
    return _require_credentials(home).as_login()


def signed_in_client(home: Home) -> Client:
    return Client(*_require_credentials(home))


def _require_credentials(home: Home) -> Credentials:
    try:
        given = environment_credentials()
    except ClientError as error:
        raise CommandError(str(error), ExitCode.SIGNED_OUT) from None
    if found := given or stored_credentials(home):
        return found
    raise CommandError(
        "This machine is not signed in. Start a workspace with `ally up` or `ally setup`, "
        "or sign in to one with `ally login URL`. In a script, set ALLY_URL and ALLY_TOKEN.",
        ExitCode.SIGNED_OUT,
    )


def get_address(client: Client) -> protocol.address.Address:
    return client.request("GET", "/address", returns=protocol.address.Address)


def web_app_url(client: Client) -> str:
    """The web app's address for this computer, which needs no tunnel to reach its own server."""
    address = get_address(client)
    direct = address.source is protocol.address.AddressSource.REMEMBERED and is_loopback(client.url)
    return client.url if direct else address.url


def new_sign_in_url(client: Client) -> str:
    link = client.request(
        "POST", "/me/sign-in-links", protocol.base.Empty(), returns=protocol.members.Link
    )
    return f"{web_app_url(client)}/welcome#{link.code}"


def needs_sign_in_link(client: Client) -> bool:
    """Whether this person has no other way into the web app."""
    sso = client.request("GET", "/sso", returns=protocol.sso.Sso)
    return sso.account is None and not (sso.passwords and client.me().has_password)
