"""Errands about an engine's sessions and subagents, and those of the owner's terminal."""

from datetime import datetime
from typing import Generic, Literal

from pydantic import Field

from ally.protocol.base import Empty, Input, Instant, Output
from ally.protocol.errands import Cursor, EngineId, Reply, Request
from ally.protocol.machines import Engine
from ally.protocol.memory import (
    ArchiveRecord,
)
from ally.protocol.runs import Step
from ally.protocol.subagents import Integrity, SubagentState
from ally.protocol.terminal import EngineProblem, TerminalSession

MOST_TERMINAL_SESSIONS = 1000
MOST_TERMINAL_RECORDS = 1000


class ToEngine(Request[Reply], Generic[Reply]):
    engine: Engine


class FoundSession(Input):
    engine_session_id: EngineId
    title: Output
    used_at: Instant | None


class FoundSessions(Input):
    items: list[FoundSession] = Field(max_length=200)


class ListSessions(ToEngine[FoundSessions]):
    """List the newest sessions in the workdir that a person began, if the engine can tell."""

    type: Literal["list_sessions"] = "list_sessions"


class Forked(Input):
    engine_session_id: EngineId


class ForkSession(ToEngine[Forked]):
    type: Literal["fork_session"] = "fork_session"
    engine_session_id: EngineId


class ChangeSession(ToEngine[Empty]):
    """Rename, archive or restore a session.

    An engine with no names or no archive does nothing, and Ally's own record is enough.
    """

    type: Literal["change_session"] = "change_session"
    engine_session_id: EngineId
    title: str | None = None
    archived: bool | None = None


class FoundSubagent(Input):
    engine_id: EngineId
    parent_engine_id: EngineId | None = Field(
        description="The session's own id for a direct child. Null if it cannot be confirmed."
    )
    name: Output
    state: SubagentState
    archived: bool = False
    updated_at: Instant | None = None


class StreamPage(Input):
    integrity: Integrity = Field(description="Of this page alone, whether or not more follow.")
    cursor: Cursor | None = Field(None, description="Of the next page, if there is one.")
    detail: Output = Field("", description="Why it failed.")


class FoundSubagents(Input):
    """One page of subagents.

    It includes those named in their parents' activity, and any ancestors that the page lacked.
    """

    items: list[FoundSubagent] = Field(max_length=5000)
    current: StreamPage
    archived: StreamPage


class ListSubagents(ToEngine[FoundSubagents]):
    """Read one page each of a session's current and archived subagents.

    A cursor is empty for the first page. Null leaves that list out, and it counts as `complete`.
    """

    type: Literal["list_subagents"] = "list_subagents"
    engine_session_id: EngineId
    current: Cursor | None
    archived: Cursor | None
    limit: int


class FoundSteps(Input):
    steps: list[Step]


class ReadSubagent(ToEngine[FoundSteps]):
    type: Literal["read_subagent"] = "read_subagent"
    engine_id: EngineId


class FoundTerminalSession(Input):
    session: TerminalSession
    continued: bool = Field(description="Whether the owner went on in it after a turn of Ally's.")


class FoundTerminalSessions(Input):
    items: list[FoundTerminalSession] = Field(max_length=MOST_TERMINAL_SESSIONS)
    problems: list[EngineProblem]


class ListTerminalSessions(Request[FoundTerminalSessions]):
    """List every engine's newest sessions in the project or below it."""

    type: Literal["list_terminal_sessions"] = "list_terminal_sessions"


class FoundTerminalTranscript(Input):
    session: TerminalSession
    subagents: list[FoundSubagent]
    gap: Output
    steps: list[Step]
    earlier: int


class ReadTerminalSession(ToEngine[FoundTerminalTranscript]):
    type: Literal["read_terminal_session"] = "read_terminal_session"
    key: EngineId
    subagent_id: EngineId | None
    before: int | None


class TerminalWork(Input):
    records: list[ArchiveRecord] = Field(max_length=MOST_TERMINAL_RECORDS)
    problems: list[EngineProblem]


class ReadTerminalWork(Request[TerminalWork]):
    """Archive the latest terminal sessions and return their records, if the project wants that."""

    type: Literal["read_terminal_work"] = "read_terminal_work"
    owner: str
    since: datetime
