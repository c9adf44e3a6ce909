"""`ally feishu`."""

import click

from ally.cli.account import signed_in_client
from ally.cli.bridges import ChatService, bridge_group, checked
from ally.cli.output import json_option, note, say, say_json
from ally.home import Home
from ally.protocol.feishu import DOMAINS, Feishu, FeishuApp, FeishuNeeds, FeishuSetup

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


_FEISHU = ChatService(
    "Feishu", Feishu, lambda app: (f"{app.bot_name or 'The bot'} ({app.app_id})", app.domain)
)
feishu = bridge_group(_FEISHU, "Connect Feishu or Lark, and link your account.")


@feishu.command()
@click.option("--app-id", metavar="ID", help="Such as cli_a1b2c3.")
@click.option("--app-secret", metavar="SECRET", help="Left out, it is asked for and not shown.")
@click.option("--domain", metavar="URL", help="feishu (the default), lark, or an address.")
@json_option
def setup(app_id: str | None, app_secret: str | None, domain: str | None, as_json: bool) -> None:
    """Check an app's credentials, and connect it. For admins."""
    with signed_in_client(Home.from_environment()) as client:
        app = _FEISHU.set_up(client, _complete(app_id, app_secret, domain))
    if as_json:
        say_json(app)
    else:
        say(f"{_FEISHU.describe(app)}\n\n{_next_steps(app, FeishuNeeds())}")


def _complete(app_id: str | None, app_secret: str | None, domain: str | None) -> FeishuSetup:
    if app_id is None:
        note(_BEFORE)
        domain = domain or click.prompt("Domain (feishu or lark)", default="feishu", err=True)
    return checked(
        FeishuSetup,
        app_id=app_id or click.prompt("App id", err=True).strip(),
        app_secret=app_secret or click.prompt("App secret", hide_input=True, err=True).strip(),
        domain=domain or "feishu",
    )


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
