"""The session that a run goes on in: its owner's or its guest's current one, or its job's own."""

from dataclasses import replace
from typing import Unpack

from sqlalchemy import func, select

from ally.protocol.sessions import Origin
from ally.server.agents.tables import AgentRecord
from ally.server.core.ids import derived_id, new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Lineage
from ally.server.runs.notices import ENGINE_CHANGED, WORKDIR_CHANGED, post_run_notice
from ally.server.runs.sessions.history import copy_gaps, open_gap
from ally.server.runs.sessions.summary import summarise_session
from ally.server.runs.sessions.tables import SessionFields, SessionRecord, sessions
from ally.server.runs.tables import RunRecord
from ally.server.runs.workdirs import choose_workdir


def session_for(tx: Transaction, agent: AgentRecord, run: RunRecord) -> SessionRecord:
    """Return the session for a run's next attempt, replacing it first if it cannot go on.

    An agent that has been made private does not go on in a session that read everyone.
    """
    session = _bound_to(tx, agent, run) or current_for(tx, agent, run)
    if session.public > run.terms.public:
        session = _begin(tx, agent, run, session.task_id, instead_of=session)
    elif not _fits(session, agent, run):
        if session.engine_session_id:
            why = WORKDIR_CHANGED if session.engine is agent.engine else ENGINE_CHANGED
            post_run_notice(tx, run, why)
        session = replace_session(tx, agent, session)
    return tx.change(
        sessions, session, public=run.terms.public, used_at=tx.now, workdir=run.workdir
    )


def current_for(tx: Transaction, agent: AgentRecord, run: RunRecord) -> SessionRecord:
    """The current session for the run's place and workdir. It is added if there is none."""
    task_id = _task_with_own_workdir(tx, agent, run)
    found = None if run.job else find_current(tx, agent, run.conversation_id, run.lineage, task_id)
    return found or _begin(tx, agent, run, task_id)


def foresee_session_id(tx: Transaction, agent: AgentRecord, run: RunRecord) -> str | None:
    """The id of the session that a new run would go on in or begin, where that can be known."""
    place = agent, run.conversation_id, run.lineage, _task_with_own_workdir(tx, agent, run)
    if (session := find_current(tx, *place)) is None:
        return _unused_first_id(tx, *place)
    return session.id if _fits(session, agent, run) and session.public <= run.terms.public else None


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
    **details: Unpack[SessionFields],
) -> SessionRecord:
    """Add a session. In a conversation it becomes the current one, unless it is a job's."""
    current = conversation_id is not None and origin is not Origin.JOB
    if current and (earlier := find_current(tx, agent, conversation_id, lineage, task_id)):
        tx.change(sessions, earlier, current=False)
    number = None
    if not (origin is Origin.JOB or task_id or lineage.is_guest_of(agent.owner_id)):
        highest = tx.scalar(select(func.max(sessions.c.number)).filter_by(agent_id=agent.id))
        number = (highest or 0) + 1
    place = (agent.id, conversation_id, lineage)
    session_id = current and _unused_first_id(tx, agent, conversation_id or "", lineage, task_id)
    session = SessionRecord(
        session_id or new_id("ses"), *place, agent.engine, tx.now, tx.now, origin
    )
    return tx.add(
        sessions, replace(session, current=current, task_id=task_id, number=number, **details)
    )


def replace_session(tx: Transaction, agent: AgentRecord, lost: SessionRecord) -> SessionRecord:
    """Replace a session that cannot be resumed. The next prompt recaps what it had seen."""
    if lost.origin is Origin.JOB or lost.engine_session_id is None:
        return tx.change(sessions, lost, engine=agent.engine, engine_session_id=None)
    if not lost.current:  # Its owner has chosen another since its attempt began.
        return lost
    session = add_session(
        tx,
        agent,
        lost.conversation_id,
        lost.lineage,
        Origin.SUMMARY,
        lost.task_id,
        title=lost.title,
        title_message_id=lost.title_message_id,
        mode=lost.mode,
        public=lost.public,
        private=lost.private,
        floor=lost.floor,
        cursor=lost.floor,
        summary=summarise_session(tx, lost),
    )
    copy_gaps(tx, lost.id, session.id)
    open_gap(tx, lost.id, lost.cursor)
    return session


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


def _unused_first_id(
    tx: Transaction, agent: AgentRecord, conversation_id: str, lineage: Lineage, task_id: str | None
) -> str | None:
    """The id of the first session in a place, unless that has begun.

    It is known ahead, so that an engine can be warmed for it with nothing written.
    """
    first = derived_id("ses", conversation_id, agent.id, repr(lineage), task_id or "")
    return None if tx.exists(select(sessions.c.id).filter_by(id=first)) else first


def _bound_to(tx: Transaction, agent: AgentRecord, run: RunRecord) -> SessionRecord | None:
    """Return the session that a run is already tied to, if that can still take it."""
    session = load_session(tx, run.session_id) if run.session_id else None
    if session is None or run.job:
        return session
    is_here = session.conversation_id == run.conversation_id and not session.archived
    if session.workdir is None:
        fits = session.task_id == _task_with_own_workdir(tx, agent, run)
    else:
        fits = _fits(session, agent, run)
    return session if is_here and fits and session.public <= run.terms.public else None


def _task_with_own_workdir(tx: Transaction, agent: AgentRecord, run: RunRecord) -> str | None:
    """The run's active task, if that has a workdir other than the conversation's own."""
    own = choose_workdir(tx, agent, run.conversation_id, run.lineage)
    return None if run.workdir == own else run.task_id


def _fits(session: SessionRecord, agent: AgentRecord, run: RunRecord) -> bool:
    return session.engine is agent.engine and session.workdir in (None, run.workdir)


def _begin(
    tx: Transaction,
    agent: AgentRecord,
    run: RunRecord,
    task_id: str | None,
    instead_of: SessionRecord | None = None,
) -> SessionRecord:
    """Add a session with the history of the conversation's current one, and no more than that."""
    place = (agent, run.conversation_id, run.lineage)
    own = find_current(tx, *place) if task_id else instead_of
    floor, mode = own.floor if own else 0, instead_of.mode if instead_of else None
    origin = Origin.JOB if run.job else Origin.CHAT
    session = add_session(tx, *place, origin, task_id, floor=floor, cursor=floor, mode=mode)
    if own:
        copy_gaps(tx, own.id, session.id)
    if instead_of:
        open_gap(tx, instead_of.id, instead_of.cursor)
    return session
