"""Keeping what a running engine reports of its subagents, and what its history shows."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import select

from ally.protocol.errands.engines import FoundSubagent
from ally.protocol.subagents import SubagentState
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.runs.subagents.tables import AT_WORK, SubagentRecord, subagents
from ally.server.runs.tables import AttemptRecord

NAME_CHARACTERS = 200


def record_seen(tx: Transaction, attempt: AttemptRecord, found: FoundSubagent) -> SubagentRecord:
    known = _known(tx, attempt.session_id, found)
    run_ids = tuple(dict.fromkeys((*known.run_ids, attempt.run_id)))
    return _merge(tx, known, found, state=found.state, updated_at=tx.now, run_ids=run_ids)


def subagent_at_work(tx: Transaction, attempt: AttemptRecord, engine_id: str) -> SubagentRecord:
    """Find or add the subagent that took a step.

    One that was never announced is kept with no place in the tree.
    """
    known = _find(tx, attempt.session_id, engine_id)
    if known and attempt.run_id in known.run_ids:
        return tx.change(subagents, known, updated_at=tx.now)
    running = SubagentState.RUNNING
    found = FoundSubagent(engine_id=engine_id, parent_engine_id=None, name="", state=running)
    return record_seen(tx, attempt, found)


def record_listed(tx: Transaction, session_id: str, listed: Iterable[FoundSubagent]) -> None:
    """Store the subagents that the engine's history lists.

    A state that came from a running attempt stands, since only that process knew it.
    """
    for found in listed:
        known = _known(tx, session_id, found)
        state = (
            known.state if known.run_ids and known.state is not SubagentState.IDLE else found.state
        )
        updated_at = max(known.updated_at, min(found.updated_at or known.updated_at, tx.now))
        _merge(tx, known, found, state=state, updated_at=updated_at)


def end_subagents(tx: Transaction, attempt: AttemptRecord) -> None:
    """Mark an ended attempt's running subagents as failed."""
    at_work = (subagents.c.session_id == attempt.session_id, subagents.c.state.in_(AT_WORK))
    tx.execute(subagents.update().where(*at_work), state=SubagentState.FAILED)


def _merge(
    tx: Transaction,
    known: SubagentRecord,
    found: FoundSubagent,
    *,
    state: SubagentState,
    updated_at: datetime,
    run_ids: tuple[str, ...] = (),
) -> SubagentRecord:
    return tx.change(
        subagents,
        known,
        parent_engine_id=found.parent_engine_id or known.parent_engine_id,
        name=found.name[:NAME_CHARACTERS] or known.name,
        archived=found.archived,
        state=state,
        updated_at=updated_at,
        run_ids=run_ids or known.run_ids,
    )


def _known(tx: Transaction, session_id: str, found: FoundSubagent) -> SubagentRecord:
    if known := _find(tx, session_id, found.engine_id):
        return known
    at = min(found.updated_at or tx.now, tx.now)
    new = SubagentRecord(
        new_id("sub"), session_id, found.engine_id, None, "", found.state, False, at
    )
    return tx.add(subagents, new)


def _find(tx: Transaction, session_id: str, engine_id: str) -> SubagentRecord | None:
    query = select(subagents).filter_by(session_id=session_id, engine_id=engine_id)
    return tx.find(SubagentRecord, query)
