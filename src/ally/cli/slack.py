"""`ally slack`."""

import click

from ally.cli.account import signed_in_client
from ally.cli.bridges import ChatService, bridge_group, checked
from ally.cli.output import json_option, note, say, say_json
from ally.home import Home
from ally.protocol.slack import API_URL, CONSOLE_URL, Slack, SlackNeeds, SlackSetup

_BEFORE = f"""\
{SlackNeeds().manifest}

  1. At {CONSOLE_URL}, choose Create New App, then From a manifest, and paste the above.
  2. Under Install App, install it. That gives the bot token, xoxb-….
  3. Under Basic Information, make an app-level token with the scope connections:write, xapp-….
"""
_AFTER = """\
Each person runs `ally slack link`, and sends @{bot} the code in a DM.
To mirror a channel, invite @{bot} to one in Slack, and write `@{bot} /bind #general` there."""

_SLACK = ChatService("Slack", Slack, lambda app: (f"@{app.bot_name}", app.team_name or "Slack"))
slack = bridge_group(_SLACK, "Connect Slack, and link your account.")


@slack.command()
def manifest() -> None:
    """Print the manifest from which to make the app."""
    say(SlackNeeds().manifest)


@slack.command()
@click.option("--bot-token", metavar="TOKEN", help="Left out, it is asked for and not shown.")
@click.option("--app-token", metavar="TOKEN", help="Left out, it is asked for and not shown.")
@click.option("--api-url", metavar="URL", default=API_URL, help="For GovSlack, or a gateway.")
@json_option
def setup(bot_token: str | None, app_token: str | None, api_url: str, as_json: bool) -> None:
    """Give the app's manifest, check its tokens and scopes, and connect it. For admins."""
    with signed_in_client(Home.from_environment()) as client:
        if bot_token is None:
            note(_BEFORE)
        asked = checked(
            SlackSetup,
            bot_token=(bot_token or click.prompt("Bot token", hide_input=True, err=True)).strip(),
            app_token=(app_token or click.prompt("App token", hide_input=True, err=True)).strip(),
            api_url=api_url,
        )
        app = _SLACK.set_up(client, asked)
    if as_json:
        say_json(app)
    else:
        say(f"{_SLACK.describe(app)}\n\n{_AFTER.format(bot=app.bot_name)}")
