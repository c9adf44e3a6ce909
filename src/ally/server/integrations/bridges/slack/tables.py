"""The app through which a workspace's bridge reaches Slack."""

from dataclasses import dataclass, field

from sqlalchemy import Table, Text

from ally.server.core.schema import metadata, reference, required

SERVICE = "Slack"

apps = Table(
    "slack_apps",
    metadata,
    reference("id", "bridges", primary_key=True),
    required("bot_token", Text),
    required("app_token", Text),
    required("api_url", Text),
    required("team_id", Text),
    required("team_name", Text),
    required("bot_id", Text),
    # Slack gives each event to any one connection, so two workspaces cannot share a bot.
    required("bot_user_id", Text, unique=True),
    required("bot_name", Text),
)


@dataclass(frozen=True)
class AppRecord:
    id: str
    bot_token: str = field(repr=False)
    app_token: str = field(repr=False)
    api_url: str
    team_id: str
    team_name: str
    bot_id: str
    bot_user_id: str
    bot_name: str
