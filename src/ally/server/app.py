"""The ASGI application: every feature's routes, inside the guards."""

import warnings
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from pydantic.warnings import UnsupportedFieldAttributeWarning

from ally import __version__
from ally.protocol.base import API_PREFIX
from ally.protocol.events import Frame
from ally.server.agents import routes as agents
from ally.server.agents.allowances import routes as allowances
from ally.server.agents.machines import routes as machines
from ally.server.chat.conversations import routes as conversations
from ally.server.chat.files import routes as files
from ally.server.chat.inbox import routes as inbox
from ally.server.chat.live import routes as live
from ally.server.chat.live.hub import Hub
from ally.server.chat.messages import routes as messages
from ally.server.chat.search import routes as search
from ally.server.chat.sharing import routes as sharing
from ally.server.core.database import Database
from ally.server.core.http.errors import answer_errors
from ally.server.core.http.guards import Guards
from ally.server.core.http.pages import web_app
from ally.server.core.http.requests import Backend
from ally.server.core.limits import RateLimits
from ally.server.dispatch import routes as dispatch
from ally.server.dispatch.moving import routes as moving
from ally.server.integrations.bridges.feishu import routes as feishu
from ally.server.integrations.bridges.slack import routes as slack
from ally.server.integrations.commands import routes as commands
from ally.server.integrations.push import routes as push
from ally.server.integrations.tools import routes as tools
from ally.server.ops import health
from ally.server.ops import routes as ops
from ally.server.ops.address import routes as address
from ally.server.ops.metrics import Metrics, Timing
from ally.server.people import routes as people
from ally.server.people.sign_in import routes as sign_in
from ally.server.people.sso import routes as sso
from ally.server.runs import routes as runs
from ally.server.runs.memory import routes as memory
from ally.server.runs.posting import routes as posting
from ally.server.runs.routing import routes as routing
from ally.server.runs.sessions import routes as sessions
from ally.server.runs.subagents import routes as subagents
from ally.server.runs.terminal import routes as terminal
from ally.server.tasks import routes as tasks
from ally.server.tasks.delivery import routes as delivery
from ally.server.tasks.forge import routes as forges
from ally.server.tasks.hooks import routes as hooks
from ally.server.tasks.previews import routes as previews
from ally.server.tasks.previews.gateway.ports import Gateway
from ally.server.tasks.removal import routes as removal
from ally.server.tasks.reports import routes as reports
from ally.server.tasks.reviews import routes as reviews
from ally.server.tasks.schedules import routes as schedules
from ally.server.tasks.today import routes as today

_ROUTERS: list[APIRouter] = [
    people.router,
    sign_in.router,
    sso.router,
    agents.router,
    machines.router,
    allowances.router,
    conversations.router,
    messages.router,
    files.router,
    sharing.router,
    inbox.router,
    search.router,
    live.router,
    runs.router,
    routing.router,
    posting.router,
    sessions.router,
    subagents.router,
    terminal.router,
    memory.router,
    tasks.router,
    delivery.router,
    forges.router,
    previews.router,
    reviews.router,
    schedules.router,
    hooks.router,
    reports.router,
    today.router,
    removal.router,
    dispatch.router,
    moving.router,
    tools.router,
    commands.router,
    push.router,
    feishu.router,
    slack.router,
    ops.router,
    address.router,
    health.router,
]


def create_app(database: Database, gateway: Gateway) -> FastAPI:
    app = _api()
    # A request tries each route in turn, so the busiest come first.
    busiest = [*posting.router.routes, *messages.router.routes]
    app.router.routes[:] = [*busiest, *(each for each in app.routes if each not in busiest)]
    app.state.backend = Backend(database, RateLimits(database.settings, database.clock))
    app.state.gateway = gateway
    app.state.hub = hub = Hub(database)
    app.state.open_links = open_links = dispatch.OpenLinks(database.hints)
    app.state.metrics = Metrics(sockets=lambda: hub.count, links=lambda: open_links.count)
    app.router.default = web_app()
    app.add_middleware(Guards, settings=database.settings)
    app.add_middleware(Timing, metrics=app.state.metrics)
    answer_errors(app)
    return app


def describe_api() -> dict[str, Any]:
    return _api().openapi()


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Build the OpenAPI document, adding the events socket's frames, which no route names."""
        if self.openapi_schema is None:
            document = get_openapi(title=self.title, version=self.version, routes=self.routes)
            frame = TypeAdapter(Frame).json_schema(
                mode="serialization", ref_template="#/components/schemas/{model}"
            )
            components = document["components"]
            components["schemas"] = {**frame.pop("$defs"), **components["schemas"], "Frame": frame}
            components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
            self.openapi_schema = {**document, "security": [{"token": []}]}
        return self.openapi_schema


def _api() -> FastAPI:
    # FastAPI silences this as it makes a route, but a body's validator is built at its first use.
    warnings.filterwarnings("ignore", category=UnsupportedFieldAttributeWarning)
    app = _Api(
        title="Ally",
        version=__version__,
        openapi_url=f"{API_PREFIX}/openapi.json",
        docs_url=None,  # Both documentation pages load their scripts from another origin.
        redoc_url=None,
        redirect_slashes=False,
        telemetry={
            "tracing": False,
            "metrics": False,
            "logs": False,
            "operation_spans": False,
            "auto_configure": False,
        },
    )
    for router in _ROUTERS:
        app.router.routes += router.routes
    return app
