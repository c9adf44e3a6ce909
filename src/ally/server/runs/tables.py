"""Runs, their attempts, and what those produce."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from sqlalchemy import BigInteger, Boolean, Index, Integer, Table, Text, UniqueConstraint

from ally.protocol.agents import Permission
from ally.protocol.link.orders import Digest
from ally.protocol.reviews import ReviewTarget
from ally.protocol.runs import (
    Answer,
    ApprovalRequest,
    Failure,
    Lapse,
    Obstacle,
    Purpose,
    RunState,
    Step,
    StepKind,
)
from ally.protocol.schedules import Brief
from ally.protocol.workdirs import Provider, Selector
from ally.server.core.schema import (
    Choice,
    Json,
    Moment,
    identity,
    metadata,
    optional,
    reference,
    required,
)
from ally.server.people.actors import Lineage, TriggerKind, TriggerLabel

EXECUTING = (RunState.RUNNING, RunState.WAITING_FOR_APPROVAL)
LIVE = (RunState.QUEUED, RunState.WAITING_FOR_QUOTA, *EXECUTING)


@dataclass(frozen=True)
class RunPermissions:
    """What a run was allowed when it last started, stored as `terms`. Until then, the least."""

    permission: Permission = Permission.READ_ONLY
    public: bool = False
    trusted: bool = False

    def exceed(self, other: "RunPermissions") -> bool:
        levels = list(Permission)
        return (
            levels.index(self.permission) > levels.index(other.permission)
            or self.public > other.public
            or self.trusted > other.trusted
        )


@dataclass(frozen=True)
class Job:
    """What a run is for, when that is not to catch up with its conversation."""

    purpose: Purpose
    review: ReviewTarget | None = None
    digest: Digest | None = None
    schedule_id: str | None = None
    hook_id: str | None = None
    brief: Brief | None = None  # As it stood when the schedule or the hook fired.


class LateYes(StrEnum):
    """An overdue approval that a person has allowed, and that its run has yet to use."""

    UNTOLD = "untold"  # The run was at work, so it is told in another attempt.
    TOLD = "told"


runs = Table(
    "runs",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    required("position", BigInteger),  # Of the event that created it: the order of the queue.
    reference("agent_id", "agents"),
    reference("machine_id", "machines"),
    reference("conversation_id", "conversations"),
    reference("home_id", "conversations"),
    required("chain_id", Text, index=True),
    required("lineage", Json(Lineage)),
    required("guest", Boolean),
    required("approved", Boolean),  # The owner let in a mention that was refused.
    required("best_effort", Boolean),  # Only broadcasts woke it, and they wait for no machine.
    required("terms", Json(RunPermissions)),
    required("maintainer_ids", Json(tuple[str, ...]), server_default="[]"),  # It is open to these.
    reference("task_id", "conversations", nullable=True, index=True),  # Its active task.
    required("task_by_person", Boolean),
    required("resumable", Boolean),  # False once it has given its task away.
    optional("not_before", Moment),  # It waits for more wakes to join it, or for a quota.
    required("first_seq", BigInteger),
    required("last_seq", BigInteger),
    required("created_at", Moment),
    required("expires_at", Moment),  # If it is still queued by then.
    required("state", Choice(RunState)),
    required("wakes", Integer),
    required("crashes", Integer),
    required("quota_waits", Integer),
    optional("job", Json(Job)),
    optional("workdir", Json(Selector)),
    required("unsandboxed", Boolean),
    optional("waits_for", Choice(Obstacle)),
    required("steerable", Boolean),
    required("steering", Boolean),
    reference("steered_into_id", "runs", nullable=True),
    reference("session_id", "sessions", nullable=True, index=True),
    optional("failure", Choice(Failure)),
    reference("reply_id", "messages", nullable=True),
    optional("started_at", Moment),
    optional("ended_at", Moment, index=True),
    UniqueConstraint("workspace_id", "position"),
    Index(None, "state", "machine_id"),
    Index(None, "agent_id", "state"),
    Index(None, "agent_id", "position"),
    Index(None, "conversation_id", "position"),
)

attempts = Table(
    "attempts",
    metadata,
    identity(),
    reference("run_id", "runs", index=True),
    reference("machine_id", "machines"),
    reference("session_id", "sessions", index=True),
    required("token_digest", Text, unique=True),
    optional("login_stamp", Text),  # Of its engine, when it began.
    required("through_seq", BigInteger),  # How far its prompt caught the session up.
    required("through_position", BigInteger),
    required("lease_until", Moment),
    required("started_at", Moment),
    # Until the daemon reports its end, its processes may exist, even if its run is over.
    required("open", Boolean),
    required("turn_started", Boolean),
    required("last_report", Integer),
    # Digests of the paragraphs on its task that its session has. The next prompt leaves them out.
    required("told", Json(tuple[str, ...]), server_default="[]"),
    Index(None, "open", "machine_id"),
)

approvals = Table(
    "approvals",
    metadata,
    identity(),
    reference("run_id", "runs", index=True),
    reference("attempt_id", "attempts"),
    required("key", Text),
    required("request", Json(ApprovalRequest)),
    required("created_at", Moment),
    required("expires_at", Moment),
    required("pending", Boolean, index=True),
    optional("answer", Json(Answer)),
    reference("decider_id", "members", nullable=True),
    required("branch", Text, server_default=""),
    # An approval is overdue once it has this notice. Until it is answered, it stays `pending`.
    reference("notice_id", "messages", nullable=True),
    optional("lapse", Choice(Lapse)),  # Set before it is overdue, it takes effect then.
    optional("late_yes", Choice(LateYes)),
    UniqueConstraint("attempt_id", "key"),
)

steps = Table(
    "steps",
    metadata,
    reference("attempt_id", "attempts", primary_key=True),
    required("key", Text, primary_key=True),
    required("number", Integer),
    required("step", Json(Step)),
    reference("subagent_id", "subagents", nullable=True),
    required("kind", Choice(StepKind), server_default=""),  # As in `step`.
    # Steps are counted and skipped in this index, so only those of a page are read.
    Index("ix_steps_in_order", "subagent_id", "attempt_id", "number", "key", "kind"),
)


@dataclass(frozen=True)
class RunRecord:
    id: str
    workspace_id: str
    position: int
    agent_id: str
    machine_id: str
    conversation_id: str
    home_id: str
    chain_id: str
    lineage: Lineage
    guest: bool
    approved: bool
    best_effort: bool
    task_id: str | None
    task_by_person: bool
    not_before: datetime | None
    first_seq: int
    last_seq: int
    created_at: datetime
    expires_at: datetime
    state: RunState = RunState.QUEUED
    terms: RunPermissions = field(default_factory=RunPermissions)
    maintainer_ids: tuple[str, ...] = ()
    resumable: bool = True
    wakes: int = 1
    crashes: int = 0
    quota_waits: int = 0
    job: Job | None = None
    workdir: Selector | None = None
    unsandboxed: bool = False
    waits_for: Obstacle | None = None
    steerable: bool = False
    steering: bool = False
    steered_into_id: str | None = None
    session_id: str | None = None
    failure: Failure | None = None
    reply_id: str | None = None
    started_at: datetime | None = None
    ended_at: datetime | None = None

    @property
    def originator_id(self) -> str:
        return self.lineage.originator_id

    @property
    def trusted(self) -> bool:
        return self.terms.trusted

    @property
    def purpose(self) -> Purpose:
        return self.job.purpose if self.job else Purpose.CHAT

    @property
    def trigger(self) -> TriggerLabel | None:
        match self.job:
            case Job(schedule_id=str(schedule_id), brief=Brief(title=title)):
                return TriggerLabel(id=schedule_id, title=title)
            case Job(hook_id=str(hook_id), brief=Brief(title=title)):
                return TriggerLabel(id=hook_id, title=title, kind=TriggerKind.HOOK)
        return None

    @property
    def provider(self) -> Provider | None:
        return Provider(self.workdir.provider) if self.workdir else None

    @property
    def keeps_its_session(self) -> bool:
        """Whether a later attempt can go on from an earlier one. Other jobs begin afresh."""
        return self.purpose in (Purpose.CHAT, Purpose.FIRING, Purpose.HOOK)

    @property
    def continuable(self) -> bool:
        return self.failure is Failure.TIMED_OUT and self.keeps_its_session

    @property
    def resumes_at(self) -> datetime | None:
        return self.not_before if self.state is RunState.WAITING_FOR_QUOTA else None


@dataclass(frozen=True)
class AttemptRecord:
    id: str
    run_id: str
    machine_id: str
    session_id: str
    token_digest: str
    login_stamp: str | None
    through_seq: int
    through_position: int
    lease_until: datetime
    started_at: datetime
    open: bool = True
    turn_started: bool = False
    last_report: int = 0
    told: tuple[str, ...] = ()


@dataclass(frozen=True)
class ApprovalRecord:
    id: str
    run_id: str
    attempt_id: str
    key: str
    request: ApprovalRequest
    created_at: datetime
    expires_at: datetime
    pending: bool = True
    answer: Answer | None = None
    decider_id: str | None = None
    branch: str = ""
    notice_id: str | None = None
    lapse: Lapse | None = None
    late_yes: LateYes | None = None

    @property
    def overdue(self) -> bool:
        return self.notice_id is not None
