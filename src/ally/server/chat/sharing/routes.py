"""Routes for giving and listing grants. Ending one also ends runs, so that is an action."""

from ally.protocol.base import Page
from ally.protocol.sharing import Grant, GrantTerms
from ally.server.chat.sharing import grants
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person

router = api_router("sharing")


@router.get("/conversations/{conversation_id}/collaborators")
async def list_grants(caller: Person, conversation_id: str) -> Page[Grant]:
    return await caller.read(grants.list_grants, conversation_id)


@router.put("/conversations/{conversation_id}/collaborators/{member_id}")
async def share(
    caller: Person, conversation_id: str, member_id: str, terms: GrantTerms | None = None
) -> Grant:
    return await caller.write(grants.share, conversation_id, member_id, terms or GrantTerms())
