"""Wakes, chains, and what leads a wake to a task."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, Boolean, Integer, Table, Text

from ally.server.core.schema import Moment, identity, metadata, reference, required

# Wakes by mention, by hand, or for a task. The others have no row: their run's span finds them.
wakes = Table(
    "wakes",
    metadata,
    reference("message_id", "messages", primary_key=True),
    reference("agent_id", "agents", primary_key=True),
    required("chain_id", Text, index=True),
    # Null while the chain is paused and holds it back.
    reference("run_id", "runs", nullable=True, index=True),
)

# A chain gets its row when an agent first mentions another. Its id is that of its first message.
chains = Table(
    "chains",
    metadata,
    identity(),
    # Both count from its start, or from when it was last continued.
    required("mention_wakes", Integer),
    required("earlier_runs", Integer),
    required("paused", Boolean),
)

# An agent's target in a conversation or, with no agent, a thread's focus.
targets = Table(
    "targets",
    metadata,
    identity(),
    reference("conversation_id", "conversations", index=True),
    reference("agent_id", "agents", nullable=True),
    reference("task_id", "conversations", index=True),
    reference("set_by_id", "members"),
    required("by_person", Boolean),
    required("reason", Text),
    required("expires_at", Moment),
)

# The decision requests that wait for an answer. Each has the id and the seq of its announcement.
decisions = Table(
    "decisions",
    metadata,
    reference("id", "messages", primary_key=True),
    reference("source_id", "conversations", index=True),
    required("seq", BigInteger),
    reference("task_id", "conversations", index=True),
    reference("agent_id", "agents"),
)


@dataclass(frozen=True)
class ChainRecord:
    id: str
    mention_wakes: int = 0
    earlier_runs: int = 0
    paused: bool = False


@dataclass(frozen=True)
class TargetRecord:
    id: str
    conversation_id: str
    agent_id: str | None
    task_id: str
    set_by_id: str
    by_person: bool
    reason: str
    expires_at: datetime


@dataclass(frozen=True)
class DecisionRecord:
    id: str
    source_id: str
    seq: int
    task_id: str
    agent_id: str
