"""`ally login`."""

from contextlib import suppress
from urllib.parse import urlsplit

import click

from ally.cli.background import background_process
from ally.cli.errors import CommandError, ExitCode
from ally.cli.output import note, say
from ally.client import ApiError, Client, ClientError
from ally.client.logins import admin_login, store_login
from ally.daemon.machine.identity import readmit
from ally.daemon.projects.registry import project_folders
from ally.home import Home
from ally.protocol.members import Login, PasswordSignIn, ServerInfo, SignedIn
from ally.proxies import is_loopback


@click.command()
@click.argument("url")
@click.option("--token", help="An API token, in place of a handle and password.")
def login(url: str, token: str | None) -> None:
    """Sign this machine in to the server at URL.

    The token is kept in the Ally home, for `ally daemon`, `ally ask` and the other commands.
    If this machine was revoked, signing in lets it back in.
    """
    home = Home.from_environment()
    try:
        with Client(url) as anonymous:
            url = anonymous.url
            if url.startswith("http:") and not is_loopback(url):
                note("Warning: this address is not https, so the network can read your token.")
            token = _sign_in(anonymous) if token is None else token.strip()
        with Client(url, token) as client:
            me, workspace = client.me(), client.workspace()
            readmitted = readmit(home, client)
    except ApiError as error:
        if error.status != 401:
            raise
        # The usual advice, to run `ally login`, would be of no help here.
        raise CommandError(error.message, ExitCode.SIGNED_OUT) from error
    store_login(home, _as_own_admin(home, url, me.id) or Login(url=url, token=token))
    say(f"Signed in to {workspace.name} at {url} as @{me.handle}.")
    if readmitted:
        note(f"The machine {readmitted.name} has a new token, and can connect again.")
    if background_process(home):
        note("The background process keeps its sign-in until `ally start` or `ally stop --all`.")
    if not project_folders(home):
        note("To run an agent here, run `ally setup && ally start` in a project's folder.")


def _as_own_admin(home: Home, url: str, member_id: str) -> Login | None:
    """The admin login of this home's own server, if that is who has signed in.

    With any other login stored, `ally start` would take the home's own server for another's.
    """
    with suppress(ClientError):
        own = admin_login(home)
        if own and is_loopback(url) and urlsplit(url).port == urlsplit(own.url).port:
            with Client(own.url, own.token) as client:
                return own if client.me().id == member_id else None
    return None


def _sign_in(anonymous: Client) -> str:
    # Asked first, so that nobody types a password for an address that is not an Ally server.
    server = anonymous.request("GET", "/server", returns=ServerInfo)
    credentials = PasswordSignIn(
        workspace=_ask_workspace() if server.several_workspaces else None,
        handle=click.prompt("Handle", err=True).strip().removeprefix("@"),
        password=click.prompt("Password", hide_input=True, err=True),
    )
    return anonymous.request("POST", "/sign-in", credentials, returns=SignedIn).token


def _ask_workspace() -> str | None:
    prompt = "Workspace (Enter for the server's first)"
    return click.prompt(prompt, default="", show_default=False, err=True).strip() or None
