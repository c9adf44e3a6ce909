"""`ally feishu`."""

import time

import click
from pydantic import ValidationError

from ally.cli.account import signed_in_client
from ally.cli.errors import CommandError
from ally.cli.output import columns, json_option, note, say, say_json, start_of
from ally.client import Client
from ally.errors import validation_message
from ally.home import Home
from ally.protocol.base import Empty, Page
from ally.protocol.bridges import Binding, FailedDelivery, LinkCode
from ally.protocol.feishu import DOMAINS, Feishu, FeishuApp, FeishuNeeds, FeishuSetup

CONNECT_SECONDS = 15

_BEFORE = f"""\
In the developer console ({DOMAINS["feishu"]}/app, or {DOMAINS["lark"]}/app), create a custom app,
add the bot capability, and publish a version. Its id and secret are under Credentials.
"""
_AFTER = """\
Finish in the developer console, {domain}/app/{app_id}, while this server runs:

  1. Under Permissions, add these scopes:
{scopes}
  2. Add {group_scope} too. Without it the bot hears only what mentions it,
     so each follow-up in a group needs @{bot}.
  3. Under Events, choose the long connection, and add:
{events}
  4. Under Callbacks, choose the long connection, and add {callback}.
  5. Publish a new version. Nothing above counts until you do.

Then each person runs `ally feishu link`, and sends the bot the code."""


@click.group()
def feishu() -> None:
    """Connect Feishu or Lark, and link your account."""


@feishu.command()
@click.option("--app-id", metavar="ID", help="Such as cli_a1b2c3.")
@click.option("--app-secret", metavar="SECRET", help="Left out, it is asked for and not shown.")
@click.option("--domain", metavar="URL", help="feishu (the default), lark, or an address.")
@json_option
def setup(app_id: str | None, app_secret: str | None, domain: str | None, as_json: bool) -> None:
    """Check an app's credentials, and connect it. For admins."""
    with signed_in_client(Home.from_environment()) as client:
        client.request("PUT", "/feishu", _complete(app_id, app_secret, domain))
        app = _once_connected(client)
    if as_json:
        say_json(app)
    else:
        say(f"{_describe(app)}\n\n{_next_steps(app, FeishuNeeds())}")


@feishu.command()
@json_option
def status(as_json: bool) -> None:
    """Show the connection, your link, bound groups, and messages that failed to send."""
    with signed_in_client(Home.from_environment()) as client:
        found = client.request("GET", "/feishu", returns=Feishu)
        bindings = client.request("GET", "/feishu/bindings", returns=Page[Binding]).items
        failed = client.request("GET", "/feishu/failures", returns=Page[FailedDelivery]).items
        channels = {each.id: each.name for each in client.conversations()}
    if as_json:
        say_json({**dict(found), "bindings": bindings, "failures": failed})
        return
    say(_describe(_app_of(found)))
    say(
        "Your account is linked."
        if found.linked_at
        else "Link your account with `ally feishu link`."
    )
    for each in bindings:
        say(f"#{channels[each.channel_id]} is mirrored in {each.group_name or 'a group'}.")
    if failed:
        say("\nFailed deliveries, which `ally feishu retry ID` sends again:")
        rows = [(each.id, each.failure, start_of(each.excerpt, 40), each.reason) for each in failed]
        say(columns(rows))


@feishu.command()
@json_option
def link(as_json: bool) -> None:
    """Print a code that links your account."""
    with signed_in_client(Home.from_environment()) as client:
        app = _app_of(client.request("GET", "/feishu", returns=Feishu))
        made = client.request("POST", "/feishu/link-codes", Empty(), returns=LinkCode)
    if as_json:
        say_json(made)
    else:
        say(made.code)
        note(f"Send this to {app.bot_name or 'the bot'} in a private chat, within ten minutes.")


@feishu.command()
def unlink() -> None:
    """Unlink your Feishu account."""
    with signed_in_client(Home.from_environment()) as client:
        client.request("DELETE", "/feishu/link")
        me = client.me()
        bindings = client.request("GET", "/feishu/bindings", returns=Page[Binding]).items
    note("Your account is not linked any more.")
    if any(each.maker_id == me.id for each in bindings):
        note("Channels that you bound are still mirrored. End that in Settings → Feishu and Lark.")


@feishu.command()
@click.argument("failure_id", metavar="ID")
def retry(failure_id: str) -> None:
    """Try again to send a message that failed."""
    _act("POST", f"/feishu/failures/{failure_id}/retry", "It is on its way again.")


@feishu.command()
@click.confirmation_option(prompt="This ends every link and binding. Go ahead?")
def remove() -> None:
    """Disconnect the app, and forget it. For admins."""
    _act("DELETE", "/feishu", "Feishu is disconnected.")


def _act(method: str, path: str, done: str) -> None:
    with signed_in_client(Home.from_environment()) as client:
        client.request(method, path)
    note(done)


def _complete(app_id: str | None, app_secret: str | None, domain: str | None) -> FeishuSetup:
    if app_id is None:
        note(_BEFORE)
        domain = domain or click.prompt("Domain (feishu or lark)", default="feishu", err=True)
    try:
        return FeishuSetup(
            app_id=app_id or click.prompt("App id", err=True).strip(),
            app_secret=app_secret or click.prompt("App secret", hide_input=True, err=True).strip(),
            domain=domain or "feishu",
        )
    except ValidationError as invalid:  # Its own text would show the secret.
        problem = invalid.errors()[0]
        option = str(problem["loc"][0]).replace("_", "-")
        raise click.UsageError(f"--{option}: {validation_message(problem)}.") from None


def _once_connected(client: Client) -> FeishuApp:
    """Wait until the app is connected, has met a problem or has taken too long, and return it."""
    deadline = time.monotonic() + CONNECT_SECONDS
    while True:
        app = _app_of(client.request("GET", "/feishu", returns=Feishu))
        if app.health.connected or app.health.problem or time.monotonic() > deadline:
            return app
        time.sleep(0.1)


def _app_of(found: Feishu) -> FeishuApp:
    if found.app is None:
        raise CommandError("Feishu is not set up. An admin can run `ally feishu setup`.")
    return found.app


def _describe(app: FeishuApp) -> str:
    health = app.health
    state = "connected" if health.connected else "not connected"
    lines = [
        f"{app.bot_name or 'The bot'} ({app.app_id}) is {state} to {app.domain}.",
        health.problem,
    ]
    if health.waiting or health.failed:
        lines.append(f"Deliveries: {health.waiting} waiting, {health.failed} failed.")
    return "\n".join(filter(None, lines))


def _next_steps(app: FeishuApp, needs: FeishuNeeds) -> str:
    return _AFTER.format(
        domain=app.domain,
        app_id=app.app_id,
        bot=app.bot_name or "bot",
        scopes="\n".join(f"       {scope}" for scope in needs.scopes),
        group_scope=needs.group_scope,
        events="\n".join(f"       {event}" for event in needs.events),
        callback=needs.callback,
    )
