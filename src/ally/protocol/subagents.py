"""An engine's subagents. They can be read, and never written to."""

from datetime import datetime

from pydantic import Field

from ally.protocol.base import OpenEnum, Page, Problem, Resource
from ally.protocol.runs import Step

INTEGRITY_HEADER = "X-Subagent-History-Integrity"


class SubagentState(OpenEnum):
    IDLE = "idle"
    RUNNING = "running"
    WAITING_FOR_APPROVAL = "waiting_for_approval"
    FAILED = "failed"
    COMPLETE = "complete"


class Integrity(OpenEnum):
    """How complete a history of subagents is, from best to worst."""

    COMPLETE = "complete"  # The pages ran unbroken from the first to the last.
    PARTIAL = "partial"  # Pages are left, or one had a gap.
    UNKNOWN = "unknown"  # The engine's history could not be asked.
    FAILED = "failed"  # A page could not be read.


class Subagent(Resource):
    id: str
    name: str
    parent_id: str | None = Field(description="Null below the agent itself, and when unplaced.")
    depth: int | None = Field(description="From 1. Null when its parent cannot be confirmed.")
    state: SubagentState
    archived: bool
    in_run: bool = Field(description="False for one from elsewhere in the run's session.")
    updated_at: datetime


class HistoryIntegrity(Resource):
    overall: Integrity
    current: Integrity
    archived: Integrity


class SubagentTree(Page[Subagent]):
    """A run's subagents.

    `items` are all that are known so far, each parent before its children, the unplaced last.
    """

    integrity: HistoryIntegrity = Field(description="Of this page and all that led to it.")
    cursor: str | None = Field(description="Reads on, or tries a failed page again.")
    problem: Problem | None = Field(description="What kept this page from being read.")


class SubagentPage(Resource):
    subagent: Subagent
    steps: list[Step]
    has_more: bool = Field(description="Whether later steps follow these.")
    offset: int = Field(description="How many steps come before these.")
    total: int = Field(description="How many steps there are, on any page.")
    result: str = Field(description="Its last message, once it is complete.")
    problem: Problem | None = Field(description="Why steps may be missing.")
