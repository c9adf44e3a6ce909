"""Routes for channels, DMs and their members."""

from ally.protocol.base import Page
from ally.protocol.conversations import (
    ChannelChange,
    Conversation,
    NewChannel,
    NewDm,
    NewMembership,
    ReadUpTo,
)
from ally.protocol.members import IssuedToken, Member, NewToken
from ally.server.chat.conversations import create, cursors, membership, queries, tokens
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Participant, Person, Reader, Writer

router = api_router("conversations")


@router.get("/conversations")
async def list_conversations(caller: Reader) -> Page[Conversation]:
    return await caller.read(queries.list_conversations)


@router.post("/channels")
async def create_channel(caller: Person, new: NewChannel) -> Conversation:
    return await caller.write(create.create_channel, new)


@router.post("/dms")
async def open_dm(caller: Writer, new: NewDm) -> Conversation:
    return await caller.write(create.open_dm, new.member_ids)


@router.get("/conversations/{conversation_id}")
async def get_conversation(caller: Reader, conversation_id: str) -> Conversation:
    return await caller.read(queries.get_conversation, conversation_id)


@router.get("/conversations/{conversation_id}/members")
async def list_conversation_members(caller: Reader, conversation_id: str) -> Page[Member]:
    return await caller.read(queries.list_conversation_members, conversation_id)


@router.put("/conversations/{conversation_id}/read")
async def mark_read(caller: Participant, conversation_id: str, read: ReadUpTo) -> Conversation:
    return await caller.write(cursors.mark_read, conversation_id, read.seq)


@router.patch("/conversations/{conversation_id}")
async def change_channel(
    caller: Person, conversation_id: str, change: ChannelChange
) -> Conversation:
    return await caller.write(create.change_channel, conversation_id, change)


@router.post("/conversations/{conversation_id}/members")
async def add_member(caller: Person, conversation_id: str, new: NewMembership) -> Member:
    return await caller.write(membership.add_member, conversation_id, new.member_id)


@router.delete("/conversations/{conversation_id}/members/{member_id}", status_code=204)
async def remove_member(caller: Person, conversation_id: str, member_id: str) -> None:
    await caller.write(membership.remove_member, conversation_id, member_id)


@router.post("/tokens", tags=["members"])
async def create_token(caller: Person, new: NewToken) -> IssuedToken:
    return await caller.write(tokens.create_token, new)
