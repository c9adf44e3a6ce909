"""Branches, and the git work that their machines still have to do."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Boolean, Integer, Table, Text, UniqueConstraint

from ally.protocol.workdirs import Diff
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
    UniqueConstraint("task_id", "project_id"),
)

diffs = Table(
    "diffs",
    metadata,
    reference("branch_id", "branches", primary_key=True),
    required("diff", Json(Diff)),
)


class Chore(StrEnum):
    PREPARE = "prepare"
    BUNDLE = "bundle"
    MERGE = "merge"
    CLEAN = "clean"


# Unlike other errands, these wait for their machine, and are sent until they are answered.
chores = Table(
    "chores",
    metadata,
    identity(),
    reference("machine_id", "machines", index=True),
    reference("branch_id", "branches", index=True),
    required("kind", Choice(Chore)),
    reference("source_id", "branches", nullable=True),  # The branch to be merged in.
    optional("source_head", Text),
    required("sent", Boolean),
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

    @property
    def has_unmerged_work(self) -> bool:
        return self.head not in (None, self.base, self.merged)


@dataclass(frozen=True)
class ChoreRecord:
    id: str
    machine_id: str
    branch_id: str
    kind: Chore
    source_id: str | None = None
    source_head: str | None = None
    sent: bool = False
