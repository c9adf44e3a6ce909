"""Forges, such as GitHub and Gitea: a project's connection to one, and a task's pull request."""

from pydantic import Field

from ally.protocol.base import OpenEnum, Output, Problem, Resource, Url


class ForgeKind(OpenEnum):
    GITHUB = "github"
    GITEA = "gitea"  # Or Forgejo.


class PullState(OpenEnum):
    OPEN = "open"
    MERGED = "merged"
    CLOSED = "closed"  # Without a merge.


class ForgeCheckState(OpenEnum):
    RUNNING = "running"
    PASSED = "passed"  # Also one that is neutral or was skipped.
    FAILED = "failed"
    CANCELLED = "cancelled"  # It is not green, and there is nothing to mend.


class ForgeCheck(Resource):
    """The newest run of one check on a commit."""

    name: Output
    state: ForgeCheckState
    url: Url | None = None
    fails_on_base: bool = Field(False, description="So it wakes nobody.")


class PullVerdict(OpenEnum):
    APPROVED = "approved"
    CHANGES_REQUESTED = "changes_requested"
    COMMENTED = "commented"  # Also one that was dismissed.


class PullReview(Resource):
    """Where one reviewer stands."""

    author: Output
    verdict: PullVerdict
    commit: str = Field(description="What they reviewed.")
    counts: bool = Field(description="Whether it is by a person with write access.")


class PullRequest(Resource):
    """A branch's pull request, as it was last seen on the forge."""

    task_id: str
    number: int | None = Field(description="Null, like `url` and `state`, until it is opened.")
    url: str | None
    state: PullState | None
    draft: bool = False
    head: str | None = Field(None, description="Of which `checks` are. Null until it is seen.")
    checks: list[ForgeCheck] = []
    reviews: list[PullReview] = []
    conflicts: list[str] = Field([], description="The files that conflict with its base.")
    push_fixes: bool = Field(description="Whether work that passes the check is pushed unasked.")
    fixes_chosen: bool = Field(False, description="Its owner has said so for this one.")
    auto_merge: bool
    problem: Problem | None = Field(None, description="What holds it up, with the remedy.")


class ForgeChoices(Resource):
    """What an owner has chosen for a project."""

    read_writers: bool = Field(True, description="Agents read people with write access.")
    trust_writers: bool = Field(False, description="Else their words start untrusted runs.")
    open_pull_requests: bool = False
    push_fixes: bool = False
    auto_merge: bool = False


class ForgePolicy(ForgeChoices):
    """All that is in force, from those choices and from the approved lines of `ally.toml`."""

    label: Output = Field("", description="An issue that gets it becomes a task.")
    read: list[Output] = Field([], description="Other accounts that agents read.")
    trust: list[Output] = Field([], description="Other accounts that they read and trust.")


class ForgeStatus(Resource):
    """How a project stands with its forge."""

    kind: ForgeKind | None = Field(None, description="Null, like `url`, if it has none.")
    url: str | None = Field(None, description="Of its repository.")
    login: Output = Field("", description="The owner's account there, once that is known.")
    policy: ForgePolicy = ForgePolicy()
    problem: Problem | None = None
