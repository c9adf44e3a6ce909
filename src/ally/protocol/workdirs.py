"""Workdirs: where a run executes, and the branches that tasks are worked on in."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from ally.protocol.base import Input, OpenEnum, Output, Problem, Resource
from ally.protocol.forges import PullRequest

CommitId = Annotated[str, Field(pattern=r"^[0-9a-f]{40}([0-9a-f]{24})?$")]
# It cannot pass for an option or a range. Its machine's git judges the rest.
BranchName = Annotated[str, Field(max_length=250, pattern=r"^[^-\x00-\x20:~^][^\x00-\x20:~^]*$")]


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


class Unapproved(Resource):
    """Commands from the project's settings that its owner has not yet seen in this form."""

    command: Output
    fingerprint: str


class Check(Resource):
    """The latest run of the project's check on a task's work."""

    state: CheckState
    head: str = Field(description="Where the branch was. If it has moved since, this is old.")
    commit: str = Field(description="What was checked: `head`, or its merge with the base.")
    on_merge: bool
    command: str = ""
    unapproved: Unapproved | None = None
    at: datetime


class CheckWithLog(Check):
    log: str = Field("", description="The end of what it printed.")


class DeliveryState(OpenEnum):
    """How far a task's changes have come on their way to the base branch."""

    CONFLICTS = "conflicts"
    CHECK_FAILED = "check_failed"
    CHECKING = "checking"
    MERGING = "merging"
    UNMERGED = "unmerged"
    IN_PARENT = "in_parent"  # Merged into its parent's branch, which is not merged yet.
    MERGED = "merged"
    DISCARDED = "discarded"


# The states of work that is still to be merged or discarded.
UNDELIVERED = (
    DeliveryState.CONFLICTS,
    DeliveryState.CHECK_FAILED,
    DeliveryState.CHECKING,
    DeliveryState.MERGING,
    DeliveryState.UNMERGED,
)


class BranchState(OpenEnum):
    PREPARING = "preparing"
    OPEN = "open"
    MERGING = "merging"  # It may be waiting for its turn, its check or a machine.
    CONFLICT = "conflict"
    MERGED = "merged"  # All of it, into its parent's or the project's base branch.
    DISCARDED = "discarded"


class Branch(Resource):
    """A task's work in one project."""

    id: str
    task_id: str
    owner_id: str = Field(description="Who can merge, push or discard it.")
    maintainer_ids: list[str] = Field(
        [], description="Who else can, as it was when this was read: those of its task's agent."
    )
    machine_name: str
    machine_online: bool = Field(
        True, description="As it was when this was read. No event follows it."
    )
    project_id: str = ""
    project_name: str
    name: str
    into: str = Field("", description="The project's base branch.")
    parent_id: str | None = Field(description="The branch that it is merged into once accepted.")
    superseded_by: str | None = Field(
        None, description="The task's branch in another clone, whose newer work this one lacks."
    )
    state: BranchState
    head: str | None
    changed_files: int
    additions: int
    deletions: int
    conflicts: list[str]
    left_out: list[str] = Field([], description="As in its diff.")
    has_check: bool = False
    check: Check | None = None
    not_committed: str = Field("", description="Why its worktree's changes are not in it.")
    refusal: Problem | None = Field(None, description="Why its last merge did not happen.")
    pushes_to: str = Field("", description="Its own name, or the branch that it goes on with.")
    pushed: bool = Field(description="Whether it has been, as it now stands.")
    url: str | None = Field(description="Of its pull request.")
    pull: PullRequest | None = Field(None, description="If it is on a forge that Ally follows.")
    kept: str = Field(description="Why clean-up left something on the machine.")
    updated_at: datetime


class AtHead(Input):
    head: CommitId | None = Field(None, description="Refuse if the branch is no longer at this.")


class Approving(Input):
    approve: str | None = Field(None, max_length=128, description="An `Unapproved.fingerprint`.")


class NewMerge(AtHead, Approving):
    squash: bool = False
    skip_check: bool = False
    approve_task: bool = Field(False, description="Also record the task as approved.")
    wait: bool = Field(True, description="If false, the answer comes once the merge is queued.")


class NewPush(AtHead, Approving):
    push_fixes: bool | None = Field(
        None, description="Whether fixes may follow unasked. Default: as before, or the project's."
    )


class Delivered(Resource):
    branch: Branch
    into: str = Field("", description="The branch that it was merged into.")
    unapproved: Unapproved | None = Field(None, description="If set, nothing was done.")
    problem: str = Field(
        "", description="Why a push got no pull request, or an update is not the newest."
    )
