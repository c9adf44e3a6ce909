"""Previews: the dev server of a task's worktree, or of a project's own folder."""

from datetime import datetime

from pydantic import Field

from ally.protocol.base import Input, OpenEnum, Resource
from ally.protocol.workdirs import Unapproved


class PreviewState(OpenEnum):
    STOPPED = "stopped"
    UNAPPROVED = "unapproved"  # It did not start, since its owner has yet to approve the command.
    STARTING = "starting"
    RUNNING = "running"
    OFFLINE = "offline"  # It was running when its machine went out of reach.
    FAILED = "failed"


class PreviewEnd(OpenEnum):
    """Why a preview stopped or failed."""

    ASKED = "asked"
    IDLE = "idle"
    TIME_LIMIT = "time_limit"
    TASK_CLOSED = "task_closed"
    DAEMON_ENDED = "daemon_ended"
    EXITED = "exited"
    NEVER_LISTENED = "never_listened"
    NOT_STARTED = "not_started"


class PreviewChange(Resource):
    task_id: str | None = Field(description="Null for the project's own folder.")
    project_id: str | None = Field(description="Null while the task has no worktree.")
    state: PreviewState


class PreviewStatus(PreviewChange):
    """A preview, as it stands for the caller."""

    configured: bool = Field(description="Whether the project has a preview command.")
    may_control: bool = Field(description="Whether the caller may start it, or else stop it.")
    url: str = Field(description="Safe to post: it opens for each reader, by their own sign-in.")
    end: PreviewEnd | None = None
    log: str = Field("", description="The end of what it has printed.")
    unapproved: Unapproved | None = Field(None, description="Only the project's owner gets it.")


class NewPreview(Input):
    approve: str | None = Field(None, max_length=128, description="An `Unapproved.fingerprint`.")


class PreviewLink(Resource):
    url: str = Field(description="It lets one browser in, as the caller. Do not post it.")
    expires_at: datetime
