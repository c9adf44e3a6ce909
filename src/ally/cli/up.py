"""`ally up`: the server and this machine's daemon, in one process."""

import asyncio

import click
import structlog

from ally.cli.account import new_sign_in_url
from ally.cli.background import refuse_if_in_background
from ally.cli.browser import has_browser, open_in_browser
from ally.cli.errors import explain
from ally.cli.foreground import run_until_stopped
from ally.cli.output import note
from ally.cli.serve import announce, background_option, port_option
from ally.cli.starter import set_up_starter
from ally.client import Client
from ally.daemon.core.errors import AlreadyRunning
from ally.daemon.engines.drivers import DRIVERS, find_program
from ally.daemon.machine.fault import record_fault
from ally.daemon.machine.identity import register
from ally.daemon.main import run_daemon
from ally.errors import AllyError
from ally.home import Home
from ally.protocol.members import Login
from ally.server.core.settings import Settings, load_settings
from ally.server.serve import serving

log = structlog.get_logger()

RESTART_SECONDS = 4


@click.command()
@port_option
@click.option("--no-browser", is_flag=True, help="Print the sign-in link, and open nothing.")
@background_option
def up(port: int | None, no_browser: bool, background: bool) -> None:
    """Run the server and this machine's daemon, until Ctrl-C.

    The first start creates the workspace, its admin, #general, and your agent @ally with a
    starter project. Each start prints a link that signs you in.
    """
    refuse_if_in_background(Home.from_environment())
    run_until_stopped(_up(load_settings(port=port), greet=not background, browse=not no_browser))


async def _up(settings: Settings, *, greet: bool, browse: bool) -> None:
    home = Home(settings.home)
    async with serving(settings) as admin:
        if greet:
            await asyncio.to_thread(_welcome, home, admin, browse=browse)
        if home.login.exists():
            note("Other commands act as whoever `ally login` signed in, until `ally logout`.")
        if not any(find_program(home, engine) for engine in DRIVERS):
            note(
                "No engine is installed, so agents cannot answer yet. To get one, run this in "
                "another terminal:\n\n  ally engine install codex\n"
            )
        await _keep_daemon(home, admin)


async def _keep_daemon(home: Home, admin: Login) -> None:
    """Start the daemon again whenever it stops. Other machines may be using the server."""
    last = ""
    while True:
        try:
            await run_daemon(home, admin)
        except (AllyError, OSError) as error:
            sentence = f"The daemon has stopped, and the server carries on. {explain(error)[0]}"
            if not isinstance(error, AlreadyRunning):  # Then the home has a daemon at work.
                record_fault(home, sentence)
            if sentence != last:
                log.warning(last := sentence)
            await asyncio.sleep(RESTART_SECONDS)


def _welcome(home: Home, admin: Login, *, browse: bool) -> None:
    with Client(admin.url, admin.token) as client:
        set_up_starter(client, home, register(home, admin).machine_id)
        announce(client, with_sign_in_url=True)
        if browse:
            open_browser(client)


def open_browser(client: Client) -> None:
    """Open the web app in a browser, signed in.

    The browser gets a sign-in link of its own, so that the printed one still works in another.
    """
    if has_browser():
        open_in_browser(new_sign_in_url(client))
