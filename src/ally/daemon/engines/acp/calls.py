"""Assembling a tool call from the updates that an engine sends about it."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ally.daemon.engines.acp.changes import change_of
from ally.daemon.engines.acp.sdk import acp
from ally.protocol.runs import FileChange, Step, StepKind, StepState

WRITING_KINDS = ("edit", "delete", "move")

_ALLY_TOOL = re.compile(r"(?:mcp__ally__|ally_)([a-z_]+)")
_STATES = {"completed": StepState.DONE, "failed": StepState.FAILED}


@dataclass
class Call:
    """One tool call of an engine's.

    `proposed` holds its changes as they were when the engine asked, which are the exact ones.
    """

    id: str
    name: str = ""
    title: str = ""
    kind: str = "other"
    status: str = "pending"
    input: dict[str, Any] = field(default_factory=dict)
    output: str = ""
    paths: list[str] = field(default_factory=list)
    diffs: list[acp.schema.FileEditToolCallContent] = field(default_factory=list)
    proposed: list[FileChange] = field(default_factory=list)
    declined: bool = False

    def update(self, piece: acp.schema.ToolCall | acp.schema.ToolCallUpdate) -> None:
        self.name = piece.name or self.name or piece.title or ""
        self.title = piece.title or self.title
        self.kind = piece.kind or self.kind
        self.status = "failed" if _exit_status(piece.raw_output) else piece.status or self.status
        if isinstance(piece.raw_input, dict):
            self.input = piece.raw_input
        self.paths = [place.path for place in piece.locations or []] or self.paths
        content = piece.content or []
        self.diffs = [each for each in content if each.type == "diff"] or self.diffs
        # The content is dressed for an editor, with code fences, so bare output comes first.
        bare = piece.raw_output if isinstance(piece.raw_output, str) else ""
        texts = [text_of(each.content) for each in content if each.type == "content"]
        self.output = bare or "\n".join(texts) or self.output

    @property
    def ally_tool(self) -> str | None:
        found = _ALLY_TOOL.fullmatch(self.name) if self.kind == "other" else None
        return found[1] if found else None

    @property
    def command(self) -> str:
        """The call as one line: its command, or the tool with its arguments. Empty if unknown."""
        command = self.input.get("command")
        if self.kind == "execute" and isinstance(command, str):
            return command
        return f"{self.name} {self._arguments}".strip() if self.input else self.title

    def step(self, folder: Path) -> Step:
        state = StepState.DECLINED if self.declined else _STATES.get(self.status, StepState.RUNNING)
        output = "" if state is StepState.RUNNING else self.output
        step = partial(Step, key=self.id[-200:], state=state, output=output)
        if self.kind == "execute":
            return step(kind=StepKind.COMMAND, input=self.command)
        if changes := self.proposed or self._changes(folder):
            return step(kind=StepKind.FILE_CHANGE, changes=changes)
        return step(kind=StepKind.TOOL, name=self.ally_tool or self.name, input=self._arguments)

    @property
    def _arguments(self) -> str:
        return json.dumps(self.input, ensure_ascii=False)

    def _changes(self, folder: Path) -> list[FileChange]:
        return [change_of(d.path, d.old_text or "", d.new_text, folder) for d in self.diffs]


def text_of(block: Any) -> str:
    return str(block.text) if block.type == "text" else f"[{block.type}]"


def _exit_status(raw_output: object) -> int:
    """A command's exit status, from OpenCode's metadata.

    OpenCode calls a command completed whatever its status.
    """
    match raw_output:
        case {"metadata": {"exit": int(status)}}:
            return status
    return 0
