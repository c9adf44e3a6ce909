"""Token use."""

from datetime import date
from typing import Annotated

from pydantic import Field

from ally.protocol.base import Id, Input, Resource

Count = Annotated[int, Field(ge=0, lt=2**40)]


class Tokens(Resource):
    input: int = Field(0, description="Cached ones included.")
    cached: int = 0
    output: int = Field(0, description="Reasoning included.")
    partial: bool = Field(False, description="An engine reported only part of its use.")

    @property
    def total(self) -> int:
        return self.input + self.output


class DayUsage(Resource):
    day: date = Field(description="In the time zone of the agent's owner.")
    agent_id: str
    tokens: Tokens


class AgentUsage(Resource):
    agent_id: str
    tokens: Tokens


class TaskUsage(Resource):
    task_id: str
    home_id: str
    number: int
    title: str
    tokens: Tokens


class Usage(Resource):
    """The tokens that the caller's own agents have used, subagents included."""

    today: date
    total: Tokens
    days: list[DayUsage] = Field(description="Oldest first. A day with no use is left out.")
    agents: list[AgentUsage]
    tasks: list[TaskUsage] = Field(description="The 50 that used most.")


class UsageFilter(Input):
    agent_id: Id | None = None
    task_id: Id | None = Field(None, description="It, and the tasks below it.")
    run_id: Id | None = None
    days: int | None = Field(None, ge=1, le=3660, description="Up to today. Default: all time.")
