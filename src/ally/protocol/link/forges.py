"""The frames by which a daemon follows forges for the server."""

from typing import Literal

from pydantic import Field

from ally.protocol.base import Id, Input, Output, Problem, Url
from ally.protocol.forge_items import FoundIssue, FoundPull
from ally.protocol.forges import (
    ForgeStatus,
)
from ally.protocol.workdirs import CommitId


class DueReply(Input):
    id: Id
    agent: str
    text: str
    comment_id: str | None = Field(description="What it answers.")


class WatchedPull(Input):
    """A pull request to follow, and what is to be done on it. All of that is safe to repeat."""

    branch_id: Id
    project_id: Id
    url: Url | None = Field(description="Null if it has yet to be opened.")
    pushed: CommitId | None = None
    replies: list[DueReply] = []
    merge_at: CommitId | None = None
    retry: bool = Field(False, description="Report it after every poll that works.")


class WatchPulls(Input):
    type: Literal["watch_pulls"] = "watch_pulls"
    pulls: list[WatchedPull]


class ForgeSeen(Input):
    """Like the two below, it is sent anew on each socket, and whenever it changes."""

    type: Literal["forge"] = "forge"
    project_id: Id
    status: ForgeStatus


class PullSeen(Input):
    type: Literal["pull"] = "pull"
    branch_id: Id
    pull: FoundPull | None
    problem: Problem | None = None
    refused_replies: dict[Id, Output] = Field({}, description="Why, by their ids.")


class IssueSeen(Input):
    """An issue that has the project's label."""

    type: Literal["issue"] = "issue"
    project_id: Id
    agent: str | None = Field(description="The handle that `ally.toml` names, if it does.")
    issue: FoundIssue


ForgeNews = ForgeSeen | PullSeen | IssueSeen
