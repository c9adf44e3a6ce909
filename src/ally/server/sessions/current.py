"""The session that a run goes on in: its owner's or its guest's current one, or its job's own."""

from dataclasses import replace
from typing import Any

from sqlalchemy import func, select

from ally.protocol.sessions import Origin
from ally.server.agents.tables import AgentRecord
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.members.actors import Lineage
from ally.server.runs.notices import ENGINE_CHANGED, WORKDIR_CHANGED, post_run_notice
from ally.server.runs.tables import RunRecord
from ally.server.sessions.summary import summarise_session
from ally.server.sessions.tables import SessionRecord, sessions
from ally.server.workdirs.selectors import choose_workdir


def session_for(tx: Transaction, agent: AgentRecord, run: RunRecord) -> SessionRecord:
    """An agent that has been made private does not go on in a session that read everyone."""
    place = (agent, run.conversation_id, run.lineage)
    task_id = None if run.workdir == choose_workdir(tx, *place) else run.task_id
    session = _of_job(tx, run) if run.job else find_current(tx, *place, task_id)
    if session is None or session.public > run.terms.public:
        own = find_current(tx, *place) if task_id else session
        floor = own.floor if own else 0  # What `/new` has hidden stays so.
        origin, mode = Origin.JOB if run.job else Origin.CHAT, session.mode if session else None
        session = add_session(tx, *place, origin, task_id, floor=floor, cursor=floor, mode=mode)
    elif session.engine is not agent.engine or session.workdir not in (None, run.workdir):
        if session.engine_session_id:
            why = WORKDIR_CHANGED if session.engine is agent.engine else ENGINE_CHANGED
            post_run_notice(tx, run, why)
        session = replace_session(tx, agent, session)
    return tx.change(
        sessions, session, public=run.terms.public, used_at=tx.now, workdir=run.workdir
    )


def find_current(
    tx: Transaction,
    agent: AgentRecord,
    conversation_id: str | None,
    lineage: Lineage,
    task_id: str | None = None,
) -> SessionRecord | None:
    place = {"agent_id": agent.id, "conversation_id": conversation_id, "lineage": lineage}
    return tx.lookup(SessionRecord, sessions, **place, task_id=task_id, current=True)


def add_session(
    tx: Transaction,
    agent: AgentRecord,
    conversation_id: str | None,
    lineage: Lineage,
    origin: Origin,
    task_id: str | None = None,
    **details: Any,
) -> SessionRecord:
    """In a conversation it becomes the current one, unless it is a job's."""
    current = conversation_id is not None and origin is not Origin.JOB
    if current and (earlier := find_current(tx, agent, conversation_id, lineage, task_id)):
        tx.change(sessions, earlier, current=False)
    if not (origin is Origin.JOB or task_id or lineage.is_guest_of(agent.owner_id)):
        highest = tx.scalar(select(func.max(sessions.c.number)).filter_by(agent_id=agent.id))
        details["number"] = (highest or 0) + 1
    place = (agent.id, conversation_id, lineage)
    session = SessionRecord(new_id("ses"), *place, agent.engine, tx.now, tx.now, origin)
    return tx.add(sessions, replace(session, current=current, task_id=task_id, **details))


def replace_session(tx: Transaction, agent: AgentRecord, lost: SessionRecord) -> SessionRecord:
    """For one that cannot be resumed. The next prompt recaps what it had seen."""
    if lost.origin is Origin.JOB or lost.engine_session_id is None:
        return tx.change(sessions, lost, engine=agent.engine, engine_session_id=None)
    if not lost.current:  # Its owner has chosen another since its attempt began.
        return lost
    kept = {name: getattr(lost, name) for name in ("title", "mode", "floor", "public", "task_id")}
    kept |= {"summary": summarise_session(tx, lost), "cursor": lost.floor}
    return add_session(tx, agent, lost.conversation_id, lost.lineage, Origin.SUMMARY, **kept)


def load_session(tx: Transaction, session_id: str) -> SessionRecord:
    return tx.load(SessionRecord, sessions, session_id)


def attach_engine_session(tx: Transaction, session_id: str, engine_session_id: str) -> None:
    session = load_session(tx, session_id)
    if session.origin is Origin.JOB and session.engine_session_id not in (None, engine_session_id):
        # A job may take several. Each is kept, or it would pass for one begun in the terminal.
        tx.add(sessions, replace(session, id=new_id("ses")))
    tx.change(sessions, session, engine_session_id=engine_session_id, summary=None)


def advance_session(tx: Transaction, session_id: str, seq: int, position: int) -> None:
    session = load_session(tx, session_id)
    cursor = max(session.cursor, seq)
    tx.change(sessions, session, cursor=cursor, position=position, used_at=tx.now)


def _of_job(tx: Transaction, run: RunRecord) -> SessionRecord | None:
    return load_session(tx, run.session_id) if run.session_id else None
