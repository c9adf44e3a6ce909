"""Reading an owner's sessions. Those of guests and of jobs are in nobody's list."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, Select, select

from ally.protocol.runs import RunState
from ally.protocol.sessions import Session, SessionFilter, Sessions, SessionState
from ally.server.agents.queries import access_own_agent
from ally.server.chat.conversations.access import readable
from ally.server.chat.conversations.tables import conversations
from ally.server.core.errors import NotFound
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.tables import members
from ally.server.runs.sessions.summary import last_results
from ally.server.runs.sessions.tables import SessionRecord, sessions
from ally.server.runs.tables import EXECUTING, runs

RESULT_CHARACTERS = 200


def access_session(tx: Transaction, actor: Actor, session_id: str) -> SessionRecord:
    return _access(tx, actor, sessions.c.id == session_id)


def get_numbered(tx: Transaction, actor: Actor, agent_id: str, number: int) -> Session:
    own = sessions.c.agent_id == access_own_agent(tx, actor, agent_id).id
    return show_sessions(tx, [_access(tx, actor, own, sessions.c.number == number)])[0]


def get_session(tx: Transaction, actor: Actor, session_id: str) -> Session:
    return show_sessions(tx, [access_session(tx, actor, session_id)])[0]


def list_sessions(tx: Transaction, actor: Actor, agent_id: str, asked: SessionFilter) -> Sessions:
    """List an agent's sessions for its owner, the last used first."""
    agent, size = access_own_agent(tx, actor, agent_id), page_size(tx, asked.limit)
    which = [sessions.c.agent_id == agent.id, sessions.c.archived == asked.archived]
    if asked.before:
        last = access_session(tx, actor, asked.before)
        tied = (sessions.c.used_at == last.used_at) & (sessions.c.number < last.number)
        which.append((sessions.c.used_at < last.used_at) | tied)
    if asked.number:
        which = [sessions.c.agent_id == agent.id, sessions.c.number == asked.number]
    query = _select_own(tx, actor).where(*which).limit(size + 1)
    newest = query.order_by(sessions.c.used_at.desc(), sessions.c.number.desc())
    page, has_more = split_page(tx.all(SessionRecord, newest), size)
    return Sessions(items=show_sessions(tx, page), has_more=has_more)


def show_sessions(tx: Transaction, found: Sequence[SessionRecord]) -> list[Session]:
    ids = [session.id for session in found]
    results = last_results(tx, ids, RESULT_CHARACTERS)
    live = select(runs.c.session_id, runs.c.state).where(runs.c.state.in_(EXECUTING))
    states = dict(tx.rows(live.where(runs.c.session_id.in_(ids))))
    placed = conversations.c.id.in_([session.conversation_id for session in found])
    top_levels = dict(tx.rows(select(conversations.c.id, conversations.c.home_id).where(placed)))
    return [
        Session.model_validate(
            vars(each)
            | {
                "home_id": top_levels.get(each.conversation_id),
                "last_result": results.get(each.id, ""),
                "begun": each.engine_session_id is not None,
                "state": _STATES[states.get(each.id)],
            }
        )
        for each in found
    ]


_STATES = {
    None: SessionState.IDLE,
    RunState.RUNNING: SessionState.RUNNING,
    RunState.WAITING_FOR_APPROVAL: SessionState.WAITING,
}


def _access(tx: Transaction, actor: Actor, *which: ColumnElement[bool]) -> SessionRecord:
    session = tx.find(SessionRecord, _select_own(tx, actor).where(*which))
    if session is None:
        raise NotFound("session")
    return session


def _select_own(tx: Transaction, actor: Actor) -> Select[*tuple[object, ...]]:
    """Select the sessions of the actor's agents.

    An owner who has left a private channel has left its sessions too.
    """
    own_agents = select(members.c.id).where(members.c.owner_id == actor.member_id)
    return (
        select(sessions)
        .outerjoin(conversations, conversations.c.id == sessions.c.conversation_id)
        .where(sessions.c.agent_id.in_(own_agents), sessions.c.number.is_not(None))
        .where(sessions.c.conversation_id.is_(None) | readable(tx, actor))
    )


def engine_sessions_of(owner_id: str) -> Select[tuple[str]]:
    """The engines' ids for the sessions of a person's agents, whichever machine each is on now."""
    own = select(members.c.id).filter_by(owner_id=owner_id)
    return select(sessions.c.engine_session_id).where(sessions.c.agent_id.in_(own))
