"""Hooks, and what is delivered to them."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from ally.protocol.base import API_PREFIX, Change, Id, Input, OpenEnum, Resource
from ally.protocol.messages import Message
from ally.protocol.runs import Run
from ally.protocol.schedules import Brief, BriefChange, ScheduleState

DELIVER_PATH = f"{API_PREFIX}/deliver/"  # A hook's secret follows it.

_Text = Annotated[str, Field(min_length=1, max_length=200)]
_Patterns = Annotated[list[_Text], Field(min_length=1, max_length=50)]
_SigningSecret = Annotated[str, Field(min_length=8, max_length=1000)]


class Signature(OpenEnum):
    GITHUB = "github"  # Gitea and Forgejo sign the same way.
    GITLAB = "gitlab"
    STANDARD = "standard"  # Standard Webhooks.


class HookFilter(Input):
    """Which deliveries count. In a value, `*` stands for any text."""

    events: list[_Text] = Field(
        [], max_length=50, description="The event header is one of these. Empty: any."
    )
    fields: dict[_Text, _Patterns] = Field(
        {}, max_length=20, description="By dotted path. Every field has one of its values."
    )
    unless: dict[_Text, _Patterns] = Field(
        {}, max_length=20, description="By dotted path. No field has one of its values."
    )


class Hook(Resource):
    id: str
    agent_id: str
    conversation_id: str
    home_id: str
    creator_id: str
    author_id: str = Field(description="Who last wrote its brief.")
    brief: Brief
    opens_task: bool
    signature: Signature | None
    filter: HookFilter
    trusted: bool = Field(description="If not, its runs are an untrusted guest's.")
    state: ScheduleState
    failures: int = Field(description="In a row.")
    created_at: datetime
    last_delivery_at: datetime | None


class RevealedHook(Hook):
    """A hook, with the secrets that this request has made. No later answer has them."""

    url: str | None
    signing_secret: str | None


class NewHook(Input):
    agent_id: Id
    conversation_id: Id
    brief: Brief
    opens_task: bool = Field(False, description="Open a task for the agent, in place of a run.")
    signature: Signature | None = None
    signing_secret: _SigningSecret | None = Field(None, description="Default: a new one.")
    filter: HookFilter = HookFilter()
    trusted: bool = Field(False, description="Only the agent's owner can set it.")


class HookChange(Change):
    """A change to a hook. What is left out stays. Null takes `signature` away."""

    brief: BriefChange | None = None
    opens_task: bool | None = None
    signature: Signature | None = None
    signing_secret: _SigningSecret | None = Field(
        None, description="Default: a new one, if `signature` is given."
    )
    filter: HookFilter | None = None
    trusted: bool | None = Field(None, description="Only the agent's owner can set it.")
    paused: bool | None = None


class DeliveryOutcome(OpenEnum):
    STARTED = "started"  # Its run says the rest.
    WAITING = "waiting"  # It joins the hook's next run.
    FILTERED = "filtered"
    DUPLICATE = "duplicate"  # An earlier one had its id.
    SKIPPED = "skipped"  # The hook was paused, stopped or cancelled.
    BLOCKED = "blocked"
    REJECTED = "rejected"  # Its signature was missing or wrong.


class HookReceipt(Resource):
    id: str
    outcome: DeliveryOutcome


class HookDelivery(HookReceipt):
    hook_id: str
    received_at: datetime
    key: str | None = Field(description="The id that its sender gave it.")
    event: str | None = Field(description="From its event header.")
    size: int = Field(description="In bytes, as it arrived.")
    shortened: bool = Field(description="Its agent is given only its start and its end.")
    replayable: bool = Field(description="Whether its body is kept.")
    replay_of_id: str | None
    explanation: str = Field(description="Why it was filtered, blocked or rejected.")
    task_id: str | None = Field(description="The task that it opened.")
    run: Run | None
    result: Message | None


class HookDeliveryDetail(HookDelivery):
    body: str | None
