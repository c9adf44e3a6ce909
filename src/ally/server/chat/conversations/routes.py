"""Routes for channels, DMs and their members."""

from ally.protocol.base import Page
from ally.protocol.conversations import Conversation, NewChannel, NewDm, ReadUpTo
from ally.protocol.members import Member
from ally.server.chat.conversations import create, cursors, queries
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person

router = api_router("conversations")


@router.get("/conversations")
async def list_conversations(caller: Person) -> Page[Conversation]:
    return await caller.read(queries.list_conversations)


@router.post("/channels")
async def create_channel(caller: Person, new: NewChannel) -> Conversation:
    return await caller.write(create.create_channel, new)


@router.post("/dms")
async def open_dm(caller: Person, new: NewDm) -> Conversation:
    return await caller.write(create.open_dm, new.member_ids)


@router.get("/conversations/{conversation_id}")
async def get_conversation(caller: Person, conversation_id: str) -> Conversation:
    return await caller.read(queries.get_conversation, conversation_id)


@router.get("/conversations/{conversation_id}/members")
async def list_conversation_members(caller: Person, conversation_id: str) -> Page[Member]:
    return await caller.read(queries.list_conversation_members, conversation_id)


@router.put("/conversations/{conversation_id}/read")
async def mark_read(caller: Person, conversation_id: str, read: ReadUpTo) -> Conversation:
    return await caller.write(cursors.mark_read, conversation_id, read.seq)
