"""Reading a run's subagents. The owner's pages ask the engine; others get what the run reported."""

from sqlalchemy import select

from ally.protocol.base import Problem
from ally.protocol.errands.engines import FoundSubagents, ListSubagents, ReadSubagent, StreamPage
from ally.protocol.runs import Step, StepKind
from ally.protocol.sessions import Handover
from ally.protocol.subagents import (
    Integrity,
    Subagent,
    SubagentPage,
    SubagentState,
    SubagentTree,
)
from ally.server.agents.errands.send import run_errand
from ally.server.agents.queries import access_agent
from ally.server.core.errors import Conflict, NotFound
from ally.server.core.paging import page_size
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.runs.queries import access_run
from ally.server.runs.sessions.current import load_session
from ally.server.runs.sessions.engine import errand_fields, locate
from ally.server.runs.subagents.record import record_listed
from ally.server.runs.subagents.tables import SubagentRecord, subagents
from ally.server.runs.subagents.tree import HistoryCursor, arrange
from ally.server.runs.transcript import is_open, maintainers_reading, steps_for

_NOT_ASKED = StreamPage(integrity=Integrity.UNKNOWN)
_NOT_READ = StreamPage(integrity=Integrity.FAILED)


async def read_tree(
    caller: Caller, run_id: str, *, cursor: str | None, limit: int | None, history: bool
) -> SubagentTree:
    reading, problem = HistoryCursor.parse(cursor), None
    source, size = await caller.read(lambda tx, by: (_source(tx, by, run_id), page_size(tx, limit)))
    pages = (_NOT_ASKED, _NOT_ASKED)
    if source and history:
        streams = {"current": reading.current.cursor, "archived": reading.archived.cursor}
        request = ListSubagents(**errand_fields(source), **streams, limit=size)
        try:
            found = await run_errand(caller, source.machine_id, request)
        except Conflict as refused:
            problem = Problem(code=refused.code, message=refused.message)
            pages = pages if refused.code == "engine_unsupported" else (_NOT_READ, _NOT_READ)
        else:
            await caller.write(_keep, run_id, found)
            pages = (found.current, found.archived)
            if detail := found.current.detail or found.archived.detail:
                problem = Problem(code="history_unread", message=detail)
    reading = reading.after(*pages)
    return SubagentTree(
        items=await caller.read(_known, run_id),
        has_more=reading.cursor is not None,
        cursor=reading.cursor,
        integrity=reading.integrity,
        problem=problem,
    )


async def read_subagent(caller: Caller, run_id: str, subagent_id: str) -> SubagentPage:
    """Read one subagent's steps and result.

    One that worked outside Ally's runs has its steps only in the engine.
    """
    subagent, steps, engine_id, source = await caller.read(_kept, run_id, subagent_id)
    problem = None
    if source and not steps:
        request = ReadSubagent(engine=source.engine, workdir=source.workdir, engine_id=engine_id)
        try:
            steps = (await run_errand(caller, source.machine_id, request)).steps
        except Conflict as refused:
            problem = Problem(code=refused.code, message=refused.message)
    said = [step.output for step in steps if step.kind is StepKind.MESSAGE]
    result = said[-1] if said and subagent.state is SubagentState.COMPLETE else ""
    return SubagentPage(subagent=subagent, steps=steps, result=result, problem=problem)


def _source(tx: Transaction, actor: Actor, run_id: str) -> Handover | None:
    run = access_run(tx, actor, run_id)
    if run.session_id is None or access_agent(tx, run.agent_id).owner_id != actor.member_id:
        return None
    return locate(tx, load_session(tx, run.session_id))


def _keep(tx: Transaction, actor: Actor, run_id: str, found: FoundSubagents) -> None:
    session = load_session(tx, access_run(tx, actor, run_id).session_id or "")
    others = (each for each in found.items if each.engine_id != session.engine_session_id)
    record_listed(tx, session.id, others)


def _known(tx: Transaction, actor: Actor, run_id: str) -> list[Subagent]:
    run = access_run(tx, actor, run_id)
    agent = access_agent(tx, run.agent_id)
    owned = agent.owner_id == actor.member_id
    shown = owned or is_open(agent, run) or actor.member_id in maintainers_reading(agent, run)
    if run.session_id is None or not shown:
        return []
    query = select(subagents).filter_by(session_id=run.session_id).order_by(subagents.c.id)
    found = [each for each in tx.all(SubagentRecord, query) if owned or run.id in each.run_ids]
    return arrange(found, load_session(tx, run.session_id).engine_session_id, run.id)


def _kept(
    tx: Transaction, actor: Actor, run_id: str, subagent_id: str
) -> tuple[Subagent, list[Step], str, Handover | None]:
    for subagent in _known(tx, actor, run_id):
        if subagent.id == subagent_id:
            steps = steps_for(tx, actor, access_run(tx, actor, run_id), subagent.id)
            engine_id = tx.scalar(select(subagents.c.engine_id).filter_by(id=subagent.id))
            return subagent, steps, engine_id, _source(tx, actor, run_id)
    raise NotFound("subagent")
