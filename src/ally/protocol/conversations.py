"""Channels, DMs, threads and task discussions."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from ally.protocol.base import Change, Id, Input, Name, OpenEnum, Ordinal, Resource

Topic = Annotated[str, Field(max_length=500)]


class ConversationKind(OpenEnum):
    CHANNEL = "channel"
    DM = "dm"
    THREAD = "thread"
    TASK = "task"  # A task's discussion.


class NotificationLevel(OpenEnum):
    """What of a task enters a person's inbox. An assignment or a review request always does."""

    ALL = "all"  # Mentions and, while they watch it, blockers, decision requests and stalls.
    MENTIONS = "mentions"
    MUTED = "muted"


class ConversationInfo(Resource):
    """A conversation as all its readers see it."""

    id: str
    kind: ConversationKind
    name: str = Field(description="A channel's name, without `#`; a task's number; or empty.")
    topic: str
    private: bool
    archived: bool
    home_id: str = Field(description="Its channel or DM: its own id, if it is one.")
    root_id: str | None = Field(description="The message that carries this thread.")
    member_ids: list[str] = Field(description="A DM's members. Empty for the other kinds.")
    creator_id: str
    last_seq: int
    last_message_at: datetime | None


class Conversation(ConversationInfo):
    """A conversation and the caller's place in it."""

    joined: bool = Field(description="Whether the caller is a member of its channel or DM.")
    following: bool = Field(description="Whether the caller follows this thread or task.")
    read_seq: int
    unread: int = Field(description="`last_seq - read_seq`; 0 unless joined or followed.")


class NewChannel(Input):
    name: Name
    private: bool = False
    topic: Topic = ""


class ChannelChange(Change):
    name: Name | None = None
    topic: Topic | None = None
    archived: bool | None = None


class NewDm(Input):
    member_ids: list[Id] = Field(min_length=1, max_length=20, description="The caller is implied.")


class NewMembership(Input):
    member_id: Id


class ReadUpTo(Input):
    seq: Ordinal


class NotificationChange(Change):
    level: NotificationLevel
