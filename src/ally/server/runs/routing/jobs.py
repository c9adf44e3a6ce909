"""Starting a job: a run that a person asks for without a message. It is judged as a mention is."""

from ally.protocol.conversations import ConversationKind
from ally.protocol.messages import Outcome, Reason, RoutingMode, Verdict
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import check_writable
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.core.errors import Conflict, Forbidden, Refused
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, Lineage
from ally.server.people.queries import access_member
from ally.server.runs.queue import Wake, enqueue_run
from ally.server.runs.routing.explanations import explain
from ally.server.runs.routing.plan import judge_agents, sender_acting
from ally.server.runs.tables import Job, RunRecord


def start_job(
    tx: Transaction,
    person: Actor,
    agent: AgentRecord,
    conversation: ConversationRecord,
    job: Job,
    *,
    by_hand: bool,
    via: tuple[str, ...] = (),
) -> RunRecord:
    """Queue a job, in a new chain. What an owner asks for `by_hand` needs no auto-wake."""
    check_can_start(tx, person, agent, conversation, by_hand=by_hand)
    task_id = conversation.id if conversation.kind is ConversationKind.TASK else None
    lineage = Lineage(person.member_id, via).joined_by(person.outsider)
    wake = Wake(0, new_id("chn"), lineage, job=job, task_id=task_id)
    return enqueue_run(tx, agent, conversation, wake)


def check_can_start(
    tx: Transaction,
    person: Actor,
    agent: AgentRecord,
    conversation: ConversationRecord,
    *,
    by_hand: bool,
) -> None:
    """Refuse unless the person's wake of the agent there would be queued now."""
    check_writable(tx, person, conversation)
    verdict = _judge(tx, person, agent, conversation)
    own_hand = by_hand and person.member_id == agent.owner_id
    if verdict.outcome is not Outcome.TARGETED and not (
        own_hand and verdict.reason is Reason.AUTO_WAKE_OFF
    ):
        raise _refusal(tx, person, agent, verdict)


def check_may_wake(
    tx: Transaction, actor: Actor, agent: AgentRecord, conversation: ConversationRecord
) -> None:
    """Refuse unless the actor has permission to wake the agent there.

    A passing obstacle, such as a full queue, does not count.
    """
    verdict = _judge(tx, actor, agent, conversation)
    if verdict.outcome is Outcome.EXCLUDED:
        raise _refusal(tx, actor, agent, verdict)


def _judge(
    tx: Transaction, actor: Actor, agent: AgentRecord, conversation: ConversationRecord
) -> Verdict:
    mode = RoutingMode.DIRECT_MENTIONS
    return judge_agents(tx, sender_acting(actor), conversation, mode, [agent])[0]


def _refusal(tx: Transaction, actor: Actor, agent: AgentRecord, verdict: Verdict) -> Refused:
    why = explain(actor.language, verdict, agent, access_member(tx, agent.owner_id).handle, None)
    if verdict.outcome is Outcome.EXCLUDED:
        return Forbidden("cannot_wake", why)
    return Conflict(verdict.reason, why)
