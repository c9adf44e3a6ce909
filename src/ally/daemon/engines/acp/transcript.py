"""Turning the updates of a session and its subagents, live or replayed, into steps."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from ally.daemon.core.redaction import MAX_TEXT
from ally.daemon.engines.acp.calls import Call, text_of
from ally.daemon.engines.acp.sdk import acp
from ally.daemon.engines.notices import notice
from ally.daemon.engines.reply import Reply
from ally.protocol.errands.engines import FoundSubagent
from ally.protocol.runs import Notice, Step, StepKind, StepState
from ally.protocol.subagents import SubagentState

_STATES = {"running": SubagentState.RUNNING, "requires_action": SubagentState.WAITING_FOR_APPROVAL}
_ENDINGS = {"end_turn": SubagentState.COMPLETE, "error": SubagentState.FAILED}


class Reader(Protocol):
    """The part of a `Listener` that a transcript needs."""

    def text_written(self, text: str) -> None: ...

    def step_taken(self, step: Step, subagent_id: str | None = None) -> None: ...

    def subagent_seen(self, subagent: FoundSubagent) -> None: ...

    def compacted(self) -> None: ...


@dataclass
class _TextRun:
    kind: StepKind
    message_id: str | None
    pieces: list[str] = field(default_factory=list)
    tail: str = ""


class Transcript:
    """Builds steps from a session's updates.

    `keeps_thoughts` is for an engine whose thoughts are known to be public summaries.
    """

    def __init__(
        self,
        root: str,
        folder: Path,
        reader: Reader,
        *,
        keeps_thoughts: bool,
        post: Callable[[str], None] = lambda text: None,
    ) -> None:
        self.reply = Reply(post)
        self.subagents: dict[str, FoundSubagent] = {}
        # The ids of messages that the engine writes for itself, such as a history's summary.
        self.internal_message_ids: set[str] = set()
        # By a message's id, the steer that the model had last read when it wrote that message.
        self.steers_behind: dict[str | None, str] = {}
        self._steer_read: str | None = None
        self._root = root
        self._folder = folder
        self._reader = reader
        self._keeps_thoughts = keeps_thoughts
        self._numbers = itertools.count(1)
        self._open: dict[str, _TextRun] = {}
        self._calls: dict[tuple[str, str], Call] = {}
        self._emitted: dict[tuple[str, str], Step] = {}
        self._compactions: set[str] = set()

    def handle_update(self, session_id: str, update: object) -> None:
        if session_id != self._root and session_id not in self.subagents:
            return
        match update:
            case acp.schema.AgentMessageChunk():
                self._write(session_id, StepKind.MESSAGE, update)
            case acp.schema.AgentThoughtChunk() if self._keeps_thoughts:
                self._write(session_id, StepKind.REASONING, update)
            case acp.schema.ToolCallStart() | acp.schema.ToolCallProgress():
                self._update_call(session_id, update)
            case acp.schema.SessionUpdateSubagentUpdate():
                self._update_subagent(session_id, update)
            case acp.schema.SessionUpdateNotice():
                words = "\n".join(filter(None, [update.title, update.description]))
                self._emit(session_id, notice(Notice.WARNING, words))
            case acp.schema.SessionUpdateCompactionUpdate(status="completed"):
                if session_id == self._root and update.compaction_id not in self._compactions:
                    self._compactions.add(update.compaction_id)
                    self._reader.compacted()

    def call(self, session_id: str, call_id: str) -> Call:
        return self._calls.setdefault((session_id, call_id), Call(call_id))

    def name_of(self, session_id: str) -> str:
        """A subagent's name. Empty for the session itself."""
        return self.subagents[session_id].name if session_id in self.subagents else ""

    def steering_read(self) -> None:
        self._close(self._root)
        self.reply.steering_read()

    def abandon_message(self) -> None:
        """Keep a message that the engine has cut off out of the reply."""
        self._close(self._root, whole=False)

    def finish(self) -> str:
        """Close any open messages, and return the reply."""
        for session_id in list(self._open):
            self._close(session_id)
        return self.reply.text()

    def _write(self, session_id: str, kind: StepKind, chunk: acp.schema.ContentChunk) -> None:
        text_run = self._open.get(session_id)
        if not text_run or (text_run.kind, text_run.message_id) != (kind, chunk.message_id):
            self._close(session_id)
            text_run = self._open[session_id] = _TextRun(kind, chunk.message_id)
        in_reply = session_id == self._root and kind is StepKind.MESSAGE
        attached = in_reply and chunk.content.type == "image"
        text_run.pieces.append("" if attached else text_of(chunk.content))
        if in_reply:
            # More than is shown, so that a secret at the edge is still whole, and is hidden.
            text_run.tail = (text_run.tail + text_run.pieces[-1])[-2 * MAX_TEXT :]
            self._reader.text_written(text_run.tail)

    def _close(self, session_id: str, *, whole: bool = True) -> None:
        text_run = self._open.pop(session_id, None)
        if not text_run or not (text := "".join(text_run.pieces)).strip():
            return
        key = f"passage-{next(self._numbers)}"
        self._emit(session_id, Step(key=key, kind=text_run.kind, state=StepState.DONE, output=text))
        if whole and session_id == self._root and text_run.kind is StepKind.MESSAGE:
            self._add_to_reply(text.strip(), text_run.message_id)

    def _add_to_reply(self, text: str, message_id: str | None) -> None:
        if (steer := self.steers_behind.get(message_id)) and steer != self._steer_read:
            self._steer_read = steer
            self.reply.steering_read()
        if message_id not in self.internal_message_ids:
            self.reply.remark(text)

    def _update_call(
        self, session_id: str, piece: acp.schema.ToolCallStart | acp.schema.ToolCallProgress
    ) -> None:
        key = (session_id, piece.tool_call_id)
        call = self.call(*key)
        call.update(piece)
        if key not in self._emitted:
            self._begin_call(session_id, call.ally_tool)
        if (step := call.step(self._folder)) != self._emitted.get(key):
            self._emitted[key] = step
            self._emit(session_id, step)

    def _begin_call(self, session_id: str, ally_tool: str | None = None) -> None:
        self._close(session_id)
        if session_id == self._root:
            self.reply.call_begun(ally_tool)

    def _update_subagent(self, parent_id: str, update: acp.schema.SubagentUpdate) -> None:
        if not (known := self.subagents.get(update.session_id)):
            self._begin_call(parent_id)
            known = FoundSubagent(
                engine_id=f"{self._root}/{update.session_id}",
                parent_engine_id=self._subagent_id(parent_id) or self._root,
                name=update.title or update.description or "subagent",
                state=SubagentState.IDLE,
            )
        state = _state_of(update.state) if update.state else known.state
        self._close(update.session_id)
        self.subagents[update.session_id] = known.model_copy(update={"state": state})
        self._reader.subagent_seen(self.subagents[update.session_id])

    def _emit(self, session_id: str, step: Step) -> None:
        self._reader.step_taken(step, self._subagent_id(session_id))

    def _subagent_id(self, session_id: str) -> str | None:
        """A subagent's id, or None for the session itself.

        The id begins with the root's, since a subagent can only be read through its root.
        """
        return self.subagents[session_id].engine_id if session_id in self.subagents else None


def _state_of(given: object) -> SubagentState:
    name, ending = getattr(given, "state", ""), getattr(given, "stop_reason", "")
    return _STATES.get(name) or _ENDINGS.get(ending, SubagentState.IDLE)
