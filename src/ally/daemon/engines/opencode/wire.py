"""What Ally reads from OpenCode's HTTP API. Unknown fields are ignored."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel


class _Model(BaseModel):
    model_config = ConfigDict(
        alias_generator=lambda name: to_camel(name).replace("Id", "ID"), defer_build=True
    )


class Times(_Model):
    """Timestamps, in milliseconds."""

    created: float | None = None
    updated: float | None = None
    completed: float | None = None
    end: float | None = None
    archived: float | None = None


class Session(_Model):
    id: str
    parent_id: str | None = None
    title: str = ""
    directory: str = ""
    agent: str = ""
    time: Times = Field(default_factory=Times)


class Problem(_Model):
    name: str
    data: dict[str, Any] = {}


class Message(_Model):
    id: str
    session_id: str
    role: str
    time: Times = Field(default_factory=Times)
    provider_id: str = ""
    model_id: str = ""
    parent_id: str | None = None  # The prompt that it answers.
    finish: str | None = None
    error: Problem | None = None
    summary: object = None  # True for the summary of a compaction.


class Cache(_Model):
    read: int = 0
    write: int = 0


class Tokens(_Model):
    input: int = 0
    output: int = 0
    reasoning: int = 0
    cache: Cache = Field(default_factory=Cache)


class ToolState(_Model):
    status: str = "pending"
    input: dict[str, Any] = {}
    output: str = ""
    error: str = ""
    metadata: dict[str, Any] = {}


class Part(_Model):
    id: str
    session_id: str
    message_id: str
    type: str
    text: str = ""
    synthetic: bool = False  # OpenCode wrote it, in a user's message.
    time: Times = Field(default_factory=Times)
    tool: str = ""
    call_id: str = ""
    state: ToolState = Field(default_factory=ToolState)
    tokens: Tokens | None = None


class Entry(_Model):
    info: Message
    parts: list[Part]


class Rule(_Model):
    permission: str
    pattern: str
    action: str


class Agent(_Model):
    name: str
    permission: list[Rule]


class Config(_Model):
    mcp: dict[str, dict[str, Any]] = {}
    instructions: list[str] = []
    skills: dict[str, Any] = {}


class Caller(_Model):
    message_id: str
    call_id: str


class PermissionAsked(_Model):
    id: str
    session_id: str
    permission: str
    patterns: list[str] = []
    metadata: dict[str, Any] = {}
    tool: Caller | None = None


class Option(_Model):
    label: str


class Question(_Model):
    question: str
    options: list[Option] = []


class QuestionAsked(_Model):
    id: str
    session_id: str
    questions: list[Question]


class Event(_Model):
    type: str
    properties: dict[str, Any] = {}
