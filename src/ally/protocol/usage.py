"""Token use, what it is estimated to cost, and the prices behind that."""

from datetime import date
from typing import Annotated

from pydantic import Field

from ally.protocol.base import Id, Input, OpenEnum, Resource

UNKNOWN_MODEL = "unknown"

Count = Annotated[int, Field(ge=0, lt=2**40)]
ModelName = Annotated[str, Field(min_length=1, max_length=300)]
CostBudget = Annotated[float, Field(ge=0.01, le=10**9, description="In US dollars.")]
Rate = Annotated[float, Field(ge=0, le=10**6, description="US dollars for a million tokens.")]


def dollars(usd: float) -> str:
    """An amount in cents, or more finely where that would round it to nothing."""
    return f"${usd:,.2f}" if usd >= 0.01 or not usd else f"${max(usd, 0.0001):.4f}"


class Tokens(Resource):
    input: int = Field(0, description="Cached ones included.")
    cached: int = 0
    output: int = Field(0, description="Reasoning included.")
    partial: bool = Field(False, description="An engine reported only part of its use.")

    @property
    def total(self) -> int:
        return self.input + self.output


class Cost(Resource):
    """Tokens times their prices. It is no bill: a subscription or a discount is not known here."""

    estimated_usd: float | None = Field(0, description="Null: none of the tokens has a price.")
    unpriced_tokens: int = Field(0, description="Those that the estimate leaves out.")


class Used(Resource):
    tokens: Tokens
    cost: Cost


class DayTotal(Used):
    day: date = Field(description="In the time zone of each agent's owner.")


class DayUsage(DayTotal):
    agent_id: str


class AgentUsage(Used):
    agent_id: str


class ModelUsage(Used):
    model: str = Field(description=f"As its engine names it, or `{UNKNOWN_MODEL}`.")


class PersonUsage(Used):
    person_id: str = Field(description="Who asked for the runs.")


class TaskUsage(Used):
    task_id: str
    home_id: str
    number: int
    title: str


class Usage(Resource):
    """The tokens that runs have used, subagents included, and their cost."""

    today: date
    total: Tokens
    cost: Cost
    daily: list[DayTotal] = Field(description="Oldest first. A day with no use is left out.")
    days: list[DayUsage] = Field(description="The same, for each agent.")
    models: list[ModelUsage]
    agents: list[AgentUsage]
    people: list[PersonUsage]
    tasks: list[TaskUsage] = Field(description="The 50 that used most, of those one can read.")


class Whose(OpenEnum):
    MINE = "mine"  # The caller's agents, and the caller's requests to others'.
    MY_AGENTS = "my_agents"
    WORKSPACE = "workspace"  # For an admin.


class UsageFilter(Input):
    whose: Whose = Whose.MINE
    agent_id: Id | None = None
    task_id: Id | None = Field(None, description="It, and the tasks below it.")
    run_id: Id | None = None
    days: int | None = Field(None, ge=1, le=3660, description="Up to today. Default: all time.")


class Price(Resource):
    """What a workspace pays for a model, in place of its list price."""

    model: str
    input: float
    cached: float
    cache_write: float
    output: float


class NewPrice(Input):
    model: ModelName
    input: Rate
    output: Rate
    cached: Rate | None = Field(None, description="Default: as `input`.")
    cache_write: Rate | None = Field(None, description="Default: as `input`.")
