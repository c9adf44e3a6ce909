"""When Ally worked in each engine session, and so which of its turns were typed at a terminal.

Its times are the system clock's, as the engine's own are.
"""

from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path

import psutil
from pydantic import Field

from ally.daemon.core.state_files import StoredModel, read_state
from ally.home import Home, write_private_file
from ally.protocol.machines import Engine

# Engines round their times down.
_ROUNDING = timedelta(milliseconds=1)


class Span(StoredModel):
    start: datetime
    end: datetime | None = None

    def covers(self, moment: datetime) -> bool:
        return self.start <= moment and (self.end is None or moment <= self.end)


class SessionTurns(StoredModel):
    begun_by_ally: bool = False
    opened_in_terminal: bool = False
    spans: list[Span] = Field(default_factory=list)

    def is_allys(self, moment: datetime) -> bool:
        return any(span.covers(moment) for span in self.spans)

    def leaves_room(self, used_at: datetime) -> bool:
        """Whether the owner could have typed between Ally's turns, or after them."""
        match self.spans:
            case []:
                return False
            case [only]:
                return only.end is not None and used_at >= only.end.replace(microsecond=0)
        return True


class TurnLog:
    """One engine's log, in a file for each session. Only one attempt at a time has a session."""

    def __init__(self, home: Home, engine: Engine) -> None:
        self._folder = home.daemon / "turns"
        self._engine = engine

    def read(self, session_id: str) -> SessionTurns:
        """Read a session's turns. One that a killed daemon left open ends where this one began."""
        turns = read_state(self._path(session_id), SessionTurns)
        began = datetime.fromtimestamp(psutil.Process().create_time(), UTC)
        if left_open := [span for span in turns.spans if span.end is None and span.start < began]:
            for span in left_open:
                span.end = began
            self._write(session_id, turns)
        return turns

    def begin_turn(self, session_id: str, *, is_new: bool) -> None:
        turns = self.read(session_id)
        turns.begun_by_ally |= is_new
        turns.spans.append(Span(start=datetime.now(UTC) - _ROUNDING))
        self._write(session_id, turns)

    def end_turn(self, session_id: str) -> None:
        turns = self.read(session_id)
        for span in turns.spans:
            span.end = span.end or datetime.now(UTC)
        self._write(session_id, turns)

    def note_opened_in_terminal(self, session_id: str) -> None:
        turns = self.read(session_id)
        turns.opened_in_terminal = True
        self._write(session_id, turns)

    def _write(self, session_id: str, turns: SessionTurns) -> None:
        write_private_file(self._path(session_id), turns.model_dump_json())

    def _path(self, session_id: str) -> Path:
        return self._folder / f"{sha256(f'{self._engine} {session_id}'.encode()).hexdigest()}.json"
