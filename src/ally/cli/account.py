"""Finding the sign-in that a command acts with."""

from ally.cli.errors import CommandError, ExitCode
from ally.client import Client, ClientError, find_login
from ally.client.logins import environment_login
from ally.home import Home
from ally.loopback import is_loopback
from ally.protocol.address import Address, AddressSource
from ally.protocol.base import Empty
from ally.protocol.members import Link, Login
from ally.protocol.sso import Sso


def require_login(home: Home) -> Login:
    try:
        given = environment_login()
    except ClientError as error:
        raise CommandError(str(error), ExitCode.SIGNED_OUT) from None
    if login := given or find_login(home):
        return login
    raise CommandError(
        "This machine is not signed in. Start a workspace with `ally up` or `ally setup`, "
        "or sign in to one with `ally login URL`. In a script, set ALLY_URL and ALLY_TOKEN.",
        ExitCode.SIGNED_OUT,
    )


def signed_in_client(home: Home) -> Client:
    login = require_login(home)
    return Client(login.url, login.token)


def get_address(client: Client) -> Address:
    return client.request("GET", "/address", returns=Address)


def web_app_url(client: Client) -> str:
    """The web app's address for this computer, which needs no tunnel to reach its own server."""
    address = get_address(client)
    direct = address.source is AddressSource.REMEMBERED and is_loopback(client.url)
    return client.url if direct else address.url


def new_sign_in_url(client: Client) -> str:
    link = client.request("POST", "/me/sign-in-links", Empty(), returns=Link)
    return f"{web_app_url(client)}/welcome#{link.code}"


def needs_sign_in_link(client: Client) -> bool:
    """Whether this person has no other way into the web app."""
    sso = client.request("GET", "/sso", returns=Sso)
    return sso.account is None and not (sso.passwords and client.me().has_password)
