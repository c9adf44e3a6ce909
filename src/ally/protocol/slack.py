"""The Slack app of a workspace."""

import json
from urllib.parse import urlsplit

from pydantic import Field, ValidationInfo, field_validator

from ally.protocol.base import Input, Resource
from ally.protocol.bridges import Bridge, BridgeApp, keeps_secrets

API_URL = "https://slack.com/api/"
CONSOLE_URL = "https://api.slack.com/apps"

SCOPES = (
    "chat:write",
    "chat:write.customize",
    "channels:history",
    "groups:history",
    "im:history",
    "channels:read",
    "groups:read",
    "users:read",
    "files:read",
    "files:write",
    "reactions:write",
)
# With `app_mention` too, each mention would come twice.
MESSAGE_EVENTS = ("message.channels", "message.groups", "message.im")
LEAVING_EVENTS = ("channel_left", "group_left", "channel_deleted", "group_deleted")
OTHER_EVENTS = ("channel_id_changed", "channel_shared", "app_uninstalled", "tokens_revoked")

MANIFEST = {
    "display_information": {"name": "Ally", "description": "Your team's coding agents"},
    "features": {
        "bot_user": {"display_name": "Ally", "always_online": True},
        "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
    },
    "oauth_config": {"scopes": {"bot": SCOPES}},
    "settings": {
        "socket_mode_enabled": True,
        "token_rotation_enabled": False,
        "interactivity": {"is_enabled": True},
        "event_subscriptions": {"bot_events": [*MESSAGE_EVENTS, *LEAVING_EVENTS, *OTHER_EVENTS]},
    },
}
_TOKENS = {"bot_token": ("xoxb-", "the bot token"), "app_token": ("xapp-", "the app-level token")}


class SlackSetup(Input):
    bot_token: str = Field(pattern=r"^[!-~]{1,256}$", repr=False, description="`xoxb-…`")
    app_token: str = Field(pattern=r"^[!-~]{1,256}$", repr=False, description="`xapp-…`")
    api_url: str = Field(API_URL, max_length=200, description="For GovSlack, or a gateway.")

    @field_validator("bot_token", "app_token")
    @classmethod
    def _of_its_kind(cls, token: str, info: ValidationInfo) -> str:
        start, name = _TOKENS[info.field_name or ""]
        if not token.startswith(start):
            raise ValueError(f"must be {name}, which starts with {start}")
        return token

    @field_validator("api_url")
    @classmethod
    def _as_base(cls, address: str) -> str:
        url = urlsplit(address)
        if not keeps_secrets(address) or url.query or url.fragment:
            raise ValueError(f"must be an HTTPS address such as {API_URL}")
        return f"{url.scheme}://{url.netloc}{url.path.rstrip('/') or '/api'}/"


class SlackApp(BridgeApp):
    team_id: str
    team_name: str
    api_url: str


class SlackNeeds(Resource):
    """What the app is made from."""

    manifest: str = Field(json.dumps(MANIFEST, indent=2), description="As JSON, to paste.")
    scopes: tuple[str, ...] = SCOPES


class Slack(Bridge[SlackApp]):
    needs: SlackNeeds = SlackNeeds()
