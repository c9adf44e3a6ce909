"""Routes for saying something, and for taking it back."""

from ally.protocol.base import Page
from ally.protocol.delivery import AsAnswer, NewWake
from ally.protocol.messages import Message, MessageChange, NewMessage, NewQuotes
from ally.protocol.runs import Run
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Participant, WorkspaceReader, Writer
from ally.server.runs.posting import as_answer, edit, quote, release, send

router = api_router("messages")


@router.post("/conversations/{conversation_id}/messages")
async def send_message(caller: Writer, conversation_id: str, new: NewMessage) -> Message:
    return await caller.write(send.send_message, conversation_id, new)


@router.patch("/messages/{message_id}")
async def edit_message(caller: Participant, message_id: str, change: MessageChange) -> Message:
    return await caller.write(edit.change_message, message_id, change)


@router.delete("/messages/{message_id}", status_code=204)
async def delete_message(caller: Participant, message_id: str) -> None:
    await caller.write(edit.delete_message, message_id)


@router.post("/conversations/{conversation_id}/quotes")
async def share_quotes(caller: Participant, conversation_id: str, new: NewQuotes) -> Page[Message]:
    return await caller.write(quote.share_quotes, conversation_id, new)


@router.get("/messages/{message_id}/quotes")
async def list_quotes_of(caller: WorkspaceReader, message_id: str) -> Page[Message]:
    return await caller.read(quote.list_quotes_of, message_id)


@router.post("/messages/{message_id}/wakes")
async def run_by_hand(caller: Participant, message_id: str, new: NewWake) -> Run:
    return await caller.write(release.run_by_hand, message_id, new.agent_id)


@router.post("/messages/{message_id}/answer")
async def send_as_answer(caller: Participant, message_id: str, to: AsAnswer) -> Message:
    return await caller.write(as_answer.send_as_answer, message_id, to.request_id)
