"""Sessions."""

from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict

from sqlalchemy import BigInteger, Boolean, Index, Integer, Table, Text, UniqueConstraint, true

from ally.protocol.agents import Mode
from ally.protocol.machines import Engine
from ally.protocol.sessions import Origin
from ally.protocol.workdirs import Selector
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
from ally.server.people.actors import Lineage

TITLE_CHARACTERS = 60

sessions = Table(
    "sessions",
    metadata,
    identity(),
    reference("agent_id", "agents"),
    reference("conversation_id", "conversations", nullable=True),
    required("lineage", Json(Lineage)),
    required("engine", Choice(Engine)),
    required("created_at", Moment),
    required("used_at", Moment),
    required("origin", Choice(Origin)),
    optional("number", Integer),  # Only those in the owner's list have one.
    required("title", Text),
    optional("title_message_id", Text, index=True),  # If its title is that message's words.
    optional("mode", Choice(Mode)),
    required("archived", Boolean),
    required("public", Boolean),  # Whether it may have been shown anyone's words.
    # Whether it may know what is for its owner alone: from elsewhere, or from when only they read.
    required("private", Boolean, server_default=true()),
    required("current", Boolean),
    optional("workdir", Json(Selector)),  # Bound by its first attempt, and never changed.
    # For runs here whose active task has a workdir other than the conversation's own.
    reference("task_id", "conversations", nullable=True),
    optional("engine_session_id", Text, index=True),
    # The last message of the conversation that the engine has been caught up to.
    required("cursor", BigInteger),
    required("position", BigInteger),  # And how far the log had come, for reactions.
    required("floor", BigInteger),  # Where its cursor began: no summary of it reaches further back.
    optional("summary", Text),  # Of the session that it stands in for, until the engine has it.
    UniqueConstraint("agent_id", "number"),
    Index(None, "agent_id", "conversation_id"),
)

# The stretches of its conversation in which a session was not the current one.
session_gaps = Table(
    "session_gaps",
    metadata,
    reference("session_id", "sessions", primary_key=True),
    required("after_seq", BigInteger, primary_key=True),
    optional("through_seq", BigInteger),  # Null until it is current again.
)

# The model and the mode that a task has chosen for its assignee's runs.
task_models = Table(
    "task_models",
    metadata,
    reference("id", "conversations", primary_key=True),
    reference("agent_id", "agents", nullable=True),  # Null while no agent has the task.
    required("chosen_by", Json(Lineage)),
    optional("model", Text),
    optional("engine", Choice(Engine)),  # Whose model it is, once an agent has had the task.
    optional("mode", Choice(Mode)),
)


@dataclass(frozen=True)
class TaskModelRecord:
    id: str
    agent_id: str | None
    chosen_by: Lineage
    model: str | None
    engine: Engine | None
    mode: Mode | None


@dataclass(frozen=True)
class SessionRecord:
    id: str
    agent_id: str
    conversation_id: str | None
    lineage: Lineage
    engine: Engine
    created_at: datetime
    used_at: datetime
    origin: Origin
    number: int | None = None
    title: str = ""
    title_message_id: str | None = None
    mode: Mode | None = None
    archived: bool = False
    public: bool = False
    private: bool = False
    current: bool = True
    workdir: Selector | None = None
    task_id: str | None = None
    engine_session_id: str | None = None
    cursor: int = 0
    position: int = 0
    floor: int = 0
    summary: str | None = None


class SessionFields(TypedDict, total=False):
    """What can be set on a new session, or changed later."""

    title: str
    title_message_id: str | None  # Whatever copies the title copies this too.
    mode: Mode | None
    archived: bool
    public: bool
    private: bool
    workdir: Selector | None
    engine: Engine
    engine_session_id: str
    cursor: int
    position: int
    floor: int
    summary: str | None
    used_at: datetime


class SessionChanges(SessionFields, total=False):
    """What can change in a session's row."""

    conversation_id: str
    current: bool
    origin: Origin


def title_from(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= TITLE_CHARACTERS else f"{line[: TITLE_CHARACTERS - 1]}…"
