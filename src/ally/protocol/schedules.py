"""Scheduled tasks and their firings."""

from datetime import datetime
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from ally.protocol.base import Change, Id, Input, Instant, OpenEnum, Resource
from ally.protocol.messages import Message
from ally.protocol.runs import Run
from ally.protocol.tasks import Title

Part = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=10_000)]


class When(Input):
    at: Instant | None = None
    every_seconds: int | None = Field(None, ge=1, le=10**9)
    cron: str | None = Field(None, max_length=400)
    timezone: str | None = Field(None, max_length=80, description="Default: the person's.")

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if [self.at, self.every_seconds, self.cron].count(None) != 2:
            raise ValueError("give exactly one of `at`, `every_seconds` and `cron`")
        return self


class BriefChange(Input):
    """A change to a brief. What is left out stays."""

    title: Title | None = None
    instructions: Part | None = None
    inputs: Part | None = None
    output: Part | None = None
    if_blocked: Part | None = None


class Brief(BriefChange):
    """What a firing is told."""

    title: Title
    instructions: Part
    inputs: Part = Field(description="What to read.")
    output: Part = Field(description="What the result looks like.")
    if_blocked: Part = Field(description="What to report if it cannot be done.")


class ScheduleState(OpenEnum):
    ACTIVE = "active"
    PAUSED = "paused"
    STOPPED = "stopped"  # Someone behind it may no longer wake its agent there.
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Schedule(Resource):
    id: str
    agent_id: str
    conversation_id: str
    home_id: str
    creator_id: str
    author_id: str = Field(description="Who last wrote its brief, and for whom it fires.")
    when: When
    brief: Brief
    description: str = Field(description="`when` in words, in its author's language.")
    state: ScheduleState
    next_run_at: datetime | None
    next_times: list[datetime] = Field(description="Up to three.")
    failures: int = Field(description="In a row.")
    created_at: datetime


class NewSchedule(Input):
    agent_id: Id
    conversation_id: Id
    when: When
    brief: Brief


class ScheduleChange(Change):
    when: When | None = None
    brief: BriefChange | None = None
    paused: bool | None = None


class ScheduleFilter(Input):
    agent_id: Id | None = None
    conversation_id: Id | None = Field(None, description="It, and the conversations below it.")
    ended: bool = Field(False, description="The finished and cancelled ones, in place of the rest.")
    before: Id | None = Field(None, description="The last one of the page before.")
    limit: int | None = None


class TimesWanted(Input):
    when: When
    after: Instant | None = Field(None, description="Default: now.")
    count: int = Field(3, ge=1, le=200)


class Times(Resource):
    times: list[datetime]
    description: str


class FiringOutcome(OpenEnum):
    STARTED = "started"  # Its run says the rest.
    MISSED = "missed"  # The server or the machine was away for too long.
    SKIPPED = "skipped"  # The firing before it was still at work.
    BLOCKED = "blocked"


class Firing(Resource):
    id: str
    schedule_id: str
    due_at: datetime
    outcome: FiringOutcome
    count: int = Field(description="How many occurrences in a row, from `due_at`, it stands for.")
    by_hand: bool
    explanation: str = Field(description="Why it was blocked.")
    run: Run | None
    result: Message | None
