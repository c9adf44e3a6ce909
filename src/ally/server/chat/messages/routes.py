"""Routes for reading messages and their files, and for threads and reactions."""

from starlette.responses import FileResponse, Response

from ally.protocol.base import Empty, Ordinal, Page
from ally.protocol.conversations import Conversation
from ally.protocol.messages import Message
from ally.server.chat.files.download import file_response
from ally.server.chat.messages import access, newest, queries, reactions, threads
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Participant, Reader, Writer

router = api_router("messages")


@router.get("/conversations/{conversation_id}/messages", response_model=Page[Message])
async def list_messages(
    caller: Reader,
    conversation_id: str,
    before: Ordinal | None = None,
    after: Ordinal | None = None,
    limit: int | None = None,
) -> Page[Message] | Response:
    if after is None:
        page = await caller.read(newest.encode_newest, conversation_id, before, limit)
        return Response(page, media_type="application/json")
    return await caller.read(
        queries.list_messages, conversation_id, before=before, after=after, limit=limit
    )


@router.get("/messages/{message_id}")
async def get_message(caller: Reader, message_id: str) -> Message:
    return await caller.read(queries.get_message, message_id)


@router.post("/messages/{message_id}/thread")
async def open_thread(caller: Writer, message_id: str, _: Empty | None = None) -> Conversation:
    return await caller.write(threads.open_thread, message_id)


@router.put("/messages/{message_id}/reactions/{emoji}")
async def add_reaction(
    caller: Participant, message_id: str, emoji: str, _: Empty | None = None
) -> Message:
    return await caller.write(reactions.set_reaction, message_id, emoji, on=True)


@router.delete("/messages/{message_id}/reactions/{emoji}")
async def remove_reaction(caller: Participant, message_id: str, emoji: str) -> Message:
    return await caller.write(reactions.set_reaction, message_id, emoji, on=False)


@router.get("/files/{file_id}", response_class=FileResponse, tags=["files"])
async def download_file(caller: Reader, file_id: str) -> FileResponse:
    file = await caller.read(access.access_file, file_id)
    return await file_response(caller.backend.database.settings, file)
