"""What a daemon says of an attempt: its progress, its workdir, its approvals and its end."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from ally.protocol.base import Id, Input, Output
from ally.protocol.errands import EngineId
from ally.protocol.errands.branches import Snapshot
from ally.protocol.errands.engines import FoundSubagent
from ally.protocol.link import Key
from ally.protocol.messages import MOST_FILES
from ally.protocol.reviews import Review
from ally.protocol.runs import ApprovalRequest, Failure, Step
from ally.protocol.usage import Count, ModelName


class TurnStarted(Input):
    """The engine has taken the prompt, so its session can be resumed from now on."""

    type: Literal["turn_started"] = "turn_started"
    engine_session_id: EngineId


class StepTaken(Input):
    type: Literal["step"] = "step"
    step: Step
    subagent_id: EngineId | None = None


class Said(Input):
    """A message for people that does not wait for the turn's end. It is posted as a reply is."""

    type: Literal["said"] = "said"
    text: Output
    file_ids: list[Id] = Field([], max_length=MOST_FILES, description="Uploads to attach.")


class SubagentSeen(Input):
    """A new subagent, or a new state of one. It comes before the subagent's first step."""

    type: Literal["subagent"] = "subagent"
    subagent: FoundSubagent


class ModelTokens(Input):
    """The tokens of requests of about the same size to one model, since size can change a price.

    `input` includes `cached` and `cache_write`.
    """

    model: ModelName
    requests: Count = 0  # 0 where the engine gives only a total.
    input: Count
    cached: Count = 0
    cache_write: Count = 0
    output: Count


class TokensUsed(Input):
    """The tokens used so far in this attempt, subagents included. `input` includes `cached`."""

    type: Literal["tokens"] = "tokens"
    input: Count
    cached: Count
    output: Count
    partial: bool = False
    models: list[ModelTokens] = []  # What they leave of the totals is of an unknown model.

    def plus(self, other: "TokensUsed") -> "TokensUsed":
        return TokensUsed(
            input=self.input + other.input,
            cached=self.cached + other.cached,
            output=self.output + other.output,
            partial=self.partial or other.partial,
            models=[*self.models, *other.models],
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


class MemoryLost(Input):
    """The project's memory has vanished from its folder. It is sent once for each loss."""

    type: Literal["memory_lost"] = "memory_lost"


class ApprovalAsked(Input):
    type: Literal["approval_asked"] = "approval_asked"
    key: Key
    request: ApprovalRequest
    branch: str = Field("", description="Its name in a project's folder, or a worktree's head.")


class ApprovalWithdrawn(Input):
    type: Literal["approval_withdrawn"] = "approval_withdrawn"
    key: Key


class Completed(Input):
    type: Literal["completed"] = "completed"
    text: Output
    review: Review | None = None
    file_ids: list[Id] = Field([], max_length=MOST_FILES, description="Uploads for the reply.")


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
Progress = TurnStarted | StepTaken | Said | SubagentSeen | TokensUsed | Steered
WorkdirUpdate = Unsandboxed | Committed | NotCommitted | Results | MemoryLost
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
