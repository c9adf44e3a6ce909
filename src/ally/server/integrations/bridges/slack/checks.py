"""Checking an app's two tokens and its scopes, and naming all that is wrong at once."""

import re

from ally.protocol.base import storable
from ally.protocol.slack import SCOPES, SlackSetup
from ally.server.core.errors import Conflict, Invalid
from ally.server.integrations.bridges.service import BridgeError, Rejected, Suspended
from ally.server.integrations.bridges.slack.api import Api

_APP_ID = re.compile(r"xapp-\d+-(A[A-Z0-9]+)-")


async def identify(asked: SlackSetup) -> dict[str, str]:
    """Try each thing that the bridge will need. Returns the columns that say who the bot is."""
    bot: dict[str, str] = {}
    faults: list[str] = []
    try:
        async with Api(asked.api_url, asked.bot_token, asked.app_token) as api:
            try:
                bot = await _check_bot(api, asked, faults)
            except (Rejected, Suspended) as refused:
                faults.append(str(refused))
            try:
                await api.socket_url()
            except (Rejected, Suspended) as refused:
                faults.append(str(refused))
    except BridgeError as error:
        why = f"{error} Check the server's network, and try again."
        raise Conflict("slack_unreachable", why) from None
    if faults:
        raise Invalid("slack_refused", " ".join(faults))
    return bot


async def _check_bot(api: Api, asked: SlackSetup, faults: list[str]) -> dict[str, str]:
    who, granted = await api.who_am_i()
    if not all(who.get(each) for each in ("team_id", "bot_id", "user_id")):
        raise Rejected("The bot token is not that of a bot in one Slack workspace.")
    if missing := [scope for scope in SCOPES if scope not in granted]:
        faults.append(
            f"The bot lacks {', '.join(missing)}. Add what it lacks under OAuth & Permissions, "
            "and reinstall the app."
        )
    elif named := _APP_ID.match(asked.app_token):
        bot = (await api.read("bots.info", bot=who["bot_id"])).get("bot") or {}
        if bot.get("app_id", named[1]) != named[1]:
            faults.append("The two tokens are of different apps. Take both from the same one.")
    columns = {
        "team_id": "team_id",
        "team_name": "team",
        "bot_id": "bot_id",
        "bot_user_id": "user_id",
        "bot_name": "user",
    }
    return {column: storable(str(who.get(name) or "")) for column, name in columns.items()}
