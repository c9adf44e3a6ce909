"""A run and its project's memory: what it may be given, and what the archive is told."""

from typing import Any

from sqlalchemy import select

from ally.protocol.agents import MemoryReach
from ally.protocol.link.orders import ArchiveContext
from ally.protocol.messages import OutsideSource
from ally.protocol.runs import Purpose
from ally.protocol.sessions import Origin
from ally.protocol.workdirs import Provider
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.addresses import name_target
from ally.server.core.transaction import Transaction
from ally.server.dispatch.prompt import Prompt
from ally.server.people.queries import access_member
from ally.server.runs.attempts import actor_for_run
from ally.server.runs.memory.readers import readable_homes, shared_homes
from ally.server.runs.sessions.tables import SessionRecord, sessions
from ally.server.runs.tables import RunRecord
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.queries import branches_where
from ally.server.tasks.branches.tables import branches
from ally.server.tasks.pulls.queries import find_pull, forge_of, pushes_fixes


def is_given_memory(tx: Transaction, agent: AgentRecord, run: RunRecord) -> bool:
    """Whether a run gets its project's memory.

    A review does not, so that it is independent, nor does a run that can write on a forge.
    """
    if run.lineage.comes_from(OutsideSource.FORGE):
        return False
    if run.purpose in (Purpose.REVIEW, Purpose.DIGEST) or (run.guest and not run.trusted):
        return False
    scope = actor_for_run(tx, agent, run).run_scope
    return agent.memory_reach is MemoryReach.EVERYWHERE or bool(scope and scope.in_owners_dm)


def memory_readers(
    tx: Transaction, agent: AgentRecord, run: RunRecord, session: SessionRecord
) -> dict[str, Any]:
    """The fields of `Start` by which the daemon keeps memory to those who may read it."""
    if run.purpose is Purpose.DIGEST:
        owner = access_member(tx, agent.owner_id)
        return {"shared_homes": shared_homes(tx, owner.id), "owner": owner.handle}
    homes = memory_readable_in(tx, agent, run)
    return {"readable_homes": homes, "forked_from": _sources_of(tx, session)}


def memory_readable_in(tx: Transaction, agent: AgentRecord, run: RunRecord) -> list[str] | None:
    """The channels and DMs whose memory a run may be told. None if it may be told all."""
    scope = actor_for_run(tx, agent, run).run_scope
    assert scope, "an agent acts for a run"
    return [] if _is_published_unseen(tx, run) else readable_homes(tx, scope)


def _is_published_unseen(tx: Transaction, run: RunRecord) -> bool:
    """Whether a run's commits, or its note on them, may go to a forge with nobody asked."""
    if run.provider is not Provider.WORKTREE or not (run.workdir and run.workdir.key):
        return False
    for branch in branches_where(tx, branches.c.task_id == load_task(tx, run.workdir.key).root_id):
        pull, forge = find_pull(tx, branch.id), forge_of(tx, branch.project_id)
        if forge.policy.open_pull_requests or (pull and pushes_fixes(pull, forge)):
            return True
    return False


def archive_context_for(
    tx: Transaction, agent: AgentRecord, run: RunRecord, session: SessionRecord, prompt: Prompt
) -> ArchiveContext:
    conversation = load_conversation(tx, run.conversation_id)
    return ArchiveContext(
        agent=agent.handle,
        owner=access_member(tx, agent.owner_id).handle,
        originator=access_member(tx, run.originator_id).handle,
        guest=run.guest,
        conversation_id=conversation.id,
        home_id=conversation.home_id,
        place=name_target(tx, actor_for_run(tx, agent, run), conversation),
        session_id=session.id,
        session_origin=session.origin,
        schedule=run.trigger.title if run.trigger else None,
        said=prompt.said,
    )


def _sources_of(tx: Transaction, session: SessionRecord) -> list[str]:
    """List the engine sessions here that a fork may be a copy of.

    A fork starts at its source's position, and a position only rises.
    """
    if session.origin is not Origin.FORK:
        return []
    here = {"agent_id": session.agent_id, "conversation_id": session.conversation_id}
    return tx.scalars(
        select(sessions.c.engine_session_id)
        .filter_by(**here)
        .where(
            sessions.c.engine_session_id != session.engine_session_id,
            sessions.c.number < session.number,
            sessions.c.position >= session.position,
        )
    )
