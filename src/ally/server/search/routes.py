"""The search route."""

from typing import Annotated

from fastapi import Query

from ally.protocol.base import Page
from ally.protocol.messages import Message, MessageSearch
from ally.server.core.routers import api_router
from ally.server.members.callers import Person
from ally.server.search import queries

router = api_router("messages")


@router.get("/search")
async def search(caller: Person, asked: Annotated[MessageSearch, Query()]) -> Page[Message]:
    return await caller.read(queries.search, asked)
