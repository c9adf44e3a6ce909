"""`ally serve`: the server alone."""

import asyncio

import click

from ally.cli.account import needs_sign_in_link, new_sign_in_url, web_app_url
from ally.cli.foreground import run_until_stopped
from ally.cli.output import say
from ally.client import Client
from ally.protocol.members import Login
from ally.server.core.settings import Settings, load_settings
from ally.server.serve import serving

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="The port to listen on; 0 picks a free one. Default: ALLY_PORT, or 7700.",
)
# Its output goes to a log, which is no place for a sign-in link.
background_option = click.option("--background", is_flag=True, hidden=True)


@click.command()
@click.option("--host", help="The address to listen on. Default: ALLY_HOST, or 127.0.0.1.")
@port_option
@background_option
def serve(host: str | None, port: int | None, background: bool) -> None:
    """Run the server alone, until Ctrl-C.

    The first start creates the workspace, its admin and #general. Until the admin has chosen a
    password or linked single sign-on, each start prints a link that signs them in.
    """
    run_until_stopped(_serve(load_settings(host=host, port=port), greet=not background))


def announce(client: Client, *, with_sign_in_url: bool) -> None:
    here, elsewhere = web_app_url(client), client.workspace().url
    text = f"Ally is running at {here}"
    if elsewhere != here:
        text += f"\nOther devices reach it at {elsewhere}"
    if with_sign_in_url:
        text += f"\n\nSign in as its admin (the link works once):\n\n  {new_sign_in_url(client)}\n"
    say(text)


async def _serve(settings: Settings, *, greet: bool) -> None:
    async with serving(settings) as admin:
        if greet:
            await asyncio.to_thread(_welcome, admin)
        await asyncio.Event().wait()


def _welcome(admin: Login) -> None:
    with Client(admin.url, admin.token) as client:
        announce(client, with_sign_in_url=needs_sign_in_link(client))
