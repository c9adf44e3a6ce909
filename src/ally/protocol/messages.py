"""Messages, the files that they carry, and whom they woke."""

from datetime import datetime

from pydantic import Field

from ally.protocol.base import Change, Id, Input, Instant, OpenEnum, Resource
from ally.protocol.entries import Entry
from ally.protocol.reviews import Review

MOST_FILES = 20  # On one message.


class MessageKind(OpenEnum):
    TEXT = "text"
    OWNER_QUOTE = "owner_quote"
    SYSTEM = "system"
    ANNOUNCEMENT = "announcement"  # From a task, in its source.
    # The rest are found only in task discussions.
    BRIEF = "brief"
    ACTIVITY = "activity"
    CHECKPOINT = "checkpoint"
    ARTIFACT = "artifact"
    REVIEW = "review"


class RoutingMode(OpenEnum):
    SILENT = "silent"
    DIRECT_MENTIONS = "direct_mentions"
    DIRECT_MESSAGE = "direct_message"
    THREAD_REPLY = "thread_reply"
    TASK_ATTENTION = "task_attention"
    TASK_DISPATCH = "task_dispatch"
    DECISION_REPLY = "decision_reply"
    CHANNEL_BROADCAST_ALL = "channel_broadcast_all"
    CHANNEL_BROADCAST_ONLINE = "channel_broadcast_online"


class Outcome(OpenEnum):
    TARGETED = "targeted"
    EXCLUDED = "excluded"
    BLOCKED = "blocked"


class Reason(OpenEnum):
    """Why a message did or did not wake an agent."""

    # Targeted.
    MENTIONED = "mentioned"
    DIRECT_MESSAGE = "direct_message"
    IN_THREAD = "in_thread"
    IN_TASK = "in_task"
    DISPATCHED = "dispatched"
    ANSWERED = "answered"
    BROADCAST = "broadcast"
    RUN_BY_OWNER = "run_by_owner"
    CHAIN_CONTINUED = "chain_continued"
    # Excluded.
    NOT_ADDRESSED = "not_addressed"
    NOT_IN_CONVERSATION = "not_in_conversation"
    NOT_YOURS = "not_yours"
    NOT_OWNERS_REPLY = "not_owners_reply"
    NOT_OWNERS_BROADCAST = "not_owners_broadcast"
    SENDER_SEALED = "sender_sealed"
    ITSELF = "itself"
    DEACTIVATED = "deactivated"
    # Excluded by `@online`, blocked for `@all`.
    MACHINE_OFFLINE = "machine_offline"
    # Blocked.
    AUTO_WAKE_OFF = "auto_wake_off"
    AGENT_PAUSED = "agent_paused"
    CHAIN_PAUSED = "chain_paused"
    QUEUE_FULL = "queue_full"
    OVER_BUDGET = "over_budget"


class Verdict(Resource):
    agent_id: str
    outcome: Outcome
    reason: Reason
    while_running: bool = Field(False, description="The wake found it at work here already.")


class Attachment(Resource):
    id: str
    name: str
    size: int
    media_type: str
    image: bool = Field(description="Whether its content is a picture that is safe to show inline.")


class OutsideSource(OpenEnum):
    TOKEN = "token"  # One with the scope `send`.
    HOOK = "hook"
    FORGE = "forge"


class Outsider(Resource):
    """Who or what is speaking through a member's account, from outside the workspace."""

    source: OutsideSource
    name: str = Field(description="Of the token or the hook, or the account on the forge.")
    trusted: bool = Field(False, description="If not, what it starts is an untrusted guest's run.")
    url: str | None = Field(None, description="Where it was written.")

    @property
    def label(self) -> str:
        """Its name and the way that it came in. No member has such a handle."""
        way = "the forge" if self.source == OutsideSource.FORGE else f"a {self.source}"
        return f"{' '.join(self.name.split())} (through {way})"


class Quoted(Resource):
    """A frozen copy of a quoted message. Editing or deleting its source changes nothing here."""

    message_id: str = Field(description="The source, which the reader may be unable to read.")
    author_id: str
    outsider: Outsider | None = None
    created_at: datetime
    text: str
    excerpt: bool = Field(description="Whether this is only part of the source's text.")
    attachments: list[Attachment]


class Reaction(Resource):
    emoji: str
    member_ids: list[str]


class ThreadSummary(Resource):
    id: str
    reply_count: int = Field(description="The thread's `last_seq`.")
    last_reply_at: datetime | None


class ScheduleLabel(Resource):
    id: str
    title: str


class Message(Resource):
    id: str
    conversation_id: str
    home_id: str = Field(description="Its channel or DM.")
    root_id: str | None = Field(description="In a thread, the message that carries the thread.")
    seq: int
    kind: MessageKind
    author_id: str | None = Field(description="Of a quote, who shared it. Null if Ally wrote it.")
    outsider: Outsider | None = Field(None, description="If set, the text is theirs.")
    text: str = Field(description="Of a quote, its sources' text. Empty once deleted.")
    quoted: list[Quoted]
    entry: Entry | None
    review: Review | None = Field(description="An agent's findings, which the text also gives.")
    refers_to_id: str | None
    schedule: ScheduleLabel | None = Field(description="That it is a result of, or a notice about.")
    hook: ScheduleLabel | None = Field(None, description="The same, for a hook.")
    task_id: str | None = Field(description="The task that it routed its agents to.")
    created_at: datetime
    edited_at: datetime | None
    deleted: bool
    reactions: list[Reaction]
    client_id: str | None
    run_id: str | None = Field(description="The run that wrote it, or that a notice is about.")
    notice: str | None = Field(description="A system notice's stable code, such as `key_refused`.")
    mention_ids: list[str]
    attachments: list[Attachment]
    thread: ThreadSummary | None
    routing_mode: RoutingMode
    verdicts: list[Verdict] = Field(description="One per agent addressed: the delivery snapshot.")


class NewMessage(Input):
    text: str
    client_id: str | None = Field(None, min_length=1, max_length=128)
    file_ids: list[Id] = Field([], max_length=MOST_FILES)
    ask_agent_ids: list[Id] = Field([], max_length=100, description="As if they were mentioned.")
    confirm_broadcast: bool = False
    task_id: Id | None = Field(None, description="The active task of the runs that this wakes.")
    also_to_task_id: Id | None = Field(None, description="Adds it to this task's discussion too.")
    refers_to_id: Id | None = Field(
        None, description="A message of the same channel or DM, such as a decision request."
    )


class MessageChange(Change):
    text: str


class NewQuotes(Input):
    message_ids: list[Id] = Field(min_length=1, max_length=1000)
    note: str = Field("", description="Sent after the quotes, as a message of the sharer's own.")
    combine: bool = Field(False, description="One quote for all the sources, not one for each.")
    excerpt: str | None = Field(None, min_length=1, description="The part to quote of one source.")
    client_id: str | None = Field(None, min_length=1, max_length=128)
    confirm_broadcast: bool = False


class MessageSearch(Input):
    q: str = Field(max_length=200, description="Words that must all be there. Nothing is syntax.")
    conversation_id: Id | None = Field(None, description="It, and the conversations below it.")
    author_id: Id | None = None
    since: Instant | None = None
    until: Instant | None = None
    before: Id | None = Field(None, description="The last message of the page before.")
    limit: int | None = None
