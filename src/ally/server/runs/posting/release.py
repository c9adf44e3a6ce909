"""Releasing a wake that was held back: by the agent's owner, or by a paused chain's originator."""

from dataclasses import replace

from sqlalchemy import select

from ally.protocol.audit import Audited
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import Outcome, Reason, RoutingMode, Verdict
from ally.protocol.runs import Chain, Run
from ally.server.agents.queries import access_agent, access_own_agent, agents_where
from ally.server.agents.tables import AgentRecord, agents
from ally.server.chat.conversations.access import check_open, is_member, load_conversation
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.inbox.entries import mark_entries_done
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.access import access_message, find_message
from ally.server.chat.messages.store import change_verdict
from ally.server.chat.messages.tables import MessageRecord, approval_quotes
from ally.server.chat.messages.threads import join_thread_of
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.runs.posting.attention import notify_of_message
from ally.server.runs.posting.held_answers import ANSWER_RELEASED, note_answer
from ally.server.runs.posting.quote import copy_for_quote, post_quote
from ally.server.runs.queries import access_run, show_run
from ally.server.runs.queue import Wake, enqueue_run, full_queues
from ally.server.runs.routing.chains import get_chain, restart_chain
from ally.server.runs.routing.decisions import close_decisions, decision_answered
from ally.server.runs.routing.plan import Plan, judge_agents
from ally.server.runs.routing.tables import decisions, wakes
from ally.server.runs.routing.wake import (
    apply_verdicts,
    record_wake,
    sender_behind,
    waits_for_owner,
    waits_to_be_added,
    wake_by,
)


def run_by_hand(tx: Transaction, actor: Actor, message_id: str, agent_id: str) -> Run:
    """Run one's own agent for a message whose wake was held, once.

    The run is the sender's, so for anyone but the owner it is a guest run.
    """
    message = access_message(tx, actor, message_id)
    agent = access_own_agent(tx, actor, agent_id)
    conversation = load_conversation(tx, message.conversation_id)
    held = _held_verdict(tx, conversation, message, agent)
    woken = Verdict(agent_id=agent.id, outcome=Outcome.TARGETED, reason=Reason.RUN_BY_OWNER)
    message = change_verdict(tx, message, woken)
    join_thread_of(tx, conversation, message, agent.id)
    wake, quote = _late_wake(tx, conversation, message, agent), None
    if held.reason is Reason.NOT_YOURS:
        # The agent may be unable to read it, so it gets a quote, whose plan itself wakes nobody.
        plan = Plan(RoutingMode.DIRECT_MENTIONS, (woken,))
        quote = post_quote(tx, actor, conversation, plan, copy_for_quote(message))
        tx.insert(approval_quotes, {"message_id": message.id, "quote_id": quote.id})
        wake = replace(wake, seq=quote.seq, approved=True)
        audit(tx, actor.member_id, Audited.WAKE_APPROVED, agent.id, guest=message.principal_id)
    run = enqueue_run(tx, agent, conversation, wake)
    for waking in filter(None, (message, quote)):
        record_wake(tx, waking, agent, wake.chain_id, run)
    _settle_inbox(tx, actor, message)
    return show_run(run)


def continue_chain(tx: Transaction, actor: Actor, run_id: str) -> Chain:
    """Continue a paused chain.

    It gets its full limits again, and each wake that it held is decided afresh.
    """
    run = access_run(tx, actor, run_id)
    if actor.member_id != run.originator_id:
        raise Forbidden("not_yours", "Only whoever started a chain can continue it.")
    if get_chain(tx, actor, run.id).paused:
        held = (wakes.c.chain_id == run.chain_id, wakes.c.run_id.is_(None))
        waiting = tx.rows(select(wakes).where(*held).order_by(wakes.c.message_id))
        tx.execute(wakes.delete().where(*held))
        restart_chain(tx, run)
        for wake in waiting:
            if (message := find_message(tx, actor, wake.message_id)) and not message.deleted:
                _decide_again(tx, message, access_agent(tx, wake.agent_id))
    return get_chain(tx, actor, run.id)


def _late_wake(
    tx: Transaction, conversation: ConversationRecord, message: MessageRecord, agent: AgentRecord
) -> Wake:
    """Build the wake for a message that is run by hand.

    It waits for its machine, even for a broadcast. An answer still finds the task that asked.
    """
    wake = replace(wake_by(tx, conversation, message, agent), best_effort=False)
    asked = decision_answered(tx, conversation, message.refers_to_id, [agent.id])
    if asked is None or message.routing_mode is not RoutingMode.DECISION_REPLY:
        return wake
    close_decisions(tx, decisions.c.id == asked.id)
    note_answer(tx, asked, message, ANSWER_RELEASED)
    return replace(wake, task_id=asked.task_id, task_by_person=True)


def _decide_again(tx: Transaction, message: MessageRecord, agent: AgentRecord) -> None:
    conversation = load_conversation(tx, message.conversation_id)
    [verdict] = judge_agents(
        tx, sender_behind(tx, message), conversation, message.routing_mode, [agent]
    )
    if verdict.outcome is Outcome.TARGETED:
        verdict = verdict.model_copy(update={"reason": Reason.CHAIN_CONTINUED})
        join_thread_of(tx, conversation, message, agent.id)
    if agent.owner_id not in _owners_awaited(tx, message):  # Or they have its entry already.
        plan = Plan(message.routing_mode, (verdict,), {agent.id: agent})
        notify_of_message(tx, conversation, message, plan)
    apply_verdicts(tx, conversation, change_verdict(tx, message, verdict), {agent.id: agent})


def _held_verdict(
    tx: Transaction, conversation: ConversationRecord, message: MessageRecord, agent: AgentRecord
) -> Verdict:
    held = next((each for each in message.verdicts if each.agent_id == agent.id), None)
    if held is None or not (
        waits_for_owner(message, held) or waits_to_be_added(message, held, agent)
    ):
        raise Conflict("nothing_held", f"This message has no wake of @{agent.handle} left to run.")
    check_open(tx, conversation)
    if not (agent.active and is_member(tx, conversation, agent.id)):
        raise Conflict("not_in_conversation", f"@{agent.handle} is not in this conversation.")
    if full_queues(tx, [agent.machine_id]):
        raise Conflict("queue_full", "Its machine has too many runs waiting. Try again later.")
    return held


def _settle_inbox(tx: Transaction, owner: Actor, message: MessageRecord) -> None:
    if owner.member_id not in _owners_awaited(tx, message):
        mark_entries_done(
            tx,
            inbox_entries.c.message_id == message.id,
            inbox_entries.c.person_id == owner.member_id,
            inbox_entries.c.kind != InboxKind.MENTION,
        )


def _owners_awaited(tx: Transaction, message: MessageRecord) -> set[str]:
    held = [each.agent_id for each in message.verdicts if waits_for_owner(message, each)]
    return {agent.owner_id for agent in agents_where(tx, agents.c.id.in_(held))}
