"""Who may see, set and manage a trigger. Whoever can read a conversation sees those there."""

from sqlalchemy import Select, Table, select

from ally.protocol.schedules import ScheduleFilter
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import access_conversation, check_writable, readable
from ally.server.chat.conversations.queries import at_or_below
from ally.server.chat.conversations.tables import ConversationRecord, conversations
from ally.server.core.errors import Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, Lineage
from ally.server.people.queries import actor_for_person
from ally.server.runs.queries import has_firing
from ally.server.runs.routing.jobs import check_may_wake
from ally.server.tasks.triggers.tables import ENDED, TriggerRecord


def select_readable(tx: Transaction, actor: Actor, table: Table) -> Select[*tuple[object, ...]]:
    """Select the triggers that the actor may read.

    A private agent reads the briefs of its owner, and of those whom it is working for.
    """
    placed = select(table).join(conversations, conversations.c.id == table.c.home_id)
    query = placed.where(readable(tx, actor))
    if (scope := actor.run_scope) and not scope.public:
        return query.where(table.c.lineage.in_([Lineage(scope.owner_id), scope.lineage]))
    return query


def select_listed(
    tx: Transaction, actor: Actor, table: Table, asked: ScheduleFilter
) -> Select[*tuple[object, ...]]:
    """Select the readable triggers that a list asks for, newest first."""
    ended = table.c.state.in_(ENDED)
    query = select_readable(tx, actor, table).where(ended if asked.ended else ~ended)
    if asked.agent_id:
        query = query.where(table.c.agent_id == asked.agent_id)
    if asked.conversation_id:
        top = access_conversation(tx, actor, asked.conversation_id)
        query = query.where(table.c.conversation_id.in_(at_or_below(top.id)))
    if asked.before:
        query = query.where(table.c.id < asked.before)
    return query.order_by(table.c.id.desc())


def access_to_set(
    tx: Transaction, actor: Actor, agent_id: str, conversation_id: str
) -> ConversationRecord:
    """Load the conversation for a new trigger, if the actor may wake the agent there."""
    conversation = access_conversation(tx, actor, conversation_id)
    agent = access_agent(tx, agent_id)
    check_writable(tx, actor, conversation)
    check_not_firing(tx, actor)
    check_may_wake(tx, actor_for_person(tx, actor.principal_id), agent, conversation)
    return conversation


def check_may_manage(tx: Transaction, actor: Actor, trigger: TriggerRecord) -> None:
    entitled = {trigger.creator_id, access_agent(tx, trigger.agent_id).owner_id}
    if actor.lineage.has_outsider or not actor.lineage.people <= entitled:
        raise Forbidden("not_yours", "Only its creator, or its agent's owner, can do this.")


def check_not_firing(tx: Transaction, actor: Actor) -> None:
    fired = actor.run_scope and has_firing(tx, actor.run_scope.chain_id)
    if fired or actor.lineage.has_outsider:
        raise Forbidden(
            "in_a_firing", "What a scheduled task, a hook or a token started cannot schedule more."
        )


def check_still_allowed(tx: Transaction, trigger: TriggerRecord) -> None:
    agent = access_agent(tx, trigger.agent_id)
    for person_id in {trigger.creator_id, trigger.author_id}:
        person = actor_for_person(tx, person_id)
        conversation = access_conversation(tx, person, trigger.conversation_id)
        check_writable(tx, person, conversation)
        check_may_wake(tx, person, agent, conversation)
