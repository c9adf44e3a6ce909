"""Routes for the Slack bridge."""

from ally.protocol.slack import Slack, SlackSetup
from ally.server.integrations.bridges.routes import bridge_router
from ally.server.integrations.bridges.slack import setup
from ally.server.integrations.bridges.slack.tables import SERVICE, apps
from ally.server.people.actors import require_admin
from ally.server.people.callers import LastingPerson, Person

router = bridge_router(SERVICE, apps)


@router.get("")
async def get_slack(caller: Person) -> Slack:
    return await caller.read(setup.get_slack)


@router.put("")
async def set_up_slack(caller: LastingPerson, asked: SlackSetup) -> Slack:
    require_admin(await caller.identify())
    return await caller.write(setup.set_up_app, asked, await setup.check_app(asked))
