"""Setting up a workspace's app, opening it, and saying how it stands."""

# The SDK is slow to load and large, which a server without Slack is spared.
# ruff: noqa: PLC0415

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import select

from ally.protocol.slack import Slack, SlackApp, SlackSetup
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.chats import find_bridge
from ally.server.integrations.bridges.lease import Lease
from ally.server.integrations.bridges.lifecycle import store_app
from ally.server.integrations.bridges.service import Service
from ally.server.integrations.bridges.slack.tables import SERVICE, AppRecord, apps
from ally.server.integrations.bridges.status import health_of, linked_at
from ally.server.integrations.bridges.tables import BridgeRecord
from ally.server.people.actors import Actor


async def check_app(asked: SlackSetup) -> dict[str, str]:
    from ally.server.integrations.bridges.slack.checks import identify

    return await identify(asked)


def set_up_app(tx: Transaction, actor: Actor, asked: SlackSetup, bot: dict[str, str]) -> Slack:
    store_app(tx, actor, SERVICE, apps, asked.model_dump() | bot, identity="bot_user_id")
    return get_slack(tx, actor)


def get_slack(tx: Transaction, actor: Actor) -> Slack:
    if (bridge := find_bridge(tx, SERVICE)) is None:
        return Slack(app=None, linked_at=None)
    app = _load_app(tx, bridge)
    shown = SlackApp(
        team_id=app.team_id,
        team_name=app.team_name,
        api_url=app.api_url,
        bot_name=app.bot_name,
        health=health_of(tx, bridge),
    )
    return Slack(app=shown, linked_at=linked_at(tx, actor, bridge))


@asynccontextmanager
async def open_slack(lease: Lease) -> AsyncIterator[Service]:
    from ally.server.integrations.bridges.slack.api import Api
    from ally.server.integrations.bridges.slack.service import SlackService

    app = await lease.read(_load_app)
    async with Api(app.api_url, app.bot_token, app.app_token) as api:
        yield SlackService(app, api, lease.database.settings)


def _load_app(tx: Transaction, bridge: BridgeRecord) -> AppRecord:
    return tx.get(AppRecord, select(apps).filter_by(id=bridge.id))
