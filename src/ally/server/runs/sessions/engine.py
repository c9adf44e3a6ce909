"""The verbs on sessions that need the engine: each checks, sends an errand, and then records."""

from typing import Any

from ally.protocol.base import Problem
from ally.protocol.errands.engines import ChangeSession, ForkSession, FoundSessions, ListSessions
from ally.protocol.machines import Engine
from ally.protocol.sessions import (
    Handover,
    Origin,
    Placement,
    Session,
    SessionChange,
    SessionFilter,
    Sessions,
)
from ally.protocol.workdirs import Selector
from ally.server.agents.errands.send import run_errand
from ally.server.agents.machines.projects import access_project, machine_of_project, project_folder
from ally.server.agents.queries import access_agent, access_own_agent
from ally.server.agents.tables import AgentRecord
from ally.server.core.clashes import check_expected
from ally.server.core.errors import Conflict
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, Lineage
from ally.server.people.callers import Caller
from ally.server.runs.sessions import choose, queries
from ally.server.runs.sessions.current import add_session
from ally.server.runs.sessions.tables import SessionRecord, sessions, title_from


async def list_sessions(caller: Caller, agent_id: str, asked: SessionFilter) -> Sessions:
    """List an agent's sessions, after asking its machine for those begun in a terminal.

    If the machine cannot be asked, only its newest terminal sessions are missing.
    """
    problem = None
    if asked.terminal and not (asked.archived or asked.before):
        machine_id, request = await caller.read(_listing, agent_id)
        try:
            found = await run_errand(caller, machine_id, request)
            await caller.write(_take_in, agent_id, request.engine, found)
        except Conflict as refused:
            problem = Problem(code=refused.code, message=refused.message)
    page = await caller.read(queries.list_sessions, agent_id, asked)
    return page.model_copy(update={"terminal_problem": problem})


async def fork_session(caller: Caller, session_id: str, placement: Placement) -> Session:
    def check(tx: Transaction, actor: Actor) -> Handover:
        choose.check_placement(tx, actor, queries.access_session(tx, actor, session_id), placement)
        return hand_over(tx, actor, session_id)

    source = await caller.write(check)
    forked = await run_errand(caller, source.machine_id, ForkSession(**errand_fields(source)))
    return await caller.write(choose.add_fork, session_id, placement, forked.engine_session_id)


async def change_session(caller: Caller, session_id: str, change: SessionChange) -> Session:
    def check(tx: Transaction, actor: Actor) -> Handover | None:
        session = queries.access_session(tx, actor, session_id)
        check_expected(change, queries.show_sessions(tx, [session])[0])
        if change.archived:
            choose.check_not_in_use(tx, session)
        return locate(tx, session)

    told = change.model_dump(exclude_none=True, exclude={"mode", "expected"})
    if (source := await caller.read(check)) and told:
        await run_errand(caller, source.machine_id, ChangeSession(**errand_fields(source), **told))
    return await caller.write(choose.change_session, session_id, change)


def hand_over(tx: Transaction, actor: Actor, session_id: str) -> Handover:
    session = queries.access_session(tx, actor, session_id)
    choose.check_idle(tx, session)
    if found := locate(tx, session):
        return found
    raise Conflict("session_empty", "That session has not begun. Ask the agent something first.")


def locate(tx: Transaction, session: SessionRecord) -> Handover | None:
    """Where the engine keeps a session, if it has it yet."""
    if session.engine_session_id is None:
        return None
    agent = access_agent(tx, session.agent_id)
    workdir = session.workdir or _folder(tx, agent)
    machine = machine_of_project(tx, workdir.project_id)  # The agent may have moved since.
    return Handover(
        machine_id=machine.id,
        machine_name=machine.name,
        engine=session.engine,
        workdir=workdir,
        engine_session_id=session.engine_session_id,
    )


def errand_fields(located: Handover) -> dict[str, Any]:
    """The fields by which an errand names a session."""
    return located.model_dump(include={"engine", "workdir", "engine_session_id"})


def _folder(tx: Transaction, agent: AgentRecord) -> Selector:
    return project_folder(access_project(tx, agent.machine_id, agent.project_id))


def _listing(tx: Transaction, actor: Actor, agent_id: str) -> tuple[str, ListSessions]:
    agent = access_own_agent(tx, actor, agent_id)
    return agent.machine_id, ListSessions(engine=agent.engine, workdir=_folder(tx, agent))


def _take_in(
    tx: Transaction, actor: Actor, agent_id: str, engine: Engine, found: FoundSessions
) -> None:
    """Add the terminal sessions that a machine has listed.

    One that Ally knows already may be a guest's, or another agent's, and so stays out.
    """
    agent = access_own_agent(tx, actor, agent_id)
    own = queries.engine_sessions_of(actor.member_id)
    listed = {each.engine_session_id: each for each in reversed(found.items)}
    known = set(tx.scalars(own.where(sessions.c.engine_session_id.in_(listed))))
    for each in (each for key, each in listed.items() if key not in known):
        session = add_session(
            tx,
            agent,
            None,
            Lineage(actor.member_id),
            Origin.TERMINAL,
            engine=engine,
            workdir=_folder(tx, agent),
            engine_session_id=each.engine_session_id,
            title=title_from(each.title),
            used_at=min(each.used_at or tx.now, tx.now),
        )
        choose.announce_session(tx, actor, "session.created", session)
