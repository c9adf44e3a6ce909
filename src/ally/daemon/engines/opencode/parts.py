"""OpenCode's own records as steps and subagents, for the child sessions that ACP does not show."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ally.daemon.engines.acp.calls import Call
from ally.daemon.engines.acp.changes import change_of, shown_path
from ally.daemon.engines.opencode import wire
from ally.protocol.errands.engines import FoundSubagent
from ally.protocol.runs import FileChange, Step, StepKind, StepState
from ally.protocol.subagents import SubagentState

WRITING_TOOLS = ("apply_patch", "edit", "write")

_KINDS = {"bash": "execute", **dict.fromkeys(WRITING_TOOLS, "edit")}
_STATUSES = {"completed": "completed", "error": "failed"}
_SUMMARISING = ("anthropic", "openai")
_DENIED = re.compile("The user (rejected permission|has specified a rule)")


def step_of(part: wire.Part, folder: Path) -> Step | None:
    """A message's part as a step, if it is a tool call or finished text.

    Reasoning is left out, since OpenCode does not say whether it is a summary or the hidden
    original.
    """
    if part.type == "tool":
        return call_of(part, folder).step(folder)
    if part.type == "text" and part.time.end and part.text.strip():
        return Step(key=part.id, kind=StepKind.MESSAGE, state=StepState.DONE, output=part.text)
    return None


def summary_of(part: wire.Part, message: wire.Message | None) -> Step | None:
    """Finished reasoning as a step, if its provider is one that gives out only summaries."""
    is_whole = part.type == "reasoning" and part.time.end and part.text.strip()
    if not (is_whole and message and message.provider_id in _SUMMARISING):
        return None
    return Step(key=part.id, kind=StepKind.REASONING, state=StepState.DONE, output=part.text)


def call_of(part: wire.Part, folder: Path) -> Call:
    state = part.state
    call = Call(
        id=part.call_id,
        name=part.tool,
        title="" if part.tool in _KINDS else part.tool,  # An MCP tool may take no arguments.
        kind=_KINDS.get(part.tool, "other"),
        status="failed" if state.metadata.get("exit") else _STATUSES.get(state.status, "pending"),
        input=state.input,
        output=state.output or state.error,
        declined=bool(_DENIED.match(state.error)),
    )
    if part.tool == "write" and {"filePath", "content"} <= state.input.keys():
        # What the file held before is not on record.
        call.proposed = [change_of(state.input["filePath"], "", state.input["content"], folder)]
    elif part.tool in WRITING_TOOLS:
        call.proposed = changes_in(
            {"filepath": state.input.get("filePath"), **state.metadata}, folder
        )
    return call


def changes_in(metadata: Mapping[str, Any], folder: Path) -> list[FileChange]:
    """The file changes in a tool call's metadata. A move names both ends."""
    return [
        FileChange(path=" → ".join(shown_path(end, folder) for end in ends), diff=_hunks(patch))
        for ends, patch in patches_in(metadata)
    ]


def patches_in(metadata: Mapping[str, Any]) -> list[tuple[list[str], str]]:
    """The patches in a tool call's metadata, each with its path and the one it moves to, if any."""
    match metadata:
        case {"files": list(files)}:
            return [
                (
                    list(filter(None, [each["filePath"], each.get("movePath")])),
                    each.get("patch", ""),
                )
                for each in files
            ]
        case {"filepath": str(path), "diff": str(patch)}:
            return [([path], patch)]
    return []


def subagent_of(session: wire.Session, state: SubagentState) -> FoundSubagent:
    updated = session.time.updated
    return FoundSubagent(
        engine_id=session.id,
        parent_engine_id=session.parent_id,
        name=re.sub(r" \(@\S+ subagent\)$", "", session.title),
        state=state,
        archived=bool(session.time.archived),
        updated_at=datetime.fromtimestamp(updated / 1000, UTC) if updated else None,
    )


def state_after(last: wire.Message | None) -> SubagentState:
    """The state of a subagent that is not at work in this process, from its last message."""
    if last and last.error:
        aborted = last.error.name == "MessageAbortedError"
        return SubagentState.IDLE if aborted else SubagentState.FAILED
    finished = last and last.finish not in (None, "tool-calls")
    return SubagentState.COMPLETE if finished else SubagentState.IDLE


def _hunks(patch: str) -> str:
    start = patch.find("\n@@ ")
    return patch[start + 1 :] if start >= 0 else ""
