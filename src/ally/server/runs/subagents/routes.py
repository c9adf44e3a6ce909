"""Routes for subagents. None writes: further requests go through the parent."""

from typing import Annotated

from fastapi import Query, Response

from ally.protocol.subagents import INTEGRITY_HEADER, SubagentPage, SubagentTree
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person
from ally.server.runs.subagents import read
from ally.server.runs.transcript import StepRange

router = api_router("runs")


@router.get("/runs/{run_id}/subagents")
async def list_subagents(
    caller: Person,
    response: Response,
    run_id: str,
    cursor: Annotated[str | None, Query(max_length=8000)] = None,
    limit: int | None = None,
    history: bool = True,
) -> SubagentTree:
    tree = await read.read_tree(caller, run_id, cursor=cursor, limit=limit, history=history)
    response.headers[INTEGRITY_HEADER] = tree.integrity.overall
    return tree


@router.get("/runs/{run_id}/subagents/{subagent_id}")
async def get_subagent(
    caller: Person,
    run_id: str,
    subagent_id: str,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: int | None = None,
    at: str | None = None,
) -> SubagentPage:
    return await read.read_subagent(caller, run_id, subagent_id, StepRange(offset, limit, at))
