"""The texts that have come from a forge, and the replies that wait to be posted."""

from dataclasses import dataclass

from sqlalchemy import Boolean, Table, Text

from ally.server.core.schema import identity, metadata, optional, reference, required

# The messages that hold texts from a forge. An edit there is another one.
forge_texts = Table(
    "forge_texts",
    metadata,
    reference("id", "messages", primary_key=True),
    reference("task_id", "tasks", index=True),
    reference("owner_id", "members"),  # Whose login read it, and who can release it.
    required("item_id", Text),  # On the forge.
    required("digest", Text),
)

forge_replies = Table(
    "forge_replies",
    metadata,
    identity(),
    reference("pull_id", "pulls", index=True),
    reference("run_id", "runs"),
    required("agent", Text),
    required("text", Text),
    optional("comment_id", Text),
    required("due", Boolean),  # It waits for the work that it speaks of to be pushed.
)


@dataclass(frozen=True)
class TextRecord:
    id: str
    task_id: str
    owner_id: str
    item_id: str
    digest: str


@dataclass(frozen=True)
class ReplyRecord:
    id: str
    pull_id: str
    run_id: str
    agent: str
    text: str
    comment_id: str | None
    due: bool = False
