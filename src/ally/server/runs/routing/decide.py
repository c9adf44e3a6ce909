"""Deciding whom a message wakes, with no I/O. Preview and send both ask it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ally.protocol.messages import Outcome, Reason, RoutingMode, Verdict
from ally.server.agents.tables import AgentRecord

BROADCASTS = {
    "all": RoutingMode.CHANNEL_BROADCAST_ALL,
    "online": RoutingMode.CHANNEL_BROADCAST_ONLINE,
}


@dataclass(frozen=True)
class Addressing:
    """What a message and its place say about whom it is for."""

    from_agent: bool
    named: Sequence[AgentRecord]  # Mentioned, or chosen with Ask agent.
    mentions_a_member: bool
    partner: AgentRecord | None  # In a DM of one person and one agent.
    taking_part: Sequence[AgentRecord]  # In a thread, or as assignee and watchers in a task.
    in_task: bool
    asker: AgentRecord | None  # Whose decision request it answers.
    broadcast: RoutingMode | None
    senders_own: Sequence[AgentRecord]  # In the channel, for a broadcast.


@dataclass(frozen=True)
class Candidate:
    agent: AgentRecord
    present: bool  # A member of the channel or DM.
    shared: bool  # Its owner has shared this conversation with the originator.
    running: bool  # At work in this conversation.
    queue_full: bool
    over_budget: bool = False
    sealed: bool = False  # A run of it here would be.


@dataclass(frozen=True)
class Sender:
    member_id: str | None  # None for Ally itself.
    originator_id: str
    chain_id: str | None  # None for a person, whose act starts a chain.
    sealed: bool = False


def address(addressing: Addressing) -> tuple[RoutingMode, Sequence[AgentRecord]]:
    if addressing.asker:
        return RoutingMode.DECISION_REPLY, [addressing.asker]
    # Talking to one's agent about another agent still wakes the one that is being talked to.
    if (
        addressing.partner
        and addressing.partner not in addressing.named
        and not addressing.from_agent
    ):
        return RoutingMode.DIRECT_MESSAGE, [addressing.partner]
    if addressing.named:
        return RoutingMode.DIRECT_MENTIONS, addressing.named
    if addressing.from_agent:
        return RoutingMode.SILENT, []
    if addressing.broadcast:
        return addressing.broadcast, addressing.senders_own
    if addressing.taking_part and not addressing.mentions_a_member:
        mode = RoutingMode.TASK_ATTENTION if addressing.in_task else RoutingMode.THREAD_REPLY
        return mode, addressing.taking_part
    return RoutingMode.SILENT, []


def judge(
    mode: RoutingMode, sender: Sender, candidates: Sequence[Candidate], wakes_left: int | None
) -> list[Verdict]:
    """Give a verdict on each candidate.

    `wakes_left` is how many more agents the sender's chain may wake.
    """
    verdicts: list[Verdict] = []
    for candidate in candidates:
        woken = sum(verdict.outcome is Outcome.TARGETED for verdict in verdicts)
        spent = wakes_left is not None and woken >= wakes_left
        outcome, reason = _first_obstacle(mode, sender, candidate, spent) or (
            Outcome.TARGETED,
            _ADDRESSED_BY.get(mode, Reason.BROADCAST),
        )
        running = candidate.running and outcome is Outcome.TARGETED
        verdicts.append(
            Verdict(
                agent_id=candidate.agent.id, outcome=outcome, reason=reason, while_running=running
            )
        )
    return verdicts


def unaddressed(mode: RoutingMode, author_id: str | None, agent: AgentRecord) -> Verdict:
    """The verdict on an agent that is there, but that the message was not for."""
    reason = Reason.NOT_ADDRESSED
    if agent.id == author_id:
        reason = Reason.ITSELF
    elif is_broadcast(mode) and agent.owner_id != author_id:
        reason = Reason.NOT_OWNERS_BROADCAST
    return Verdict(agent_id=agent.id, outcome=Outcome.EXCLUDED, reason=reason)


def is_broadcast(mode: RoutingMode) -> bool:
    return mode in BROADCASTS.values()


def heeds_grants(mode: RoutingMode) -> bool:
    """Whether a grant lets someone wake an agent in this mode.

    A collaborator wakes an agent by addressing it. Their plain reply is only context.
    """
    return mode not in (RoutingMode.THREAD_REPLY, RoutingMode.TASK_ATTENTION)


_ADDRESSED_BY = {
    RoutingMode.DIRECT_MENTIONS: Reason.MENTIONED,
    RoutingMode.DIRECT_MESSAGE: Reason.DIRECT_MESSAGE,
    RoutingMode.THREAD_REPLY: Reason.IN_THREAD,
    RoutingMode.TASK_ATTENTION: Reason.IN_TASK,
    RoutingMode.TASK_DISPATCH: Reason.DISPATCHED,
    RoutingMode.DECISION_REPLY: Reason.ANSWERED,
}


def _first_obstacle(
    mode: RoutingMode, sender: Sender, candidate: Candidate, chain_spent: bool
) -> tuple[Outcome, Reason] | None:
    agent, excluded, blocked = candidate.agent, Outcome.EXCLUDED, Outcome.BLOCKED
    directs = agent.answers_to(sender.originator_id)
    offline = not agent.online
    obstacles = (
        (agent.id == sender.member_id, excluded, Reason.ITSELF),
        (not agent.active, excluded, Reason.DEACTIVATED),
        (not candidate.present, excluded, Reason.NOT_IN_CONVERSATION),
        (sender.sealed and not candidate.sealed, excluded, Reason.SENDER_SEALED),
        (not directs and not heeds_grants(mode), excluded, Reason.NOT_OWNERS_REPLY),
        (not directs and not candidate.shared, excluded, Reason.NOT_YOURS),
        (
            offline and mode is RoutingMode.CHANNEL_BROADCAST_ONLINE,
            excluded,
            Reason.MACHINE_OFFLINE,
        ),
        (offline and mode is RoutingMode.CHANNEL_BROADCAST_ALL, blocked, Reason.MACHINE_OFFLINE),
        (agent.paused and is_broadcast(mode), blocked, Reason.AGENT_PAUSED),
        (candidate.over_budget, blocked, Reason.OVER_BUDGET),
        (not agent.auto_wake, blocked, Reason.AUTO_WAKE_OFF),
        (candidate.queue_full, blocked, Reason.QUEUE_FULL),
        (chain_spent, blocked, Reason.CHAIN_PAUSED),
    )
    return next(((outcome, reason) for applies, outcome, reason in obstacles if applies), None)
