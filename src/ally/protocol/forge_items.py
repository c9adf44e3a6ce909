"""What a daemon reads on a forge, in the same shape for every kind. It is not public."""

import re

from pydantic import Field

from ally.protocol.base import Input, Output, Url
from ally.protocol.forges import (
    ForgeCheck,
    ForgeCheckState,
    PullReview,
    PullState,
    PullVerdict,
)
from ally.protocol.workdirs import CommitId

REST_ON_FORGE = "\n\n(The rest is on the forge.)"  # After a text that was cut.

_MARK = re.compile(r"<!-- ally:(\w+) -->\s*\Z")


def marked(text: str, reply_id: str) -> str:
    """End an agent's comment with a hidden mark, since it bears its owner's name."""
    return f"{text}\n\n<!-- ally:{reply_id} -->"


def mark_in(text: str) -> str | None:
    return found[1] if (found := _MARK.search(text)) else None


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
    verdict: PullVerdict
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
    conflicting_files: list[Output] = Field([], description="As this machine's git confirms them.")
    checks: list[FoundCheck] = Field([], description="Of `head`.")
    reviews: list[FoundReview] = Field([], description="Oldest first, like the comments.")
    comments: list[FoundComment] = []
    merged_by: Output = ""
    merged_part: CommitId | None = Field(None, description="How much of what Ally pushed it took.")

    @property
    def verdicts(self) -> list[PullReview]:
        """Each reviewer's last approval or request for changes, or else their last comment."""
        in_order = sorted(self.reviews, key=lambda x: x.verdict is not PullVerdict.COMMENTED)
        return [
            PullReview(
                author=login,
                verdict=review.verdict,
                commit=review.commit,
                counts=review.author.can_write and not review.author.bot,
            )
            for login, review in {each.author.login: each for each in in_order}.items()
            if login != self.author.login
        ]

    @property
    def is_green_and_approved(self) -> bool:
        """Whether all checks have passed, and a person has approved this very commit."""
        counted = [each for each in self.verdicts if each.counts]
        return (
            self.state is PullState.OPEN
            and not (self.draft or self.conflicts)
            and {each.state for each in self.checks} == {ForgeCheckState.PASSED}
            and any(x.verdict is PullVerdict.APPROVED and x.commit == self.head for x in counted)
            and all(each.verdict is not PullVerdict.CHANGES_REQUESTED for each in counted)
        )


class FoundIssue(Input):
    number: int
    url: Url
    title: Output
    text: Output
    author: Account
    labelled_by: Account | None = Field(None, description="Who last set the label asked for.")
    comments: list[FoundComment] = []
