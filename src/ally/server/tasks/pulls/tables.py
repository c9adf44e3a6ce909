"""Pull requests, their projects' forges, and the steps that have been taken for them."""

from dataclasses import dataclass

from sqlalchemy import Boolean, Integer, Table, Text

from ally.protocol.base import Problem
from ally.protocol.forges import (
    ForgeCheck,
    ForgeCheckState,
    ForgeStatus,
    PullReview,
    PullState,
)
from ally.server.core.schema import Choice, Json, Moment, metadata, optional, reference, required

# These are the whole project's, and not one pull request's.
FORGE_FAULTS = ("forge_login", "forge_rate_limit", "forge_unreachable")
# These can pass, so a push that met one is tried again.
PASSING = (*FORGE_FAULTS, "push_postponed")


@dataclass(frozen=True)
class Sighting:
    """One commit of a pull request, as the forge judges it."""

    head: str
    draft: bool
    checks: tuple[ForgeCheck, ...]
    reviews: tuple[PullReview, ...]
    conflicts: tuple[str, ...]
    logs: dict[str, str]  # The ends of those of `failing`.

    @property
    def failing(self) -> tuple[str, ...]:
        failed = (each for each in self.checks if each.state is ForgeCheckState.FAILED)
        return tuple(each.name for each in failed if not each.fails_on_base)


@dataclass(frozen=True)
class Rounds:
    """How often the forge has woken a task's agent with no progress, and no person's word."""

    mending: int = 0
    failing: tuple[str, ...] = ()  # The checks that it was last woken for.
    for_bots: int = 0


forges = Table(
    "forges",
    metadata,
    reference("id", "projects", primary_key=True),
    required("status", Json(ForgeStatus)),
    optional("opens_since", Moment),  # Work that was handed in before is not published unasked.
)

pulls = Table(
    "pulls",
    metadata,
    reference("id", "branches", primary_key=True),
    reference("task_id", "tasks"),
    reference("project_id", "projects"),
    reference("machine_id", "machines", index=True),
    optional("number", Integer),
    optional("url", Text),
    optional("state", Choice(PullState)),
    optional("push_fixes", Boolean),  # Null leaves it to the project.
    optional("seen", Json(Sighting)),
    optional("approved", Text),  # The head at which it is green and approved.
    # The heads that the last push left behind. A poll that began before it still finds one.
    required("outdated", Json(tuple[str, ...])),
    required("rounds", Json(Rounds)),
    optional("problem", Json(Problem)),
)


forge_steps = Table(
    "forge_steps",
    metadata,
    reference("task_id", "tasks", primary_key=True),
    required("key", Text, primary_key=True),
)


@dataclass(frozen=True)
class PullRecord:
    id: str
    task_id: str
    project_id: str
    machine_id: str
    number: int | None = None
    url: str | None = None
    state: PullState | None = None
    push_fixes: bool | None = None
    seen: Sighting | None = None
    approved: str | None = None
    outdated: tuple[str, ...] = ()
    rounds: Rounds = Rounds()
    problem: Problem | None = None

    @property
    def is_open(self) -> bool:
        return self.state is PullState.OPEN

    @property
    def current(self) -> Sighting | None:
        """What was seen of it, unless a push has left that behind."""
        return self.seen if self.seen and self.seen.head not in self.outdated else None
