"""What people ask of Ally about a forge, and what they are shown of a project's."""

from pydantic import Field

from ally.protocol.base import Id, Input, Resource, Url
from ally.protocol.forges import ForgeStatus, PullRequest
from ally.protocol.tasks import TaskDetail
from ally.protocol.workdirs import Approving, Unapproved


class ProjectForge(ForgeStatus):
    from_settings: list[str] = Field([], description="The choices that `ally.toml` turns on.")
    writers_chosen: bool = Field(False, description="The owner has said whether to trust them.")
    unapproved: Unapproved | None = Field(None, description="What waits under `[forge]`.")
    followed: int = Field(0, description="How many open pull requests Ally follows there.")
    held_up: list[PullRequest] = Field([], description="Its pull requests that have a `problem`.")


class ForgeChange(Approving):
    """What is left out stays."""

    read_writers: bool | None = None
    trust_writers: bool | None = None
    open_pull_requests: bool | None = None
    push_fixes: bool | None = None
    auto_merge: bool | None = None


class PullChange(Input):
    push_fixes: bool


class NewImport(Input):
    url: Url = Field(description="Of an issue or a pull request.")
    agent_id: Id = Field(description="One of the caller's, whose project is on that forge.")


class Imported(Resource):
    task: TaskDetail
    is_new: bool = Field(description="False if it had been imported before.")
    withheld_id: str | None = Field(description="Its text, if that waits to be released.")


class NewRelease(Input):
    trusted: bool = Field(False, description="If not, it starts an untrusted guest's run.")
