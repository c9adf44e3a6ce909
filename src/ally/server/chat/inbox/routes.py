"""Routes for marking the inbox, and for followed threads."""

from ally.protocol.base import Empty
from ally.protocol.conversations import Conversation
from ally.protocol.inbox import FollowedThreads, InboxChange, InboxEntry
from ally.server.chat.inbox import entries, threads
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person, Reader

router = api_router("inbox")


@router.post("/inbox/done", status_code=204)
async def mark_all_done(caller: Person, _: Empty | None = None) -> None:
    await caller.write(entries.mark_all_done)


@router.patch("/inbox/{entry_id}")
async def mark_entry(caller: Person, entry_id: str, change: InboxChange) -> InboxEntry:
    return await caller.write(entries.mark_entry, entry_id, change.done)


@router.get("/threads")
async def list_threads(
    caller: Reader, before: str | None = None, limit: int | None = None
) -> FollowedThreads:
    return await caller.read(threads.list_threads, before=before, limit=limit)


@router.put("/conversations/{conversation_id}/following")
async def follow_thread(
    caller: Person, conversation_id: str, _: Empty | None = None
) -> Conversation:
    return await caller.write(threads.set_following, conversation_id, on=True)


@router.delete("/conversations/{conversation_id}/following")
async def unfollow_thread(caller: Person, conversation_id: str) -> Conversation:
    return await caller.write(threads.set_following, conversation_id, on=False)
