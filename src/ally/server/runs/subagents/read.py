"""Reading a run's subagents. The owner's pages ask the engine; others get what the run reported."""

from dataclasses import dataclass

from sqlalchemy import select

from ally.protocol.base import Problem
from ally.protocol.errands.engines import FoundSubagents, ListSubagents, ReadSubagent, StreamPage
from ally.protocol.runs import StepKind, Transcript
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
from ally.server.runs.transcript import (
    StepRange,
    is_open,
    maintainers_reading,
    page_of,
    read_steps,
    visible_steps,
)

_NOT_ASKED = StreamPage(integrity=Integrity.UNKNOWN)
_NOT_READ = StreamPage(integrity=Integrity.FAILED)


@dataclass(frozen=True)
class _InEngine:
    """How to ask for the steps of a subagent that has none stored."""

    subagent: Subagent
    machine_id: str
    request: ReadSubagent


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


async def read_subagent(
    caller: Caller, run_id: str, subagent_id: str, wanted: StepRange
) -> SubagentPage:
    """Read one subagent's steps and result.

    One that worked outside Ally's runs has its steps only in the engine. Each reading starts
    that, so they come at once, whatever the limit. The daemon bounds their size.
    """
    kept = await caller.read(_kept, run_id, subagent_id, wanted)
    if isinstance(kept, SubagentPage):
        return kept
    try:
        steps, problem = (await run_errand(caller, kept.machine_id, kept.request)).steps, None
    except Conflict as refused:
        steps, problem = [], Problem(code=refused.code, message=refused.message)
    offset = 0 if problem else wanted.start(step.key for step in steps)
    page = page_of(steps[offset:], offset, len(steps))
    said = [step.output for step in steps if step.kind is StepKind.MESSAGE]
    return _show(kept.subagent, page, said[-1] if said else "", problem)


def _show(
    subagent: Subagent, page: Transcript, last_message: str, problem: Problem | None = None
) -> SubagentPage:
    return SubagentPage(
        subagent=subagent,
        steps=page.items,
        has_more=page.has_more,
        offset=page.offset,
        total=page.total,
        result=last_message if subagent.state is SubagentState.COMPLETE else "",
        problem=problem,
    )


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
    tx: Transaction, actor: Actor, run_id: str, subagent_id: str, wanted: StepRange
) -> SubagentPage | _InEngine:
    subagent = next((each for each in _known(tx, actor, run_id) if each.id == subagent_id), None)
    if subagent is None:
        raise NotFound("subagent")
    run = access_run(tx, actor, run_id)
    stored, _ = visible_steps(tx, actor, run, subagent.id)
    if stored.is_empty() and (source := _source(tx, actor, run_id)):
        engine_id = tx.scalar(select(subagents.c.engine_id).filter_by(id=subagent.id))
        request = ReadSubagent(engine=source.engine, workdir=source.workdir, engine_id=engine_id)
        return _InEngine(subagent, source.machine_id, request)
    return _show(subagent, read_steps(tx, actor, run, subagent.id, wanted), stored.last_message())
