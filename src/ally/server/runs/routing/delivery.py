"""Explaining whom a draft would wake, and whom a sent message did."""

from collections.abc import Sequence

from sqlalchemy import select

from ally.protocol.base import Problem
from ally.protocol.conversations import ConversationKind
from ally.protocol.delivery import AgentDelivery, Context, Delivery, Draft, Preview
from ally.protocol.messages import RoutingMode, Verdict
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import AgentRecord, agents
from ally.server.chat.conversations.access import (
    access_conversation,
    check_writable,
    load_conversation,
    top_level_of,
)
from ally.server.chat.conversations.queries import is_in, members_among
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.access import (
    access_message,
    access_within,
    is_speech,
    on_owners_side,
)
from ally.server.chat.messages.store import check_text
from ally.server.chat.messages.tables import MessageRecord, messages, quote_sources
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import members_by_id
from ally.server.people.tables import members
from ally.server.runs.queries import show_run
from ally.server.runs.routing.decide import is_broadcast, unaddressed
from ally.server.runs.routing.explanations import explain
from ally.server.runs.routing.open_requests import requests_open_to
from ally.server.runs.routing.plan import Plan, plan_message
from ally.server.runs.routing.wake import runs_woken_by, waits_for_owner, waits_to_be_added

MOST_BYSTANDING_AGENTS = 200

_CONTEXTS = {
    ConversationKind.CHANNEL: Context.MAIN_LINE,
    ConversationKind.DM: Context.DM,
    ConversationKind.THREAD: Context.THREAD,
    ConversationKind.TASK: Context.TASK,
}


def plan_draft(
    tx: Transaction, actor: Actor, conversation_id: str, draft: Draft
) -> tuple[ConversationRecord, Plan]:
    conversation = access_conversation(tx, actor, conversation_id)
    check_writable(tx, actor, conversation)
    check_text(tx, draft.text, may_be_empty=True)
    if draft.refers_to_id:
        access_within(tx, actor, conversation.home_id, draft.refers_to_id)
    return conversation, plan_message(
        tx, actor, conversation, draft.text, draft.ask_agent_ids, draft.refers_to_id, draft.task_id
    )


def preview_message(tx: Transaction, actor: Actor, conversation_id: str, draft: Draft) -> Preview:
    conversation, plan = plan_draft(tx, actor, conversation_id, draft)
    confined = [a.id for a in plan.targets if a.owner_id == actor.member_id and not a.public]
    return Preview(
        **vars(_account(tx, actor, conversation, plan.mode, plan.verdicts, None)),
        needs_confirmation=is_broadcast(plan.mode),
        refusal=plan.refusal and Problem(code=plan.refusal.code, message=plan.refusal.message),
        root_withheld_from=confined if confined and _root_withheld(tx, actor, conversation) else [],
    )


def inspect_delivery(tx: Transaction, actor: Actor, message_id: str) -> Delivery:
    message = access_message(tx, actor, message_id)
    conversation = load_conversation(tx, message.conversation_id)
    return _account(tx, actor, conversation, message.routing_mode, message.verdicts, message)


def _account(
    tx: Transaction,
    actor: Actor,
    conversation: ConversationRecord,
    mode: RoutingMode,
    verdicts: Sequence[Verdict],
    sent: MessageRecord | None,
) -> Delivery:
    author_id = sent.author_id if sent else actor.member_id
    found = _agents(tx, conversation, [verdict.agent_id for verdict in verdicts])
    by_agent = {verdict.agent_id: verdict for verdict in verdicts}
    for agent in found.values():
        by_agent.setdefault(agent.id, unaddressed(mode, author_id, agent))
    present = members_among(tx, conversation, found)
    owners = members_by_id(tx, (agent.owner_id for agent in found.values()))
    woken = runs_woken_by(tx, sent) if sent and verdicts else {}

    def account_for(verdict: Verdict) -> AgentDelivery:
        agent, run = found[verdict.agent_id], woken.get(verdict.agent_id)
        owned = agent.owner_id == actor.member_id
        return AgentDelivery(
            **vars(verdict),
            handle=agent.handle,
            explanation=explain(actor.language, verdict, agent, owners[agent.owner_id].handle, run),
            in_conversation=agent.id in present,
            state=agent.state,
            machine_online=agent.machine_online,
            run=show_run(run) if run else None,
            can_run_by_hand=owned and sent is not None and waits_for_owner(sent, verdict),
            can_add_and_run=owned
            and sent is not None
            and waits_to_be_added(sent, verdict, agent)
            and top_level_of(tx, conversation).kind is ConversationKind.CHANNEL,
        )

    listed = [account_for(verdict) for verdict in by_agent.values()]
    is_silent = mode is RoutingMode.SILENT
    return Delivery(
        routing_mode=mode,
        context=_CONTEXTS[conversation.kind],
        agents=listed,
        could_answer=requests_open_to(tx, actor, conversation, sent) if is_silent else [],
    )


def _agents(
    tx: Transaction, conversation: ConversationRecord, addressed: list[str]
) -> dict[str, AgentRecord]:
    here = is_in(top_level_of(tx, conversation))
    there = agents_where(tx, here, members.c.active, limit=MOST_BYSTANDING_AGENTS)
    return {agent.id: agent for agent in [*agents_where(tx, agents.c.id.in_(addressed)), *there]}


def _root_withheld(tx: Transaction, owner: Actor, thread: ConversationRecord) -> bool:
    """Whether a thread's root is withheld from the owner's private agents, and not yet quoted."""
    if thread.root_id is None:
        return False
    side, spoken = on_owners_side(owner.member_id), select(messages.c.id).where(is_speech())
    quoting = select(quote_sources.c.quote_id).where(quote_sources.c.source_id == thread.root_id)
    quoted = spoken.where(messages.c.id.in_(quoting), messages.c.conversation_id == thread.id, side)
    return tx.exists(spoken.where(messages.c.id == thread.root_id, ~side)) and not tx.exists(quoted)
