"""Routes that explain routing. None of them writes."""

from typing import Annotated

from fastapi import Query

from ally.protocol.base import Page
from ally.protocol.delivery import Delivery, Draft, Preview
from ally.protocol.sharing import Eligibility, Grant, MentionCandidate
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person, Reader, Writer
from ally.server.runs.routing import delivery, eligibility

router = api_router("routing")


@router.post("/conversations/{conversation_id}/preview")
async def preview_message(caller: Writer, conversation_id: str, draft: Draft) -> Preview:
    return await caller.read(delivery.preview_message, conversation_id, draft)


@router.get("/messages/{message_id}/delivery")
async def inspect_delivery(caller: Reader, message_id: str) -> Delivery:
    return await caller.read(delivery.inspect_delivery, message_id)


@router.get("/conversations/{conversation_id}/eligibility")
async def list_eligibility(caller: Person, conversation_id: str) -> Page[Eligibility]:
    return await caller.read(eligibility.list_eligibility, conversation_id)


@router.get("/messages/{message_id}/eligibility")
async def message_eligibility(caller: Person, message_id: str) -> Page[Eligibility]:
    return await caller.read(eligibility.message_eligibility, message_id)


@router.get("/messages/{message_id}/grants")
async def message_grants(caller: Person, message_id: str) -> Page[Grant]:
    return await caller.read(eligibility.message_grants, message_id)


@router.get("/conversations/{conversation_id}/mention-candidates")
async def list_mention_candidates(
    caller: Person, conversation_id: str, prefix: Annotated[str, Query(max_length=80)] = ""
) -> Page[MentionCandidate]:
    return await caller.read(eligibility.list_mention_candidates, conversation_id, prefix)
