"""Routes for what a project's runs are allowed."""

from ally.protocol.allowances import Allowed
from ally.server.agents.allowances import ask
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person

router = api_router("allowances", prefix="/projects/{project_id}/allowed")


@router.get("")
async def list_allowed(caller: Person, project_id: str) -> Allowed:
    return await ask.list_allowed(caller, project_id)


@router.delete("/{allowance_id}", status_code=204)
async def withdraw_allowance(caller: Person, project_id: str, allowance_id: str) -> None:
    await ask.withdraw_allowance(caller, project_id, allowance_id)
