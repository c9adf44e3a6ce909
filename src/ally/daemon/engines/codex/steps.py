"""Codex's items as the steps of a transcript."""

import json
import re
from functools import partial
from pathlib import Path

from pydantic.alias_generators import to_snake

from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.failures import words_of
from ally.daemon.engines.notices import mcp_failed, notice
from ally.protocol.runs import FileChange, Notice, Step, StepKind, StepState

_RUST_TYPE = re.compile(r" \[\w+::\S+\]")  # Codex's errors name these, over several lines.
_STATES = {
    "inProgress": StepState.RUNNING,
    "completed": StepState.DONE,
    "declined": StepState.DECLINED,
}
# The call behind each kind of event about a subagent. Its end is no call, and shows in the tree.
_ACTIVITIES = {
    "started": "spawn_agent",
    "interacted": "send_input",
    "interrupted": "interrupt_agent",
}


def step_of(item: wire.Item, folder: Path) -> Step:
    state = _STATES.get(getattr(item, "status", "completed"), StepState.FAILED)
    step = partial(Step, key=item.id[-200:], state=state)
    match item:
        case wire.MessageItem():
            return step(kind=StepKind.MESSAGE, output=item.text)
        case wire.ReasoningItem():
            return step(kind=StepKind.REASONING, output="\n\n".join(item.summary))
        case wire.CommandItem():
            output = item.aggregated_output or ""
            return step(kind=StepKind.COMMAND, input=item.command, output=output)
        case wire.FileChangeItem():
            return step(kind=StepKind.FILE_CHANGE, changes=changes_of(item, folder))
        case wire.ToolItem():
            name = item.tool if item.server == "ally" else f"{item.server}.{item.tool}"
            arguments = json.dumps(item.arguments, ensure_ascii=False)
            return step(kind=StepKind.TOOL, name=name, input=arguments, output=_result(item))
        case wire.SleepItem():
            return notice(Notice.SLEEPING, key=item.id)
        case _:
            name, given = _own_call(item)
            return step(kind=StepKind.TOOL, name=name, input=given)


def _own_call(
    item: wire.BuiltInItem | wire.ImageItem | wire.DelegationItem | wire.ActivityItem,
) -> tuple[str, str]:
    """The name and the input of a call to one of Codex's own tools."""
    match item:
        case wire.BuiltInItem():
            given = item.model_dump(exclude={"id", "type"}, exclude_none=True)
            return to_snake(item.type), json.dumps(given, ensure_ascii=False)
        case wire.ImageItem():
            return "generate_image", item.revised_prompt or ""
        case wire.DelegationItem():
            return to_snake(item.tool), item.prompt or ""
        case wire.ActivityItem():
            return _ACTIVITIES.get(item.kind, ""), item.agent_path.rpartition("/")[2]


def is_blank(step: Step) -> bool:
    if step.kind is StepKind.TOOL:
        return not step.name
    return step.kind in (StepKind.MESSAGE, StepKind.REASONING) and not step.output


def notice_of(method: str | None, params: object) -> Step | None:
    """The notice that a notification calls for, if any."""
    match method:
        case "model/rerouted":
            moved = wire.Rerouted.model_validate(params)
            words = f"The provider sent the request for {moved.from_model} to {moved.to_model}."
            return notice(Notice.MODEL_CHANGED, words, subject=moved.to_model, key=moved.to_model)
        case "mcpServer/startupStatus/updated":
            server = wire.McpStatus.model_validate(params)
            if server.status == "failed":
                return mcp_failed(server.name, _RUST_TYPE.sub("", server.error or ""))
    return None


def error_step(key: str, problem: wire.Problem) -> Step:
    words = words_of(problem)
    return Step(key=f"error-{key}", kind=StepKind.ERROR, state=StepState.FAILED, output=words)


def changes_of(item: wire.FileChangeItem, folder: Path) -> list[FileChange]:
    return [FileChange(path=_path(change, folder), diff=_hunks(change)) for change in item.changes]


def relative_path(path: str, folder: Path) -> str:
    """A path to show: relative inside the workdir, so that one outside it stands out."""
    return str(Path(path).relative_to(folder)) if folder in Path(path).parents else path


def _result(item: wire.ToolItem) -> str:
    if item.error:
        return item.error.message
    blocks = item.result.content if item.result else []
    return "\n".join(f"[{block.type}]" if block.text is None else block.text for block in blocks)


def _path(change: wire.Change, folder: Path) -> str:
    """A change's path to show. A move names both ends."""
    ends = [end for end in (change.path, change.kind.move_path) if end]
    return " → ".join(relative_path(end, folder) for end in ends)


def _hunks(change: wire.Change) -> str:
    """A change as unified hunks. For a new or a deleted file, Codex gives the bare content."""
    if change.kind.type == "update":
        return change.diff.removesuffix(f"\n\nMoved to: {change.kind.move_path}")
    if not change.diff:
        return ""
    lines = change.diff.removesuffix("\n").split("\n")
    added = change.kind.type == "add"
    header = f"@@ -0,0 +1,{len(lines)} @@" if added else f"@@ -1,{len(lines)} +0,0 @@"
    body = [("+" if added else "-") + line for line in lines]
    footer = [] if change.diff.endswith("\n") else ["\\ No newline at end of file"]
    return "\n".join([header, *body, *footer, ""])
