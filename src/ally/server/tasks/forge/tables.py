"""What has been done about a task's forge already, and the replies that wait to be posted."""

from dataclasses import dataclass

from sqlalchemy import Boolean, Table, Text, select

from ally.server.core.schema import identity, metadata, optional, reference, required
from ally.server.core.transaction import Transaction

# A machine reports the same things again after each restart. Each is acted on once.
forge_steps = Table(
    "forge_steps",
    metadata,
    reference("task_id", "tasks", primary_key=True),
    required("key", Text, primary_key=True),
)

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


def is_first_time(tx: Transaction, task_id: str, key: str) -> bool:
    """Note that a step is being taken, and say whether it had not been before."""
    step = {"task_id": task_id, "key": key}
    if is_new := not tx.exists(select(forge_steps).filter_by(**step)):
        tx.insert(forge_steps, step)
    return is_new
