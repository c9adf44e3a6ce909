"""Errands and chores on a task's branch."""

from typing import Generic, Literal

from pydantic import Field

from ally.protocol.base import Id, Input, Output, Problem, Url
from ally.protocol.errands import Reply, Request
from ally.protocol.workdirs import BranchName, CheckState, CommitId, Diff, Unapproved


class Source(Input):
    """Commits to take up: another task's branch, or this task's in another project."""

    branch_id: Id
    head: CommitId
    bundled: bool = Field(description="Whether they are to be fetched from the server.")
    base: CommitId | None = Field(
        None, description="Set if they are this same task's work, which begins after this commit."
    )


class RemoteBranch(Input):
    name: BranchName
    repository: str = Field(
        "", pattern=r"^([\w.-]+/[\w.-]+)?$", description="`OWNER/NAME`, if the forge has said."
    )


class ExistingBranch(RemoteBranch):
    may_be_local: bool = Field(False, description="The owner's own branch of that name serves too.")


class BranchPlan(Input):
    """A worktree's branch. One that does not exist starts at `origin`, or else at the base.

    Its *target* is what it is merged into: its parent's branch for a subtask, and else the base.
    """

    id: Id
    name: str = Field(pattern=r"^ally/[a-z0-9][a-z0-9-]{0,79}$")
    subject: str = Field(max_length=300, description="The task's title.")
    agent: str = Field("", max_length=80, description="The handle that its commits are to name.")
    origin: Source | None = None
    subtask: bool = False
    parent: Source | None = Field(
        None, description="Its parent's branch, once made. It is fetched only to be brought in."
    )
    after: list[Source] = Field(
        [], description="The unmerged work that its task waits for. It is brought in, if need be."
    )
    catch_up: bool = Field(
        False, description="Bring its target in, and leave conflicts in the files."
    )
    merged: CommitId | None = Field(None, description="How far it is known to be in its target.")
    start: ExistingBranch | None = Field(None, description="With no `origin`, it starts at this.")
    remote: RemoteBranch | None = Field(
        None, description="Where it is pushed. Others' commits there are brought in."
    )


class Snapshot(Input):
    """A branch as it stands, beside its target."""

    base: CommitId = Field(description="Where it left, or last caught up with, what it started at.")
    head: CommitId
    diff: Diff = Field(description="What a merge would deliver, less the work in `after`.")
    into: Output = Field("", description="The base branch's name.")
    tip: CommitId | None = Field(None, description="Of the base branch, as in `FoundProject`.")
    merged: bool = Field(False, description="It has had work, and its target holds all of that.")
    conflicts: list[Output] = Field(
        [], description="The files that conflict with its target, or are left unresolved."
    )
    on_remote: bool = Field(False, description="Its remote branch had all of it, when last seen.")
    has_check: bool = Field(False, description="Whether the project has a check command.")
    notes: list[Output] = Field([], description="Why an `UpdateBranch` may have missed commits.")


class ToBranch(Request[Reply], Generic[Reply]):
    """A request about a task's branch. It is safe to repeat.

    Unless it says otherwise, it is sent while nothing else uses the worktree.
    """

    branch: BranchPlan


class PrepareBranch(ToBranch[Snapshot]):
    """Make the branch if it is missing, and commit its worktree's changes."""

    type: Literal["prepare_branch"] = "prepare_branch"
    bundle: bool = Field(description="Also put its commits on the server.")
    message: str = Field("", description="For its latest work, if nobody else has that yet.")


class InspectBranch(ToBranch[Snapshot]):
    """Describe the branch again, as its base has moved. Nothing is made or committed."""

    type: Literal["inspect_branch"] = "inspect_branch"


class UpdateBranch(ToBranch[Snapshot]):
    """Bring the branch's target in, and leave conflicts in the files. Its run may be under way."""

    type: Literal["update_branch"] = "update_branch"
    extra_seconds = 120


class Merged(Input):
    snapshot: Snapshot
    conflicts: list[Output] = Field([], description="With any, nothing has changed.")


class MergeIntoBranch(ToBranch[Merged]):
    """Merge in a subtask's work, or this task's newer work from another project."""

    type: Literal["merge_into_branch"] = "merge_into_branch"
    source: Source


class Cleaned(Input):
    kept: Output = Field("", description="Why the worktree or the branch is still there.")


class CleanBranch(ToBranch[Cleaned]):
    type: Literal["clean_branch"] = "clean_branch"
    merged: CommitId | None = Field(description="How far it is known to be merged elsewhere.")
    discarded: CommitId | None = Field(None, description="How far its owner has given it up.")


class Checked(Input):
    """How the project's check went on one commit."""

    state: CheckState | None = Field(description="Null if the project has no check.")
    command: Output = ""
    log: Output = Field("", description="The end of what it printed.")
    unapproved: Unapproved | None = None


class CheckBranch(ToBranch[Checked]):
    """Check a commit in a checkout of its own. The worktree may be in use meanwhile."""

    type: Literal["check_branch"] = "check_branch"
    head: CommitId
    approve: str | None = Field(None, description="An `Unapproved.fingerprint`.")


class Landed(Input):
    """The base branch has moved, unless there are conflicts or the check did not pass."""

    into: Output
    commit: CommitId | None = Field(None, description="The merged result, if one could be made.")
    conflicts: list[Output] = []
    check: Checked = Checked(state=None)


class LandBranch(ToBranch[Landed]):
    """Merge a task's branch into the base branch, once the result has passed the check.

    It is refused if the branch is no longer at `head`.
    """

    type: Literal["land_branch"] = "land_branch"
    head: CommitId
    squash: bool = False
    skip_check: bool = False
    approve: str | None = Field(None, description="An `Unapproved.fingerprint`.")


class Pushed(Input):
    head: CommitId | None = Field(None, description="What was pushed, if anything was.")
    snapshot: Snapshot | None = Field(None, description="Set if others' commits were brought in.")
    url: Url | None = None
    number: int | None = Field(None, description="Of that pull request, if Ally can follow it.")
    problem: Problem | None = Field(None, description="Why there is no pull request.")
    unapproved: Unapproved | None = None


class PullText(Input):
    """What a new pull request is to say."""

    summary: str = Field("", description="The agent's.")
    check: str = Field("", description="A sentence on how the project's check went.")
    closes: Url | None = Field(None, description="The issue that the task came from.")


class PushBranch(ToBranch[Pushed]):
    """Push a branch, with others' commits brought in, and open a pull request if it has none."""

    type: Literal["push_branch"] = "push_branch"
    head: CommitId
    text: PullText = PullText()
    has_pull: bool = False
    unasked: bool = Field(False, description="Then it pushes exactly `head`, and no risky change.")
    for_maintainers: bool = Field(False, description="Then it pushes nothing that is the owner's.")
    approve: str | None = None
    extra_seconds = 1800  # A pre-push hook may run the tests.


BranchRequest = (
    PrepareBranch
    | InspectBranch
    | UpdateBranch
    | MergeIntoBranch
    | CleanBranch
    | CheckBranch
    | LandBranch
    | PushBranch
)
