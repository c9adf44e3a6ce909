"""The requests that wait for a session. Each goes to the one that was current when it was made."""

from dataclasses import replace

from sqlalchemy import ColumnElement, and_, select

from ally.server.agents.tables import AgentRecord
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Lineage
from ally.server.runs.queries import runs_where
from ally.server.runs.sessions.current import current_for
from ally.server.runs.sessions.tables import SessionRecord
from ally.server.runs.states import change_run
from ally.server.runs.tables import LIVE, runs
from ally.server.runs.workdirs import workdir_for


def bind_requests(
    tx: Transaction, agent: AgentRecord, conversation_id: str, lineage: Lineage
) -> None:
    """Give each waiting run its session now, because another is about to become current."""
    for run in runs_where(tx, _unbound(agent.id, conversation_id, lineage)):
        session = current_for(tx, agent, replace(run, workdir=workdir_for(tx, agent, run)))
        change_run(tx, run, session_id=session.id)


def has_requests(tx: Transaction, session: SessionRecord) -> bool:
    """Whether any run is at work in it, or waits to be."""
    own = and_(runs.c.session_id == session.id, runs.c.state.in_(LIVE))
    if session.current:
        own |= _unbound(session.agent_id, session.conversation_id, session.lineage)
    return tx.exists(select(runs.c.id).where(own))


def _unbound(agent_id: str, conversation_id: str | None, lineage: Lineage) -> ColumnElement[bool]:
    return and_(
        runs.c.agent_id == agent_id,
        runs.c.state.in_(LIVE),
        runs.c.conversation_id == conversation_id,
        runs.c.lineage == lineage,
        runs.c.job.is_(None),
        runs.c.session_id.is_(None),
    )
