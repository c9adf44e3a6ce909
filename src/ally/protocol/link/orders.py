"""What the server tells a daemon to do with an attempt."""

from datetime import datetime
from enum import StrEnum
from typing import Literal

from pydantic import Field

from ally.protocol.agents import Model, Permission
from ally.protocol.base import Id, Input
from ally.protocol.errands import EngineId
from ally.protocol.errands.branches import BranchPlan, Source
from ally.protocol.link import Key
from ally.protocol.machines import Engine
from ally.protocol.memory import PromptMessage
from ally.protocol.reviews import ReviewTarget
from ally.protocol.runs import Answer, RunState
from ally.protocol.sessions import Origin
from ally.protocol.workdirs import Selector


class Image(Input):
    """An image in a prompt, to be fetched from `ATTEMPT_FILES_PATH/{file_id}`."""

    file_id: Id
    media_type: str


class FileIds(Input):
    file_ids: list[Id] = Field(max_length=10_000)


class Effort(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Digest(StrEnum):
    NIGHTLY = "nightly"  # The days before today.
    NOW = "now"  # Today too.
    REBUILD = "rebuild"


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
    attempt_id: Id = Field(description="Or an errand's, or a `Warm`'s.")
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
    file_ids: list[Id] = Field([], description="The files that the prompt names, oldest first.")
    session_id: Id | None = Field(None, description="Ally's own. Its runs share their attachments.")
    max_file_bytes: int = Field(50 * 2**20, description="Of a file that the run sends.")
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
    owner: str = Field("", description="For a digest: the handle of the project's owner.")
    forked_from: list[EngineId] = Field([], description="For a fork: its source is among these.")
    facts: ArchiveContext | None = Field(None, description="Null if the run is not to be archived.")
    agent_id: Id | None = Field(None, description="Whose skills, MCP servers and secrets it has.")
    task_id: Id | None = None
    capability: str = Field("", repr=False)
    branch: BranchPlan | None = Field(None, description="For a worktree.")
    reviewed: Source | None = Field(
        None, description="For a review of a task's branch: it runs in a checkout of its own."
    )
    inputs: list[SealedInput] = Field([], description="For a sealed workdir.")


class Warm(Input):
    """Start an engine ahead, for the run that is likely to come next in a session.

    It carries no token and no words. The fields mean what those of that run's `Start` will.
    """

    type: Literal["warm"] = "warm"
    warm_id: Id
    agent_id: Id
    session_id: Id
    engine: Engine
    workdir: Selector
    permission: Permission
    guest: bool
    reads_memory: bool = Field(description="Whether the run may open the memory's files.")
    capability: str = Field("", repr=False)


class Stop(Input):
    type: Literal["stop"] = "stop"
    attempt_id: Id
    state: RunState | None = Field(None, description="What has become of the run.")


class Resolve(Input):
    type: Literal["resolve"] = "resolve"
    attempt_id: Id
    key: Key
    answer: Answer
    unanswered: bool = Field(False, description="It is a denial only because nobody answered.")
    overdue: bool = Field(False, description="Even so, a person can still allow it later.")


class Steer(Input):
    """A message to add to the running turn."""

    type: Literal["steer"] = "steer"
    attempt_id: Id
    key: Key
    prompt: str
    images: list[Image]
    file_ids: list[Id] = []
    said: list[PromptMessage] = []
