"""Previews, and the visits of those who look at them."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Boolean, Integer, Table, Text

from ally.protocol.previews import PreviewEnd, PreviewState
from ally.protocol.workdirs import Unapproved
from ally.server.core.schema import (
    Choice,
    Json,
    Moment,
    identity,
    metadata,
    optional,
    reference,
    required,
)

LIVE = (PreviewState.STARTING, PreviewState.RUNNING)

# The latest start for each task, and for each project's own folder.
previews = Table(
    "previews",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    reference("task_id", "conversations", nullable=True, index=True),
    reference("project_id", "projects"),
    reference("machine_id", "machines", index=True),
    reference("starter_id", "members"),
    optional("link_id", Text),  # The machine's socket at the time.
    required("port", Integer),  # On the server.
    required("expires_at", Moment),
    required("state", Choice(PreviewState)),
    optional("inner_port", Integer),  # Its `$PORT`, which the dev server expects in `Host`.
    optional("ending", Choice(PreviewEnd)),
    required("log", Text),
    optional("unapproved", Json(Unapproved)),
)

# A visit begins as a link. Opening that exchanges its secret for a cookie's.
visits = Table(
    "preview_visits",
    metadata,
    required("digest", Text, primary_key=True),
    reference("preview_id", "previews", index=True),
    required("token_id", Text),  # The sign-in that it ends with.
    required("origin", Text),
    required("expires_at", Moment),
    required("opened", Boolean),
)


@dataclass(frozen=True)
class PreviewRecord:
    id: str
    workspace_id: str
    task_id: str | None
    project_id: str
    machine_id: str
    starter_id: str
    link_id: str | None
    port: int
    expires_at: datetime
    state: PreviewState = PreviewState.STARTING
    inner_port: int | None = None
    ending: PreviewEnd | None = None
    log: str = ""
    unapproved: Unapproved | None = None

    def is_live(self, now: datetime) -> bool:
        return self.state in LIVE and now < self.expires_at


@dataclass(frozen=True)
class VisitRecord:
    digest: str
    preview_id: str
    token_id: str
    origin: str
    expires_at: datetime
    opened: bool = False
