"""Setting up a workspace's app, and saying how it stands."""

from ally.protocol.base import storable
from ally.protocol.feishu import Feishu, FeishuApp, FeishuSetup
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.chats import find_bridge
from ally.server.integrations.bridges.feishu.api import Api
from ally.server.integrations.bridges.feishu.connection import explain
from ally.server.integrations.bridges.feishu.service import load_app
from ally.server.integrations.bridges.feishu.tables import SERVICE, apps
from ally.server.integrations.bridges.lifecycle import store_app
from ally.server.integrations.bridges.service import BridgeError, Rejected, Suspended
from ally.server.integrations.bridges.status import health_of, linked_at
from ally.server.people.actors import Actor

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
    except Suspended as suspended:
        raise Invalid("feishu_refused", str(suspended)) from None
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
    app = {**asked.model_dump(), "bot_id": bot_id, "bot_name": bot_name}
    store_app(tx, actor, SERVICE, apps, app, identity="app_id")
    return get_feishu(tx, actor)


def get_feishu(tx: Transaction, actor: Actor) -> Feishu:
    if (bridge := find_bridge(tx, SERVICE)) is None:
        return Feishu(app=None, linked_at=None)
    app, health = load_app(tx, bridge), health_of(tx, bridge)
    return Feishu(
        app=FeishuApp(app_id=app.app_id, domain=app.domain, bot_name=app.bot_name, health=health),
        linked_at=linked_at(tx, actor, bridge),
    )
