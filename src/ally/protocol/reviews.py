"""Independent review: what is to be looked at, and what was found."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from ally.protocol.base import Id, Input, OpenEnum, Output, Resource

# It cannot begin with a dash, so git never takes it for an option.
GitRef = Annotated[str, Field(max_length=200, pattern=r"^\w[\w./+@~^-]*$")]


class ReviewVerdict(OpenEnum):
    APPROVE = "approve"
    REQUEST_CHANGES = "request_changes"


# The line of a review's prompt that comes before the diff, if the task has a branch.
BRANCH_DIFF = "The task's changes, which are committed on its branch:"


class Scope(OpenEnum):
    UNCOMMITTED = "uncommitted"
    BRANCH = "branch"  # What the checkout has that the branch `ref` has not.
    COMMIT = "commit"
    TASK = "task"


class ReviewTarget(Input):
    scope: Scope = Scope.UNCOMMITTED
    ref: GitRef | None = Field(None, description="The branch, the commit, or the task's id.")

    @model_validator(mode="after")
    def _ref_fits(self) -> Self:
        if (self.ref is None) != (self.scope is Scope.UNCOMMITTED):
            raise ValueError("a branch, a commit or a task needs `ref`, and nothing else takes it")
        return self


class NewCodeReview(Input):
    agent_id: Id
    target: ReviewTarget = ReviewTarget()


class Severity(OpenEnum):
    CRITICAL = "critical"
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Finding(Resource):
    severity: Severity | None = Field(description="Null for a person's line comment.")
    title: Output
    body: Output = ""
    file: Output = Field("", description="Relative to the workdir.")
    first_line: int | None = None
    last_line: int | None = None


class Review(Resource):
    verdict: ReviewVerdict | None = Field(description="Null if the reviewer gave only prose.")
    summary: Output
    findings: list[Finding] = []
