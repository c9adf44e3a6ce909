"""Routes for the verbs that span features."""

from ally.protocol.agents import Agent, AgentChange
from ally.protocol.audit import Audited
from ally.protocol.base import Empty
from ally.protocol.conversations import ChannelChange, Conversation, NewMembership
from ally.protocol.link import Digest
from ally.protocol.members import Link, Member, NewWorkspace, PasswordReset
from ally.protocol.runs import Continuation, NewDigest, Run
from ally.server.actions import agents, arrivals, departures, resets
from ally.server.actions.narrowing import narrowing
from ally.server.chat.conversations import create
from ally.server.chat.sharing import grants
from ally.server.core.errors import Conflict
from ally.server.core.http.routers import api_router
from ally.server.dispatch import endings, steering
from ally.server.people.actors import require_admin
from ally.server.people.audit import audit
from ally.server.people.callers import Person
from ally.server.people.queries import workspace_ids
from ally.server.runs.memory import digests

router = api_router()


@router.post("/workspaces", tags=["members"])
async def create_workspace(caller: Person, new: NewWorkspace) -> Link:
    admin = await caller.write(lambda _, actor: actor)
    require_admin(admin)
    database = caller.backend.database
    if await database.survey(lambda connection: workspace_ids(connection, new.name)):
        raise Conflict("name_taken", "A workspace has that name already. Choose another.")
    founded, link = await database.found(new.name, arrivals.found_another_workspace)
    # It goes in the founder's own log, since nothing of theirs is known in the new workspace.
    await database.write(
        caller.secret.workspace_id,
        lambda tx: audit(tx, admin.member_id, Audited.WORKSPACE_CREATED, founded),
    )
    return link


@router.post("/members/{member_id}/password-reset", tags=["members"])
async def create_password_reset(
    caller: Person, member_id: str, reset: PasswordReset | None = None
) -> Link:
    return await caller.write(resets.create_password_reset, member_id, reset or PasswordReset())


@router.post("/members/{member_id}/deactivate", tags=["members"])
async def deactivate_member(caller: Person, member_id: str, _: Empty | None = None) -> Member:
    return await caller.write(narrowing(departures.deactivate_member), member_id)


@router.post("/members/{member_id}/reactivate", tags=["members"])
async def reactivate_member(caller: Person, member_id: str, _: Empty | None = None) -> Member:
    return await caller.write(departures.reactivate_member, member_id)


@router.post("/conversations/{conversation_id}/members", tags=["conversations"])
async def add_member(caller: Person, conversation_id: str, new: NewMembership) -> Member:
    return await caller.write(arrivals.add_member, conversation_id, new.member_id)


@router.delete(
    "/conversations/{conversation_id}/members/{member_id}", status_code=204, tags=["conversations"]
)
async def remove_member(caller: Person, conversation_id: str, member_id: str) -> None:
    await caller.write(narrowing(departures.remove_member), conversation_id, member_id)


@router.patch("/conversations/{conversation_id}", tags=["conversations"])
async def change_channel(
    caller: Person, conversation_id: str, change: ChannelChange
) -> Conversation:
    return await caller.write(narrowing(create.change_channel), conversation_id, change)


@router.patch("/agents/{agent_id}", tags=["agents"])
async def change_agent(caller: Person, agent_id: str, change: AgentChange) -> Agent:
    return await caller.write(narrowing(agents.change_agent), agent_id, change)


@router.delete(
    "/conversations/{conversation_id}/collaborators/{member_id}", status_code=204, tags=["sharing"]
)
async def unshare(caller: Person, conversation_id: str, member_id: str) -> None:
    await caller.write(narrowing(grants.unshare), conversation_id, member_id)


@router.delete("/grants/{grant_id}", status_code=204, tags=["sharing"])
async def end_grant(caller: Person, grant_id: str) -> None:
    await caller.write(narrowing(grants.end_grant), grant_id)


@router.post("/runs/{run_id}/cancel", tags=["runs"])
async def cancel_run(caller: Person, run_id: str, _: Empty | None = None) -> Run:
    return await caller.write(endings.cancel_run, run_id)


@router.post("/runs/{run_id}/steer", tags=["runs"])
async def steer_run(caller: Person, run_id: str, _: Empty | None = None) -> Run:
    return await caller.write(steering.steer_run, run_id)


@router.post("/runs/{run_id}/continue", tags=["runs"])
async def continue_run(caller: Person, run_id: str, on: Continuation) -> Run:
    return await caller.write(agents.continue_run, run_id, on)


@router.post("/projects/{project_id}/digests", tags=["memory"])
async def start_digest(caller: Person, project_id: str, new: NewDigest | None = None) -> Run:
    return await caller.write(digests.start_digest, project_id, Digest((new or NewDigest()).kind))
