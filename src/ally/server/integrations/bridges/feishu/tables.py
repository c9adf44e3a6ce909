"""The app through which a workspace's bridge reaches Feishu."""

from dataclasses import dataclass, field

from sqlalchemy import Table, Text

from ally.server.core.schema import metadata, reference, required

SERVICE = "Feishu"

apps = Table(
    "feishu_apps",
    metadata,
    reference("id", "bridges", primary_key=True),
    # Feishu gives each event to one connection at random, so two workspaces cannot share an app.
    required("app_id", Text, unique=True),
    required("app_secret", Text),
    required("domain", Text),
    required("bot_id", Text),
    required("bot_name", Text),
)


@dataclass(frozen=True)
class AppRecord:
    id: str
    app_id: str
    app_secret: str = field(repr=False)
    domain: str
    bot_id: str
    bot_name: str
