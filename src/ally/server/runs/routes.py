"""Routes for runs, their chains and their approvals."""

from typing import Annotated

from fastapi import Query

from ally.protocol.base import Empty, Page
from ally.protocol.runs import Answer, Approval, Chain, Run, Transcript
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Participant, Person, Reader, WorkspaceReader, Writer
from ally.server.runs import answering, approvals, queries, stop, transcript
from ally.server.runs.posting import release
from ally.server.runs.routing import chains

router = api_router("runs")


@router.get("/runs")
async def list_runs(
    caller: Reader,
    agent_id: str | None = None,
    conversation_id: str | None = None,
    live: bool = False,
    before: str | None = None,
    limit: int | None = None,
) -> Page[Run]:
    return await caller.read(
        queries.list_runs,
        agent_id=agent_id,
        conversation_id=conversation_id,
        live=live,
        before=before,
        limit=limit,
    )


@router.get("/runs/{run_id}")
async def get_run(caller: Reader, run_id: str) -> Run:
    return await caller.read(queries.get_run, run_id)


@router.get("/runs/{run_id}/transcript")
async def get_transcript(
    caller: Reader,
    run_id: str,
    offset: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: int | None = None,
    at: str | None = None,
) -> Transcript:
    wanted = transcript.StepRange(offset, limit, at)
    return await caller.read(transcript.get_transcript, run_id, wanted)


@router.get("/approvals")
async def list_approvals(caller: Reader) -> Page[Approval]:
    return await caller.read(approvals.list_approvals)


@router.post("/approvals/{approval_id}/answer")
async def answer_approval(caller: Participant, approval_id: str, answer: Answer) -> Approval:
    return await caller.write(answering.answer_approval, approval_id, answer)


@router.post("/runs/{run_id}/cancel")
async def cancel_run(caller: Writer, run_id: str, _: Empty | None = None) -> Run:
    return await caller.write(stop.cancel_run, run_id)


@router.get("/runs/{run_id}/chain")
async def get_chain(caller: WorkspaceReader, run_id: str) -> Chain:
    return await caller.read(chains.get_chain, run_id)


@router.post("/runs/{run_id}/chain/continue")
async def continue_chain(caller: Person, run_id: str, _: Empty | None = None) -> Chain:
    return await caller.write(release.continue_chain, run_id)
