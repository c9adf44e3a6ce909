"""Reports, and a person's projects at a glance."""

from datetime import datetime
from typing import Self

from pydantic import Field, model_validator

from ally.protocol.agents import Agent
from ally.protocol.base import Id, Input, OpenEnum, Resource
from ally.protocol.machines import Project
from ally.protocol.runs import Run
from ally.protocol.tasks import Task


class Period(OpenEnum):
    DAILY = "daily"
    WEEKLY = "weekly"


class Report(Resource):
    text: str = Field(description="Markdown. Empty when there is nothing to say.")


class Subscription(Resource):
    """A report that is sent regularly.

    A channel's report is posted there. A project's goes to its owner's DM with its agent.
    """

    id: str
    person_id: str
    conversation_id: str
    project_id: str | None
    period: Period
    hour: int
    weekday: int
    timezone: str
    next_run_at: datetime


class NewSubscription(Input):
    conversation_id: Id | None = None
    project_id: Id | None = None
    period: Period = Period.DAILY
    hour: int = Field(18, ge=0, le=23, description="In the caller's time zone.")
    weekday: int = Field(5, ge=1, le=7, description="Of a weekly one. Monday is 1.")

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if (self.conversation_id is None) == (self.project_id is None):
            raise ValueError("give either `conversation_id` or `project_id`")
        return self


class ProjectState(OpenEnum):
    """What a project is doing: the first of these that applies."""

    OFFLINE = "offline"
    WAITING_FOR_APPROVAL = "waiting_for_approval"
    BUSY = "busy"
    BLOCKED = "blocked"  # By a login, a quota, a budget, or a task that is blocked or stalled.
    IDLE = "idle"


class ProjectStatus(Resource):
    project: Project
    machine_name: str
    state: ProjectState
    agents: list[Agent]
    runs: list[Run] = Field(description="The live ones.")
    blocked_tasks: list[Task]
    unmerged_tasks: list[Task] = Field([], description="With unmerged work, and nobody at work.")
    next_firing_at: datetime | None
    tokens_today: int
    has_forge: bool = Field(
        False, description="Its machine has found one, or its settings name one."
    )
