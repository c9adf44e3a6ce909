"""What an agent has beyond its row in `members`."""

from dataclasses import dataclass

from sqlalchemy import BigInteger, Boolean, Double, Table, Text

from ally.protocol.agents import AgentState, MemoryReach, Mode, OpenTo, Permission, Visibility
from ally.protocol.link.frames import FoundEngine
from ally.protocol.machines import Engine
from ally.server.core.schema import Choice, Json, metadata, optional, reference, required
from ally.server.people.actors import Lineage

agents = Table(
    "agents",
    metadata,
    reference("id", "members", primary_key=True),
    reference("machine_id", "machines", index=True),
    reference("project_id", "projects"),
    required("engine", Choice(Engine)),
    required("description", Text),
    required("instructions", Text, server_default=""),
    required("maintainer_ids", Json(tuple[str, ...]), server_default="[]"),
    required("visibility", Choice(Visibility)),
    required("open_to", Choice(OpenTo)),
    required("permission", Choice(Permission)),
    required("auto_wake", Boolean),
    required("trusted_ids", Json(tuple[str, ...])),
    required("trusts_everyone", Boolean),
    optional("model", Text),
    optional("mode", Choice(Mode)),
    optional("daily_token_budget", BigInteger),
    optional("daily_cost_budget", Double),  # In US dollars.
    required("memory_reach", Choice(MemoryReach)),
    required("stopped", Boolean),
    required("sealed", Boolean),
    # A summary of its live runs, kept by the verbs that move them.
    required("activity", Choice(AgentState)),
    required("paused", Boolean),
)


@dataclass(frozen=True)
class AgentRecord:
    """A row of `agents`, with what its member and its machine add."""

    id: str
    machine_id: str
    project_id: str
    engine: Engine
    description: str
    instructions: str
    maintainer_ids: tuple[str, ...]
    visibility: Visibility
    open_to: OpenTo
    permission: Permission
    auto_wake: bool
    trusted_ids: tuple[str, ...]
    trusts_everyone: bool
    model: str | None
    mode: Mode | None
    daily_token_budget: int | None
    daily_cost_budget: float | None
    memory_reach: MemoryReach
    stopped: bool
    sealed: bool
    activity: AgentState
    paused: bool
    handle: str
    display_name: str
    owner_id: str
    active: bool
    machine_name: str
    machine_online: bool
    machine_engines: tuple[FoundEngine, ...]

    @property
    def public(self) -> bool:
        return self.visibility is Visibility.PUBLIC

    @property
    def state(self) -> AgentState:
        if self.stopped:
            return AgentState.STOPPED
        resting = self.activity in (AgentState.IDLE, AgentState.QUEUED)
        return AgentState.PAUSED if self.paused and resting else self.activity

    @property
    def online(self) -> bool:
        return self.machine_online and not self.stopped

    @property
    def confines_guests(self) -> bool:
        """Whether its machine has reported that its engine can limit what a guest's run reads."""
        return any(
            found.engine is self.engine and found.abilities.confines_reads
            for found in self.machine_engines
        )

    def answers_to(self, person_id: str) -> bool:
        """Whether this person directs it without a grant: its owner, or anyone if it is open."""
        return person_id == self.owner_id or self.open_to is OpenTo.MEMBERS

    def trusts(self, lineage: Lineage) -> bool:
        """Whether everyone who had a hand in a run is trusted, or maintains the agent."""
        return self._trusts(lineage, self.maintainer_ids)

    def trusts_fully(self, lineage: Lineage) -> bool:
        """Whether it trusts them even outside the sandbox, which maintaining it does not give."""
        return self._trusts(lineage, ())

    def _trusts(self, lineage: Lineage, also: tuple[str, ...]) -> bool:
        people = self.trusts_everyone or lineage.people <= {self.owner_id, *self.trusted_ids, *also}
        return people and not lineage.has_untrusted_outsider
