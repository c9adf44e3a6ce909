"""Routes for the Feishu bridge."""

from ally.protocol.feishu import Feishu, FeishuSetup
from ally.server.integrations.bridges.feishu import setup
from ally.server.integrations.bridges.feishu.tables import SERVICE, apps
from ally.server.integrations.bridges.routes import bridge_router
from ally.server.people.actors import require_admin
from ally.server.people.callers import LastingPerson, Person

router = bridge_router(SERVICE, apps)


@router.get("")
async def get_feishu(caller: Person) -> Feishu:
    return await caller.read(setup.get_feishu)


@router.put("")
async def set_up_feishu(caller: LastingPerson, asked: FeishuSetup) -> Feishu:
    require_admin(await caller.identify())
    return await caller.write(setup.set_up_app, asked, *await setup.check_app(asked))
