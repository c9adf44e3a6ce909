"""Planning a message: reading what `decide` needs to know about it, before it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import select

from ally.protocol.conversations import ConversationKind
from ally.protocol.messages import Outcome, Reason, RoutingMode, Verdict
from ally.server.agents.queries import access_agent, agents_where
from ally.server.agents.tables import AgentRecord, agents
from ally.server.chat.conversations.queries import is_in, listens_in, members_among
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.sharing.coverage import may_wake, owners_sharing_with
from ally.server.core.errors import Conflict, Invalid, Refused
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import select_members
from ally.server.people.tables import MemberRecord, members
from ally.server.runs.queue import full_queues
from ally.server.runs.routing import decide
from ally.server.runs.routing.chains import wakes_left
from ally.server.runs.routing.decide import BROADCASTS, Addressing, Candidate, Sender
from ally.server.runs.routing.decisions import decision_answered
from ally.server.runs.routing.mentions import choose_handles, find_spellings
from ally.server.runs.routing.tables import DecisionRecord
from ally.server.runs.tables import EXECUTING, runs
from ally.server.runs.usage.budget import over_budget
from ally.server.runs.workdirs import is_sealed

# Past this, reading every member costs less than naming each spelling in the query.
MOST_SPELLINGS = 500


@dataclass(frozen=True)
class Mentions:
    members: list[MemberRecord]
    broadcast: RoutingMode | None


@dataclass(frozen=True)
class Plan:
    """Whom a message wakes and mentions. With no arguments, nobody."""

    mode: RoutingMode = RoutingMode.SILENT
    verdicts: tuple[Verdict, ...] = ()
    agents: dict[str, AgentRecord] = field(default_factory=dict)
    mentioned: Sequence[MemberRecord] = ()
    refusal: Refused | None = None
    answers: DecisionRecord | None = None

    @property
    def targets(self) -> list[AgentRecord]:
        woken = {each.agent_id for each in self.verdicts if each.outcome is Outcome.TARGETED}
        return [agent for agent in self.agents.values() if agent.id in woken]

    @property
    def answered_task_id(self) -> str | None:
        """The task whose decision request the message answers, if it wakes the asker."""
        return self.answers.task_id if self.answers and self.targets else None

    def check(self, *, broadcast_confirmed: bool) -> None:
        if self.refusal:
            raise self.refusal
        if decide.is_broadcast(self.mode) and not broadcast_confirmed:
            raise Conflict(
                "broadcast_unconfirmed",
                f"This wakes {len(self.targets)} of your agents at once. "
                "Send it again with `confirm_broadcast`.",
            )


def plan_message(
    tx: Transaction,
    actor: Actor,
    conversation: ConversationRecord,
    text: str,
    ask_agent_ids: Sequence[str] = (),
    refers_to_id: str | None = None,
    task_id: str | None = None,
) -> Plan:
    """Work out whom a message would wake.

    It writes nothing, and for a plain message in a channel reads nothing either.
    """
    mentions = find_mentions(tx, text)
    addressing = _addressing(tx, actor, conversation, mentions, ask_agent_ids)
    decision = _answered(tx, actor, conversation, addressing, refers_to_id)
    if decision and task_id not in (None, decision.task_id):  # It is routed to another task.
        decision = None
    asker = access_agent(tx, decision.agent_id) if decision else None
    mode, addressed = decide.address(replace(addressing, asker=asker) if asker else addressing)
    verdicts = judge_agents(tx, sender_acting(actor), conversation, mode, addressed)
    refusal = _refusal(tx, actor, conversation, mentions, verdicts)
    by_id = {agent.id: agent for agent in addressed}
    return Plan(mode, tuple(verdicts), by_id, mentions.members, refusal, decision)


def sender_acting(actor: Actor) -> Sender:
    if scope := actor.run_scope:
        return Sender(actor.member_id, actor.principal_id, scope.chain_id, scope.sealed)
    return Sender(actor.member_id, actor.principal_id, None)


def judge_agents(
    tx: Transaction,
    sender: Sender,
    conversation: ConversationRecord,
    mode: RoutingMode,
    addressed: Sequence[AgentRecord],
) -> list[Verdict]:
    if not addressed:
        return []
    ids, person_id = [agent.id for agent in addressed], sender.originator_id
    present = members_among(tx, conversation, ids)
    full = full_queues(tx, {agent.machine_id for agent in addressed})
    spent = over_budget(tx, addressed)
    at_work = select(runs.c.agent_id).where(runs.c.agent_id.in_(ids), runs.c.state.in_(EXECUTING))
    running = tx.scalars(at_work.where(runs.c.conversation_id == conversation.id))
    needs_grant = decide.heeds_grants(mode) and not all(a.answers_to(person_id) for a in addressed)
    sharing = owners_sharing_with(tx, person_id, conversation.id) if needs_grant else set()
    candidates = [
        Candidate(
            agent,
            present=agent.id in present,
            shared=agent.owner_id in sharing,
            running=agent.id in running,
            queue_full=agent.machine_id in full,
            over_budget=agent.id in spent,
            sealed=is_sealed(agent, conversation),
        )
        for agent in addressed
    ]
    by_mention = mode is RoutingMode.DIRECT_MENTIONS
    left = wakes_left(tx, sender.chain_id, by_mention=by_mention) if sender.chain_id else None
    return decide.judge(mode, sender, candidates, left)


def too_many_agents(tx: Transaction, verdicts: Sequence[Verdict]) -> Refused | None:
    """The refusal of a message that wakes too many, now or once its paused chain is continued."""
    most = tx.settings.max_agents_woken
    woken = [
        v for v in verdicts if v.outcome is Outcome.TARGETED or v.reason is Reason.CHAIN_PAUSED
    ]
    if len(woken) > most:
        return Invalid("too_many_agents", f"One message wakes at most {most} agents. Name fewer.")
    return None


def find_mentions(tx: Transaction, text: str) -> Mentions:
    if not (found := find_spellings(text)):
        return Mentions([], None)
    keys = {key for spellings in found for key in spellings}
    query = select_members(tx)
    if len(keys) <= MOST_SPELLINGS:
        query = query.where(members.c.handle_key.in_(keys))
    known = {each.handle_key: each for each in tx.all(MemberRecord, query)}
    chosen = choose_handles(found, known.keys() | BROADCASTS.keys())
    broadcast = next((mode for word, mode in BROADCASTS.items() if word in chosen), None)
    return Mentions([known[key] for key in chosen if key in known], broadcast)


def _addressing(
    tx: Transaction,
    actor: Actor,
    conversation: ConversationRecord,
    mentions: Mentions,
    ask_agent_ids: Sequence[str],
) -> Addressing:
    named_ids = [*(member.id for member in mentions.members if member.owner_id), *ask_agent_ids]
    found = {a.id: a for a in agents_where(tx, agents.c.id.in_(named_ids))} if named_ids else {}
    is_pair = len(conversation.member_ids) == 2
    listening = (
        agents_where(tx, listens_in(conversation))
        if is_pair or not conversation.is_top_level
        else []
    )
    return Addressing(
        from_agent=actor.run_scope is not None,
        named=[found.get(each) or access_agent(tx, each) for each in dict.fromkeys(named_ids)],
        mentions_a_member=bool(mentions.members),
        partner=listening[0] if is_pair and listening else None,
        taking_part=[] if is_pair else listening,
        in_task=conversation.kind is ConversationKind.TASK,
        asker=None,
        broadcast=mentions.broadcast if conversation.kind is ConversationKind.CHANNEL else None,
        senders_own=_own_agents_in(tx, actor, conversation) if mentions.broadcast else [],
    )


def _own_agents_in(tx: Transaction, actor: Actor, place: ConversationRecord) -> list[AgentRecord]:
    return agents_where(tx, is_in(place), members.c.owner_id == actor.member_id, members.c.active)


def _answered(
    tx: Transaction,
    actor: Actor,
    conversation: ConversationRecord,
    addressing: Addressing,
    refers_to_id: str | None,
) -> DecisionRecord | None:
    """Find the decision request that a person's message answers.

    They answer one by referring to it, or by speaking to nobody else.
    """
    if not actor.in_person or addressing.broadcast or len(addressing.named) > 1:
        return None
    decision = decision_answered(
        tx, conversation, refers_to_id, [each.id for each in addressing.named]
    )
    if decision is None or refers_to_id or addressing.named:
        return decision
    # A bystander's remark is not taken for the answer.
    may_answer = may_wake(tx, access_agent(tx, decision.agent_id), actor.member_id, conversation.id)
    return decision if may_answer and not addressing.mentions_a_member else None


def _refusal(
    tx: Transaction,
    actor: Actor,
    conversation: ConversationRecord,
    mentions: Mentions,
    verdicts: Sequence[Verdict],
) -> Refused | None:
    if refusal := too_many_agents(tx, verdicts):
        return refusal
    if mentions.broadcast and (
        actor.run_scope or conversation.kind is not ConversationKind.CHANNEL
    ):
        return Invalid(
            "broadcast_not_allowed",
            "@all and @online are for people, in a channel's main line. "
            "Mention agents by name, or put the word in backticks.",
        )
    return None
