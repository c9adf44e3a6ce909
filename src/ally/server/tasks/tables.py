"""Tasks. Each extends the row of its discussion, and has the same id."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, Boolean, Double, Index, Integer, Table, Text, UniqueConstraint

from ally.protocol.entries import Priority, Status
from ally.protocol.tasks import Output
from ally.protocol.workdirs import DeliveryState
from ally.server.core.schema import Choice, Json, Moment, metadata, optional, reference, required

CLOSED = (Status.DONE, Status.CANCELLED)
# An index can look these up, as it cannot "not closed".
OPEN = tuple(status for status in Status if status not in CLOSED)


@dataclass(frozen=True)
class Start:
    """The existing branch that a task goes on with."""

    name: str
    repository: str = ""  # `OWNER/NAME`, if it is an imported pull request's.
    chosen_by_id: str | None = None  # The person who named it, if one did so themselves.


# Text here is for people. Agents get it from the messages named beside it, through the gate.
tasks = Table(
    "tasks",
    metadata,
    reference("id", "conversations", primary_key=True),
    reference("home_id", "conversations"),
    required("number", BigInteger),
    reference("creator_id", "members"),
    optional("client_id", Text),
    reference("parent_id", "tasks", nullable=True, index=True),
    reference("root_id", "tasks"),
    required("depth", Integer),
    reference("source_id", "conversations"),
    reference("source_message_id", "messages", nullable=True),
    required("title", Text),
    required("description", Text),
    required("urls", Json(tuple[str, ...])),
    required("message_ids", Json(tuple[str, ...])),
    required("priority", Choice(Priority)),
    required("output", Json(Output)),
    required("created_at", Moment),
    required("updated_at", Moment),
    required("version", Integer),
    required("status", Choice(Status)),
    required("blocked_reason", Text),
    reference("status_message_id", "messages", nullable=True),
    reference("links_id", "messages", nullable=True),  # The entry that last set `urls`.
    required("progress", Text),
    reference("checkpoint_id", "messages", nullable=True),
    reference("assignee_id", "members", nullable=True, index=True),
    # Automatic follow-ups to the assignee count toward the limits of this message's chain.
    reference("assignment_id", "messages", nullable=True, index=True),
    reference("reviewer_id", "members", nullable=True),
    reference("reviewed_id", "members", nullable=True),  # Whose work the review is of.
    required("stalled", Boolean),
    optional("delivery", Choice(DeliveryState)),  # It follows from the task's branches.
    optional("start", Json(Start)),
    optional("cost_budget", Double),  # In US dollars.
    UniqueConstraint("home_id", "number"),
    UniqueConstraint("home_id", "creator_id", "client_id"),
    Index(None, "home_id", "delivery"),
    # It has all that is needed to count the tasks of a status, and to pick the newest.
    Index(
        "ix_tasks_by_status",
        *("home_id", "status", "updated_at", "stalled", "assignee_id", "number", "id"),
    ),
)

dependencies = Table(
    "dependencies",
    metadata,
    reference("task_id", "tasks", primary_key=True),
    reference("blocker_id", "tasks", primary_key=True, index=True),
)

# The issue or pull request that a task was made from. Each becomes a task only once.
imports = Table(
    "imports",
    metadata,
    reference("id", "tasks", primary_key=True),
    reference("workspace_id", "workspaces"),
    required("url", Text),
    required("is_issue", Boolean),
    reference("agent_id", "agents"),  # Who gets the task, once its text may be read.
    UniqueConstraint("workspace_id", "url"),
)

# Who can lift the seal of each task whose discussion has the provider `sealed`.
seals = Table(
    "seals",
    metadata,
    reference("id", "tasks", primary_key=True),
    reference("setter_id", "members"),
    # The owner of the agent that had the task when it was sealed, or that was given it since by
    # someone who could lift the seal. No other assignment gives a say, or anyone could get one.
    reference("agent_owner_id", "members", nullable=True),
)


@dataclass(frozen=True)
class SealRecord:
    id: str
    setter_id: str
    agent_owner_id: str | None


@dataclass(frozen=True)
class TaskRecord:
    id: str
    home_id: str
    number: int
    creator_id: str
    client_id: str | None
    parent_id: str | None
    root_id: str
    depth: int
    source_id: str
    source_message_id: str | None
    title: str
    description: str
    urls: tuple[str, ...]
    message_ids: tuple[str, ...]
    priority: Priority
    output: Output
    created_at: datetime
    updated_at: datetime
    version: int = 1
    status: Status = Status.BACKLOG
    blocked_reason: str = ""
    status_message_id: str | None = None
    links_id: str | None = None
    progress: str = ""
    checkpoint_id: str | None = None
    assignee_id: str | None = None
    assignment_id: str | None = None
    reviewer_id: str | None = None
    reviewed_id: str | None = None
    stalled: bool = False
    delivery: DeliveryState | None = None
    start: Start | None = None
    cost_budget: float | None = None

    @property
    def closed(self) -> bool:
        return self.status in CLOSED
