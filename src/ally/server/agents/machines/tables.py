"""Machines and projects."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Boolean, Integer, Table, Text, false

from ally.protocol.link.frames import FoundEngine
from ally.server.core.schema import Json, Moment, identity, metadata, optional, reference, required

machines = Table(
    "machines",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    reference("owner_id", "members", index=True),
    required("name", Text),
    required("created_at", Moment),
    optional("token_digest", Text, unique=True),
    optional("version", Text),
    required("engines", Json(tuple[FoundEngine, ...])),
    # The daemon process and the socket that hold the link, and until when they hold it.
    optional("instance_id", Text),
    optional("link_id", Text),
    optional("linked_until", Moment),
)

projects = Table(
    "projects",
    metadata,
    identity(),
    reference("machine_id", "machines", index=True),
    required("name", Text),
    required("managed", Boolean),
    optional("repository", Text),
    optional("writers", Integer),
    required("has_preview", Boolean, server_default=false()),
)

removed_projects = Table(
    "removed_projects",
    metadata,
    reference("id", "projects", primary_key=True),
    required("agent_ids", Json(tuple[str, ...])),  # Those that its removal deactivated.
)


@dataclass(frozen=True)
class RemovalRecord:
    id: str
    agent_ids: tuple[str, ...]


@dataclass(frozen=True)
class MachineRecord:
    id: str
    workspace_id: str
    owner_id: str
    name: str
    created_at: datetime
    token_digest: str | None = None
    version: str | None = None
    engines: tuple[FoundEngine, ...] = ()
    instance_id: str | None = None
    link_id: str | None = None
    linked_until: datetime | None = None

    def is_online(self, now: datetime) -> bool:
        return self.linked_until is not None and now < self.linked_until
