"""`ally login`."""

import time
from contextlib import suppress
from urllib.parse import urlsplit

import click

from ally.cli.background import background_process
from ally.cli.browser import has_browser, open_in_browser
from ally.cli.errors import CommandError, ExitCode
from ally.cli.output import note, printable, say
from ally.client import ApiError, Client, ClientError
from ally.client.logins import admin_login, store_login
from ally.daemon.machine.identity import readmit
from ally.daemon.projects.registry import project_folders
from ally.home import Home
from ally.loopback import is_loopback
from ally.protocol.members import (
    Login,
    NewTerminalSignIn,
    PasswordSignIn,
    ServerInfo,
    SignedIn,
    SignInMethods,
    TerminalAnswer,
    TerminalPoll,
    TerminalSignIn,
)

POLL_SECONDS = 1


@click.command()
@click.argument("url")
@click.option("--token", help="An API token, in place of a handle and password.")
@click.option("--browser", is_flag=True, help="Confirm a code in a browser, in place of either.")
@click.option("--workspace", metavar="NAME", help="Which one, if the server has several.")
def login(url: str, token: str | None, browser: bool, workspace: str | None) -> None:
    """Sign this machine in to the server at URL.

    With single sign-on, it shows a code to confirm in a browser, here or on any other device.
    The token is kept in the Ally home, for `ally daemon`, `ally ask` and the other commands.
    If this machine was revoked, signing in lets it back in.
    """
    home = Home.from_environment()
    try:
        with Client(url) as anonymous:
            url = anonymous.url
            if url.startswith("http:") and not is_loopback(url):
                note("Warning: this address is not https, so the network can read your token.")
            if token is None:
                token = _sign_in(anonymous, workspace, by_browser=browser)
        with Client(url, token := token.strip()) as client:
            me, entered = client.me(), client.workspace()
            readmitted = readmit(home, client)
    except ApiError as error:
        if error.status != 401:
            raise
        # The usual advice, to run `ally login`, would be of no help here.
        raise CommandError(error.message, ExitCode.SIGNED_OUT) from error
    store_login(home, _as_own_admin(home, url, me.id) or Login(url=url, token=token))
    say(f"Signed in to {entered.name} at {url} as @{me.handle}.")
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


def _sign_in(anonymous: Client, workspace: str | None, *, by_browser: bool) -> str:
    # Asked first, so that nobody types a password for an address that is not an Ally server.
    server = anonymous.request("GET", "/server", returns=ServerInfo)
    if server.several_workspaces and (workspace := workspace or _ask_workspace()):
        query = {"workspace": workspace}
        server = anonymous.request("GET", "/server", query=query, returns=ServerInfo)
    handle = _ask_handle(server.methods) if server.methods.passwords and not by_browser else None
    if not handle:
        return _sign_in_by_browser(anonymous, workspace)
    password = click.prompt("Password", hide_input=True, err=True)
    credentials = PasswordSignIn(workspace=workspace, handle=handle, password=password)
    return anonymous.request("POST", "/sign-in", credentials, returns=SignedIn).token


def _ask_handle(methods: SignInMethods) -> str:
    prompt = f"Handle (Enter to use {printable(methods.sso)})" if methods.sso else "Handle"
    typed: str = click.prompt(prompt, "" if methods.sso else None, show_default=False, err=True)
    return typed.strip().removeprefix("@")


def _sign_in_by_browser(anonymous: Client, workspace: str | None) -> str:
    """Show a code, and wait until it is typed in a browser. The server says when it has expired."""
    new = NewTerminalSignIn(workspace=workspace)
    begun = anonymous.request("POST", "/sign-in/terminal", new, returns=TerminalSignIn)
    note(f"On any device, open {begun.url} and enter this code:\n\n  {begun.code}\n\nWaiting...")
    if has_browser() and begun.url == f"{anonymous.url}/terminal":  # Only where it was asked to go.
        open_in_browser(begun.url)
    poll = TerminalPoll(secret=begun.secret)
    while True:
        answer = anonymous.request("POST", "/sign-in/terminal/poll", poll, returns=TerminalAnswer)
        if answer.signed_in:
            return answer.signed_in.token
        time.sleep(POLL_SECONDS)


def _ask_workspace() -> str | None:
    prompt = "Workspace (Enter for the server's first)"
    return click.prompt(prompt, default="", show_default=False, err=True).strip() or None
