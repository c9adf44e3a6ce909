"""The commands that every chat service has. Its own module adds `setup`."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

import click
from pydantic import BaseModel, ValidationError

from ally.cli.account import signed_in_client
from ally.cli.errors import CommandError
from ally.cli.output import columns, json_option, note, say, say_json, start_of
from ally.client import Client
from ally.errors import validation_message
from ally.home import Home
from ally.protocol.base import Empty, Page
from ally.protocol.bridges import Binding, Bridge, BridgeApp, FailedDelivery, LinkCode

App = TypeVar("App", bound=BridgeApp)
Setup = TypeVar("Setup", bound=BaseModel)
CONNECT_SECONDS = 15


@dataclass(frozen=True)
class ChatService(Generic[App]):
    title: str
    state: type[Bridge[App]]
    describe_app: Callable[[App], tuple[str, str]]  # Who the bot is, and where it connects to.

    @property
    def name(self) -> str:
        return self.title.lower()

    def set_up(self, client: Client, asked: BaseModel) -> App:
        """Set an app up, and wait until it is connected, has met a problem or takes too long."""
        client.request("PUT", f"/{self.name}", asked)
        deadline = time.monotonic() + CONNECT_SECONDS
        while True:
            app = self.app_of(self.read(client))
            if app.health.connected or app.health.problem or time.monotonic() > deadline:
                return app
            time.sleep(0.1)

    def read(self, client: Client) -> Bridge[App]:
        return client.request("GET", f"/{self.name}", returns=self.state)

    def bindings(self, client: Client) -> list[Binding]:
        return client.request("GET", f"/{self.name}/bindings", returns=Page[Binding]).items

    def failures(self, client: Client) -> list[FailedDelivery]:
        return client.request("GET", f"/{self.name}/failures", returns=Page[FailedDelivery]).items

    def app_of(self, found: Bridge[App]) -> App:
        if found.app is None:
            setup = f"ally {self.name} setup"
            raise CommandError(f"{self.title} is not set up. An admin can run `{setup}`.")
        return found.app

    def describe(self, app: App) -> str:
        health, (bot, place) = app.health, self.describe_app(app)
        state = "connected to" if health.connected else "not connected to"
        if health.refused:
            state = "refused in part by" if health.connected else "refused by"
        lines = [f"{bot} is {state} {place}.", health.problem]
        if health.waiting or health.failed:
            lines.append(f"Deliveries: {health.waiting} waiting, {health.failed} failed.")
        return "\n".join(filter(None, lines))


def checked(setup: type[Setup], **options: str) -> Setup:
    try:
        return setup(**options)
    except ValidationError as invalid:  # Its own text would show the secret.
        problem = invalid.errors()[0]
        option = str(problem["loc"][0]).replace("_", "-")
        raise click.UsageError(f"--{option}: {validation_message(problem)}.") from None


def bridge_group(service: ChatService[App], summary: str) -> click.Group:
    @click.group(service.name, help=summary, commands=[status, link, unlink, retry, remove])
    @click.pass_context
    def group(context: click.Context) -> None:
        context.obj = service

    return group


@click.command()
@json_option
@click.pass_obj
def status(service: ChatService[App], as_json: bool) -> None:
    """Show the connection, your link, bound channels, and messages that failed to send."""
    with signed_in_client(Home.from_environment()) as client:
        found, bindings = service.read(client), service.bindings(client)
        failed = service.failures(client)
        channels = {each.id: each.name for each in client.conversations()}
    if as_json:
        say_json({**dict(found), "bindings": bindings, "failures": failed})
        return
    say(service.describe(service.app_of(found)))
    how = f"Link your account with `ally {service.name} link`."
    say("Your account is linked." if found.linked_at else how)
    for each in bindings:
        say(f"#{channels[each.channel_id]} is mirrored in {each.group_name or 'a group'}.")
    if failed:
        say(f"\nFailed deliveries, which `ally {service.name} retry ID` sends again:")
        rows = [(each.id, each.failure, start_of(each.excerpt, 40), each.reason) for each in failed]
        say(columns(rows))


@click.command()
@json_option
@click.pass_obj
def link(service: ChatService[App], as_json: bool) -> None:
    """Print a code that links your account."""
    with signed_in_client(Home.from_environment()) as client:
        app = service.app_of(service.read(client))
        made = client.request("POST", f"/{service.name}/link-codes", Empty(), returns=LinkCode)
    if as_json:
        say_json(made)
    else:
        say(made.code)
        note(f"Send this to {app.bot_name or 'the bot'} in a private chat, within ten minutes.")


@click.command()
@click.pass_obj
def unlink(service: ChatService[App]) -> None:
    """Unlink your account."""
    with signed_in_client(Home.from_environment()) as client:
        client.request("DELETE", f"/{service.name}/link")
        me, bindings = client.me(), service.bindings(client)
    note("Your account is not linked any more.")
    if any(each.maker_id == me.id for each in bindings):
        note(f"Channels that you bound are still mirrored. End that in Settings → {service.title}.")


@click.command()
@click.argument("failure_id", metavar="ID")
@click.pass_obj
def retry(service: ChatService[App], failure_id: str) -> None:
    """Try again to send a message that failed."""
    _act("POST", f"/{service.name}/failures/{failure_id}/retry", "It is on its way again.")


@click.command()
@click.confirmation_option(prompt="This ends every link and binding. Go ahead?")
@click.pass_obj
def remove(service: ChatService[App]) -> None:
    """Disconnect the app, and forget it. For admins."""
    _act("DELETE", f"/{service.name}", f"{service.title} is disconnected.")


def _act(method: str, path: str, done: str) -> None:
    with signed_in_client(Home.from_environment()) as client:
        client.request(method, path)
    note(done)
