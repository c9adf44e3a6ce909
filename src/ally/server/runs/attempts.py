"""Attempts and their leases, judged by the server's clock."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, select

from ally.protocol.conversations import ConversationKind
from ally.protocol.messages import OutsideSource
from ally.protocol.workdirs import Provider
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.queries import at_or_above
from ally.server.chat.conversations.tables import conversations, dm_key
from ally.server.core.errors import Unauthenticated
from ally.server.core.ids import Secret
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, RunScope
from ally.server.people.queries import access_member
from ally.server.runs.queries import load_run
from ally.server.runs.tables import EXECUTING, AttemptRecord, RunRecord, attempts, runs


def authenticate_run(tx: Transaction, secret: Secret) -> Actor:
    """Turn a run's token into its actor.

    The token holds only while its attempt is the live one, and within its lease.
    """
    attempt = tx.lookup(AttemptRecord, attempts, token_digest=secret.digest, open=True)
    if attempt and attempt.lease_until > tx.now:
        run = load_run(tx, attempt.run_id)
        if run.state in EXECUTING:
            return actor_for_run(tx, access_agent(tx, run.agent_id), run)
    raise Unauthenticated("stale_attempt", "This attempt is over, so it can no longer act.")


def actor_for_run(tx: Transaction, agent: AgentRecord, run: RunRecord) -> Actor:
    top_level = load_conversation(tx, run.home_id)
    for_forge = run.lineage.comes_from(OutsideSource.FORGE)  # What it reads, it could post there.
    scope = RunScope(
        run_id=run.id,
        chain_id=run.chain_id,
        lineage=run.lineage,
        owner_id=agent.owner_id,
        conversation_id=run.conversation_id,
        home_id=top_level.id,
        task_id=run.task_id,
        task_by_person=run.task_by_person,
        public=run.terms.public,
        in_owners_dm=not (run.guest or run.provider is Provider.SEALED)
        and top_level.key == dm_key(agent.id, agent.owner_id),
        sealed=run.provider is Provider.SEALED,
        trigger=run.trigger,
        only_below_id=_root_task_of(tx, run) if for_forge else None,
    )
    return Actor(agent.id, access_member(tx, run.originator_id).language, run_scope=scope)


def _root_task_of(tx: Transaction, run: RunRecord) -> str:
    """The topmost task that a run is in. Outside a task, it is the run's own conversation."""
    above = select(conversations.c.id).where(
        conversations.c.id.in_(at_or_above(run.conversation_id)),
        conversations.c.kind == ConversationKind.TASK,
    )
    return (
        tx.scalar(above.order_by(conversations.c.created_at, conversations.c.id).limit(1))
        or run.conversation_id
    )


def open_attempts(tx: Transaction, *conditions: ColumnElement[bool]) -> list[AttemptRecord]:
    """List the open attempts that match. The conditions may be on their runs too."""
    query = select(attempts).join(runs).where(runs.c.workspace_id == tx.workspace_id)
    return tx.all(AttemptRecord, query.where(attempts.c.open, *conditions))


def renew_leases(tx: Transaction, machine_id: str, attempt_ids: Collection[str]) -> None:
    own = (attempts.c.open, attempts.c.machine_id == machine_id, attempts.c.id.in_(attempt_ids))
    tx.execute(attempts.update().where(*own), lease_until=tx.later(tx.settings.lease_seconds))


def extend_all_leases(tx: Transaction) -> None:
    """Renew every lease when the server starts, so that its downtime ends no attempt."""
    for attempt in open_attempts(tx):
        tx.change(attempts, attempt, lease_until=tx.later(tx.settings.lease_seconds))
