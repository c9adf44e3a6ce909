"""The metrics route."""

import hmac

from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from ally.server.core.http.requests import CurrentBackend
from ally.server.core.http.routers import api_router
from ally.server.ops.metrics import Metrics
from ally.server.people.callers import calling_person
from ally.server.people.workspaces import require_operator

router = api_router("operations")


@router.get("/metrics", response_class=Response)
async def get_metrics(backend: CurrentBackend, request: Request) -> Response:
    """Serve the metrics.

    They span all workspaces, so they need an admin of the first, or the metrics token.
    """
    token, given = backend.database.settings.metrics_token, request.headers.get("authorization", "")
    if not (token and hmac.compare_digest(given.encode(), f"Bearer {token}".encode())):
        caller = await calling_person(request)
        await caller.read(require_operator)
    metrics: Metrics = request.app.state.metrics
    return Response(await metrics.render(backend.database), media_type=CONTENT_TYPE_LATEST)
