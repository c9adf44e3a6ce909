"""The facts that a verb can record on its transaction, for areas above its own to act on.

`ally.server.consequences` says what follows from each. A fact is never stored: its consequences
commit with the verb that recorded it, or not at all.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class RunEnded:
    """A run has reached its final state."""

    run_id: str
    failed: bool  # It failed or expired, and its originator and its agent's owner were told.
    by_person: bool  # A person stopped it.


@dataclass(frozen=True)
class ApprovalGivenUp:
    """An overdue approval was denied or has lapsed, so nothing will carry its run on."""

    run_id: str
    quietly: bool = False  # Its run was stopped, which has told whoever needs to know.


@dataclass(frozen=True)
class TaskRedirected:
    """What a task asks for, who is to do it, or its status has changed."""

    task_id: str
    by_run_id: str | None


@dataclass(frozen=True)
class BranchFreed:
    """A run or a chore on one of a task's branches is over."""

    task_id: str


@dataclass(frozen=True)
class AccessNarrowed:
    """Some person or agent may now do less than before."""


@dataclass(frozen=True)
class AgentReconfigured:
    """An agent's settings have changed."""

    agent_id: str
    other_model: bool  # It has another engine or model, and so another quota.


@dataclass(frozen=True)
class MaintainersChanged:
    """An agent has gained or lost maintainers."""

    agent_id: str
    removed_ids: frozenset[str]


@dataclass(frozen=True)
class AgentActivationChanged:
    """An agent was deactivated or reactivated."""

    agent_id: str


@dataclass(frozen=True)
class AgentAddedToChannel:
    agent_id: str
    channel_id: str


@dataclass(frozen=True)
class LeftPrivateChannel:
    member_id: str
    channel_id: str
    by_id: str


@dataclass(frozen=True)
class PersonJoined:
    """Someone has accepted an invite."""

    person_id: str


@dataclass(frozen=True)
class PersonLockedOut:
    """A person's tokens and one-time links were all revoked."""

    person_id: str


@dataclass(frozen=True)
class PersonDeactivated:
    person_id: str
    by_id: str


@dataclass(frozen=True)
class MachineRevoked:
    machine_id: str


@dataclass(frozen=True)
class TaskAnswered:
    """A person has answered what an agent asked from this task."""

    task_id: str


@dataclass(frozen=True)
class TaskClosed:
    task_id: str


@dataclass(frozen=True)
class ClockSetBack:
    pass


@dataclass(frozen=True)
class WorkspaceCreated:
    admin_id: str


Fact = (
    RunEnded
    | ApprovalGivenUp
    | TaskRedirected
    | BranchFreed
    | AccessNarrowed
    | AgentReconfigured
    | MaintainersChanged
    | AgentActivationChanged
    | AgentAddedToChannel
    | LeftPrivateChannel
    | PersonJoined
    | PersonLockedOut
    | PersonDeactivated
    | MachineRevoked
    | TaskAnswered
    | TaskClosed
    | ClockSetBack
    | WorkspaceCreated
)
