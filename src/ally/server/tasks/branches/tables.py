"""Branches, their checks, and the work on them that is still to be done."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Boolean, Integer, Table, Text, UniqueConstraint, false

from ally.protocol.base import Problem
from ally.protocol.entries import Status
from ally.protocol.workdirs import Check, Diff
from ally.server.core.schema import (
    Choice,
    Json,
    Moment,
    identity,
    metadata,
    optional,
    reference,
    required,
)

branches = Table(
    "branches",
    metadata,
    identity(),
    reference("task_id", "conversations"),
    reference("project_id", "projects"),
    reference("machine_id", "machines"),
    required("repository", Text),
    required("name", Text),
    reference("origin_id", "branches", nullable=True),  # What it starts from.
    reference("parent_id", "branches", nullable=True),  # What it is merged into, once accepted.
    required("updated_at", Moment),
    optional("base", Text),
    optional("head", Text),  # Null until its machine has made it.
    required("changed_files", Integer),
    required("additions", Integer),
    required("deletions", Integer),
    required("conflicts", Json(tuple[str, ...])),
    # The heads at which it was last bundled, merged and pushed.
    optional("bundled", Text),
    optional("merged", Text),
    optional("pushed", Text),
    optional("bundle_digest", Text),
    optional("url", Text),
    required("kept", Text),
    required("base_name", Text, server_default=""),
    optional("base_tip", Text),  # Where the base branch was when the diff was made.
    required("has_check", Boolean, server_default=false()),
    # Whether its next run is to begin by bringing in what it will be merged into.
    required("catch_up", Boolean, server_default=false()),
    optional("superseded_by", Text),  # A branch of the same task, whose newer work it lacks.
    optional("discarded", Text),  # The head at which it was given up.
    required("not_committed", Text, server_default=""),
    optional("refusal", Json(Problem)),
    required("left_out", Json(tuple[str, ...]), server_default="[]"),
    UniqueConstraint("task_id", "project_id"),
)

diffs = Table(
    "diffs",
    metadata,
    reference("branch_id", "branches", primary_key=True),
    required("diff", Json(Diff)),
)


# The latest one. A task's branches in clones of one repository hold the same work, and share it.
checks = Table(
    "checks",
    metadata,
    reference("task_id", "tasks", primary_key=True),
    required("repository", Text, primary_key=True),
    required("result", Json(Check)),
    required("log", Text),
)

# An agent's word that a task is done or ready for review, held until its work has been checked.
submissions = Table(
    "submissions",
    metadata,
    reference("id", "tasks", primary_key=True),
    reference("branch_id", "branches"),
    reference("agent_id", "members"),
    # The run that it is to be posted as. Null while the agent is yet to mend something.
    reference("run_id", "runs", nullable=True, index=True),
    required("status", Choice(Status)),
    reference("reviewer_id", "members", nullable=True),
    required("text", Text),
    required("commit_message", Text),
    required("rounds", Integer),  # How often it has been sent back.
    required("checked", Boolean),  # Whether a check was started since the agent's last run.
)


class Chore(StrEnum):
    PREPARE = "prepare"
    BUNDLE = "bundle"
    INSPECT = "inspect"
    MERGE = "merge"  # A subtask's branch, into this one.
    FOLLOW = "follow"  # The same task's newer work in another clone, into this one.
    CHECK = "check"
    LAND = "land"  # This one, into the base branch.
    PUSH = "push"  # Unasked.
    CLEAN = "clean"


@dataclass(frozen=True)
class ChoreOptions:
    by_id: str | None = None  # The person who asked for it.
    message: str = ""
    head: str | None = None
    squash: bool = False
    skip_check: bool = False
    approve: str | None = None


# Unlike other errands, these wait for their machine, and are sent until they are answered.
chores = Table(
    "chores",
    metadata,
    identity(),
    reference("machine_id", "machines", index=True),
    reference("branch_id", "branches", index=True),
    required("kind", Choice(Chore)),
    reference("source_id", "branches", nullable=True),  # The branch to be merged in.
    optional("source_head", Text),  # The commit that it was sent to merge or to check.
    required("sent", Boolean),
    required("options", Json(ChoreOptions), server_default="{}"),
)


@dataclass(frozen=True)
class BranchRecord:
    id: str
    task_id: str
    project_id: str
    machine_id: str
    repository: str
    name: str
    origin_id: str | None
    parent_id: str | None
    updated_at: datetime
    base: str | None = None
    head: str | None = None
    changed_files: int = 0
    additions: int = 0
    deletions: int = 0
    conflicts: tuple[str, ...] = ()
    bundled: str | None = None
    merged: str | None = None
    pushed: str | None = None
    bundle_digest: str | None = None
    url: str | None = None
    kept: str = ""
    base_name: str = ""
    base_tip: str | None = None
    has_check: bool = False
    catch_up: bool = False
    superseded_by: str | None = None
    discarded: str | None = None
    not_committed: str = ""
    refusal: Problem | None = None
    left_out: tuple[str, ...] = ()

    @property
    def has_unmerged_work(self) -> bool:
        settled = (None, self.base, self.merged, self.discarded)
        return self.head not in settled and self.changed_files > 0

    @property
    def is_settled(self) -> bool:
        """Whether it has been merged or given up, as it stands."""
        return self.head is not None and self.head in (self.merged, self.discarded)

    @property
    def is_undelivered(self) -> bool:
        """Whether it has unmerged work, or work that git has not taken."""
        if self.discarded and self.discarded == self.head:
            return False
        only_left_out = self.left_out and self.merged is None
        return bool(self.has_unmerged_work or self.conflicts or self.not_committed or only_left_out)


@dataclass(frozen=True)
class SubmissionRecord:
    id: str
    branch_id: str
    agent_id: str
    run_id: str | None
    status: Status
    reviewer_id: str | None
    text: str = ""
    commit_message: str = ""
    rounds: int = 0
    checked: bool = False


@dataclass(frozen=True)
class ChoreRecord:
    id: str
    machine_id: str
    branch_id: str
    kind: Chore
    options: ChoreOptions
    source_id: str | None = None
    source_head: str | None = None
    sent: bool = False
