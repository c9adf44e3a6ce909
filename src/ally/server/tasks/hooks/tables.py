"""Hooks, and their deliveries."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Boolean, Index, Integer, Table, Text

from ally.protocol.hooks import DeliveryOutcome, HookFilter, Signature
from ally.protocol.messages import Outsider, OutsideSource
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
from ally.server.people.actors import TriggerKind
from ally.server.tasks.triggers.tables import TriggerRecord, trigger_columns

hooks = Table(
    "hooks",
    metadata,
    *trigger_columns(),
    optional("digest", Text, unique=True),  # Of the secret in its URL, until it is cancelled.
    required("opens_task", Boolean),
    optional("signature", Choice(Signature)),
    optional("signing_secret", Text),  # Kept whole, since checking a signature takes it.
    required("filter", Json(HookFilter)),
    required("trusted", Boolean),
    optional("last_delivery_at", Moment),
)

deliveries = Table(
    "hook_deliveries",
    metadata,
    identity(),
    reference("hook_id", "hooks"),
    required("received_at", Moment),
    optional("key", Text),
    optional("event", Text),
    required("size", Integer),
    required("quoted_size", Integer),  # What it takes of a prompt, in bytes.
    required("shortened", Boolean),
    optional("replay_of_id", Text),  # No reference, since the earlier one is pruned first.
    required("outcome", Choice(DeliveryOutcome)),
    required("explanation", Text),
    reference("run_id", "runs", nullable=True, index=True),
    reference("task_id", "conversations", nullable=True),
    required("replayable", Boolean),  # It has a row in `bodies`.
    Index(None, "hook_id", "id"),
    Index(None, "hook_id", "key"),
    Index(None, "hook_id", "outcome"),
)

bodies = Table(
    "hook_bodies",
    metadata,
    reference("id", "hook_deliveries", primary_key=True),
    required("text", Text),
)


@dataclass(frozen=True, kw_only=True)
class HookRecord(TriggerRecord):
    digest: str | None
    opens_task: bool
    signature: Signature | None
    signing_secret: str | None = field(repr=False)
    filter: HookFilter
    trusted: bool
    last_delivery_at: datetime | None = None

    @property
    def kind(self) -> TriggerKind:
        return TriggerKind.HOOK

    @property
    def outsider(self) -> Outsider:
        return Outsider(source=OutsideSource.HOOK, name=self.brief.title, trusted=self.trusted)


@dataclass(frozen=True)
class DeliveryRecord:
    id: str
    hook_id: str
    received_at: datetime
    key: str | None
    event: str | None
    size: int
    quoted_size: int
    shortened: bool
    replay_of_id: str | None
    outcome: DeliveryOutcome
    explanation: str
    replayable: bool
    run_id: str | None = None
    task_id: str | None = None
