"""Routes for giving, listing and ending grants."""

from ally.protocol.base import Page
from ally.protocol.sharing import Grant, GrantTerms
from ally.server.chat.sharing import grants
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person, WorkspaceReader

router = api_router("sharing")


@router.get("/conversations/{conversation_id}/collaborators")
async def list_grants(caller: WorkspaceReader, conversation_id: str) -> Page[Grant]:
    return await caller.read(grants.list_grants, conversation_id)


@router.put("/conversations/{conversation_id}/collaborators/{member_id}")
async def share(
    caller: Person, conversation_id: str, member_id: str, terms: GrantTerms | None = None
) -> Grant:
    return await caller.write(grants.share, conversation_id, member_id, terms or GrantTerms())


@router.delete("/conversations/{conversation_id}/collaborators/{member_id}", status_code=204)
async def unshare(caller: Person, conversation_id: str, member_id: str) -> None:
    await caller.write(grants.unshare, conversation_id, member_id)


@router.delete("/grants/{grant_id}", status_code=204)
async def end_grant(caller: Person, grant_id: str) -> None:
    await caller.write(grants.end_grant, grant_id)
