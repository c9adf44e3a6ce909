"""Setting up a workspace's app, and saying how it stands."""

from sqlalchemy import select

from ally.protocol.audit import Audited
from ally.protocol.base import storable
from ally.protocol.feishu import Feishu, FeishuApp, FeishuSetup
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.accounts import accounts_where
from ally.server.integrations.bridges.chats import find_bridge
from ally.server.integrations.bridges.feishu.api import Api
from ally.server.integrations.bridges.feishu.connection import explain
from ally.server.integrations.bridges.feishu.service import load_app
from ally.server.integrations.bridges.feishu.tables import SERVICE, AppRecord, apps
from ally.server.integrations.bridges.lease import health_of
from ally.server.integrations.bridges.lifecycle import add_bridge, remove_bridge, restart_bridge
from ally.server.integrations.bridges.service import BridgeError, Rejected
from ally.server.integrations.bridges.tables import accounts
from ally.server.people.actors import Actor, require_admin
from ally.server.people.audit import audit

_BOT = "Turn on the app's bot capability, and publish a version."


async def check_app(asked: FeishuSetup) -> tuple[str, str]:
    """Tries each thing that the bridge will need. Returns the bot's id and name."""
    remedy = "Check the app's id, secret and domain."
    try:
        async with Api(asked.domain, asked.app_id, asked.app_secret) as api:
            await api.sign_in()
            await api.connection_offer()
            remedy = _BOT
            bot = (await api.call("GET", "/bot/v3/info")).get("bot")
    except Rejected as rejected:
        raise Invalid("feishu_refused", f"{explain(rejected)} {remedy}") from None
    except BridgeError as error:
        why = f"{error} Check the domain and the server's network, and try again."
        raise Conflict("feishu_unreachable", why) from None
    if not (isinstance(bot, dict) and bot.get("open_id")):
        raise Invalid("feishu_refused", f"The app has no bot. {_BOT}")
    return storable(str(bot["open_id"])), storable(str(bot.get("app_name") or ""))


def set_up_app(
    tx: Transaction, actor: Actor, asked: FeishuSetup, bot_id: str, bot_name: str
) -> Feishu:
    """Store the workspace's Feishu app, or new settings for it.

    A new secret keeps all linked accounts and bindings. Another app is refused, since it knows
    people by other ids.
    """
    require_admin(actor)
    bridge = find_bridge(tx, SERVICE)
    settings = {**asked.model_dump(), "bot_id": bot_id, "bot_name": bot_name}
    if bridge and (app := load_app(tx, bridge)).app_id == asked.app_id:
        tx.change(apps, app, **settings)
        restart_bridge(tx, bridge)
    elif tx.exists(select(apps).filter_by(app_id=asked.app_id)):
        raise Conflict(
            "app_in_use", "Another workspace uses this app. Make one for this workspace."
        )
    elif bridge:
        raise Conflict("already_set_up", "This workspace has another app. Remove that one first.")
    else:
        tx.add(apps, AppRecord(add_bridge(tx, SERVICE).id, **settings))
    audit(tx, actor.member_id, Audited.BRIDGE_CHANGED, asked.app_id, change="set_up")
    return get_feishu(tx, actor)


def remove_app(tx: Transaction, actor: Actor) -> None:
    require_admin(actor)
    if bridge := find_bridge(tx, SERVICE):
        tx.execute(apps.delete().filter_by(id=bridge.id))
        remove_bridge(tx, bridge)
        audit(tx, actor.member_id, Audited.BRIDGE_CHANGED, bridge.id, change="removed")


def get_feishu(tx: Transaction, actor: Actor) -> Feishu:
    if (bridge := find_bridge(tx, SERVICE)) is None:
        return Feishu(app=None, linked_at=None)
    app, health = load_app(tx, bridge), health_of(tx, bridge)
    own = accounts_where(tx, bridge, accounts.c.person_id == actor.member_id)
    return Feishu(
        app=FeishuApp(app_id=app.app_id, domain=app.domain, bot_name=app.bot_name, health=health),
        linked_at=own[0].created_at if own else None,
    )
