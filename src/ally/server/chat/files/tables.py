"""Files. Their bytes lie on disk, under their digest."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import BigInteger, Boolean, Table, Text

from ally.server.core.schema import Moment, identity, metadata, optional, reference, required

files = Table(
    "files",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    reference("uploader_id", "members"),
    optional("token_id", Text),  # The person's token that uploaded it.
    required("name", Text),
    required("digest", Text, index=True),
    required("size", BigInteger),
    required("media_type", Text),
    required("image", Boolean),
    required("created_at", Moment),
)


# Contents that lost a use. They are deleted a day later, if nothing else uses them then.
discards = Table(
    "discards",
    metadata,
    identity(),
    reference("workspace_id", "workspaces"),
    required("digest", Text),
    required("created_at", Moment),
)


@dataclass(frozen=True)
class FileRecord:
    id: str
    workspace_id: str
    uploader_id: str
    name: str
    digest: str
    size: int
    media_type: str
    image: bool
    created_at: datetime
    token_id: str | None = None
