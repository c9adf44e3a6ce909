"""Runs, their transcripts, and the approvals that they wait for."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from ally.protocol.base import Input, OpenEnum, Output, Page, Resource
from ally.protocol.machines import Engine
from ally.protocol.workdirs import Provider


class RunState(OpenEnum):
    QUEUED = "queued"
    RUNNING = "running"
    WAITING_FOR_APPROVAL = "waiting_for_approval"
    WAITING_FOR_QUOTA = "waiting_for_quota"
    COMPLETED = "completed"
    FAILED = "failed"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class Failure(OpenEnum):
    ENGINE_MISSING = "engine_missing"
    ENGINE_UNSUPPORTED = "engine_unsupported"
    ENGINE_ERROR = "engine_error"
    LOGIN_MISSING = "login_missing"
    KEY_REFUSED = "key_refused"
    QUOTA_EXHAUSTED = "quota_exhausted"
    MODEL_UNREACHABLE = "model_unreachable"
    REGION_BLOCKED = "region_blocked"
    CONTEXT_FULL = "context_full"
    SESSION_BUSY = "session_busy"
    WORKDIR_REFUSED = "workdir_refused"
    WORKDIR_MISMATCH = "workdir_mismatch"
    CAPABILITY_REFUSED = "capability_refused"
    SANDBOX_UNAVAILABLE = "sandbox_unavailable"
    SETUP_FAILED = "setup_failed"
    TIMED_OUT = "timed_out"
    CRASHED = "crashed"
    BUDGET_EXHAUSTED = "budget_exhausted"
    TASK_BUDGET_EXHAUSTED = "task_budget_exhausted"
    PRICE_UNKNOWN = "price_unknown"


class Purpose(OpenEnum):
    """What a run is for.

    All but `chat` are jobs: each has a session of its own, and takes in no other wake.
    """

    CHAT = "chat"
    REVIEW = "review"
    FIRING = "firing"
    HOOK = "hook"
    DIGEST = "digest"


class Obstacle(OpenEnum):
    WORKDIR = "workdir"  # Another run is writing there.
    BRANCH = "branch"  # Commits that it needs are still to be made, merged or carried over.


class Run(Resource):
    id: str
    agent_id: str
    conversation_id: str
    home_id: str
    task_id: str | None = Field(description="Its active task, whose discussion gets its reply.")
    originator_id: str
    guest: bool
    trusted: bool = Field(description="A guest run by people whom the agent's owner trusts.")
    maintainer_ids: list[str] = Field(
        [], description="It is open to these, for as long as they maintain its agent."
    )
    state: RunState
    failure: Failure | None
    first_seq: int = Field(description="The first of the messages that woke it.")
    last_seq: int = Field(description="The last of them.")
    reply_id: str | None = Field(description="Null once completed if the agent chose silence.")
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None
    purpose: Purpose
    session_id: str | None
    steerable: bool = Field(description="Whether a queued follow-up can be steered into it.")
    steering: bool = Field(description="It is queued, and on its way into the running turn.")
    steered_into_id: str | None = Field(description="The run that took it over, which replies.")
    resumes_at: datetime | None = Field(description="While it waits for a quota.")
    waits_for: Obstacle | None = Field(description="Why it is queued, though its machine is there.")
    provider: Provider | None = Field(description="Of its workdir, once it has started.")
    continuable: bool = Field(False, description="It ran out of time, and can be continued.")


class Continuation(Input):
    engine: Engine | None = Field(
        None, description="For a run that waits for a quota. It becomes the agent's engine."
    )


class NewDigest(Input):
    kind: Literal["now", "rebuild"] = Field("now", description="`now` takes in today too.")


class Chain(Resource):
    """All the runs that follow from one act of a person."""

    id: str
    originator_id: str
    paused: bool


class StepKind(OpenEnum):
    PROMPT = "prompt"  # What a person typed, in a terminal session.
    MESSAGE = "message"
    REASONING = "reasoning"
    COMMAND = "command"
    TOOL = "tool"
    FILE_CHANGE = "file_change"
    ERROR = "error"
    MEMORY = "memory"  # What Ally gave the run from its project's memory.
    NOTICE = "notice"  # Something that happened around the model. Its `name` is a `Notice`.


class Notice(OpenEnum):
    """What a notice step tells of. Its `input` is the subject, its `output` the engine's words."""

    RETRYING = "retrying"  # A request to the model has failed, and is made again.
    MODEL_CHANGED = "model_changed"  # The subject is the model that answers instead.
    MCP_FAILED = "mcp_server_failed"  # The subject is the server's name.
    WARNING = "warning"
    COMPACTED = "compact_history"
    SLEEPING = "sleep"
    WAITING_FOR_SETTINGS = "wait_for_approval_of_settings"
    LEFT_RUNNING = "left_running"  # Its `output` lists what was ended with the turn.


class StepState(OpenEnum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    DECLINED = "declined"


class FileChange(Resource):
    path: Output
    diff: Output = Field(description="Unified diff hunks, also for a new or a deleted file.")


class Step(Resource):
    """One row of a transcript. A tool call and its result are one step."""

    key: Output = Field(max_length=200, description="Sent again, it replaces the earlier step.")
    kind: StepKind
    state: StepState
    name: Output = Field("", description="A tool's name.")
    input: Output = Field("", description="A command line, or a tool's arguments as JSON.")
    output: Output = Field("", description="A result, or the text of a message, summary or error.")
    changes: list[FileChange] = []


class Transcript(Page[Step]):
    """Some of the steps that the caller may see, oldest first."""

    offset: int = Field(description="How many come before these.")
    total: int = Field(description="How many there are, on any page.")


class ApprovalKind(OpenEnum):
    COMMAND = "command"
    FILE_CHANGE = "file_change"
    QUESTION = "question"
    SETUP = "setup"  # A project's set-up command that is new or has changed. For the owner alone.
    SETTINGS = "settings"  # What `ally.toml` loosens, a line each in `command`. Also the owner's.
    NETWORK = "network"  # A command wants to reach `host`.


class Question(Resource):
    id: Output
    text: Output
    options: list[Output] = []


class ApprovalRequest(Resource):
    """Exactly what the engine wants to do, or to know."""

    kind: ApprovalKind
    reason: Output = ""
    command: Output = ""
    folder: Output = Field("", description="Where the command would run.")
    host: Output = Field("", description="With its port, as in `pypi.org:443`.")
    prefix: Output = Field(
        "", description="The first words of the command, if `allow_project` can remember them."
    )
    changes: list[FileChange] = []
    in_workdir: bool = Field(
        False, description="The changes are all to files that the sandbox lets a trusted run write."
    )
    questions: list[Question] = []
    subagent: Output = Field("", description="Its name, if a subagent asks.")

    @property
    def is_about_settings(self) -> bool:
        """Whether it asks to approve part of `ally.toml`, which the machine then remembers."""
        return self.kind in (ApprovalKind.SETUP, ApprovalKind.SETTINGS)

    @property
    def stays_in_sandbox(self) -> bool:
        return self.kind in (ApprovalKind.NETWORK, ApprovalKind.QUESTION) or self.in_workdir


class Decision(OpenEnum):
    ALLOW_ONCE = "allow_once"
    ALLOW_SESSION = "allow_session"
    ALLOW_PROJECT = "allow_project"  # The machine remembers the request's `host` or `prefix`.
    DENY = "deny"


class Answer(Input):
    """A person's answer to an approval.

    A question is answered with `allow_once` and `answers`, or dismissed with `deny`.
    """

    decision: Decision
    answers: dict[str, Annotated[str, Field(max_length=10_000)]] = Field(
        {}, description="By question id."
    )


class NoAnswer(Answer):
    """What a daemon takes for the answer when nobody gave one in time. It denies."""

    decision: Decision = Decision.DENY
    overdue: bool = Field(False, description="A person can still allow it later.")


class Lapse(OpenEnum):
    """Why an overdue approval can no longer be allowed."""

    TASK = "task"  # Each of these four has changed since it was asked.
    BRANCH = "branch"
    PERMISSION = "permission"
    SESSION = "session"
    STOPPED = "stopped"  # Its run was.
    REPLACED = "replaced"  # A later run asks for the same.
    AGE = "age"


class Approval(Resource):
    id: str
    run_id: str
    agent_id: str
    conversation_id: str
    request: ApprovalRequest
    project_decider_id: str | None = Field(
        None, description="Who may answer `allow_project`. Null if that is not on offer."
    )
    decision: Decision | None = Field(description="Null while it waits.")
    decider_id: str | None = Field(description="Null if it lapsed, or its run ended first.")
    created_at: datetime
    expires_at: datetime = Field(description="When it becomes overdue, or if it is, lapses.")
    overdue: bool = Field(
        False, description="Its run stopped waiting for it. `allow_once` then carries the run on."
    )
    notice_id: str | None = Field(None, description="The notice that it is overdue.")
    lapse: Lapse | None = None
