"""The routes that say whether the server is up. They need no token."""

from ally.protocol.base import Resource
from ally.server.core.http.requests import CurrentBackend
from ally.server.core.http.routers import api_router
from ally.server.people.queries import workspace_ids

router = api_router("operations")


class Health(Resource):
    ready: bool


@router.get("/health")
async def get_health(backend: CurrentBackend) -> Health:
    return Health(ready=bool(await backend.database.read_all_workspaces(workspace_ids)))


@router.get("/health/live", status_code=204)
async def get_liveness() -> None:
    """Say that the process is alive, even while the database is away: no restart helps."""
