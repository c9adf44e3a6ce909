"""Workdirs: where a run executes, and the branches that tasks are worked on in."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from ally.protocol.base import Input, OpenEnum, Output, Resource

CommitId = Annotated[str, Field(pattern=r"^[0-9a-f]{40}([0-9a-f]{24})?$")]


class Provider(OpenEnum):
    LOCAL = "local"
    WORKTREE = "worktree"
    SEALED = "sealed"


class Selector(Input):
    """Names a workdir. It is never a path."""

    provider: str
    project_id: str
    managed: bool = Field(description="Whether the daemon makes the folder, if it is missing.")
    key: str | None = Field(None, description="Which worktree or sealed folder of the project's.")


class FileDiff(Resource):
    path: Output
    old_path: Output | None = Field(None, description="If it was renamed.")
    additions: int
    deletions: int
    binary: bool = False
    diff: Output = Field(description="Unified diff hunks.")
    truncated: bool = False


class Commit(Resource):
    id: str
    message: Output


class Diff(Resource):
    """What merging a branch would deliver."""

    files: list[FileDiff] = []
    more_files: int = Field(0, description="How many changed files are left out.")
    more_additions: int = Field(0, description="In the files that are left out.")
    more_deletions: int = 0
    commits: list[Commit] = Field([], description="The newest 50, newest first, less merges.")
    left_out: list[Output] = Field(
        [], description="What the worktree holds that no merge delivers, such as a repository."
    )


class CheckState(OpenEnum):
    RUNNING = "running"
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    UNAPPROVED = "unapproved"  # It did not run, since its owner has yet to approve the command.


class BranchState(OpenEnum):
    PREPARING = "preparing"
    OPEN = "open"
    MERGING = "merging"  # Into its parent's, which may wait for that one's machine.
    CONFLICT = "conflict"
    MERGED = "merged"  # All of it, into its parent's or the project's base branch.


class Branch(Resource):
    """A task's work in one project."""

    id: str
    task_id: str
    owner_id: str = Field(description="Who can merge or push it.")
    machine_name: str
    project_name: str
    name: str
    parent_id: str | None = Field(description="The branch that it is merged into once accepted.")
    state: BranchState
    head: str | None
    changed_files: int
    additions: int
    deletions: int
    conflicts: list[str]
    pushed: bool = Field(description="Whether it has been, as it now stands.")
    url: str | None = Field(description="Of its pull request.")
    kept: str = Field(description="Why clean-up left something on the machine.")
    updated_at: datetime


class NewMerge(Input):
    head: CommitId | None = Field(None, description="Refuse if the branch is no longer at this.")


class NewPush(NewMerge):
    approve: str | None = Field(None, max_length=128, description="An `Unapproved.fingerprint`.")


class Unapproved(Resource):
    """A command from the project's settings that its owner has not yet seen in this form."""

    command: Output
    fingerprint: str


class Delivered(Resource):
    branch: Branch
    into: str = Field("", description="The branch that it was merged into.")
    unapproved: Unapproved | None = Field(None, description="If set, nothing was done.")
    problem: str = Field("", description="Why a pushed branch got no pull request.")
