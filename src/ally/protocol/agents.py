"""Agents: members that run on a machine."""

from typing import Annotated

from pydantic import Field

from ally.protocol.base import Change, Id, Input, Name, OpenEnum, Resource
from ally.protocol.machines import Engine
from ally.protocol.members import Handle
from ally.protocol.usage import CostBudget

Description = Annotated[str, Field(max_length=500)]
Instructions = Annotated[str, Field(max_length=8000)]
Model = Annotated[str, Field(max_length=200, pattern=r"^\w[\w.:/@\[\]+-]*$")]
Budget = Annotated[int, Field(ge=1, lt=2**53)]


class Visibility(OpenEnum):
    """How much of a conversation an agent reads.

    A private agent reads its owner's side of a conversation; a public one reads all of it.
    """

    PRIVATE = "private"
    PUBLIC = "public"


class OpenTo(OpenEnum):
    OWNER = "owner"
    MEMBERS = "members"


class Permission(OpenEnum):
    READ_ONLY = "read_only"
    ASK = "ask"
    FULL = "full"


class Mode(OpenEnum):
    """How an agent works. The first three values set reasoning effort, and the rest a role."""

    FAST = "fast"
    BALANCED = "balanced"
    DEEP = "deep"
    PLANNER = "planner"
    BUILDER = "builder"
    REVIEWER = "reviewer"


class MemoryReach(OpenEnum):
    """Which runs are given the project's memory. A guest's never is, unless they are trusted."""

    EVERYWHERE = "everywhere"
    OWNER_DM = "owner_dm"


class AgentState(OpenEnum):
    """What an agent is doing. Whether its machine is connected is a separate fact."""

    IDLE = "idle"
    QUEUED = "queued"
    WORKING = "working"
    WAITING = "waiting"
    PAUSED = "paused"
    STOPPED = "stopped"


class Agent(Resource):
    id: str = Field(description="Also its member id.")
    handle: str
    display_name: str
    description: str
    instructions: str | None = Field(
        None, description="Null in lists and events, and for all but its owner and maintainers."
    )
    owner_id: str
    maintainer_ids: list[str] = Field(
        [], description="Who answers its approvals, reads its task runs and delivers its branches."
    )
    machine_id: str
    machine_name: str
    machine_online: bool
    project_id: str
    engine: Engine
    visibility: Visibility
    open_to: OpenTo
    permission: Permission
    auto_wake: bool = Field(description="When off, wakes are blocked until its owner runs one.")
    trusted_ids: list[str] = Field(description="Guests whose runs get its permission level.")
    trusts_everyone: bool
    confines_guests: bool = Field(
        description="Whether its machine has said that its engine keeps a guest to the workdir."
    )
    model: str | None = Field(description="Null: the one that its engine is set to.")
    mode: Mode | None = Field(description="Of sessions with none. Null: as its engine is set.")
    daily_token_budget: int | None
    daily_cost_budget: float | None = Field(None, description="In US dollars.")
    memory_reach: MemoryReach
    sealed: bool = Field(description="All its runs are in sealed workdirs.")
    stopped: bool = Field(description="Its owner took it offline. Its runs wait.")
    state: AgentState
    active: bool


class NewAgent(Input):
    handle: Handle
    machine_id: Id
    engine: Engine
    project_id: Id | None = Field(None, description="Default: a new, empty project.")
    display_name: Name | None = None
    description: Description = ""
    instructions: Instructions = ""
    visibility: Visibility = Visibility.PRIVATE
    open_to: OpenTo = OpenTo.OWNER
    permission: Permission = Permission.ASK
    sealed: bool = False
    model: Model | None = None
    mode: Mode | None = None
    daily_token_budget: Budget | None = None
    daily_cost_budget: CostBudget | None = None


class AgentMove(Input):
    machine_id: Id
    project_id: Id | None = Field(None, description="Default: a new, empty project.")
    confirm: bool = Field(False, description="Also if unmerged work has to stay behind.")


class AgentChange(Change):
    """A change to an agent.

    What is left out stays. Null clears `model`, `mode` and the budgets.
    """

    display_name: Name | None = None
    description: Description | None = None
    instructions: Instructions | None = None
    maintainer_ids: list[Id] | None = Field(None, max_length=50)
    visibility: Visibility | None = None
    open_to: OpenTo | None = None
    permission: Permission | None = None
    auto_wake: bool | None = None
    trusted_ids: list[Id] | None = Field(None, max_length=200)
    trusts_everyone: bool | None = None
    engine: Engine | None = Field(None, description="Sessions start anew, and `model` is cleared.")
    model: Model | None = None
    mode: Mode | None = None
    daily_token_budget: Budget | None = None
    daily_cost_budget: CostBudget | None = None
    memory_reach: MemoryReach | None = None
    stopped: bool | None = None
    sealed: bool | None = None
