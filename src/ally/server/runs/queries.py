"""Reading runs. Whoever can read a conversation sees the state of its runs."""

from sqlalchemy import ColumnElement, Select, select

from ally.protocol.base import Page
from ally.protocol.runs import Run
from ally.server.chat.conversations.access import readable
from ally.server.chat.conversations.tables import conversations
from ally.server.core.errors import NotFound
from ally.server.core.paging import page_size, split_page
from ally.server.core.planner import broad
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.tables import LIVE, RunRecord, runs


def access_run(tx: Transaction, actor: Actor, run_id: str) -> RunRecord:
    run = tx.find(RunRecord, _select_readable(tx, actor).where(runs.c.id == run_id))
    if run is None:
        raise NotFound("run")
    return run


def get_run(tx: Transaction, actor: Actor, run_id: str) -> Run:
    return show_run(access_run(tx, actor, run_id))


def list_runs(
    tx: Transaction,
    actor: Actor,
    *,
    agent_id: str | None = None,
    conversation_id: str | None = None,
    live: bool = False,
    before: str | None = None,
    limit: int | None = None,
) -> Page[Run]:
    size = page_size(tx, limit)
    query = _select_readable(tx, actor).order_by(runs.c.position.desc()).limit(size + 1)
    if agent_id:
        query = query.where(runs.c.agent_id == agent_id)
    if conversation_id:
        query = query.where(runs.c.conversation_id == conversation_id)
    if live:
        query = query.where(runs.c.state.in_(LIVE))
    if before:
        query = query.where(runs.c.position < access_run(tx, actor, before).position)
    page, has_more = split_page(tx.all(RunRecord, query), size)
    return Page(items=[show_run(run) for run in page], has_more=has_more)


def runs_where(tx: Transaction, *conditions: ColumnElement[bool]) -> list[RunRecord]:
    """List the runs that match, oldest first, with no access check."""
    query = select(runs).where(broad(runs.c.workspace_id == tx.workspace_id), *conditions)
    return sorted(tx.all(RunRecord, query), key=lambda run: run.position)


def load_run(tx: Transaction, run_id: str) -> RunRecord:
    return tx.load(RunRecord, runs, run_id)


def show_run(run: RunRecord) -> Run:
    return Run.model_validate(run, from_attributes=True)


def _select_readable(tx: Transaction, actor: Actor) -> Select[*tuple[object, ...]]:
    return (
        select(runs)
        .join(conversations, conversations.c.id == runs.c.home_id)
        .where(runs.c.workspace_id == tx.workspace_id, readable(tx, actor))
    )


def has_firing(tx: Transaction, *chain_ids: str) -> bool:
    jobs = runs_where(tx, runs.c.chain_id.in_(chain_ids), runs.c.job.is_not(None))
    return any(run.trigger for run in jobs)
