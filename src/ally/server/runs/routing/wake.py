"""Carrying out a message's verdicts, and finding that message again from a run."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import ColumnElement, exists, or_, select

from ally.protocol.conversations import ConversationKind
from ally.protocol.entries import Action
from ally.protocol.messages import MessageKind, Outcome, Reason, RoutingMode, Verdict
from ally.protocol.reviews import ReviewTarget, Scope
from ally.protocol.runs import Purpose
from ally.protocol.workdirs import Provider
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.access import load_message, select_in
from ally.server.chat.messages.sealed_files import seal_files_of
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, Lineage
from ally.server.runs.queries import load_run, runs_where
from ally.server.runs.queue import Wake, enqueue_run
from ally.server.runs.routing.chains import count_mention_wake, pause_chain
from ally.server.runs.routing.decide import Sender, is_broadcast
from ally.server.runs.routing.decisions import settle_decisions
from ally.server.runs.routing.tables import wakes
from ally.server.runs.routing.targets import active_task
from ally.server.runs.tables import Job, RunRecord, runs

OWNER_CAN_RELEASE = (Reason.AUTO_WAKE_OFF, Reason.QUEUE_FULL, Reason.OVER_BUDGET)


def apply_verdicts(
    tx: Transaction,
    conversation: ConversationRecord,
    message: MessageRecord,
    agents: dict[str, AgentRecord],
    delay_seconds: float = 0,
) -> None:
    """Act on a message's verdicts for these agents."""
    mentions = message.routing_mode is RoutingMode.DIRECT_MENTIONS
    for verdict in (each for each in message.verdicts if each.agent_id in agents):
        agent = agents[verdict.agent_id]
        if verdict.outcome is Outcome.TARGETED:
            wake = replace(wake_by(tx, conversation, message, agent), delay_seconds=delay_seconds)
            run = enqueue_run(tx, agent, conversation, wake)
            if mentions or wake.task_id or message.outsider:
                record_wake(tx, message, agent, wake.chain_id, run)
            if mentions and message.run_id:
                count_mention_wake(tx, wake.chain_id)
            if _is_persons_word(tx, conversation, message, wake):
                # Whatever a person now says in the task, or has said for them, is their answer.
                settle_decisions(tx, wake.task_id or "", agent.id)
        elif verdict.reason is Reason.CHAIN_PAUSED:
            chain_id = _chain_of(tx, _origin(tx, message))
            record_wake(tx, message, agent, chain_id, None)
            pause_chain(tx, runs_where(tx, runs.c.chain_id == chain_id)[-1], conversation)


def wake_by(
    tx: Transaction, conversation: ConversationRecord, message: MessageRecord, agent: AgentRecord
) -> Wake:
    """Build the wake for a message.

    A person's message starts a chain, and an agent's continues the chain of its run.
    """
    origin, lineage = _origin(tx, message), lineage_behind(tx, message)
    if origin.run_id:
        waker = access_agent(tx, load_run(tx, origin.run_id).agent_id)
        lineage = lineage.passed_on(waker.owner_id, to=agent.owner_id)
    task = active_task(tx, conversation, message, agent)
    return Wake(
        message.seq,
        _chain_of(tx, origin),
        lineage,
        best_effort=is_broadcast(message.routing_mode),
        job=_review_asked_by(message),
        task_id=task.id if task else None,
        task_by_person=task.by_person if task else False,
    )


def chat_behind(tx: Transaction, message: MessageRecord) -> ConversationRecord | None:
    """The chat in which an agent was asked, if this is what it then wrote, or a wake for that."""
    said = _origin(tx, message)
    if not (said.run_id and said.kind in (MessageKind.TEXT, MessageKind.BRIEF)):
        return None
    place = load_conversation(tx, load_run(tx, said.run_id).conversation_id)
    return None if place.kind is ConversationKind.TASK else place


def lineage_behind(tx: Transaction, message: MessageRecord) -> Lineage:
    """Who had a hand in a message. For a word from Ally, that is who had one in its cause."""
    origin = _origin(tx, message)
    lineage = load_run(tx, origin.run_id).lineage if origin.run_id else Lineage(_principal(origin))
    return lineage.joined_by(origin.outsider).joined_by(message.outsider)


def people_behind(tx: Transaction, message: MessageRecord) -> set[str]:
    """The people behind a message: its principal, and the owners of any agents that led to it."""
    if message.run_id is None:
        return {_principal(message)}
    run = load_run(tx, message.run_id)
    return {*run.lineage.people, access_agent(tx, run.agent_id).owner_id}


def asked_at(tx: Transaction, run: RunRecord, waking: Sequence[MessageRecord]) -> int:
    """The log's position when someone last asked for a run, which Ally's own words do not move."""
    return max((_origin(tx, each).written_position for each in waking), default=run.position)


def sender_behind(tx: Transaction, message: MessageRecord, *, follows_up: bool = False) -> Sender:
    """Rebuild a stored message's sender, to judge it again.

    With `follows_up`, it is the sender of an entry that Ally writes after it.
    """
    origin = _origin(tx, message)
    behind = (_principal(origin), _chain_of(tx, origin))
    if follows_up:
        return Sender(None, *behind)
    sealed = message.run_id is not None and load_run(tx, message.run_id).provider is Provider.SEALED
    return Sender(message.author_id, *behind, sealed)


def record_wake(
    tx: Transaction,
    message: MessageRecord,
    agent: AgentRecord,
    chain_id: str,
    run: RunRecord | None,
) -> None:
    key = {"message_id": message.id, "agent_id": agent.id}
    tx.insert(wakes, {**key, "chain_id": chain_id, "run_id": run and run.id})
    seal_files_of(tx, message, run.task_id if run else None)


def waking_messages(
    tx: Transaction, actor: Actor, conversation: ConversationRecord, run: RunRecord
) -> list[MessageRecord]:
    """The messages that woke a run, as far as its agent may read them."""
    has_row = exists().where(wakes.c.message_id == messages.c.id, wakes.c.agent_id == run.agent_id)
    woke: list[ColumnElement[bool]] = [has_row.where(wakes.c.run_id == run.id)]
    if not run.lineage.via:
        woke.append(~has_row & (messages.c.author_id == run.originator_id))
    spanned = select_in(actor, conversation).where(
        messages.c.seq.between(run.first_seq, run.last_seq),
        messages.c.routing_mode != RoutingMode.SILENT,
        or_(*woke),
    )
    found = tx.all(MessageRecord, spanned.order_by(messages.c.seq))
    return [message for message in found if is_woken_by(message, run.agent_id)]


def runs_woken_by(tx: Transaction, message: MessageRecord) -> dict[str, RunRecord]:
    """Map each agent that a message woke to its run."""
    by_row = runs.c.id.in_(select(wakes.c.run_id).where(wakes.c.message_id == message.id))
    by_span = runs_where(
        tx,
        runs.c.conversation_id == message.conversation_id,
        runs.c.lineage == Lineage(message.principal_id or ""),
        runs.c.first_seq <= message.seq,
        runs.c.last_seq >= message.seq,
    )
    found = [*by_span, *runs_where(tx, by_row)]
    return {run.agent_id: run for run in found if is_woken_by(message, run.agent_id)}


def is_woken_by(message: MessageRecord, agent_id: str) -> bool:
    return any(
        verdict.agent_id == agent_id and verdict.outcome is Outcome.TARGETED
        for verdict in message.verdicts
    )


def waits_for_owner(message: MessageRecord, verdict: Verdict) -> bool:
    """Whether the agent's owner could still run it for this message by hand."""
    quotable = verdict.reason is Reason.NOT_YOURS and message.author_id is not None
    return (quotable or verdict.reason in OWNER_CAN_RELEASE) and not message.deleted


def waits_to_be_added(message: MessageRecord, verdict: Verdict, agent: AgentRecord) -> bool:
    """Whether its owner asked for an agent that was not there, and can run it once it is."""
    own = message.author_id == agent.owner_id and not (message.outsider or message.deleted)
    return own and verdict.reason is Reason.NOT_IN_CONVERSATION


def _review_asked_by(message: MessageRecord) -> Job | None:
    if message.entry is None or message.entry.action is not Action.REVIEW_REQUESTED:
        return None
    return Job(Purpose.REVIEW, review=ReviewTarget(scope=Scope.TASK, ref=message.entry.task_id))


def _is_persons_word(
    tx: Transaction, place: ConversationRecord, message: MessageRecord, wake: Wake
) -> bool:
    return not wake.lineage.has_outsider and (
        wake.task_by_person or _is_passed_on(tx, place, message)
    )


def _is_passed_on(tx: Transaction, place: ConversationRecord, message: MessageRecord) -> bool:
    """Whether it brings into a task the words of a run that a person has woken in a chat."""
    if place.kind is not ConversationKind.TASK or not (chat := chat_behind(tx, message)):
        return False
    run = load_run(tx, _origin(tx, message).run_id or "")
    asked = select(messages.c.id).filter_by(id=run.chain_id, conversation_id=chat.id)
    return not run.job and tx.exists(asked.where(messages.c.seq >= run.first_seq))


def _origin(tx: Transaction, message: MessageRecord) -> MessageRecord:
    return load_message(tx, message.cause_id) if message.cause_id else message


def _chain_of(tx: Transaction, origin: MessageRecord) -> str:
    return load_run(tx, origin.run_id).chain_id if origin.run_id else origin.id


def _principal(message: MessageRecord) -> str:
    assert message.principal_id, "a notice wakes nobody"
    return message.principal_id
