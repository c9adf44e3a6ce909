"""The frames of the daemon link: one WebSocket at `/link`, opened with a machine's token.

    daemon                      server
    Hello                  ->
                           <-   Welcome, or Refusal and the socket closes
    RunUpdate ...          ->   (the outbox, oldest first)
                           <-   Ack for each
    Ready                  ->
                           <-   Start, Stop, Resolve, Steer, Errand, as they come due
    RunUpdate, Heartbeat   ->

The server handles frames in order. It counts an attempt against the machine's capacity, and
opens no other for that agent and conversation, until the daemon has sent the attempt's
end. So the daemon sends an end only when the attempt's processes are gone. `Stop`,
`Resolve` and `Steer` may be repeated on a new socket, and may name an attempt that is already
over. An `Errand` is sent once, and its answer is lost with its socket.
"""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field, JsonValue, TypeAdapter

from ally.protocol.agents import Model, Permission
from ally.protocol.base import API_PREFIX, Id, Input, Output
from ally.protocol.errands import AnyRequest, BranchPlan, EngineId, FoundSubagent, Snapshot, Source
from ally.protocol.machines import Abilities, Engine
from ally.protocol.previews import PreviewEnd
from ally.protocol.reviews import Review, ReviewTarget
from ally.protocol.runs import Answer, ApprovalRequest, Failure, RunState, Step
from ally.protocol.sessions import Origin
from ally.protocol.usage import Count
from ally.protocol.workdirs import CommitId, Selector

PROTOCOL_VERSION = 3
MAX_FRAME_BYTES = 32 * 2**20

LINK_PATH = f"{API_PREFIX}/link"
# The two paths that a run's token opens.
TOOLS_PATH = f"{API_PREFIX}/attempt/mcp"
ATTEMPT_FILES_PATH = f"{API_PREFIX}/attempt/files"
# With a machine's token: PUT `{branch_id}?head=` stores a git bundle, and GET fetches it.
BUNDLES_PATH = f"{API_PREFIX}/link/bundles"
# With a machine's token: `{pipe_id}` is a WebSocket whose binary messages are a stream's bytes.
PIPES_PATH = f"{API_PREFIX}/link/pipes"
PIPE_CHUNK_BYTES = 2**16
CAPABILITY_ALGORITHM = "EdDSA"
MAX_RESULT_BYTES = 2**20
# A tool call that is sent again with the same key gets its first result, and acts once.
CALL_KEY_HEADER = "Idempotency-Key"

Key = Annotated[str, Field(min_length=1, max_length=128)]


class FoundEngine(Input):
    engine: Engine
    version: Output = Field(max_length=80)
    logged_in: bool | None
    login_stamp: Key = Field(
        description="Opaque. It changes when the login may have, which resumes paused agents."
    )
    abilities: Abilities = Abilities()


class Hello(Input):
    type: Literal["hello"] = "hello"
    protocol: int = PROTOCOL_VERSION
    version: str = Field(max_length=80)
    instance_id: Id = Field(description="New for each daemon process.")
    capacity: int = Field(ge=1, le=1000)
    engines: list[FoundEngine] = Field(max_length=20)


class EnginesChanged(Input):
    type: Literal["engines"] = "engines"
    engines: list[FoundEngine] = Field(max_length=20)


class FoundProject(Input):
    id: Id
    repository: CommitId | None = Field(description="Its first commit, if it lies in git.")
    writers: int | None = Field(None, ge=1, le=1000, description="If its settings say.")
    has_preview: bool = False
    tip: CommitId | None = Field(None, description="Of its base branch, if it has worktrees.")


class ProjectsFound(Input):
    """This machine's projects. It is sent before `Ready`, and whenever one changes."""

    type: Literal["projects"] = "projects"
    projects: list[FoundProject] = Field(max_length=10_000)


class FoundPreview(Input):
    id: Id
    port: int | None = Field(ge=1, le=65535, description="Its `$PORT`, once it listens there.")
    end: PreviewEnd | None = None
    log: Output = Field("", max_length=32_000)


class PreviewsFound(Input):
    """This daemon's previews. It is sent before `Ready`, and whenever one changes."""

    type: Literal["previews"] = "previews"
    previews: list[FoundPreview] = Field(max_length=100)


class Ready(Input):
    """The outbox has been sent. The server releases any open attempt that is not named here."""

    type: Literal["ready"] = "ready"
    attempt_ids: list[Id] = Field(description="Those running, or with updates not acknowledged.")


class Heartbeat(Input):
    type: Literal["heartbeat"] = "heartbeat"
    attempt_ids: list[Id] = Field(description="As in `Ready`. Their leases are renewed.")


class StreamedText(Input):
    """The text so far of the message being written. It is never stored, and never sent again."""

    type: Literal["text"] = "text"
    attempt_id: Id
    text: Output = Field(max_length=32_000)


class TurnStarted(Input):
    """The engine has taken the prompt, so its session can be resumed from now on."""

    type: Literal["turn_started"] = "turn_started"
    engine_session_id: EngineId


class StepTaken(Input):
    type: Literal["step"] = "step"
    step: Step
    subagent_id: EngineId | None = None


class SubagentSeen(Input):
    """A new subagent, or a new state of one. It comes before the subagent's first step."""

    type: Literal["subagent"] = "subagent"
    subagent: FoundSubagent


class TokensUsed(Input):
    """The tokens used so far in this attempt, subagents included. `input` includes `cached`."""

    type: Literal["tokens"] = "tokens"
    input: Count
    cached: Count
    output: Count
    partial: bool = False

    def plus(self, other: "TokensUsed") -> "TokensUsed":
        return TokensUsed(
            input=self.input + other.input,
            cached=self.cached + other.cached,
            output=self.output + other.output,
            partial=self.partial or other.partial,
        )


class Steered(Input):
    """Answers a `Steer`. One that is not taken, or not answered, runs as a follow-up."""

    type: Literal["steered"] = "steered"
    key: Key
    taken: bool


class Unsandboxed(Input):
    """A sealed run goes ahead outside the sandbox, because its owner has allowed that."""

    type: Literal["unsandboxed"] = "unsandboxed"


class Committed(Input):
    """A worktree's branch, after its changes were committed.

    It comes before the ending of each attempt that has used a worktree, however that ends.
    """

    type: Literal["committed"] = "committed"
    snapshot: Snapshot


class NotCommitted(Input):
    """Takes the place of `Committed` if that failed. The work stays in the worktree."""

    type: Literal["not_committed"] = "not_committed"
    detail: Output


class Results(Input):
    """The text of a sealed run's `draft.json` and `result.json`. It comes before the ending."""

    type: Literal["results"] = "results"
    draft: Output | None = None
    result: Output | None = None


class ApprovalAsked(Input):
    type: Literal["approval_asked"] = "approval_asked"
    key: Key
    request: ApprovalRequest


class ApprovalWithdrawn(Input):
    type: Literal["approval_withdrawn"] = "approval_withdrawn"
    key: Key


class Completed(Input):
    type: Literal["completed"] = "completed"
    text: Output
    review: Review | None = None


class Failed(Input):
    type: Literal["failed"] = "failed"
    failure: Failure
    detail: Output = Field("", description="The engine's own words. Only the owner sees them.")
    resets_in_seconds: float | None = Field(None, ge=0, le=10**8, description="Of a quota.")


class Interruption(StrEnum):
    CRASH = "crash"  # The engine or the daemon died. The only one that spends an attempt.
    STOPPED = "stopped"  # The server sent `Stop`.
    LEASE_LOST = "lease_lost"  # The server was out of reach for longer than the lease.
    SHUTDOWN = "shutdown"
    SESSION_LOST = "session_lost"  # The engine could not resume. The next attempt starts anew.


class Interrupted(Input):
    """The attempt ended without a result. The run is queued again, unless it is over."""

    type: Literal["interrupted"] = "interrupted"
    cause: Interruption
    detail: Output = ""


Ending = Completed | Failed | Interrupted
Progress = TurnStarted | StepTaken | SubagentSeen | TokensUsed | Steered
WorkdirUpdate = Unsandboxed | Committed | NotCommitted | Results
UpdateBody = Progress | WorkdirUpdate | ApprovalAsked | ApprovalWithdrawn | Ending


class RunUpdate(Input):
    """One numbered update on an attempt.

    It is kept in the daemon's outbox until acknowledged, and applied once. Outboxes store it as
    JSON, which fixes the names `report` and `news`.
    """

    type: Literal["report"] = "report"
    attempt_id: Id
    number: int = Field(ge=1, lt=2**31, description="Rises within an attempt; gaps are allowed.")
    news: Annotated[UpdateBody, Field(discriminator="type")]


class ErrandDone(Input):
    type: Literal["errand_done"] = "errand_done"
    errand_id: Id
    reply: JsonValue = Field(description="Of the request's `reply_type`.")


class ErrandFailed(Input):
    """An errand has failed. The person who asked gets this as a 409."""

    type: Literal["errand_failed"] = "errand_failed"
    errand_id: Id
    code: str = Field(pattern=r"^[a-z_]{1,40}$")
    message: Output


class DigestDue(Input):
    """A project's archive has days that wait for their digest. A repeat is harmless."""

    type: Literal["digest_due"] = "digest_due"
    project_id: Id


class Welcome(Input):
    type: Literal["welcome"] = "welcome"
    heartbeat_seconds: float
    now: datetime = Field(description="The server's time, by which capabilities expire.")
    lease_seconds: float = Field(description="Without a `Renewed` for this long, stop all engines.")


class Refusal(Input):
    type: Literal["refusal"] = "refusal"
    code: Literal["bad_token", "version_mismatch", "machine_in_use", "bad_frame"]
    message: str


class Renewed(Input):
    """Answers each `Ready` and `Heartbeat`."""

    type: Literal["renewed"] = "renewed"


class Ack(Input):
    """Acknowledges a run update, which may now leave the outbox."""

    type: Literal["ack"] = "ack"
    attempt_id: Id
    number: int
    refused: bool = Field(False, description="It came from an attempt that is not the run's own.")


class Image(Input):
    """An image in a prompt, to be fetched from `ATTEMPT_FILES_PATH/{file_id}`."""

    file_id: Id
    media_type: str


class Effort(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Digest(StrEnum):
    NIGHTLY = "nightly"  # The days before today.
    NOW = "now"  # Today too.
    REBUILD = "rebuild"


class PromptMessage(Input):
    """A message in a prompt. People and agents are named by handle."""

    message_id: Id
    author: str
    principal: str
    at: datetime
    text: str


class ArchiveContext(Input):
    """What the project's archive keeps about a run."""

    agent: str
    owner: str
    originator: str
    guest: bool = Field(description="Also if the guest is trusted.")
    conversation_id: Id
    home_id: Id = Field(description="Its channel or DM.")
    place: str = Field(description="As people write it, such as `#general/7`.")
    session_id: Id
    session_origin: Origin
    schedule: str | None = Field(description="Its title, for a firing.")
    said: list[PromptMessage]


class SharedChannels(Input):
    """The channels and DMs that a project's owner reads together with someone else."""

    public: list[Id] = []
    private: list[Id] = []
    bridged: list[Id] = Field([], description="To a group. They may be in the other lists too.")


class Claims(Input):
    """What a capability holds: a JWT, which the server signs with a key for this one machine."""

    aud: Id = Field(description="The machine.")
    exp: int = Field(description="By the server's clock.")
    attempt_id: Id = Field(description="Or an errand's.")
    selector: Selector
    run_id: Id | None = None
    task_id: Id | None = None
    engine_session_id: EngineId | None = None
    source_attempt_id: Id | None = Field(None, description="The last one in that session.")


class SealedInput(Input):
    """A file for a sealed workdir, to be fetched from `ATTEMPT_FILES_PATH/{file_id}`.

    Anyone may have chosen its name, so that is never used as a path.
    """

    file_id: Id
    name: str
    size: int
    media_type: str
    author: str
    at: datetime


class Start(Input):
    type: Literal["start"] = "start"
    run_id: Id
    attempt_id: Id
    token: str = Field(repr=False, description="The run's token. The engine never sees it.")
    engine: Engine
    workdir: Selector
    permission: Permission
    guest: bool = Field(description="Confine reads to the workdir; ask before any write.")
    engine_session_id: EngineId | None = Field(description="The session to resume, if any.")
    instructions: str
    prompt: str
    images: list[Image]
    timeout_seconds: float = Field(description="Waits for people do not count.")
    model: Model | None = None
    effort: Effort | None = Field(None, description="Null: as the owner has set the engine.")
    review: ReviewTarget | None = Field(None, description="It is read-only, and ends in a review.")
    digest: Digest | None = Field(None, description="The daemon writes a digest's prompts itself.")
    memory: bool = Field(False, description="Whether the session may be given the memory.")
    readable_homes: list[Id] | None = Field(
        None, description="What all its readers can read. Null if only the owner reads the run."
    )
    shared_homes: SharedChannels = Field(SharedChannels(), description="For a digest.")
    forked_from: list[EngineId] = Field([], description="For a fork: its source is among these.")
    facts: ArchiveContext | None = Field(None, description="Null if the run is not to be archived.")
    task_id: Id | None = None
    capability: str = Field("", repr=False)
    branch: BranchPlan | None = Field(None, description="For a worktree.")
    reviewed: Source | None = Field(
        None, description="For a review of a task's branch: it runs in a checkout of its own."
    )
    inputs: list[SealedInput] = Field([], description="For a sealed workdir.")


class Stop(Input):
    type: Literal["stop"] = "stop"
    attempt_id: Id
    state: RunState | None = Field(None, description="What has become of the run.")


class Resolve(Input):
    type: Literal["resolve"] = "resolve"
    attempt_id: Id
    key: Key
    answer: Answer


class Steer(Input):
    """A message to add to the running turn."""

    type: Literal["steer"] = "steer"
    attempt_id: Id
    key: Key
    prompt: str
    images: list[Image]
    said: list[PromptMessage] = []


class Errand(Input):
    type: Literal["errand"] = "errand"
    errand_id: Id
    request: AnyRequest
    capability: str = Field("", repr=False)


class KeepPreviews(Input):
    """The previews that may run. It comes before the errand that starts one."""

    type: Literal["keep_previews"] = "keep_previews"
    preview_ids: list[Id]


class OpenPipe(Input):
    """Connect to a running preview's port, and join that to a socket at `PIPES_PATH`."""

    type: Literal["open_pipe"] = "open_pipe"
    preview_id: Id
    pipe_id: str = Field(pattern=r"^\w{1,64}$")


ErrandAnswer = ErrandDone | ErrandFailed
DaemonFrame = (
    Hello
    | EnginesChanged
    | ProjectsFound
    | PreviewsFound
    | Ready
    | Heartbeat
    | StreamedText
    | RunUpdate
    | ErrandAnswer
    | DigestDue
)
PreviewOrder = KeepPreviews | OpenPipe
ServerFrame = (
    Welcome | Refusal | Renewed | Ack | Start | Stop | Resolve | Steer | Errand | PreviewOrder
)

daemon_frames: TypeAdapter[DaemonFrame] = TypeAdapter(
    Annotated[DaemonFrame, Field(discriminator="type")]
)
server_frames: TypeAdapter[ServerFrame] = TypeAdapter(
    Annotated[ServerFrame, Field(discriminator="type")]
)
