"""What a daemon reads on a forge, in the same shape for every kind."""

from pydantic import Field

from ally.protocol.base import Input, Output
from ally.protocol.forges import ForgeCheck, PullState, ReviewVerdict
from ally.protocol.tasks import Url
from ally.protocol.workdirs import CommitId


class Account(Input):
    login: Output = Field(description="A bot's ends in `[bot]`. A deleted one is `ghost`.")
    bot: bool = False
    can_write: bool = Field(False, description="To the repository. False if that is not known.")


class FoundCheck(ForgeCheck):
    id: Output = Field(description="Of this run of it.")
    log: Output = Field("", description="If it failed: the end of its log, or else its summary.")


class FoundReview(Input):
    """A submitted review."""

    id: str
    author: Account
    verdict: ReviewVerdict
    text: Output
    commit: str = Field(description="What was reviewed. Empty if the forge has lost it.")
    url: Url | None = None


class FoundComment(Input):
    """A published comment, on a line or on the whole."""

    id: str = Field(description="No other comment or review of the repository has it.")
    author: Account
    text: Output
    url: Url | None = None
    # The rest are set for one on a file.
    review_id: str | None = None
    thread: str = Field("", description="What its forge needs in order to answer it in place.")
    path: Output = ""
    line: int | None = None
    resolved: bool = False


class FoundPull(Input):
    number: int
    url: Url
    title: Output
    text: Output
    author: Account
    state: PullState
    draft: bool = False
    base: Output
    head: CommitId
    branch: Output = Field(description="Its head's name. Empty once that has been deleted.")
    repository: Output = Field(description="`OWNER/NAME` of where that branch lies, or empty.")
    conflicts: bool | None = Field(description="None while the forge is working that out.")
    checks: list[FoundCheck] = Field([], description="Of `head`.")
    reviews: list[FoundReview] = Field([], description="Oldest first, like the comments.")
    comments: list[FoundComment] = []
    merged_by: Output = ""


class FoundIssue(Input):
    number: int
    url: Url
    title: Output
    text: Output
    author: Account
    labelled_by: Account | None = Field(None, description="Who last set the label asked for.")
    comments: list[FoundComment] = []
