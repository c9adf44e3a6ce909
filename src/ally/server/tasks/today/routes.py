"""Routes for Today, and for reading the inbox."""

from ally.protocol.inbox import Inbox
from ally.protocol.today import Seen, Today
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person, Reader
from ally.server.tasks.today import compose, inbox, visits

router = api_router("inbox")


@router.get("/today")
async def get_today(caller: Reader) -> Today:
    return await caller.read(compose.get_today)


@router.post("/today/seen", status_code=204)
async def mark_today_seen(caller: Person, seen: Seen) -> None:
    await caller.write(visits.mark_seen, seen)


@router.get("/inbox")
async def list_inbox(
    caller: Reader, done: bool = False, before: str | None = None, limit: int | None = None
) -> Inbox:
    return await caller.read(inbox.list_inbox, done=done, before=before, limit=limit)
