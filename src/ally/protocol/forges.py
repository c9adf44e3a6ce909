"""Forges, such as GitHub and Gitea: a project's connection to one, and a task's pull request."""

from pydantic import Field

from ally.protocol.base import OpenEnum, Output, Resource
from ally.protocol.tasks import Url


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


class ReviewVerdict(OpenEnum):
    APPROVED = "approved"
    CHANGES_REQUESTED = "changes_requested"
    COMMENTED = "commented"  # Also one that was dismissed.
