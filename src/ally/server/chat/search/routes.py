"""The search route."""

from typing import Annotated

from fastapi import Query

from ally.protocol.base import Page
from ally.protocol.messages import Message, MessageSearch
from ally.server.chat.search import queries
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Reader

router = api_router("messages")


@router.get("/search")
async def search(caller: Reader, asked: Annotated[MessageSearch, Query()]) -> Page[Message]:
    return await caller.read(queries.search, asked)
